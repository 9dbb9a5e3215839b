package dev.joulebox.analyzer;

import dev.joulebox.analyzer.Evidence.Fact;
import dev.joulebox.corpus.host.Setting;
import dev.joulebox.corpus.prerequisite.FilesystemTypes;
import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.engine.ArgTest;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.engine.PathAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The layers that the machine adds to one policy: its settings, and the filesystems that it has. They speak only of
 * what the policy leaves possible. Each check cites the kernel's function, as of Linux 6.12.
 */
final class MachineLayers {
    private static final String FILESYSTEMS = "filesystems";
    private static final long CLONE_NEWUSER = 0x10000000;
    private static final Set<Long> MAKE_BPF_OBJECTS = Set.of(0L, 5L); // BPF_MAP_CREATE and BPF_PROG_LOAD
    private static final ArgTest UFFD_USER_MODE_ONLY = new ArgTest(0, 1, 1);

    /** A setting that refuses a call, and a clause that says why the process passes it all the same. */
    private record Refusal(Setting setting, Optional<String> passed) {}

    private final Host host;
    private final Arch arch;
    private final EffectivePolicy policy;
    private final Bundle bundle;
    private Optional<EffectivePolicy> onStatedFilesystems = Optional.empty();

    MachineLayers(Host host, Arch arch, EffectivePolicy policy) {
        this.host = host;
        this.arch = arch;
        this.policy = policy;
        this.bundle = policy.bundle();
    }

    /** What stands of the policy's word that a leaf is possible. */
    Fact narrow(Term leaf, Fact possible) {
        if (leaf instanceof Term.VisibleFilesystem filesystem) {
            return filesystem(filesystem.type()).orElse(possible);
        }
        String reason = possible.reason();
        for (Refusal refusal : leaf instanceof Term.Call call ? refusals(call) : List.<Refusal>of()) {
            String stated =
                    refusal.setting() + " = " + host.machine().settings().get(refusal.setting());
            if (refusal.passed().isEmpty()) {
                return new Fact(
                        Optional.of(refusal.setting().toString()),
                        "refused by the host's " + stated,
                        Optional.empty(),
                        List.of());
            }
            reason +=
                    ", and " + stated + " does not stop it: " + refusal.passed().get();
        }
        return new Fact(possible.layer(), reason, possible.witness(), possible.unknown());
    }

    private List<Refusal> refusals(Term.Call call) {
        List<Refusal> refusals = new ArrayList<>();
        for (Setting setting : Setting.values()) {
            host.machine()
                    .closing(setting)
                    .filter(value -> refuses(setting, call))
                    .ifPresent(value -> refusals.add(new Refusal(setting, passed(setting, value))));
        }
        return refusals;
    }

    static boolean refuses(Setting setting, Term.Call call) {
        String name = call.name();
        return switch (setting) {
            case MODULES_DISABLED ->
                Set.of("init_module", "finit_module", "delete_module").contains(name);
            case MAX_USER_NAMESPACES, UNPRIVILEGED_USERNS_CLONE ->
                Set.of("unshare", "clone", "clone3").contains(name)
                        && call.purpose()
                                .filter(flag -> (flag & CLONE_NEWUSER) != 0)
                                .isPresent();
            case IO_URING_DISABLED -> name.equals("io_uring_setup");
            case IO_URING_GROUP -> false;
            // Since Linux 5.19 the other commands work on objects that exist.
            case UNPRIVILEGED_BPF_DISABLED ->
                name.equals("bpf")
                        && call.purpose().filter(MAKE_BPF_OBJECTS::contains).isPresent();
            case UNPRIVILEGED_USERFAULTFD -> name.equals("userfaultfd");
            case PERF_EVENT_PARANOID -> name.equals("perf_event_open");
        };
    }

    private Optional<String> passed(Setting setting, long value) {
        return switch (setting) {
            // may_init_module refuses everyone, and the setting cannot be undone.
            case MODULES_DISABLED, IO_URING_GROUP -> Optional.empty();
            // inc_ucount refuses everyone, and set_permissions guards the limit.
            case MAX_USER_NAMESPACES -> holds(Capability.SYS_RESOURCE).flatMap(any -> rewrites(setting));
            case UNPRIVILEGED_USERNS_CLONE -> holds(Capability.SYS_ADMIN).or(() -> rewrites(setting));
            // io_uring_allowed
            case IO_URING_DISABLED ->
                (value == 1 ? passesRestrictedRings() : Optional.<String>empty()).or(() -> rewrites(setting));
            // bpf_token_capable. To change the setting takes CAP_SYS_ADMIN, which passes it anyway.
            case UNPRIVILEGED_BPF_DISABLED -> holds(Capability.BPF).or(this::usesToken);
            // userfaultfd_syscall_allowed
            case UNPRIVILEGED_USERFAULTFD ->
                clause(
                                mayCall("userfaultfd", List.of(UFFD_USER_MODE_ONLY)),
                                "anyone may handle faults of user mode, with UFFD_USER_MODE_ONLY")
                        .or(() -> holds(Capability.SYS_PTRACE))
                        .or(() -> rewrites(setting));
            case PERF_EVENT_PARANOID ->
                clause(!host.refusesPerfAt(value), "this kernel is not known to refuse a process its own events")
                        .or(() -> holds(Capability.PERFMON))
                        .or(() -> rewrites(setting));
        };
    }

    private Optional<String> passesRestrictedRings() {
        return holds(Capability.SYS_ADMIN)
                .or(() -> clause(
                        host.machine().closing(Setting.IO_URING_GROUP).isEmpty(),
                        "the process may be in " + Setting.IO_URING_GROUP));
    }

    private Optional<String> usesToken() {
        return clause(
                policy.capability(Capability.BPF, false).isPossible() || mayCall("setns", List.of()),
                "a BPF token may be delegated to a user namespace in which the process holds CAP_BPF");
    }

    /** Each of these settings asks {@code capable}, for which a user namespace of the process's own does not count. */
    private Optional<String> holds(Capability capability) {
        return clause(
                policy.capability(capability, true).isPossible(),
                "the process may hold " + capability + " in the initial user namespace");
    }

    /** User 0 needs no capability to write a sysctl (test_perm), and no policy says who the user is. */
    private Optional<String> rewrites(Setting setting) {
        String path = "/" + setting.path();
        boolean leavesItsMounts = policy.descriptor(Descriptor.Kind.DIRECTORY).isPossible()
                || policy.capability(Capability.SYS_ADMIN, true).isPossible()
                || policy.capability(Capability.DAC_READ_SEARCH, true).isPossible()
                // /proc/PID/root shows the tree of each process of its user that has no more capabilities.
                || (policy.sharedNamespace(Namespace.PID).isPossible()
                        && !bundle.capabilities().map(Set::isEmpty).orElse(false));
        return clause(
                leavesItsMounts || (policy.path(path, PathAccess.WRITE).isPossible() && !isCovered(path)),
                "nothing says that the process cannot write " + path);
    }

    /** Whether the mounts show the file read-only or not at all, and list no second way to the host's proc. */
    private boolean isCovered(String path) {
        List<Mount> mounts = bundle.mounts().orElse(List.of());
        boolean covered = false;
        for (Mount mount : mounts) {
            boolean closed = mount.flags().contains(Mount.Flag.RO)
                    || mount.options()
                            .filter(text -> text.contains("subset=pid"))
                            .isPresent();
            if ((path + "/").startsWith(mount.target().replaceFirst("/*$", "/"))) {
                covered = closed && mount.target().startsWith("/proc");
            } else if (!closed && mayShowSysctls(mount)) {
                return false;
            }
        }
        return covered && !policy.sharedNamespace(Namespace.MOUNT).isPossible();
    }

    private static boolean mayShowSysctls(Mount mount) {
        if (mount.type().equals("proc")) {
            return !mount.target().matches("/proc/(?!sys(/|$)).+");
        }
        return mount.bindsFiles()
                && mount.content()
                        .filter(source -> source.matches("host:(/*|.*/proc(/.*)?|.*/\\.{1,2}(/.*)?)"))
                        .isPresent();
    }

    /** In any stage, since what a call made lasts. */
    private boolean mayCall(String name, List<ArgTest> tests) {
        EffectivePolicy first =
                EffectivePolicy.of(bundle, bundle.stages().get(0).name(), Optional.of(arch), host.landlockAbi());
        return first.abis().stream()
                .anyMatch(abi -> first.syscall(abi, name, tests).isPossible());
    }

    private static Optional<String> clause(boolean holds, String text) {
        return holds ? Optional.of(text) : Optional.empty();
    }

    /** The host's word is about the binds of Joulebox's launcher. A container's volume may be mounted at any time. */
    private Optional<Fact> filesystem(String type) {
        Set<String> stated = new TreeSet<>(host.machine().filesystems().orElse(Set.of()));
        List<Mount> mounts = bundle.mounts().orElse(List.of());
        if (stated.isEmpty()
                || !stated.stream().allMatch(FilesystemTypes::isKnown)
                || mounts.stream().noneMatch(MachineLayers::isLaunchersBind)) {
            return Optional.empty();
        }
        if (onStatedFilesystems.isEmpty()) {
            List<Mount> narrowed = new ArrayList<>();
            for (Mount mount : mounts) {
                narrowed.addAll(
                        isLaunchersBind(mount)
                                ? stated.stream()
                                        .map(each -> Mount.of(mount.target(), each))
                                        .toList()
                                : List.of(mount));
            }
            onStatedFilesystems =
                    Optional.of(EffectivePolicy.of(bundle.withMounts(narrowed), Optional.of(arch), host.landlockAbi()));
        }
        return onStatedFilesystems.get().filesystem(type).isPossible()
                ? Optional.empty()
                : Optional.of(new Fact(
                        Optional.of(FILESYSTEMS),
                        "the host's folders for sandboxes hold only " + String.join(", ", stated),
                        Optional.empty(),
                        List.of()));
    }

    /** That every file in view lies on a listed filesystem, and that on a disk of the machine's own. */
    Optional<Fact> localStorage() {
        boolean local = host.machine().localDisks()
                && host.machine().filesystems().orElse(Set.of()).stream().noneMatch(FilesystemTypes::mayRestElsewhere)
                && bundle.mounts().orElse(List.of()).stream()
                        .allMatch(mount -> isLaunchersBind(mount)
                                || mount.device().isPresent()
                                || Set.of(Mount.TMPFS, Mount.SYMLINK, "proc").contains(mount.type()));
        // Whatever may lead to any filesystem may lead to this one.
        return filesystem("nfs")
                .filter(any -> local)
                .map(fact -> new Fact(fact.layer(), fact.reason() + ", on local disks", Optional.empty(), List.of()));
    }

    static boolean isLaunchersBind(Mount mount) {
        return mount.bindsFiles() && mount.flags().contains(Mount.Flag.NOPSEUDO);
    }
}
