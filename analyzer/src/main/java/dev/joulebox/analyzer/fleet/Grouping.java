package dev.joulebox.analyzer.fleet;

import dev.joulebox.analyzer.Host;
import dev.joulebox.corpus.host.Machine;
import dev.joulebox.corpus.host.Modules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Folds hosts that must get the same verdicts into one. It keeps a host for each group, and only the names of the rest. */
public final class Grouping {
    private record Member(String name, Path source) {}

    private static final class Group {
        final Host first;
        final List<Member> members = new ArrayList<>();
        final Set<String> loadedOnAny = new HashSet<>();

        Group(Host first) {
            this.first = first;
        }
    }

    private final Map<List<Object>, Group> groups = new LinkedHashMap<>();
    private final Map<String, Integer> uses = new HashMap<>();

    /** Hosts with the same config must share one instance of it. */
    public void add(String name, Path source, Host host) {
        List<Object> key = List.of(
                host.kernel(), host.arch(), host.config(), host.machine().bearing());
        Group group = groups.computeIfAbsent(key, any -> new Group(host));
        group.members.add(new Member(name, source));
        host.machine().modules().loaded().ifPresent(group.loadedOnAny::addAll);
        uses.merge(name, 1, Integer::sum);
    }

    /** The largest group first. Where hosts have one name, each gains its path. */
    public List<Host> hosts() {
        return groups.values().stream()
                .map(this::host)
                .sorted(Comparator.<Host>comparingInt(host -> -host.names().size())
                        .thenComparing(host -> host.names().get(0)))
                .toList();
    }

    private Host host(Group group) {
        Machine machine = group.first.machine();
        Modules own = machine.modules();
        Optional<Set<String>> loaded = own.loaded().map(any -> group.loadedOnAny);
        return group.first
                .withMachine(machine.with(new Modules(own.builtIn(), own.installed(), loaded, own.blocked())))
                .named(group.members.stream().map(this::name).sorted().toList());
    }

    private String name(Member member) {
        return uses.getOrDefault(member.name(), 0) > 1 ? member.name() + " (" + member.source() + ")" : member.name();
    }
}
