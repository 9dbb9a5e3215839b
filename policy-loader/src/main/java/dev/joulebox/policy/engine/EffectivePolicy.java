package dev.joulebox.policy.engine;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.engine.Answer.Excluded;
import dev.joulebox.policy.engine.Answer.Layer;
import dev.joulebox.policy.engine.Answer.Possible;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What one stage of a bundle lets its process do, on a given kernel. Each question is about the policy as it stands:
 * routes that first change it, such as a new mount or user namespace, are the caller's to add. Thread-safe, and cheap to
 * make again for the same filter bytes.
 */
public final class EffectivePolicy {
    /** Split off from CAP_SYS_ADMIN, which the kernel still takes in their place, or did. */
    private static final Set<Capability> PARTS_OF_ADMIN =
            Set.of(Capability.BPF, Capability.PERFMON, Capability.CHECKPOINT_RESTORE, Capability.SYSLOG);

    /** {@code TIOCSETD}. */
    private static final ArgTest SET_DISCIPLINE = new ArgTest(1, 0xffffffffL, 0x5423);

    private final Bundle bundle;
    private final List<Arch> arches;
    private final List<Abi> abis;
    private final SeccompEngine seccomp;
    private final FilterStack stack;
    private final List<String> filterNames = new ArrayList<>();
    private final FileTree tree;
    private final String stage;
    private final int landlockAbi;
    private Optional<EarlierStage> earlier = Optional.empty();
    private final Optional<List<Landlock.Layer>> landlock;

    private EffectivePolicy(Bundle bundle, String stage, Optional<Arch> arch, int landlockAbi) {
        this.bundle = bundle;
        this.stage = stage;
        this.landlockAbi = landlockAbi;
        this.arches = bundle.arch().or(() -> arch).map(List::of).orElse(List.of(Arch.values()));
        this.abis = arches.stream().flatMap(each -> each.abis().stream()).toList();
        this.stack = bundle.stack(stage);
        this.seccomp = SeccompEngine.of(stack);
        this.tree = new FileTree(bundle);
        this.landlock = bundle.landlock()
                .map(domain -> domain.layers().stream()
                        .map(layer -> onKernel(layer, landlockAbi))
                        .toList());
        for (Bundle.Stage each : bundle.stages()) {
            each.seccomp()
                    .forEach(filter -> filterNames.add("filter " + filterNames.size()
                            + (bundle.stages().size() > 1 ? " (" + each.name() + ")" : "")));
        }
    }

    /**
     * The last stage.
     *
     * @param arch for a bundle that states no architecture; with none here either, every architecture is assessed
     * @param landlockAbi that of the assessed kernel ({@link Landlock#abiOfKernel}); later rights are not credited
     */
    public static EffectivePolicy of(Bundle bundle, Optional<Arch> arch, int landlockAbi) {
        return of(bundle, bundle.lastStage().name(), arch, landlockAbi);
    }

    /** A named stage, which the bundle must have. */
    public static EffectivePolicy of(Bundle bundle, String stage, Optional<Arch> arch, int landlockAbi) {
        return new EffectivePolicy(bundle, stage, arch, landlockAbi);
    }

    static Landlock.Layer onKernel(Landlock.Layer layer, int abi) {
        Set<LandlockRight> handled = EnumSet.noneOf(LandlockRight.class);
        layer.handled().stream().filter(right -> right.sinceAbi() <= abi).forEach(handled::add);
        return new Landlock.Layer(handled, layer.paths(), layer.ports());
    }

    public Bundle bundle() {
        return bundle;
    }

    /** The filters in force in this stage. */
    public FilterStack stack() {
        return stack;
    }

    String filterName(int index) {
        return filterNames.get(index);
    }

    /** The Landlock layers, without the rights that the kernel lacks. */
    Optional<List<Landlock.Layer>> layers() {
        return landlock;
    }

    /** Every way into the kernel on the assessed architectures, whether or not the filters close it. */
    public List<Abi> abis() {
        return abis;
    }

    /** The native calls that the filters let run with some arguments, sorted, without the {@link #unfilterable} ones. */
    public List<String> syscalls() {
        SortedSet<String> names = new TreeSet<>();
        for (Arch arch : arches) {
            Abi abi = arch.nativeAbi();
            abi.syscalls().forEach((name, number) -> {
                if (!abi.skipsFilters(name) && seccomp.mayRun(abi, number)) {
                    names.add(name);
                }
            });
        }
        return List.copyOf(names);
    }

    /** The calls that skip every filter, sorted. */
    public List<String> unfilterable() {
        return abis().stream()
                .flatMap(abi -> abi.syscalls().keySet().stream().filter(abi::skipsFilters))
                .toList();
    }

    /**
     * Whether the call may run with arguments that pass all the tests. On a 32-bit ABI the tests cover the low halves.
     *
     * @throws IllegalArgumentException if no architecture has a call of this name, or the tests contradict each other
     */
    public Answer syscall(Abi abi, String name, List<ArgTest> tests) {
        if (!Abi.isSyscall(name)) {
            throw new IllegalArgumentException("no architecture has a system call '" + name + "'");
        }
        if (!arches.contains(abi.arch())) {
            return new Excluded(Layer.ABI, abi.toString(), "an " + arches.get(0) + " kernel has no " + abi + " entry");
        }
        OptionalInt number = abi.number(name);
        if (number.isEmpty()) {
            return new Excluded(Layer.ABI, abi.toString(), abi + " has no " + name);
        }
        return seccomp.ask(abi, name, number.getAsInt(), tests, filterNames::get);
    }

    /** Whether the call may run under a number that only this release of Linux, or an older one, gives it. */
    public Optional<Answer> formerEntry(Abi abi, String name, List<ArgTest> tests, int major, int minor) {
        OptionalInt number = FormerEntries.number(abi, name, major, minor);
        if (number.isEmpty() || !arches.contains(abi.arch())) {
            return Optional.empty();
        }
        Answer answer = seccomp.ask(abi, name, number.getAsInt(), tests, filterNames::get);
        return Optional.of(
                answer instanceof Possible way
                        ? new Possible(
                                way.reason() + ", and is " + name + " on this kernel",
                                way.witness(),
                                way.unknowns(),
                                way.approximated())
                        : answer);
    }

    boolean mayRun(Abi abi, String name) {
        OptionalInt number = abi.number(name);
        return number.isPresent() && seccomp.mayRun(abi, number.getAsInt());
    }

    /** The first stage, which allows all that any other does, unless this is it. */
    private synchronized Optional<EarlierStage> earlierStage() {
        String first = bundle.stages().get(0).name();
        if (earlier.isEmpty() && !first.equals(stage)) {
            Optional<Arch> arch = arches.size() == 1 ? Optional.of(arches.get(0)) : Optional.empty();
            earlier = Optional.of(new EarlierStage(first, of(bundle, first, arch, landlockAbi), this));
        }
        return earlier;
    }

    /**
     * Whether the process holds a capability, or can gain it by exec.
     *
     * @param initialNamespace whether it must count in the initial user namespace, and not only in the process's own
     */
    public Answer capability(Capability capability, boolean initialNamespace) {
        Optional<Set<Capability>> held = bundle.capabilities();
        if (held.isPresent() && !held.get().contains(capability)) {
            if (PARTS_OF_ADMIN.contains(capability) && held.get().contains(Capability.SYS_ADMIN)) {
                return capability(Capability.SYS_ADMIN, initialNamespace);
            }
            return (initialNamespace ? Optional.<EarlierStage>empty() : earlierStage())
                    .flatMap(EarlierStage::capabilities)
                    .orElse(new Excluded(
                            Layer.CAPABILITIES, "capability set", "the process does not hold " + capability));
        }
        List<String> unknowns = new ArrayList<>(held.isEmpty() ? List.of("the capability set") : List.of());
        if (initialNamespace) {
            Answer shared = sharedNamespace(Namespace.USER);
            if (!(shared instanceof Possible possible)) {
                return new Excluded(
                        Layer.NAMESPACES,
                        "user namespace",
                        "in a user namespace of its own, the process cannot hold " + capability + " over the host");
            }
            unknowns.addAll(possible.unknowns());
        }
        return new Possible(
                "the process " + (held.isEmpty() ? "may hold " : "holds ") + capability,
                Optional.empty(),
                unknowns,
                false);
    }

    /** Whether the process shares this namespace with the host. */
    public Answer sharedNamespace(Namespace namespace) {
        if (bundle.namespaces().isEmpty()) {
            return Possible.because("the process may share the host's " + namespace + " namespace", "the namespaces");
        }
        return bundle.namespaces().get().contains(namespace)
                ? new Excluded(
                        Layer.NAMESPACES,
                        namespace + " namespace",
                        "the process has its own " + namespace + " namespace")
                : Possible.because("the process shares the host's " + namespace + " namespace");
    }

    /**
     * Whether the process may have a descriptor of this kind that it did not make in this stage: one that it started with,
     * kept from an earlier stage, or was given by a seccomp listener. A terminal is not of kind device, and
     * /dev/null is.
     */
    public Answer descriptor(Descriptor.Kind kind) {
        return kind == Descriptor.Kind.DEVICE ? heldDevice("/dev/null") : held(kind);
    }

    /** Whether one of those descriptors, other than a terminal, may be the device of this usual name. */
    public Answer heldDevice(String path) {
        Answer any = held(Descriptor.Kind.DEVICE);
        if (any.isPossible() || !Devices.mayBeTheSame("/dev/null", absolute(path))) {
            return any;
        }
        return bundle.descriptors().orElseThrow().stream()
                .filter(descriptor -> descriptor.kind().equals(Optional.of(Descriptor.Kind.NULL)))
                .<Answer>map(descriptor -> Possible.because("descriptor " + descriptor.fd() + " is /dev/null"))
                .findFirst()
                .orElse(any);
    }

    private Answer held(Descriptor.Kind kind) {
        if (bundle.descriptors().isEmpty()) {
            return Possible.because(
                    "the process may inherit a descriptor of kind " + kind, "the inherited descriptors");
        }
        List<Descriptor> descriptors = bundle.descriptors().get();
        for (Descriptor descriptor : descriptors) {
            if (descriptor.kind().equals(Optional.of(kind))) {
                return Possible.because("descriptor " + descriptor.fd() + " is of kind " + kind);
            }
        }
        return descriptors.stream()
                .filter(descriptor -> descriptor.kind().isEmpty())
                .<Answer>map(descriptor -> Possible.because(
                        "descriptor " + descriptor.fd() + " may be of kind " + kind,
                        "the kind of descriptor " + descriptor.fd()))
                .findFirst()
                .or(() -> earlierStage().flatMap(first -> first.descriptor(kind)))
                .or(this::fromListener)
                .orElseGet(() -> new Excluded(
                        Layer.DESCRIPTORS, "inherited descriptors", "no inherited descriptor is of kind " + kind));
    }

    /** Whether a terminal among those descriptors may be the device of this usual name, or lead to its code. */
    public Answer terminal(String path) {
        Answer held = descriptor(Descriptor.Kind.TERMINAL);
        if (!held.isPossible() || Devices.mayBeATerminal(absolute(path))) {
            return held;
        }
        if (!Devices.isFedByADiscipline(absolute(path))) {
            return new Excluded(Layer.DESCRIPTORS, "inherited descriptors", "no terminal leads to " + path);
        }
        EffectivePolicy first = earlierStage().map(EarlierStage::earlier).orElse(this);
        return abis.stream()
                        .anyMatch(abi -> first.syscall(abi, "ioctl", List.of(SET_DISCIPLINE))
                                .isPossible())
                ? held
                : new Excluded(
                        Layer.SECCOMP, "the filters", "only a line discipline leads there, and TIOCSETD is refused");
    }

    /** {@code SECCOMP_IOCTL_NOTIF_ADDFD} needs no call of the process's but the one that is reported. */
    private Optional<Answer> fromListener() {
        return seccomp.mayNotify()
                ? Optional.of(Possible.because(
                        "a seccomp listener may add any descriptor", "which descriptors the seccomp listener adds"))
                : Optional.empty();
    }

    /** Whether mounts and Landlock allow an access to an absolute path, which may hold {@code *} wildcards. */
    public Answer path(String path, PathAccess access) {
        return new PathQuestion(tree, landlock, absolute(path), access).answer();
    }

    /** Whether the device of this usual name may be opened, under any name. Landlock alone never excludes that. */
    public Answer device(String path) {
        Answer device = tree.device(absolute(path));
        // These folders of /dev hold ordinary files, or links to them.
        return !device.isPossible() && path.matches("(?s)/dev/(shm|mqueue|hugepages|fd|std(in|out|err))(/.*)?")
                ? path(path, PathAccess.OPEN)
                : device;
    }

    /** Whether the device cgroup lets the device of this usual name be opened, even by a node that the process makes. */
    public Answer deviceAccess(String path) {
        return tree.deviceAccess(absolute(path));
    }

    /** Whether a file of this filesystem type may be visible. */
    public Answer filesystem(String type) {
        return tree.filesystem(type);
    }

    /** Whether Landlock allows a network right on a port, for a plain TCP or UDP socket. See also {@link #port}. */
    public Answer landlockPort(LandlockRight right, int port) {
        return NetworkQuestions.plain(landlock, right, port);
    }

    /** Whether a port may be bound or connected to by any route: Landlock's TCP rules miss MPTCP, for one. */
    public Answer port(LandlockRight right, int port) {
        return NetworkQuestions.anyRoute(this, right, port);
    }

    private static String absolute(String path) {
        if (!Paths.isPlain(path)) {
            throw new IllegalArgumentException("'" + path + "' is not an absolute path without '..'");
        }
        return Paths.normal(path);
    }
}
