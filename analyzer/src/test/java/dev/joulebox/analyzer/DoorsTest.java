package dev.joulebox.analyzer;

import static dev.joulebox.analyzer.Policies.allowing;
import static dev.joulebox.analyzer.Policies.bare;
import static dev.joulebox.analyzer.Policies.confined;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.SyscallCall;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each door alone makes its interface reachable, and the policy without it blocks. */
class DoorsTest {
    private static final Set<String> FORMER_CALLS = Set.of("uselib", "_sysctl");

    private static Verdict verdict(String requires, Bundle bundle) throws Exception {
        return Cases.verdict(Cases.review(requires), bundle);
    }

    private static Direct direct(String requires, Bundle bundle) throws Exception {
        return verdict(requires, bundle).direct();
    }

    /** A door is "ABI NAME [INDEX=VALUE...]", which allows exactly those 64-bit values; several are joined by "+". */
    private static FilterBuilder opening(String doors) {
        FilterBuilder filter = allowing();
        for (String door : doors.split(" \\+ ", -1)) {
            List<String> words = List.of(door.split(" ", -1));
            filter.allow(
                    Abi.named(words.get(0)).orElseThrow(),
                    words.get(1),
                    words.stream()
                            .skip(2)
                            .map(test -> Condition.equalTo(test.charAt(0) - '0', Long.decode(test.substring(2))))
                            .toArray(Condition[]::new));
        }
        return filter;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    {interface: pi-futex, operation: FUTEX_LOCK_PI} | x86_64 futex 1=6           | x86_64 futex 1=0
                    {interface: pi-futex, operation: FUTEX_LOCK_PI} | x86_64 futex 1=0x486       | x86_64 futex_requeue
                    {interface: pi-futex, operation: FUTEX_LOCK_PI} | x86_64 futex 1=0x100000006 | x86_64 io_uring_setup
                    {interface: pi-futex, operation: FUTEX_LOCK_PI} | i386 futex_time64          | x86_64 futex_waitv
                    {interface: pi-futex, operation: FUTEX_LOCK_PI} | x32 futex                  | x32 futex 1=1
                    {interface: io-uring}                           | x86_64 io_uring_setup      | x86_64 io_uring_enter
                    {interface: netlink-socket, protocol: 12}       | x86_64 socket 0=16 2=12    | x86_64 socket 0=16 2=0
                    {interface: netlink-socket, protocol: 12}       | x86_64 socketpair          | x86_64 socketpair 0=1
                    {interface: netlink-socket, protocol: 12}       | i386 socketcall 0=1        | i386 socketcall 0=2
                    {interface: netlink-socket, protocol: 12}       | x86_64 io_uring_setup      | x86_64 recvmsg
                    {interface: socket, family: AF_PACKET}          | x86_64 socket 0=2 1=0x80a  | x86_64 socket 0=2 1=1
                    {interface: socket, family: 17}                 | x86_64 socket 0=2 1=10     | x86_64 socket 0=10
                    {interface: socket, family: AF_INET, protocol: 6} | x86_64 socket 0=10 2=0   | x86_64 socket 0=1
                    {capability: CAP_NET_ADMIN}                     | x86_64 unshare 0=0x10000000 | x86_64 unshare 0=0x400
                    {capability: net_admin}                         | x86_64 clone3              | x86_64 clone 0=0x11
                    {capability: CAP_NET_ADMIN}                     | x86_64 setns               | x86_64 fork
                    {secondTask: inside}                            | i386 vfork                 | x86_64 futex
                    {secondTask: inside}                            | x86_64 io_uring_setup      | x86_64 execve
                    {interface: ioctl, command: UFFDIO_MOVE}        | i386 ioctl 1=0xc014aa05    | x86_64 ioctl 1=0xc014aa05
                    {syscall: openat, args: {index: 2, value: 64}}  | x86_64 creat               | x86_64 openat 2=0
                    {syscall: mmap, args: {index: 2, value: 7}}     | i386 mmap 2=0              | x86_64 mmap 2=0
                    {syscall: msgrcv}                               | i386 ipc 0=0x1000c         | i386 ipc 0=11
                    {syscall: setxattr}                             | x86_64 io_uring_setup      | x86_64 getxattr
                    {syscall: openat2, exact: true}                 | x86_64 openat2             | x86_64 openat
                    {syscall: setsockopt, abi: i386}                | i386 socketcall 0=14       | x86_64 setsockopt
                    {interface: device, path: /dev/kvm}             | x86_64 open + x86_64 mount + x86_64 unshare | x86_64 open + x86_64 mount
                    {syscall: fadvise64}                 | x86_64 process_madvise               | x86_64 madvise 2=4
                    {syscall: fallocate}                 | x86_64 ioctl 1=0x40305828            | x86_64 ioctl 1=0x5401
                    {syscall: bind}                      | x86_64 socket                        | x86_64 pipe2
                    {syscall: connect}                   | x86_64 socket + x86_64 sendfile      | x86_64 sendfile
                    {syscall: recvmsg}                   | x86_64 socketpair + x86_64 io_submit | x86_64 io_submit
                    {syscall: mknod}                     | i386 socketcall 0=2                  | i386 socketcall 0=6
                    {syscall: request_key} | x86_64 socket 0=33 + x86_64 setsockopt | x86_64 socket 0=1 + x86_64 setsockopt
                    {syscall: keyctl} | x86_64 socket 0=38 + x86_64 setsockopt 1=279 | x86_64 socket 0=38 + x86_64 setsockopt 1=1
                    {syscall: mmap}                      | x86_64 brk                           | x86_64 mprotect
                    {syscall: mlock}                     | i386 ipc 0=21                        | i386 ipc 0=22
                    {syscall: read}                      | x86_64 execve                        | x86_64 lseek
                    {syscall: io_destroy}                | x86_64 io_setup                      | x86_64 io_getevents
                    {syscall: futex}                     | x86_64 set_robust_list               | x86_64 get_robust_list
                    {syscall: flock}                     | x86_64 fcntl 1=7                     | x86_64 dup
                    {syscall: io_uring_register}         | x86_64 io_uring_setup                | x86_64 io_setup
                    {syscall: seccomp}                   | x86_64 prctl 0=22                    | x86_64 prctl 0=15
                    {syscall: kill}    | x86_64 bpf + x86_64 setns                              | x86_64 bpf
                    {syscall: futex, args: {index: 1, value: 6}}   | x86_64 futex 1=0x86        | x86_64 futex 1=0x81
                    {syscall: openat, args: {index: 2, value: 64}} | x86_64 openat 2=0x41       | x86_64 execve
                    {syscall: socket, args: {index: 0, value: 17}} | x86_64 socket 0=2 1=10     | x86_64 socket 0=1
                    {syscall: bpf, args: {index: 0, value: 5}}     | x86_64 bpf 0=10            | x86_64 bpf 0=1
                    {syscall: ioctl, args: {index: 1, value: 0xc0106442}} | x86_64 ioctl 1=0xc0206442 | x86_64 ioctl 1=0xc0106443
                    {syscall: mmap, exact: true, args: {index: 2, value: 4}} | i386 mmap 2=0    | x86_64 mmap 2=3
                    {interface: ioctl, command: FICLONE}           | x86_64 copy_file_range     | x86_64 ioctl 1=0x9408
                    {interface: ioctl, command: 0xc0484e41}        | x86_64 io_uring_setup      | x86_64 ioctl 1=0xc0484e43
                    {interface: pi-futex, operation: FUTEX_LOCK_PI} | x86_64 futex 1=13         | x86_64 futex 1=7
                    {interface: namespace, flag: CLONE_NEWNS}      | x86_64 unshare 0=0x100000  | x86_64 unshare 0=0x400
                    {interface: socket, family: AF_INET, protocol: 17} | x86_64 socket 0=2 2=136 | x86_64 socket 0=2 2=6
                    {interface: ip-socket} | x86_64 socket 0=16 + x86_64 unshare                | x86_64 socket 0=16
                    {interface: net-admin, protocol: 0} | x86_64 socket 0=1 + x86_64 unshare + x86_64 ioctl | x86_64 socket 0=1 + x86_64 unshare
                    """)
    void aDoorAdmitsAndItsNearMissDoesNot(String requires, String door, String nearMiss) throws Exception {
        Bundle open = confined(opening(door));
        Verdict verdict = verdict(requires, open);
        assertThat(verdict.direct()).isEqualTo(Direct.REACHABLE);
        List<SyscallCall> witnesses = verdict.evidence().orElseThrow().witnesses();
        assertThat(witnesses)
                .isNotEmpty()
                .allSatisfy(call ->
                        assertThat(open.stack().filters().get(0).run(call)).hasToString("ALLOW"));
        assertThat(direct(requires, confined(opening(nearMiss)))).isEqualTo(Direct.BLOCKED);
    }

    @Test
    void whatEndsWithEveryProcessNeedsNoCall() throws Exception {
        Bundle nothing = confined(FilterBuilder.withDefault(Action.KILL_PROCESS));
        for (String call : List.of("exit", "close", "munmap")) {
            assertThat(direct("{syscall: " + call + "}", nothing)).isEqualTo(Direct.REACHABLE);
        }
    }

    /** Closing the table must not make a door of everything. */
    @Test
    void aWriteToAPipeIsADoorToLittleElse() throws Exception {
        List<String> calls = List.copyOf(Abi.X86_64.syscalls().keySet());
        String all = calls.stream().map(call -> "{syscall: " + call + "}").collect(Collectors.joining(", "));
        List<Evidence> parts = verdict("{allOf: [" + all + "]}", confined(allowing()))
                .evidence()
                .orElseThrow()
                .parts();
        assertThat(calls)
                .filteredOn(call -> !parts.get(calls.indexOf(call)).isExcluded())
                .containsExactlyInAnyOrder(
                        ("write writev pwrite64 pwritev pwritev2 exit exit_group close close_range munmap process_mrelease"
                                        + " pipe pipe2 uprobe uretprobe")
                                .split(" ", -1));
    }

    @Test
    void anInheritedDescriptorIsADoor() throws Exception {
        Bundle closed = confined(allowing());
        String netlink = "{interface: netlink-socket, protocol: NETLINK_NETFILTER}";
        for (Descriptor descriptor : List.of(
                Descriptor.of(3, Descriptor.Kind.SOCKET),
                Descriptor.of(3, Descriptor.Kind.IO_URING),
                new Descriptor(3, Optional.empty()))) {
            assertThat(direct(netlink, closed.withDescriptors(List.of(descriptor))))
                    .isEqualTo(Direct.REACHABLE);
        }
        assertThat(direct(netlink, closed)).isEqualTo(Direct.BLOCKED);
    }

    @Test
    void aRingCanArriveOverAnInheritedSocket() throws Exception {
        List<Descriptor> socket = List.of(Descriptor.of(3, Descriptor.Kind.SOCKET));
        assertThat(direct("{interface: io-uring}", confined(allowing("recvmsg")).withDescriptors(socket)))
                .isEqualTo(Direct.REACHABLE);
        assertThat(direct("{interface: io-uring}", confined(allowing("read")).withDescriptors(socket)))
                .isEqualTo(Direct.BLOCKED);
    }

    @Test
    void whatABareFilterDoesNotTellIsPossibleAndIsListed() throws Exception {
        Verdict verdict = verdict(
                "{allOf: [{interface: io-uring}, {capability: CAP_BPF, scope: initial}, {secondTask: inside}]}",
                bare(allowing()));
        assertThat(verdict.direct()).isEqualTo(Direct.REACHABLE);
        assertThat(verdict.evidence().orElseThrow().unknown())
                .contains("the inherited descriptors", "the capability set");
    }

    @Test
    void aCapabilityInAUserNamespaceIsNotOneOverTheHost() throws Exception {
        Bundle bundle = confined(allowing("unshare")).withCapabilities(Set.of(Capability.SYS_MODULE));
        String initial = "{capability: CAP_SYS_MODULE, scope: initial}";
        assertThat(direct(initial, bundle)).isEqualTo(Direct.BLOCKED);
        assertThat(direct(initial, bundle.withNamespaces(Set.of()))).isEqualTo(Direct.REACHABLE);
    }

    @Test
    void aCallThatATracerMayContinueOrThatSkipsFiltersIsReachable() throws Exception {
        Action trace = Action.trace(0);
        assertThat(direct("{syscall: bpf}", confined(allowing().rule(Abi.X86_64, "bpf", trace))))
                .isEqualTo(Direct.REACHABLE);
        assertThat(direct("{syscall: uretprobe}", confined(allowing()))).isEqualTo(Direct.REACHABLE);
    }

    @Test
    void anEarlierStageMayHaveLeftAThread() throws Exception {
        Bundle bundle = confined(allowing())
                .withStages(List.of(
                        new Bundle.Stage("launch", List.of(allowing("clone").build())),
                        new Bundle.Stage("final", List.of(allowing().build()))));
        assertThat(direct("{secondTask: inside}", bundle)).isEqualTo(Direct.REACHABLE);
    }

    @Test
    void aBindMountMayBeOfAnyFilesystem() throws Exception {
        Bundle empty = confined(allowing("openat"));
        Bundle home = Policies.withHome(allowing("openat"));
        assertThat(direct("{filesystem: xfs}", empty)).isEqualTo(Direct.BLOCKED);
        assertThat(direct("{filesystem: xfs}", home)).isEqualTo(Direct.REACHABLE);
    }

    @Test
    void landlockIsCreditedOnlyWithTheRightsOfTheAssessedKernel() throws Exception {
        Landlock.Layer readOnly = new Landlock.Layer(
                LandlockRight.ofAbi(7),
                List.of(new Landlock.PathRule("/data", Set.of(LandlockRight.READ_FILE))),
                List.of());
        Bundle bundle = confined(allowing())
                .withMounts(List.of(
                        Mount.of(
                                "/",
                                Mount.TMPFS,
                                Mount.Flag.NODEV,
                                Mount.Flag.NOEXEC,
                                Mount.Flag.NOSUID,
                                Mount.Flag.RO),
                        Mount.bind("/data", "data")))
                .withLandlock(new Landlock(7, List.of(readOnly)));
        String review = Cases.review("{path: /data/x, access: truncate}");
        for (Map.Entry<String, Direct> kernel :
                Map.of("6.1.50", Direct.REACHABLE, "6.2.1", Direct.BLOCKED).entrySet()) {
            Assessment assessment = Cases.assess(review, bundle, Host.of(kernel.getKey()));
            assertThat(assessment
                            .findings()
                            .get(0)
                            .verdict(assessment.subjects().get(0))
                            .direct())
                    .isEqualTo(kernel.getValue());
        }
    }

    /** A misspelt name in a table would be a door that is never open. */
    @Test
    void everyCallAndInterfaceIsReachableWithNoPolicyAtAll() throws Exception {
        Bundle open = bare(FilterBuilder.withDefault(Action.ALLOW).otherAbis(Action.ALLOW));
        Map<String, String> samples =
                Map.of("name", "CAP_BPF", "kind", "pipe", "path", "/dev/x", "access", "read", "type", "xfs");
        List<String> terms = new ArrayList<>();
        for (Prerequisites.Interface entry : new Prerequisites(new PolicyVocabulary()).interfaces()) {
            terms.add("{interface: " + entry.name()
                    + entry.needs().stream()
                            .map(name -> ", " + name + ": " + samples.getOrDefault(name, "1"))
                            .collect(Collectors.joining())
                    + "}");
        }
        for (Abi abi : Abi.values()) {
            abi.syscalls().keySet().forEach(name -> terms.add("{syscall: " + name + "}"));
        }
        Map<Arch, Set<String>> excluded = new EnumMap<>(Arch.class);
        for (Arch arch : Arch.values()) {
            Evidence evidence = verdict("{allOf: [" + String.join(", ", terms) + "]}", open.withArch(arch))
                    .evidence()
                    .orElseThrow();
            // With no policy the process controls the host, which stands beside a prerequisite that is excluded.
            evidence = evidence.term() instanceof Term.AnyOf ? evidence.parts().get(0) : evidence;
            excluded.put(
                    arch, evidence.excludedTerms().stream().map(Evidence::label).collect(Collectors.toSet()));
            assertNoDoorIsUnknown(evidence);
        }
        assertThat(excluded.get(Arch.X86_64)).doesNotContainAnyElementsOf(excluded.get(Arch.AARCH64));
    }

    private static void assertNoDoorIsUnknown(Evidence evidence) {
        if (evidence.term() instanceof Term.Call call && !FORMER_CALLS.contains(call.name())) {
            assertThat(new PolicyVocabulary().isSyscall(call.name()))
                    .as(call.name())
                    .isTrue();
        }
        evidence.parts().forEach(DoorsTest::assertNoDoorIsUnknown);
    }
}
