package dev.joulebox.policy.format.kubernetes;

import dev.joulebox.plumbing.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Names each container {@code WORKLOAD/CONTAINER}, after its kind and namespace where only those tell it from another. */
final class ContainerNames {
    private ContainerNames() {}

    static List<String> of(List<PodContainer> containers) {
        List<String> names = containers.stream()
                .map(container -> Text.printable(container.workload().name() + "/" + container.name()))
                .toList();
        List<String> namespaces = prefixes(
                containers, names, workload -> workload.namespace().isEmpty() ? "default" : workload.namespace());
        List<String> kinds = prefixes(
                containers,
                joined(namespaces, names),
                workload -> workload.kind().toLowerCase(Locale.ROOT));
        Map<String, Integer> uses = new HashMap<>();
        List<String> distinct = new ArrayList<>();
        for (String name : joined(namespaces, joined(kinds, names))) {
            int use = uses.merge(name, 1, Integer::sum);
            distinct.add(use == 1 ? name : name + "#" + use);
        }
        return distinct;
    }

    /** For each container, the property and a slash if those of its name differ in it, and else nothing. */
    private static List<String> prefixes(
            List<PodContainer> containers, List<String> names, Function<Workload, String> property) {
        Map<String, Set<String>> values = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            values.computeIfAbsent(names.get(i), name -> new HashSet<>())
                    .add(property.apply(containers.get(i).workload()));
        }
        List<String> prefixes = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            boolean differ = values.getOrDefault(names.get(i), Set.of()).size() > 1;
            prefixes.add(
                    differ ? Text.printable(property.apply(containers.get(i).workload())) + "/" : "");
        }
        return prefixes;
    }

    private static List<String> joined(List<String> starts, List<String> ends) {
        List<String> both = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            both.add(starts.get(i) + ends.get(i));
        }
        return both;
    }
}
