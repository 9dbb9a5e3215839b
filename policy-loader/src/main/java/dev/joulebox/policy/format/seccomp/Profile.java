package dev.joulebox.policy.format.seccomp;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.document.Node;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A container's seccomp profile on one host: the entries that its architecture and kernel select, in order. */
public record Profile(Node source, Action defaultAction, Set<Abi> abis, List<Entry> entries) {
    /**
     * One entry of {@code syscalls}.
     *
     * @param needs it applies if the bounding set has all of these
     * @param unless and none of these
     * @param doubtful whether it may be left out for some other reason that the input does not tell
     */
    public record Entry(
            Node source,
            List<String> names,
            Action action,
            List<Condition> conditions,
            Set<Capability> needs,
            Set<Capability> unless,
            boolean doubtful) {
        boolean appliesWith(Set<Capability> bounding) {
            return bounding.containsAll(needs) && unless.stream().noneMatch(bounding::contains);
        }

        boolean isGated() {
            return !needs.isEmpty() || !unless.isEmpty();
        }

        public Entry inDoubt() {
            return new Entry(source, names, action, conditions, needs, unless, true);
        }

        public Entry with(List<String> newNames, List<Condition> newConditions) {
            return new Entry(source, newNames, action, newConditions, needs, unless, doubtful);
        }
    }

    static final int CRUN_CONDITIONS = 6;

    public Profile with(List<Entry> newEntries) {
        return new Profile(source, defaultAction, abis, newEntries);
    }

    /** With the entries that apply to this bounding set, and no longer depend on it. */
    public Profile under(Set<Capability> bounding) {
        return with(entries.stream()
                .filter(entry -> entry.appliesWith(bounding))
                .map(entry -> new Entry(
                        entry.source(),
                        entry.names(),
                        entry.action(),
                        entry.conditions(),
                        Set.of(),
                        Set.of(),
                        entry.doubtful()))
                .toList());
    }

    /** Those of the capabilities that some entry depends on. */
    Set<Capability> gatesAmong(Set<Capability> held) {
        return entries.stream()
                .flatMap(entry -> Stream.concat(entry.needs().stream(), entry.unless().stream()))
                .filter(held::contains)
                .collect(Collectors.toSet());
    }

    /** Before September 2026, crun looked no further than an entry's sixth condition. */
    Profile asOlderCrunReadsIt() {
        return with(entries.stream()
                .map(entry -> entry.with(
                        entry.names(),
                        entry.conditions().stream().limit(CRUN_CONDITIONS).toList()))
                .toList());
    }
}
