package dev.joulebox.policy.format.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Condition.Comparison;
import dev.joulebox.policy.Multiplexed;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.document.ParsedFile;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.RuntimeVersion;
import dev.joulebox.policy.format.seccomp.Budget;
import dev.joulebox.policy.format.seccomp.Denial;
import dev.joulebox.policy.format.seccomp.Profile;
import dev.joulebox.policy.format.seccomp.ProfileFilters;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The runtimes' default seccomp profiles, from {@code default-profiles.txt}. All are lists of what is allowed. */
final class DefaultProfile {
    private static final Pattern HEADING =
            Pattern.compile("(?:always)?(?:with (\\w+) ?)?(?:if (\\d) (==|!=|lacks) (\\w+) ?)?(?:unless (.+))?");

    private static final Node SOURCE = ParsedFile.of("the default profile", JsonNodeFactory.instance.objectNode());
    private static final List<Row> ROWS = load();

    /** A cluster's containers come to a handful of filters. */
    private static final Map<Key, Bundle> COMPILED = new ConcurrentHashMap<>();

    private static final int MAX_COMPILED = 256;

    private record Key(List<Row> rows, Optional<Arch> arch, boolean nominal) {}

    private record Releases(ContainerRuntime runtime, Optional<RuntimeVersion> from, Optional<RuntimeVersion> to) {
        boolean holdAllOf(ContainerStart start) {
            Optional<RuntimeVersion> version = start.version();
            return start.runtime() == runtime
                    && from.map(first -> version.filter(each -> !each.mayBeBefore(first))
                                    .isPresent())
                            .orElse(true)
                    && to.map(last -> version.filter(each -> each.last().mayBeAtMost(last))
                                    .isPresent())
                            .orElse(true);
        }

        boolean holdSomeOf(ContainerStart start) {
            return start.runtime() == runtime
                    && start.version()
                            .map(version -> from.map(first -> first.mayBeAtMost(version))
                                            .orElse(true)
                                    && to.map(version::mayBeAtMost).orElse(true))
                            .orElse(true);
        }
    }

    private record Row(
            Optional<Capability> needs, List<Condition> conditions, List<Releases> unless, List<String> names) {
        boolean mayApply(ContainerStart start) {
            return isHeld(start) && unless.stream().noneMatch(releases -> releases.holdAllOf(start));
        }

        boolean applies(ContainerStart start) {
            return isHeld(start) && unless.stream().noneMatch(releases -> releases.holdSomeOf(start));
        }

        private boolean isHeld(ContainerStart start) {
            return needs.map(start.bounding()::contains).orElse(true);
        }
    }

    private DefaultProfile() {}

    /** Allows whatever one of the starts may. */
    static Bundle filters(List<ContainerStart> starts, ReadOptions options) throws PolicyException {
        return compile(
                ROWS.stream()
                        .filter(row -> starts.stream().anyMatch(row::mayApply))
                        .toList(),
                options);
    }

    /** Allows only what every one of the starts does, as {@link #without} does. */
    static List<BpfProgram> common(List<ContainerStart> starts, ReadOptions options) throws PolicyException {
        return compile(commonRows(starts), options).stages().get(0).seccomp();
    }

    private static List<Row> commonRows(List<ContainerStart> starts) {
        return ROWS.stream()
                .filter(row -> starts.stream().allMatch(row::applies))
                .toList();
    }

    private static Bundle compile(List<Row> rows, ReadOptions options) throws PolicyException {
        Key key = new Key(rows, options.profileArch(), options.nominal());
        Bundle bundle = COMPILED.get(key);
        if (bundle == null) {
            bundle = new ProfileFilters((arch, stated, warnings) -> List.of(profile(rows, arch)), new Budget())
                    .bundle(options, new ArrayList<>());
            if (COMPILED.size() >= MAX_COMPILED) {
                COMPILED.clear();
            }
            COMPILED.put(key, bundle);
        }
        return bundle;
    }

    private static Profile profile(List<Row> rows, Arch arch) {
        List<Profile.Entry> entries = new ArrayList<>();
        rows.forEach(row -> entries.add(entry(row.names(), Action.ALLOW, row.conditions())));
        // Unless a row has allowed it: the C library falls back to clone on this errno alone.
        entries.add(entry(List.of("clone3"), Action.errno(Denial.ENOSYS), List.of()));
        return new Profile(SOURCE, Action.errno(1), Set.copyOf(arch.abis()), entries);
    }

    private static Profile.Entry entry(List<String> names, Action action, List<Condition> conditions) {
        return new Profile.Entry(SOURCE, names, action, conditions, Set.of(), Set.of(), false);
    }

    /** A profile's text that allows only what every one of the starts does, and none of these calls. */
    static String without(List<String> syscalls, List<ContainerStart> starts) {
        List<String> denied = Multiplexed.withMultiplexers(syscalls);
        Set<String> always = new TreeSet<>();
        List<String> entries = new ArrayList<>();
        List<Row> rows = commonRows(starts);
        rows.stream().filter(row -> row.conditions().isEmpty()).forEach(row -> always.addAll(row.names()));
        for (Row row : rows) {
            String name = row.names().get(0);
            if (!always.contains(name) && !denied.contains(name)) {
                row.conditions().forEach(condition -> entries.add(json(name, condition)));
            }
        }
        denied.forEach(always::remove);
        String names = always.stream().collect(Collectors.joining("\", \"", "\"", "\" "));
        entries.add("{\"action\": \"SCMP_ACT_ALLOW\", \"names\": [\n" + names.replaceAll("(.{1,100}) ", "      $1\n")
                + "    ]}");
        return "{\n  \"defaultAction\": \"SCMP_ACT_ERRNO\",\n  \"defaultErrnoRet\": " + Denial.ENOSYS + ",\n  "
                + Denial.EVERY_ABI + ",\n  \"syscalls\": [\n    " + String.join(",\n    ", entries) + "\n  ]\n}";
    }

    private static String json(String name, Condition condition) {
        boolean masked = condition.mask() != -1L;
        return "{\"action\": \"SCMP_ACT_ALLOW\", \"names\": [\"" + name + "\"], \"args\": [{\"index\": "
                + condition.index()
                + ", \"op\": \"SCMP_CMP_" + (masked ? "MASKED_EQ" : condition.comparison()) + "\", \"value\": "
                + (masked ? condition.mask() : condition.value()) + "}]}";
    }

    private static List<Row> load() {
        try (InputStream in =
                Objects.requireNonNull(DefaultProfile.class.getResourceAsStream("default-profiles.txt"))) {
            String text = new String(in.readAllBytes(), UTF_8).replaceAll("(?m)^(#.*)?\n", "");
            return Arrays.stream(text.strip().split("\n(?! )", -1))
                    .map(DefaultProfile::row)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Row row(String block) {
        String[] parts = block.split("\n +", 2);
        Matcher heading = HEADING.matcher(parts[0]);
        if (!heading.matches()) {
            throw new IllegalStateException("default-profiles.txt: " + parts[0]);
        }
        return new Row(
                Optional.ofNullable(heading.group(1)).map(Capability::valueOf),
                heading.group(2) == null
                        ? List.of()
                        : List.of(condition(
                                Integer.parseInt(heading.group(2)), heading.group(3), Long.decode(heading.group(4)))),
                heading.group(5) == null
                        ? List.of()
                        : Arrays.stream(heading.group(5).split(" ", -1))
                                .map(DefaultProfile::releases)
                                .toList(),
                List.of(parts[1].split("\\s+", -1)));
    }

    private static Condition condition(int index, String test, long value) {
        return test.equals("lacks")
                ? Condition.masked(index, value, 0)
                : new Condition(index, -1L, test.equals("==") ? Comparison.EQ : Comparison.NE, value);
    }

    private static Releases releases(String text) {
        String[] parts = (text.contains(":") ? text : text + ":-").split(":", 2);
        String[] ends = parts[1].split("-", 2);
        return new Releases(
                ContainerRuntime.named(parts[0]).orElseThrow(),
                RuntimeVersion.parse(ends[0]),
                RuntimeVersion.parse(ends[1]));
    }
}
