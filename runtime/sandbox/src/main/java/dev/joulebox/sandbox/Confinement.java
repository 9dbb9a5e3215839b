package dev.joulebox.sandbox;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The confinement that every subject starts from, and the way to open it a little. */
public final class Confinement {
    /** The newest Landlock ABI that a bundle of ours asks for. */
    public static final int MAX_LANDLOCK_ABI = 7;

    /** For a folder. */
    public static final Set<LandlockRight> READ = Set.of(LandlockRight.READ_FILE, LandlockRight.READ_DIR);

    /** For a folder. */
    public static final Set<LandlockRight> READ_EXECUTE =
            Set.of(LandlockRight.READ_FILE, LandlockRight.READ_DIR, LandlockRight.EXECUTE);

    /** For a folder: ordinary work with files, folders and links. No execution, devices, sockets or FIFOs. */
    public static final Set<LandlockRight> READ_WRITE = Set.of(
            LandlockRight.READ_FILE,
            LandlockRight.READ_DIR,
            LandlockRight.WRITE_FILE,
            LandlockRight.TRUNCATE,
            LandlockRight.MAKE_REG,
            LandlockRight.MAKE_DIR,
            LandlockRight.MAKE_SYM,
            LandlockRight.REMOVE_FILE,
            LandlockRight.REMOVE_DIR,
            LandlockRight.REFER);

    private Confinement() {}

    /** The Landlock ABI for a bundle, on a kernel that has this one. */
    public static int usableAbi(int kernelAbi) {
        return Math.min(kernelAbi, MAX_LANDLOCK_ABI);
    }

    /** Adds a rule for each call of a list with spaces between. It leaves out the older calls that AArch64 lacks. */
    public static void rules(FilterBuilder filter, Abi abi, String names, Action action, Condition... conditions) {
        for (String name : names.split(" ", -1)) {
            if (!Abi.isSyscall(name)) {
                throw new AssertionError(name + " is no system call");
            }
            if (abi.number(name).isPresent()) {
                filter.rule(abi, name, action, conditions);
            }
        }
    }

    /** Builds a filter of Joulebox's own rules, which cannot fail as a user's can. */
    public static BpfProgram filter(FilterBuilder rules) {
        try {
            return rules.build();
        } catch (PolicyException e) {
            throw new AssertionError("our own rules make a short and valid filter", e);
        }
    }

    /**
     * Seven namespaces, an empty read-only root, no capabilities, three pipes, and one Landlock layer that handles every
     * right of the ABI and grants none. ABI 0 stands for a kernel without Landlock, and gives no layer.
     */
    public static Bundle standard(Arch arch, int landlockAbi, List<Bundle.Stage> stages, Limits limits) {
        List<Landlock.Layer> layers = landlockAbi == 0
                ? List.of()
                : List.of(new Landlock.Layer(LandlockRight.ofAbi(landlockAbi), List.of(), List.of()));
        return Bundle.of(stages)
                .withArch(arch)
                .withNamespaces(EnumSet.complementOf(EnumSet.of(Namespace.TIME)))
                .withCapabilities(Set.of())
                .withNoNewPrivileges(true)
                .withMounts(List.of(Mount.of(
                        "/", Mount.TMPFS, Mount.Flag.NODEV, Mount.Flag.NOEXEC, Mount.Flag.NOSUID, Mount.Flag.RO)))
                .withLandlock(new Landlock(landlockAbi, layers))
                .withDescriptors(IntStream.rangeClosed(0, 2)
                        .mapToObj(fd -> Descriptor.of(fd, Descriptor.Kind.PIPE))
                        .toList())
                .withLimits(limits.byKey())
                .withBrokers(List.of())
                .withTasks(1);
    }

    /**
     * Adds a mount, and grants {@code access} beneath it in each Landlock layer that handles those rights. A single file
     * takes only rights of files, so not {@code READ_DIR}; a symbolic link takes none.
     */
    public static Bundle mount(Bundle bundle, Mount mount, Set<LandlockRight> access) {
        return grant(bundle.withMounts(append(bundle.mounts().orElseThrow(), mount)), mount.target(), access);
    }

    /** A folder or file of the host. It holds no device, no set-user-ID program and no pseudo-filesystem. */
    public static Mount bind(String target, String content, Mount.Flag... more) {
        Set<Mount.Flag> flags = EnumSet.of(Mount.Flag.NODEV, Mount.Flag.NOPSEUDO, Mount.Flag.NOSUID);
        flags.addAll(List.of(more));
        return Mount.bind(target, content).withFlags(flags);
    }

    /** Grants {@code access} beneath a path, and so also in whatever is mounted below it. */
    public static Bundle grant(Bundle bundle, String path, Set<LandlockRight> access) {
        Landlock landlock = bundle.landlock().orElseThrow();
        List<Landlock.Layer> layers = landlock.layers().stream()
                .map(layer -> grant(layer, path, access))
                .toList();
        return bundle.withLandlock(new Landlock(landlock.abi(), layers));
    }

    private static Landlock.Layer grant(Landlock.Layer layer, String path, Set<LandlockRight> access) {
        Set<LandlockRight> handled =
                access.stream().filter(layer.handled()::contains).collect(Collectors.toSet());
        return handled.isEmpty()
                ? layer
                : new Landlock.Layer(
                        layer.handled(), append(layer.paths(), new Landlock.PathRule(path, handled)), layer.ports());
    }

    private static <T> List<T> append(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }
}
