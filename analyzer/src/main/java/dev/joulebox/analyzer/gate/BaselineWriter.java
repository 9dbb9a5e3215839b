package dev.joulebox.analyzer.gate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.distro.Identity;
import dev.joulebox.plumbing.Digests;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Lays a baseline out for a diff. Each CVE has one line, under a heading that says how it stands for which subjects,
 * so the size hardly grows with their number. Filters are kept once, at the end, where nobody has to read them.
 */
final class BaselineWriter {
    private static final int FILTER_NAME_LENGTH = 32;

    private final Map<String, String> filters = new TreeMap<>();

    private BaselineWriter() {}

    static String text(List<Acceptance> sections) {
        BaselineWriter writer = new BaselineWriter();
        List<String> texts = sections.stream()
                .sorted(Comparator.comparing(
                        section -> section.hosts() + " " + section.kernel() + " " + section.arch()))
                .map(writer::section)
                .toList();
        List<String> filters = new ArrayList<>();
        writer.filters.forEach((name, code) -> filters.add(field(name, code)));
        return "{\n\"baselineVersion\": " + Baseline.VERSION + ",\n\"sections\": [" + String.join(", ", texts)
                + "],\n\"filters\": {" + lines(filters, "  ", "") + "}\n}\n";
    }

    private String section(Acceptance section) {
        List<String> fields = new ArrayList<>();
        if (!section.hosts().isEmpty()) {
            fields.add(list("hosts", quoted(section.hosts()), "    ", "  "));
        }
        fields.add(field("kernel", section.kernel()));
        section.kernel().identity().flatMap(Identity::distro).ifPresent(distro -> fields.add(field("distro", distro)));
        section.kernel().statedUpstream().ifPresent(upstream -> fields.add(field("upstream", upstream)));
        section.arch().ifPresent(arch -> fields.add(field("arch", arch)));
        fields.add(list("policies", policies(section), "    ", "  "));
        fields.add(list("accepted", groups(section), "  ", "  "));
        return "{" + lines(fields, "  ", "") + "}";
    }

    private List<String> policies(Acceptance section) {
        Map<List<String>, List<String>> names = new LinkedHashMap<>();
        for (Subject subject : section.subjects()) {
            List<String> fields = new ArrayList<>();
            fields.add(field("role", subject.role()));
            List<String> calls = section.syscalls().getOrDefault(subject.name(), List.of());
            fields.add(list("syscalls", quoted(byInitial(calls)), "        ", "      "));
            fields.add(
                    list("builds", subject.builds().stream().map(this::bundle).toList(), "        ", "      "));
            readings("byRuntime", new TreeMap<>(subject.byRuntime())).ifPresent(fields::add);
            readings("byVersion", subject.narrowingVersions()).ifPresent(fields::add);
            names.computeIfAbsent(fields, key -> new ArrayList<>()).add(subject.name());
        }
        List<String> policies = new ArrayList<>();
        names.forEach((fields, sharing) ->
                policies.add("{\"subjects\": " + strings(sharing) + "," + lines(fields, "      ", "    ") + "}"));
        return policies;
    }

    private Optional<String> readings(String key, Map<?, Bundle> bundles) {
        List<String> readings = new ArrayList<>();
        bundles.forEach((name, bundle) -> readings.add(quote(name) + ": " + bundle(bundle)));
        return readings.isEmpty()
                ? Optional.empty()
                : Optional.of(quote(key) + ": {" + lines(readings, "        ", "      ") + "}");
    }

    /** A line for each initial, so that one more call changes one line. */
    private static Collection<String> byInitial(List<String> calls) {
        return calls.stream()
                .sorted()
                .collect(Collectors.groupingBy(call -> call.charAt(0), TreeMap::new, Collectors.joining(" ")))
                .values();
    }

    /** Without the program's own hash, which changes with every edit and is no part of its policy. */
    private String bundle(Bundle bundle) {
        ObjectNode tree = BundleJson.toTree(bundle);
        tree.remove("program");
        for (JsonNode stage : tree.path("stages")) {
            ArrayNode stack = (ArrayNode) stage.path("seccomp");
            for (int i = 0; i < stack.size(); i++) {
                String digest = Digests.of(stack.get(i).asText());
                String name = digest.substring(digest.length() - FILTER_NAME_LENGTH);
                filters.put(name, stack.get(i).asText());
                stack.set(i, name);
            }
        }
        return tree.toString();
    }

    private static List<String> groups(Acceptance section) {
        List<String> everyone = section.subjects().stream()
                .filter(Subject::isUntrusted)
                .map(Subject::name)
                .toList();
        Map<Map<String, Standing>, String> headings = new HashMap<>();
        Map<String, List<CveId>> byHeading = new TreeMap<>();
        new TreeMap<>(section.standings())
                .forEach((id, standings) -> byHeading
                        .computeIfAbsent(
                                headings.computeIfAbsent(standings, key -> heading(key, everyone)),
                                key -> new ArrayList<>())
                        .add(id));
        List<String> groups = new ArrayList<>();
        byHeading.forEach(
                (heading, ids) -> groups.add("{" + heading + "," + list("cves", quoted(ids), "    ", "  ") + "}"));
        return groups;
    }

    /** The members of an object, without its braces. */
    private static String heading(Map<String, Standing> standings, List<String> everyone) {
        Map<Standing, List<String>> alike = new LinkedHashMap<>();
        new TreeMap<>(standings)
                .forEach((name, standing) -> alike.computeIfAbsent(standing, key -> new ArrayList<>())
                        .add(name));
        ObjectNode heading = JsonNodeFactory.instance.objectNode();
        ArrayNode as = heading.putArray("as");
        alike.forEach((standing, names) -> {
            ObjectNode node = as.addObject().put("is", standing.classification().toString());
            if (standing.areaShut()) {
                node.put("area", "closed");
            }
            if (!standing.openRoutes().isEmpty()) {
                node.set("routes", strings(standing.openRoutes()));
            }
            node.set("for", names.equals(everyone) ? TextNode.valueOf("*") : strings(names));
        });
        Standing any = standings.values().iterator().next();
        heading.put("host", any.affected() ? "affected" : "unknown");
        new TreeMap<>(Map.of("kev", any.kev(), "stale", any.stale(), "unconfirmed", any.unconfirmed()))
                .forEach((flag, set) -> {
                    if (set) {
                        heading.put(flag, true);
                    }
                });
        String text = heading.toString();
        return text.substring(1, text.length() - 1);
    }

    private static ArrayNode strings(List<String> values) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        values.forEach(array::add);
        return array;
    }

    private static String field(String key, Object value) {
        return quote(key) + ": " + quote(value);
    }

    private static String list(String key, List<String> items, String indent, String lastIndent) {
        return quote(key) + ": [" + lines(items, indent, lastIndent) + "]";
    }

    private static String lines(List<String> items, String indent, String lastIndent) {
        return items.isEmpty() ? "" : "\n" + indent + String.join(",\n" + indent, items) + "\n" + lastIndent;
    }

    private static List<String> quoted(Collection<?> values) {
        return values.stream().map(BaselineWriter::quote).toList();
    }

    private static String quote(Object value) {
        return TextNode.valueOf(value.toString()).toString();
    }
}
