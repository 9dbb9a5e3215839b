package dev.joulebox.analyzer.site;

import dev.joulebox.analyzer.Host;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.engine.EffectivePolicy;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the page says of every build of every guest. A bundle that does not tell contradicts it, too. */
enum Claim {
    NO_FUTEX("no guest futex"),
    ONE_THREAD("one guest OS thread"),
    NO_EXEC("no arbitrary exec"),
    OWN_FILTER("a seccomp filter per program"),
    NO_MAPPING("no dynamic mmap"),
    FEW_CALLS("nearly all of Linux is taken away"),
    LANDLOCK("Landlock confines every guest"),
    NAMESPACES("a guest has its own namespaces"),
    NO_CAPABILITIES("no capabilities"),
    NOEXEC_HOME("a noexec home");

    static final Predicate<String> FUTEX_CALL = name -> name.startsWith("futex");
    static final Predicate<String> TASK_CALL = Set.of("clone", "clone3", "fork", "vfork")::contains;

    private static final Set<String> MAPPING_CALLS =
            Set.of("mmap", "mmap2", "mremap", "remap_file_pages", "brk", "shmat", "ipc");
    private static final Set<Namespace> ISOLATED =
            Set.of(Namespace.USER, Namespace.MOUNT, Namespace.PID, Namespace.NET);

    /** Under a sixth of any ABI's calls, and well above all that the compiler can grant. */
    private static final int MAX_CALLS = 50;

    /** No ABI has a call of this number, so only a filter that lists what it allows refuses it. */
    private static final int UNASSIGNED_CALL = 2000;

    private final String words;

    Claim(String words) {
        this.words = words;
    }

    String words() {
        return words;
    }

    /** The first thing in a guest's policy that goes against this claim. */
    Optional<String> contradiction(EffectivePolicy policy, Host host) {
        Bundle bundle = policy.bundle();
        return switch (this) {
            case NO_FUTEX -> allows(policy, FUTEX_CALL).or(() -> ring(policy));
            case ONE_THREAD -> threads(bundle, host);
            case NO_EXEC ->
                allows(policy, Set.of("execve", "execveat")::contains)
                        .or(() -> unless(
                                bundle.brokers().filter(List::isEmpty).isPresent(),
                                "may have a broker that starts one"));
            case OWN_FILTER ->
                unless(hasAllowList(policy), "has no last filter that refuses whatever it does not list");
            case NO_MAPPING -> allows(policy, MAPPING_CALLS::contains);
            case FEW_CALLS ->
                unless(
                        policy.syscalls().size() <= MAX_CALLS,
                        "may make " + policy.syscalls().size() + " system calls, and the limit is " + MAX_CALLS);
            case LANDLOCK -> landlock(bundle, host);
            case NAMESPACES ->
                Stream.of(Namespace.values())
                        .filter(kind -> ISOLATED.contains(kind)
                                && policy.sharedNamespace(kind).isPossible())
                        .map(kind -> "may share the host's " + kind + " namespace")
                        .findFirst();
            case NO_CAPABILITIES ->
                unless(bundle.capabilities().filter(Set::isEmpty).isPresent(), "may hold some");
            case NOEXEC_HOME -> executableMount(bundle);
        };
    }

    /** The calls of this kind that may run, on any ABI. */
    static Set<String> allowed(EffectivePolicy policy, Predicate<String> kind) {
        Set<String> calls = new TreeSet<>();
        for (Abi abi : policy.abis()) {
            abi.syscalls().keySet().stream()
                    .filter(name -> kind.test(name)
                            && policy.syscall(abi, name, List.of()).isPossible())
                    .forEach(calls::add);
        }
        return calls;
    }

    private static Optional<String> allows(EffectivePolicy policy, Predicate<String> kind) {
        Set<String> calls = allowed(policy, kind);
        return unless(calls.isEmpty(), "may call " + String.join(", ", calls));
    }

    /** A ring has futex operations and worker threads of its own, and no filter sees them. */
    private static Optional<String> ring(EffectivePolicy policy) {
        return allows(policy, "io_uring_setup"::equals)
                .or(() -> unless(
                        !policy.descriptor(Descriptor.Kind.IO_URING).isPossible(), "may inherit an io_uring ring"));
    }

    /** Filters only add up, so the first stage allows all that any stage does. */
    private static Optional<String> threads(Bundle bundle, Host host) {
        EffectivePolicy first =
                EffectivePolicy.of(bundle, bundle.stages().get(0).name(), host.arch(), host.landlockAbi());
        return allows(first, TASK_CALL)
                .or(() -> ring(first))
                .or(() -> unless(bundle.tasks().equals(Optional.of(1)), "may begin with several threads"));
    }

    private static boolean hasAllowList(EffectivePolicy policy) {
        return !policy.bundle().lastStage().seccomp().isEmpty()
                && policy.abis().stream()
                        .noneMatch(abi -> policy.bundle()
                                .stack()
                                .run(new SyscallCall(
                                        abi, UNASSIGNED_CALL, 0, Collections.nCopies(SyscallCall.ARGUMENTS, 0L)))
                                .mayRun());
    }

    private static Optional<String> landlock(Bundle bundle, Host host) {
        boolean layered = bundle.landlock().stream()
                .flatMap(domain -> domain.layers().stream())
                .anyMatch(layer -> layer.handled().contains(LandlockRight.READ_FILE)
                        && layer.handled().contains(LandlockRight.WRITE_FILE)
                        && layer.handled().contains(LandlockRight.EXECUTE)
                        && layer.paths().stream()
                                .noneMatch(rule ->
                                        rule.path().equals("/") && rule.access().contains(LandlockRight.WRITE_FILE)));
        return unless(host.landlockAbi() > 0, "would run on a kernel without Landlock")
                .or(() -> unless(layered, "has no layer that governs reading and executing files, and limits writing"));
    }

    private static Optional<String> executableMount(Bundle bundle) {
        return unless(bundle.mounts().isPresent(), "does not state its mounts")
                .or(() -> bundle.mounts().orElseThrow().stream()
                        .filter(mount ->
                                mount.content().isPresent() || !mount.flags().contains(Mount.Flag.RO))
                        .filter(mount ->
                                mount.link().isEmpty() && mount.device().isEmpty())
                        .filter(mount -> !mount.flags().contains(Mount.Flag.NOEXEC))
                        .map(mount -> "mounts " + mount.target() + " without noexec")
                        .findFirst());
    }

    private static Optional<String> unless(boolean holds, String otherwise) {
        return holds ? Optional.empty() : Optional.of(otherwise);
    }
}
