package dev.joulebox.policy.format.systemd;

import dev.joulebox.plumbing.Io;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.format.seccomp.NumberTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the names in {@code SystemCallFilter=} stand for. */
final class CallGroups {
    private static final Map<String, Integer> FORMER = NumberTable.load("former-syscalls.txt");
    private static final Map<String, List<Row>> ROWS = rows();
    private static final Map<String, Set<String>> EXPANDED = new ConcurrentHashMap<>();

    private record Row(String group, int first, int last, List<String> members) {}

    private CallGroups() {}

    /** The calls of a group, or the one call. Nothing, if the release does not know the name. */
    static Set<String> calls(String name, SystemdRelease release) {
        if (name.startsWith("@")) {
            return ROWS.containsKey(name) ? members(name, release) : Set.of();
        }
        boolean known = Abi.isSyscall(name)
                || Arrays.stream(Abi.values()).anyMatch(abi -> number(abi, name).isPresent());
        return known ? Set.of(name) : Set.of();
    }

    /** Whether libseccomp surely knows the call. systemd skips one that it does not, so that a deny list misses it. */
    static boolean resolves(String call, SystemdRelease release) {
        return !members("unresolved", release).contains(call);
    }

    static Optional<Integer> number(Abi abi, String call) {
        return Optional.ofNullable(abi.syscalls().getOrDefault(call, FORMER.get(abi + ":" + call)));
    }

    private static Set<String> members(String group, SystemdRelease release) {
        return EXPANDED.computeIfAbsent(
                group + release, key -> expand(group, release).collect(Collectors.toUnmodifiableSet()));
    }

    private static Stream<String> expand(String group, SystemdRelease release) {
        return ROWS.getOrDefault(group, List.of()).stream()
                .filter(row -> row.first <= release.number && release.number <= row.last)
                .flatMap(row -> row.members.stream())
                .flatMap(member -> member.startsWith("@") ? expand(member, release) : Stream.of(member));
    }

    private static Map<String, List<Row>> rows() {
        try (InputStream in = Objects.requireNonNull(CallGroups.class.getResourceAsStream("groups.txt"))) {
            return Io.text(in.readAllBytes())
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> List.of(line.split(" ", -1)))
                    .map(cells -> new Row(
                            cells.get(0),
                            Integer.parseInt(cells.get(1)),
                            Integer.parseInt(cells.get(2)),
                            cells.subList(3, cells.size())))
                    .collect(Collectors.groupingBy(Row::group));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
