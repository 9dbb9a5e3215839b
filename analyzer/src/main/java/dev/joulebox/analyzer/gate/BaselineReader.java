package dev.joulebox.analyzer.gate;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.Classification;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Version;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.distro.KernelStrings;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.io.BundleJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads a baseline, or a JSON report as one. A report is large, so its findings are read one at a time. */
final class BaselineReader {
    private static final Set<String> KEPT =
            Set.of("hosts", "kernel", "distro", "upstream", "arch", "subjects", "sections", "filters");
    private static final Map<String, Integer> VERSIONS =
            Map.of("baselineVersion", Baseline.VERSION, "schemaVersion", Version.JSON_SCHEMA);

    private final String file;
    private final ObjectNode root = JsonNodeFactory.instance.objectNode();
    private final Map<CveId, Map<String, Standing>> reported = new HashMap<>();

    /** The reports that a fleet's holds. */
    private final List<Acceptance> groups = new ArrayList<>();

    /** Where in the file the reading is, for errors. */
    private String place = "";

    private BaselineReader(String file) {
        this.file = file;
    }

    static Baseline read(Path file) throws CorpusException, PolicyException {
        BaselineReader reader = new BaselineReader(file.toString());
        try (InputStream in = Files.newInputStream(file);
                JsonParser json = new JsonMapper().createParser(in)) {
            if (json.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION).nextToken() == JsonToken.START_OBJECT) {
                reader.scan(json);
                if (json.nextToken() != null) {
                    reader.place = "line " + json.currentTokenLocation().getLineNr();
                    throw reader.error("more follows the end of the baseline");
                }
            }
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            reader.place = at == null ? "" : "line " + at.getLineNr();
            String cause = e.getOriginalMessage().lines().findFirst().orElse("").replaceAll(" \\(start marker.*", "");
            throw reader.error("not a baseline, and not a JSON report: " + cause);
        } catch (IOException e) {
            throw new CorpusException(file.toString(), e);
        }
        if (reader.root.has("baselineVersion")) {
            return new Baseline(reader.file, reader.sections());
        }
        return new Baseline(reader.file, reader.groups.isEmpty() ? List.of(reader.report()) : reader.groups);
    }

    /** Reads the rest of an object. */
    private void scan(JsonParser json) throws IOException, CorpusException, PolicyException {
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String key = json.currentName();
            JsonToken value = json.nextToken();
            place = "line " + json.currentTokenLocation().getLineNr();
            if (VERSIONS.containsKey(key) && !json.getText().equals(String.valueOf(VERSIONS.get(key)))) {
                throw error("this Joulebox reads " + key + " " + VERSIONS.get(key) + ", not " + json.getText());
            } else if (KEPT.contains(key) || VERSIONS.containsKey(key)) {
                root.set(key, json.readValueAsTree());
            } else if (key.equals("groups") && value == JsonToken.START_ARRAY) {
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    if (!json.isExpectedStartObjectToken()) {
                        throw error("each of 'groups' must be a report");
                    }
                    BaselineReader group = new BaselineReader(file);
                    group.scan(json);
                    groups.add(group.report());
                }
            } else if (!key.equals("findings")) {
                json.skipChildren();
            } else if (value != JsonToken.START_ARRAY) {
                throw error("'findings' must be a list");
            } else {
                root.putArray(key);
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    place = "line " + json.currentTokenLocation().getLineNr();
                    finding(json.readValueAsTree());
                }
            }
        }
        place = "";
    }

    private Acceptance report() throws CorpusException, PolicyException {
        for (String key : List.of("schemaVersion", "kernel", "subjects", "findings")) {
            if (!root.has(key)) {
                throw error("it has no '" + key + "'" + (key.equals("schemaVersion") ? " or 'baselineVersion'" : "")
                        + "; a baseline is what gate --write-baseline writes, or a JSON report");
            }
        }
        List<Subject> subjects = new ArrayList<>();
        for (JsonNode node : list(root, "subjects")) {
            String name = node.path("name").asText();
            if (name.isEmpty() || !node.path("bundle").isObject()) {
                throw error("a subject needs its 'name' and its 'bundle'");
            }
            List<JsonNode> builds = new ArrayList<>(List.of(node.path("bundle")));
            node.path("otherBuilds").forEach(builds::add);
            subjects.add(subject(name, node, builds));
        }
        return acceptance(root, subjects, reported);
    }

    private void finding(JsonNode node) throws CorpusException {
        CveId id = id(node.path("cve"));
        JsonNode review = node.path("review");
        for (Map.Entry<String, JsonNode> entry : node.path("subjects").properties()) {
            JsonNode verdict = entry.getValue();
            Classification classification = word(Classification.class, verdict, "classification");
            if (classification != Classification.PATCHED) {
                Standing standing = new Standing(
                        classification,
                        isAffected(node),
                        verdict.path("area").asText().matches("(?i)closed|outside"),
                        texts(verdict.at("/evidence/openRoutes")),
                        node.path("kev").asBoolean(),
                        review.isObject() && !review.path("confirmed").asBoolean(),
                        review.path("stale").asBoolean());
                reported.computeIfAbsent(id, key -> new HashMap<>()).put(entry.getKey(), standing);
            }
        }
    }

    private List<Acceptance> sections() throws CorpusException, PolicyException {
        List<Acceptance> sections = new ArrayList<>();
        for (JsonNode section : list(root, "sections")) {
            String name = "section " + (sections.size() + 1);
            place = name;
            allowOnly(section, "hosts", "kernel", "distro", "upstream", "arch", "policies", "accepted");
            List<Subject> subjects = policies(section);
            Map<CveId, Map<String, Standing>> standings = new HashMap<>();
            for (JsonNode group : list(section, "accepted")) {
                place = name + ", the group of "
                        + Text.quote(group.at("/cves/0").asText());
                Map<String, Standing> shared = group(group, subjects);
                for (JsonNode cve : list(group, "cves")) {
                    if (standings.put(id(cve), shared) != null) {
                        throw error(id(cve) + " is listed twice, as a merge may leave it. Write the baseline again");
                    }
                }
            }
            place = name;
            sections.add(acceptance(section, subjects, standings));
        }
        if (sections.isEmpty()) {
            throw error("'sections' is empty");
        }
        return sections;
    }

    private List<Subject> policies(JsonNode section) throws CorpusException, PolicyException {
        Map<String, Subject> subjects = new TreeMap<>();
        for (JsonNode policy : list(section, "policies")) {
            allowOnly(policy, "subjects", "role", "syscalls", "builds", "byRuntime", "byVersion");
            for (JsonNode stack : policy.findValues("seccomp")) {
                for (int i = 0; stack instanceof ArrayNode names && i < names.size(); i++) {
                    JsonNode code = root.path("filters").path(names.get(i).asText());
                    if (!code.isTextual()) {
                        throw error("'filters' lacks " + Text.quote(names.get(i).asText()));
                    }
                    names.set(i, code);
                }
            }
            List<String> names = texts(list(policy, "subjects"));
            List<JsonNode> builds = list(policy, "builds").valueStream().toList();
            if (names.isEmpty() || builds.isEmpty()) {
                throw error("a policy needs its 'subjects' and its 'builds'");
            }
            Subject first = subject(names.get(0), policy, builds);
            for (String name : names) {
                if (subjects.put(name, first.named(name)) != null) {
                    throw error("the subject " + Text.quote(name) + " has two policies. Write the baseline again");
                }
            }
        }
        return List.copyOf(subjects.values());
    }

    private Map<String, Standing> group(JsonNode group, List<Subject> subjects) throws CorpusException {
        allowOnly(group, "as", "host", "kev", "stale", "unconfirmed", "cves");
        Map<String, Standing> standings = new HashMap<>();
        for (JsonNode node : list(group, "as")) {
            allowOnly(node, "is", "area", "routes", "for");
            Standing standing = new Standing(
                    word(Classification.class, node, "is"),
                    isAffected(group),
                    node.has("area"),
                    texts(node.path("routes")),
                    group.path("kev").asBoolean(),
                    group.path("unconfirmed").asBoolean(),
                    group.path("stale").asBoolean());
            List<String> names = node.path("for").asText().equals("*")
                    ? subjects.stream()
                            .filter(Subject::isUntrusted)
                            .map(Subject::name)
                            .toList()
                    : texts(list(node, "for"));
            names.forEach(name -> standings.put(name, standing));
        }
        return standings;
    }

    private Subject subject(String name, JsonNode node, List<JsonNode> trees) throws CorpusException, PolicyException {
        String where = file + ": subject " + Text.quote(name);
        List<Bundle> builds = new ArrayList<>();
        for (JsonNode tree : trees) {
            builds.add(BundleJson.fromTree(where, tree));
        }
        Map<ContainerRuntime, Bundle> byRuntime = new EnumMap<>(ContainerRuntime.class);
        for (ContainerRuntime runtime : ContainerRuntime.values()) {
            JsonNode reading = node.path("byRuntime").path(runtime.toString());
            if (reading.isObject()) {
                byRuntime.put(runtime, BundleJson.fromTree(where, reading));
            }
        }
        Map<String, Bundle> byVersion = new HashMap<>();
        for (Map.Entry<String, JsonNode> reading : node.path("byVersion").properties()) {
            byVersion.put(reading.getKey(), BundleJson.fromTree(where, reading.getValue()));
        }
        return Subject.ofBuilds(name, word(Role.class, node, "role"), builds)
                .withRuntimes(byRuntime)
                .withVersions(byVersion);
    }

    private Acceptance acceptance(JsonNode node, List<Subject> subjects, Map<CveId, Map<String, Standing>> standings)
            throws CorpusException {
        Optional<Arch> stated =
                node.hasNonNull("arch") ? Optional.of(word(Arch.class, node, "arch")) : Optional.empty();
        try {
            KernelRelease kernel = KernelRelease.observed(new KernelStrings(
                    node.path("kernel").asText(), "", node.path("distro").asText(), ""));
            Optional<Arch> arch = new Host(kernel, stated, Optional.empty()).arch();
            if (node.hasNonNull("upstream")) {
                kernel = upstream(kernel, node.path("upstream").asText());
            }
            return new Acceptance(texts(node.path("hosts")), kernel, arch, subjects, Map.of(), standings);
        } catch (IllegalArgumentException e) {
            throw error("its kernel cannot be assessed: " + e.getMessage());
        }
    }

    /** 0.1.0 took the user's word for an upstream release of any branch. */
    private static KernelRelease upstream(KernelRelease kernel, String upstream) {
        try {
            return kernel.withUpstream(upstream);
        } catch (IllegalArgumentException e) {
            return KernelRelease.parse(upstream);
        }
    }

    private static boolean isAffected(JsonNode node) {
        return node.path("host").asText().equalsIgnoreCase(HostStatus.AFFECTED.label());
    }

    private CveId id(JsonNode node) throws CorpusException {
        return CveId.tryParse(node.asText())
                .orElseThrow(() -> error(Text.quote(node.asText()) + " is not a 'cve' such as CVE-2026-43499"));
    }

    private JsonNode list(JsonNode node, String key) throws CorpusException {
        if (!node.path(key).isArray()) {
            throw error("'" + key + "' must be a list");
        }
        return node.path(key);
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    /** A misspelt key would drop a condition, and the baseline would then accept more. */
    private void allowOnly(JsonNode node, String... keys) throws CorpusException {
        for (Map.Entry<String, JsonNode> entry : node.properties()) {
            if (!List.of(keys).contains(entry.getKey())) {
                throw error("unknown key " + Text.quote(entry.getKey()) + "; expected " + String.join(", ", keys));
            }
        }
    }

    private <E extends Enum<E>> E word(Class<E> type, JsonNode node, String key) throws CorpusException {
        String text = node.path(key).asText();
        for (E value : type.getEnumConstants()) {
            if (value.toString().equalsIgnoreCase(text)) {
                return value;
            }
        }
        throw error("'" + key + "' is " + Text.quote(text) + ", not one of " + List.of(type.getEnumConstants()));
    }

    private CorpusException error(String cause) {
        return new CorpusException(file, place, cause);
    }
}
