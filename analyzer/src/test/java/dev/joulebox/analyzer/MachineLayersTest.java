package dev.joulebox.analyzer;

import static dev.joulebox.analyzer.Policies.allowing;
import static dev.joulebox.analyzer.Policies.confined;
import static dev.joulebox.analyzer.Policies.withHome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.corpus.host.Machine;
import dev.joulebox.corpus.host.Modules;
import dev.joulebox.corpus.host.Setting;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Mount.Flag;
import dev.joulebox.policy.Namespace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A setting excludes a door only for a subject that can neither pass nor change it. */
class MachineLayersTest {
    private static final String RING = "{interface: io-uring}";
    private static final Set<Namespace> OF_A_CONTAINER = Set.of(Namespace.MOUNT, Namespace.PID);

    private static Host host(String kernel, String settings) {
        Host host = Host.of(kernel);
        for (String each : settings.split(" ", -1)) {
            String[] parts = each.split("=", -1);
            host = host.withSetting(Setting.valueOf(parts[0]), Long.parseLong(parts[1]));
        }
        return host;
    }

    private static Verdict verdict(String requires, Bundle bundle, Host host) throws Exception {
        Assessment assessment = Cases.assess(Cases.review(requires), bundle, host);
        return assessment.findings().get(0).verdict(assessment.subjects().get(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {interface: io-uring}       | io_uring_setup | IO_URING_DISABLED=0                   |              | REACHABLE
            {interface: io-uring}       | io_uring_setup | IO_URING_DISABLED=2                   |              | BLOCKED
            {interface: io-uring}       | io_uring_setup | IO_URING_DISABLED=2                   | NET_ADMIN    | BLOCKED
            {interface: io-uring}       | io_uring_setup | IO_URING_DISABLED=3                   |              | REACHABLE
            {interface: io-uring}       | io_uring_setup | IO_URING_DISABLED=1 IO_URING_GROUP=-1 |              | BLOCKED
            {interface: io-uring}       | io_uring_setup | IO_URING_DISABLED=1 IO_URING_GROUP=-1 | SYS_ADMIN    | REACHABLE
            {interface: io-uring}       | io_uring_setup | IO_URING_DISABLED=1 IO_URING_GROUP=99 |              | REACHABLE
            {interface: io-uring}       | io_uring_setup | IO_URING_DISABLED=1                   |              | REACHABLE
            {syscall: connect}          | io_uring_setup | IO_URING_DISABLED=2                   |              | BLOCKED
            {interface: user-namespace} | unshare clone3 | MAX_USER_NAMESPACES=0                 |              | BLOCKED
            {interface: user-namespace} | unshare clone3 | MAX_USER_NAMESPACES=1                 |              | REACHABLE
            {interface: user-namespace} | unshare setns  | MAX_USER_NAMESPACES=0                 |              | REACHABLE
            {capability: CAP_NET_RAW}   | clone          | MAX_USER_NAMESPACES=0                 |              | BLOCKED
            {capability: CAP_NET_RAW}   | clone          | UNPRIVILEGED_USERNS_CLONE=0           |              | BLOCKED
            {capability: CAP_NET_RAW}   | clone          | UNPRIVILEGED_USERNS_CLONE=0           | SYS_ADMIN    | REACHABLE
            {secondTask: inside}        | clone3         | MAX_USER_NAMESPACES=0                 |              | REACHABLE
            {interface: namespace, flag: CLONE_NEWNET} | clone3 | MAX_USER_NAMESPACES=0          |              | REACHABLE
            {interface: bpf, command: BPF_PROG_LOAD}   | bpf | UNPRIVILEGED_BPF_DISABLED=2       |              | BLOCKED
            {interface: bpf, command: BPF_MAP_CREATE}  | bpf | UNPRIVILEGED_BPF_DISABLED=1       |              | BLOCKED
            {interface: bpf, command: BPF_PROG_LOAD}   | bpf | UNPRIVILEGED_BPF_DISABLED=1       | BPF          | REACHABLE
            {interface: bpf, command: BPF_PROG_LOAD}   | bpf setns | UNPRIVILEGED_BPF_DISABLED=1 |              | REACHABLE
            {interface: bpf, command: BPF_LINK_CREATE} | bpf | UNPRIVILEGED_BPF_DISABLED=1       |              | REACHABLE
            {interface: bpf}            | bpf            | UNPRIVILEGED_BPF_DISABLED=1           |              | REACHABLE
            {interface: userfaultfd}    | userfaultfd    | UNPRIVILEGED_USERFAULTFD=0            |              | REACHABLE
            {syscall: perf_event_open}  | perf_event_open | PERF_EVENT_PARANOID=4                |              | REACHABLE
            {syscall: init_module}      | finit_module   | MODULES_DISABLED=1                    | SYS_MODULE   | BLOCKED
            {syscall: init_module}      | finit_module   | MODULES_DISABLED=0                    | SYS_MODULE   | REACHABLE
            """)
    void eachSetting(String requires, String calls, String settings, Capability held, Direct expected)
            throws Exception {
        Bundle bundle = confined(allowing(calls.split(" ")))
                .withNamespaces(OF_A_CONTAINER)
                .withCapabilities(held == null ? Set.of() : Set.of(held));
        assertThat(verdict(requires, bundle, Host.of("6.18.20")).direct()).isEqualTo(Direct.REACHABLE);
        Verdict verdict = verdict(requires, bundle, host("6.18.20", settings));
        assertThat(verdict.direct()).isEqualTo(expected);
        if (expected == Direct.BLOCKED) {
            String name = Setting.valueOf(settings.split("=", -1)[0]).toString();
            Evidence evidence = verdict.evidence().orElseThrow();
            assertThat(evidence.layers()).contains(name);
            assertThat(evidence.decidingLeaves().stream().flatMap(leaf -> leaf.facts().stream()))
                    .anyMatch(fact -> fact.reason().startsWith("refused by the host's " + name + " = "));
        }
    }

    @Test
    void aCapabilityInAUserNamespaceOfItsOwnPassesNoSetting() throws Exception {
        Bundle bundle = confined(allowing("io_uring_setup")).withCapabilities(Set.of(Capability.SYS_ADMIN));
        assertThat(verdict(RING, bundle, host("6.18.20", "IO_URING_DISABLED=1 IO_URING_GROUP=-1"))
                        .direct())
                .isEqualTo(Direct.BLOCKED);
    }

    @Test
    void aRingFromOutsideStillWorks() throws Exception {
        Bundle bundle = confined(allowing()).withDescriptors(List.of(Descriptor.of(3, Descriptor.Kind.IO_URING)));
        assertThat(verdict(RING, bundle, host("6.18.20", "IO_URING_DISABLED=2")).direct())
                .isEqualTo(Direct.REACHABLE);
    }

    @Test
    void aSubjectThatMayWriteTheSettingGetsNoCreditForIt() throws Exception {
        Host host = host("6.18.20", "IO_URING_DISABLED=2");
        Bundle bare = Policies.bare(allowing("io_uring_setup", "openat"))
                .withCapabilities(Set.of())
                .withDescriptors(List.of())
                .withNamespaces(OF_A_CONTAINER);
        Mount root = Mount.bind("/", "rootfs");
        Mount proc = Mount.of("/proc", "proc");
        Mount cover = Mount.of("/proc/sys", "proc", Flag.RO);
        Bundle container = bare.withMounts(List.of(root, proc, cover));
        assertThat(verdict(RING, container, host).direct()).isEqualTo(Direct.BLOCKED);

        for (Bundle open : List.of(
                bare,
                bare.withMounts(List.of(root, proc)),
                bare.withMounts(List.of(Mount.bind("/", "host:/", Flag.RO))),
                bare.withMounts(List.of(root, cover, proc)),
                bare.withMounts(List.of(root, proc, cover, Mount.of("/proc/sys/kernel", "proc"))),
                bare.withMounts(List.of(root, proc, cover, Mount.of("/mnt", "proc"))),
                bare.withMounts(List.of(root, proc, cover, Mount.bind("/host", "host:/"))),
                bare.withMounts(List.of(root, proc, cover, Mount.bind("/host", "host:/proc/sys"))),
                container.withNamespaces(Set.of(Namespace.PID)),
                container.withNamespaces(Set.of(Namespace.MOUNT)).withCapabilities(Set.of(Capability.CHOWN)),
                container.withCapabilities(Set.of(Capability.SYS_ADMIN)),
                container.withDescriptors(List.of(Descriptor.of(3, Descriptor.Kind.DIRECTORY))))) {
            Verdict verdict = verdict(RING, open, host);
            assertThat(verdict.direct()).as("%s", open.mounts()).isEqualTo(Direct.REACHABLE);
            assertThat(verdict.evidence()
                            .orElseThrow()
                            .decidingLeaves()
                            .get(0)
                            .facts()
                            .get(0)
                            .reason())
                    .contains("kernel.io_uring_disabled = 2 does not stop it", "/proc/sys/kernel/io_uring_disabled");
        }
    }

    @Test
    void userfaultfdIsClosedOnlyWhereTheFilterRefusesFaultsOfUserMode() throws Exception {
        Bundle bundle = confined(allowing().rule(Abi.X86_64, "userfaultfd", Action.ALLOW, Condition.equalTo(0, 0)));
        assertThat(verdict("{interface: userfaultfd}", bundle, host("6.18.20", "UNPRIVILEGED_USERFAULTFD=0"))
                        .direct())
                .isEqualTo(Direct.BLOCKED);
        assertThat(verdict("{interface: userfaultfd}", bundle, host("6.18.20", "UNPRIVILEGED_USERFAULTFD=1"))
                        .direct())
                .isEqualTo(Direct.REACHABLE);
    }

    @Test
    void aUserfaultfdMayBeLeftFromAnEarlierStage() throws Exception {
        Bundle bundle = confined(allowing())
                .withStages(List.of(
                        new Bundle.Stage(
                                "launch", List.of(allowing("userfaultfd").build())),
                        new Bundle.Stage(
                                "final",
                                List.of(allowing()
                                        .rule(Abi.X86_64, "userfaultfd", Action.ALLOW, Condition.equalTo(0, 0))
                                        .build()))));
        assertThat(verdict("{interface: userfaultfd}", bundle, host("6.18.20", "UNPRIVILEGED_USERFAULTFD=0"))
                        .direct())
                .isEqualTo(Direct.REACHABLE);
    }

    @ParameterizedTest
    @CsvSource({
        "6.12.57+deb13-amd64, SECURITY_PERF_EVENTS_RESTRICT, 3, BLOCKED",
        "6.12.57+deb13-amd64, SECURITY_PERF_EVENTS_RESTRICT, 2, REACHABLE",
        "6.12.57+deb13-amd64, NET, 3, REACHABLE",
        "6.8.0-45-generic, SECURITY_PERF_EVENTS_RESTRICT, 3, REACHABLE",
        "6.8.0-45-generic, SECURITY_PERF_EVENTS_RESTRICT, 4, BLOCKED",
        "6.18.20, NET, 4, REACHABLE"
    })
    void onlyAPatchedKernelRefusesPerfOutright(String kernel, String option, int level, Direct expected)
            throws Exception {
        Host host = host(kernel, "PERF_EVENT_PARANOID=" + level)
                .withConfig(KernelConfig.parse("config", "CONFIG_" + option + "=y"));
        assertThat(verdict("{syscall: perf_event_open}", confined(allowing("perf_event_open")), host)
                        .direct())
                .isEqualTo(expected);
    }

    @Test
    void aSettingThatTheKernelCannotHaveIsRefused() {
        assertThat(Host.of("6.1.100").offers(Setting.IO_URING_DISABLED)).isFalse();
        assertThatThrownBy(() -> host("6.1.100", "IO_URING_DISABLED=2")).hasMessageContaining("came with Linux 6.6");
        assertThat(host("5.14.0-427.35.1.el9_4.x86_64", "IO_URING_DISABLED=0").offers(Setting.IO_URING_DISABLED))
                .isTrue();
    }

    @Test
    void theActiveSecurityModulesDecideOverTheConfig() throws Exception {
        Host leftOut = Host.of("6.18.20").withConfig(KernelConfig.parse("config", "CONFIG_LSM=\"yama\""));
        assertThat(leftOut.landlockAbi()).isZero();
        assertThat(leftOut.withMachine(running("yama", "landlock")).landlockAbi())
                .isPositive();
        assertThat(Host.of("6.18.20").withMachine(running("yama")).landlockAbi())
                .isZero();
    }

    private static Machine running(String... modules) {
        return new Machine(Map.of(), Modules.UNKNOWN, Optional.of(Set.of(modules)), Optional.empty(), false);
    }

    @ParameterizedTest
    @CsvSource({
        "nfs, ext4 tmpfs, BLOCKED",
        "xfs, ext4, BLOCKED",
        "ext4, zfs, BLOCKED",
        "ext4, ext4, REACHABLE",
        "ext2, ext4, REACHABLE",
        "nfs, ext4 nfs4, REACHABLE",
        "nfs, ext4 overlay, REACHABLE",
        "nfs, ext4 autofs, REACHABLE",
        "nfs, fuse.sshfs, REACHABLE",
        "ext4, ex4, REACHABLE",
        "tmpfs, ext4, REACHABLE",
        "nfs, , REACHABLE"
    })
    void statedFilesystemsNarrowTheLaunchersBindsAlone(String flawed, String stated, Direct expected) throws Exception {
        Set<String> types = stated == null ? Set.of() : Set.of(stated.split(" "));
        Host host = Host.of("6.18.20")
                .withMachine(new Machine(Map.of(), Modules.UNKNOWN, Optional.empty(), Optional.of(types), false));
        String requires = "{interface: files-on, type: " + flawed + "}";
        Bundle bundle = withHome(allowing("openat"));
        assertThat(verdict(requires, bundle, host).direct()).isEqualTo(expected);

        List<Mount> more = new ArrayList<>(bundle.mounts().orElseThrow());
        more.add(Mount.bind("/data", "host:/srv/data"));
        assertThat(verdict(requires, bundle.withMounts(more), host).direct()).isEqualTo(Direct.REACHABLE);
    }

    @ParameterizedTest
    @CsvSource({
        "ext4 tmpfs, true, openat, BLOCKED",
        "ext4 tmpfs, false, openat, REACHABLE",
        "ext4 cifs, true, openat, REACHABLE",
        "ext4 overlay, true, openat, REACHABLE",
        "ex4, true, openat, REACHABLE",
        "ext4, true, sync, REACHABLE"
    })
    void localDisksKeepFileCallsOffTheNetwork(String types, boolean local, String call, Direct expected)
            throws Exception {
        Machine machine =
                new Machine(Map.of(), Modules.UNKNOWN, Optional.empty(), Optional.of(Set.of(types.split(" "))), local);
        Host host = Host.of("6.18.20").withMachine(machine);
        Bundle bundle = withHome(allowing(call));
        assertThat(verdict("{interface: indirect-storage}", bundle, host).direct())
                .isEqualTo(expected);
        assertThat(verdict("{interface: storage}", bundle, host).direct()).isEqualTo(Direct.REACHABLE);

        List<Mount> more = new ArrayList<>(bundle.mounts().orElseThrow());
        more.add(Mount.of("/volume", "ext4"));
        assertThat(verdict("{interface: indirect-storage}", bundle.withMounts(more), host)
                        .direct())
                .isEqualTo(Direct.REACHABLE);
    }
}
