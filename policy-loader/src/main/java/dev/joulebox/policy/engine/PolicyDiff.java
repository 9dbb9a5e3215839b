package dev.joulebox.policy.engine;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.engine.Change.Direction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a second policy differs from a first, by meaning. The last stages are compared. Each earlier stage of the second
 * is held against its namesake, or else against the first policy's widest. A section that becomes unknown is wider,
 * since unknown counts as possible.
 */
public record PolicyDiff(List<Change> changes) {
    /** The second policy, in a word. It prints in lower case, with hyphens. */
    public enum Relation {
        EQUIVALENT,
        /** The same things are allowed, but some refusal or some logging differs. */
        SAME_REACH,
        NARROWER,
        WIDER,
        /** Wider in one place and narrower in another. */
        INCOMPARABLE,
        /** No widening was found, but some part could not be decided. */
        UNDECIDED;

        @Override
        public String toString() {
            return Text.word(this);
        }
    }

    public PolicyDiff {
        changes = List.copyOf(changes);
    }

    /** On every architecture that either may run on, and on a kernel with every Landlock right. */
    public static PolicyDiff of(Bundle before, Bundle after) {
        return of(before, after, Optional.empty(), Landlock.LATEST_ABI);
    }

    /** The parameters are those of {@link EffectivePolicy#of(Bundle, Optional, int)}. */
    public static PolicyDiff of(Bundle before, Bundle after, Optional<Arch> arch, int landlockAbi) {
        return of(
                before, after, arch.or(() -> liveArch(before, after)), landlockAbi, before.isLive() != after.isLive());
    }

    /** For a gate: what the reading of a live process cannot tell counts as wider, like any other unknown. */
    public static PolicyDiff strict(Bundle before, Bundle after, Optional<Arch> arch, int landlockAbi) {
        return of(before, after, arch, landlockAbi, false);
    }

    /** @param againstProcess whether a file is held against a process, and what only the file can tell is set aside */
    private static PolicyDiff of(
            Bundle before, Bundle after, Optional<Arch> host, int landlockAbi, boolean againstProcess) {
        List<Abi> abis = Stream.of(before, after)
                .flatMap(bundle -> bundle.arch().or(() -> host).map(Stream::of).orElse(Stream.of(Arch.values())))
                .flatMap(each -> each.abis().stream())
                .distinct()
                .sorted()
                .toList();
        List<Change> changes = new ArrayList<>(SeccompDiff.of(before.stack(), after.stack(), abis, ""));
        for (Bundle.Stage stage : after.stages().subList(0, after.stages().size() - 1)) {
            String name = stage.name();
            boolean shared =
                    before.stages().stream().anyMatch(other -> other.name().equals(name));
            FilterStack was =
                    before.stack(shared ? name : before.stages().get(0).name());
            changes.addAll(SeccompDiff.of(was, after.stack(name), abis, "stage " + name + ": "));
        }
        Sections sections = new Sections(before, after, changes);
        sections.compare(
                "capabilities",
                Bundle::capabilities,
                (a, b) -> members("capabilities", a, b, true, "gains ", "loses "));
        sections.compare(
                "namespaces",
                Bundle::namespaces,
                (a, b) ->
                        members("namespaces", a, b, false, "has its own namespace: ", "shares the host's namespace: "));
        sections.compare(
                "noNewPrivileges",
                Bundle::noNewPrivileges,
                (a, b) -> List.of(new Change("noNewPrivileges", Direction.widerIf(a), a + " -> " + b)));
        sections.compare("mounts", Bundle::mounts, (a, b) -> MountDiff.of(before, after));
        if (againstProcess
                && before.devices().isPresent() != after.devices().isPresent()
                && (before.devices().isPresent() ? after : before).isLive()) {
            changes.add(new Change("devices", Direction.CHANGED, "the process's device cgroup could not be read"));
        } else {
            sections.compare(
                    "devices",
                    Bundle::devices,
                    (a, b) -> members("devices", a, b, true, "may open ", "may no longer open "));
        }
        sections.compare(
                "landlock",
                Bundle::landlock,
                (a, b) -> LandlockDiff.of(layers(a, landlockAbi), layers(b, landlockAbi)));
        sections.compare(
                "descriptors",
                Bundle::descriptors,
                (a, b) -> descriptors(a, b, untold(before, againstProcess), untold(after, againstProcess)));
        sections.compare("limits", Bundle::limits, PolicyDiff::limits);
        sections.compare(
                "brokers",
                Bundle::brokers,
                (a, b) -> members("brokers", names(a), names(b), true, "can talk to ", "can no longer talk to "));
        sections.compare(
                "tasks",
                Bundle::tasks,
                (a, b) -> List.of(new Change("tasks", Direction.widerIf(b > a), a + " -> " + b)));
        return new PolicyDiff(changes);
    }

    /** A live process's filters say nothing of another host, so a policy is held against them on that one alone. */
    public static Optional<Arch> liveArch(Bundle before, Bundle after) {
        return Stream.of(before, after)
                .filter(Bundle::isLive)
                .flatMap(bundle -> bundle.arch().stream())
                .findFirst();
    }

    /** Whether the second policy allows, or may allow, anything that the first does not. */
    public boolean widened() {
        return !widenings().isEmpty();
    }

    /** The changes that are wider or undecided. */
    public List<Change> widenings() {
        return changes.stream()
                .filter(change -> change.direction() == Direction.WIDER || change.direction() == Direction.UNDECIDED)
                .toList();
    }

    public Relation relation() {
        if (has(Direction.WIDER)) {
            return has(Direction.NARROWER) ? Relation.INCOMPARABLE : Relation.WIDER;
        }
        if (has(Direction.UNDECIDED)) {
            return Relation.UNDECIDED;
        }
        if (has(Direction.NARROWER)) {
            return Relation.NARROWER;
        }
        return changes.isEmpty() ? Relation.EQUIVALENT : Relation.SAME_REACH;
    }

    private boolean has(Direction direction) {
        return changes.stream().anyMatch(change -> change.direction() == direction);
    }

    private record Sections(Bundle before, Bundle after, List<Change> changes) {
        <T> void compare(String area, Function<Bundle, Optional<T>> section, BiFunction<T, T, List<Change>> known) {
            Optional<T> a = section.apply(before);
            Optional<T> b = section.apply(after);
            if (a.isPresent() != b.isPresent()) {
                changes.add(new Change(
                        area,
                        Direction.widerIf(a.isPresent()),
                        a.isPresent() ? "stated -> unknown" : "unknown -> stated"));
            } else if (a.isPresent() && !a.equals(b)) {
                changes.addAll(known.apply(a.get(), b.orElseThrow()));
            }
        }
    }

    private static List<Landlock.Layer> layers(Landlock domain, int abi) {
        return domain.layers().stream()
                .map(layer -> EffectivePolicy.onKernel(layer, abi))
                .toList();
    }

    private static Set<String> names(List<Bundle.Broker> brokers) {
        return brokers.stream().map(Bundle.Broker::name).collect(Collectors.toCollection(TreeSet::new));
    }

    private static <T> List<Change> members(
            String area, Set<T> a, Set<T> b, boolean moreIsWider, String added, String removed) {
        return Stream.concat(
                        b.stream()
                                .filter(item -> !a.contains(item))
                                .map(item -> new Change(area, Direction.widerIf(moreIsWider), added + item)),
                        a.stream()
                                .filter(item -> !b.contains(item))
                                .map(item -> new Change(area, Direction.widerIf(!moreIsWider), removed + item)))
                .toList();
    }

    /**
     * By descriptor, the kind that a live reading takes for a more general one. No reading tells the journal's stream
     * from another socket, and Joulebox 0.1.0 recorded /dev/null as a device like any other.
     */
    private static Map<Integer, String> untold(Bundle bundle, boolean againstProcess) {
        if (!againstProcess || !bundle.isLive()) {
            return Map.of();
        }
        String journal = Descriptor.Kind.JOURNAL.toString();
        return bundle.descriptors().orElse(List.of()).stream().anyMatch(each -> each.is(Descriptor.Kind.NULL))
                ? Map.of(1, journal, 2, journal)
                : Map.of(0, Descriptor.Kind.NULL.toString(), 1, journal, 2, journal);
    }

    private static List<Change> descriptors(
            List<Descriptor> a,
            List<Descriptor> b,
            Map<Integer, String> firstUntold,
            Map<Integer, String> secondUntold) {
        String closed = "closed";
        String any = "any kind";
        Function<List<Descriptor>, Map<Integer, String>> kinds = list -> list.stream()
                .collect(Collectors.toMap(
                        Descriptor::fd,
                        each -> each.kind().map(Object::toString).orElse(any),
                        (x, y) -> any));
        Map<Integer, String> before = kinds.apply(a);
        Map<Integer, String> after = kinds.apply(b);
        List<Change> changes = new ArrayList<>();
        for (int fd : keys(before, after)) {
            String was = before.getOrDefault(fd, closed);
            String is = after.getOrDefault(fd, closed);
            String description = "descriptor " + fd + ": " + was + " -> " + is;
            if ((is.equals(firstUntold.get(fd)) && includes(was, is))
                    || (was.equals(secondUntold.get(fd)) && includes(is, was))) {
                changes.add(new Change("descriptors", Direction.CHANGED, description));
                continue;
            }
            if (!was.equals(is) && !was.equals(any) && !is.equals(closed) && !includes(was, is)) {
                changes.add(new Change("descriptors", Direction.WIDER, description));
            }
            if (!was.equals(is) && !is.equals(any) && !was.equals(closed) && !includes(is, was)) {
                changes.add(new Change("descriptors", Direction.NARROWER, description));
            }
        }
        return changes;
    }

    private static boolean includes(String general, String particular) {
        return Descriptor.Kind.named(particular)
                .flatMap(Descriptor.Kind::general)
                .filter(kind -> kind.toString().equals(general))
                .isPresent();
    }

    private static List<Change> limits(Map<String, Long> a, Map<String, Long> b) {
        List<Change> changes = new ArrayList<>();
        for (String name : keys(a, b)) {
            Long was = a.get(name);
            Long is = b.get(name);
            if (was == null || !was.equals(is)) {
                changes.add(new Change(
                        "limits",
                        Direction.widerIf(is == null || (was != null && is > was)),
                        name + ": " + (was == null ? "none" : was) + " -> " + (is == null ? "none" : is)));
            }
        }
        return changes;
    }

    private static <K extends Comparable<K>> Set<K> keys(Map<K, ?> a, Map<K, ?> b) {
        Set<K> keys = new TreeSet<>(a.keySet());
        keys.addAll(b.keySet());
        return keys;
    }

    static String list(Collection<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }
}
