package dev.joulebox.analyzer;

import static dev.joulebox.analyzer.Policies.allowing;
import static dev.joulebox.analyzer.Policies.confined;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.Mount;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The interfaces that the bundled reviews lean on, and the doors that are easy to forget. */
class InterfaceTableTest {
    private static Direct direct(String requires, Bundle bundle) throws Exception {
        return Cases.verdict(Cases.review(requires), bundle).direct();
    }

    /** The home may hold anything, sysfs included. */
    private static Bundle withHome(String call) throws Exception {
        Bundle bundle = Policies.withHome(allowing(call));
        return bundle.withMounts(bundle.mounts().orElseThrow().stream()
                .map(mount -> mount.without(Mount.Flag.NOPSEUDO))
                .toList());
    }

    private static Bundle firstArgument(String call, int value) throws Exception {
        return confined(allowing().allow(Abi.X86_64, call, Condition.intEquals(0, value)));
    }

    private static Bundle inheriting(Descriptor.Kind kind, String... calls) throws Exception {
        return confined(allowing(calls)).withDescriptors(List.of(Descriptor.of(3, kind)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    {interface: files-on, type: xfs}          | statx           | fstat
                    {interface: files-on, type: xfs}          | execveat        | read
                    {interface: network-files}                | io_uring_setup  | clock_nanosleep
                    {interface: storage}                      | sync            | fsync
                    {interface: indirect-storage}             | sync            | fsync
                    {interface: kernel-file, type: sysfs}     | mkdirat         | getpid
                    {interface: send-packets}                 | socketpair      | sendto
                    {interface: namespace, flag: CLONE_NEWNS} | open_tree       | mount
                    {interface: namespace, flag: 0x20000}     | open_tree       | mount
                    {syscall: timer_create}                   | clock_nanosleep | nanosleep
                    {syscall: perf_event_open}                | ptrace          | prctl
                    {syscall: mremap}                         | execve          | mmap
                    {syscall: bind}                           | listen          | accept
                    {syscall: fsync}                          | memfd_create    | pwritev2
                    {syscall: splice}                         | openat          | newfstatat
                    {interface: lend-pages}                   | sendfile        | openat
                    {syscall: lsm_set_self_attr}              | openat          | getpid
                    {syscall: request_key}                    | statx           | fstat
                    {syscall: readlink}                       | statx           | fstat
                    {interface: files-on, type: tmpfs}        | memfd_create    | eventfd2
                    {interface: files-on, type: mqueue}       | mq_open         | msgget
                    {interface: device, path: /dev/urandom}   | getrandom       | read
                    {syscall: ioctl}                          | io_uring_setup  | fcntl
                    """)
    void aDoorAdmitsAndItsNearMissDoesNot(String requires, String door, String nearMiss) throws Exception {
        assertThat(direct(requires, withHome(door))).isEqualTo(Direct.REACHABLE);
        assertThat(direct(requires, withHome(nearMiss))).isEqualTo(Direct.BLOCKED);
    }

    @Test
    void aBpfProgramThatIsRunCanLoadAnother() throws Exception {
        String load = "{interface: bpf, command: BPF_PROG_LOAD}";
        assertThat(direct(load, firstArgument("bpf", 10))).isEqualTo(Direct.REACHABLE);
        assertThat(direct(load, firstArgument("bpf", 1))).isEqualTo(Direct.BLOCKED);
    }

    @Test
    void anRxrpcSocketHoldsAnIpSocket() throws Exception {
        assertThat(direct("{interface: ip-socket}", firstArgument("socket", 33)))
                .isEqualTo(Direct.REACHABLE);
        assertThat(direct("{interface: ip-socket}", firstArgument("socket", 1))).isEqualTo(Direct.BLOCKED);
    }

    @Test
    void aPacketSocketNeedsItsCapabilityOnlyToBeMade() throws Exception {
        String packet = "{interface: packet-socket}";
        Bundle sockets = confined(allowing("socket"));
        assertThat(direct(packet, sockets)).isEqualTo(Direct.BLOCKED);
        assertThat(direct(packet, sockets.withCapabilities(Set.of(Capability.NET_RAW))))
                .isEqualTo(Direct.REACHABLE);
        assertThat(direct(packet, inheriting(Descriptor.Kind.SOCKET))).isEqualTo(Direct.REACHABLE);
    }

    @Test
    void aDescriptorThatADriverMadeStandsForItsDevice() throws Exception {
        String kvm = "{interface: device-ioctl, path: /dev/kvm}";
        assertThat(direct(kvm, inheriting(Descriptor.Kind.OTHER, "ioctl"))).isEqualTo(Direct.REACHABLE);
        assertThat(direct(kvm, inheriting(Descriptor.Kind.PIPE, "ioctl"))).isEqualTo(Direct.BLOCKED);
        assertThat(direct(kvm, inheriting(Descriptor.Kind.OTHER))).isEqualTo(Direct.BLOCKED);
    }

    @Test
    void aDeviceThatIsNamedAsAFileKeepsItsDoors() throws Exception {
        for (String kvm :
                List.of("{path: /dev/kvm, access: read}", "{interface: open-file, path: /dev/kvm, access: read}")) {
            assertThat(direct(kvm, inheriting(Descriptor.Kind.DEVICE))).isEqualTo(Direct.REACHABLE);
            assertThat(direct(kvm, inheriting(Descriptor.Kind.PIPE, "openat"))).isEqualTo(Direct.BLOCKED);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    {interface: device-ioctl, path: /dev/kvm}          | BLOCKED
                    {interface: device, path: /dev/infiniband/*}       | BLOCKED
                    {path: /dev/dri/card0, access: read}               | BLOCKED
                    {interface: storage}                               | BLOCKED
                    {interface: device, path: /dev/*, besides: terminal} | BLOCKED
                    {interface: device, path: /dev/*}                  | REACHABLE
                    {interface: terminal}                              | REACHABLE
                    {interface: device, path: /dev/ptmx}               | REACHABLE
                    {interface: device, path: /dev/tty1}               | REACHABLE
                    {interface: device, path: /dev/console}            | REACHABLE
                    {interface: device, path: /dev/vcsa*}              | REACHABLE
                    {interface: device, path: /dev/ttyUSB*}            | REACHABLE
                    {interface: device, path: /dev/rfcomm0}            | REACHABLE
                    {interface: device, path: /dev/vhci}               | REACHABLE
                    {interface: send-packets}                          | REACHABLE
                    {filesystem: devpts}                               | REACHABLE
                    {descriptor: device}                               | REACHABLE
                    """)
    void aTerminalLeadsOnlyToWhatATerminalCanBe(String requires, Direct expected) throws Exception {
        assertThat(direct(requires, inheriting(Descriptor.Kind.TERMINAL, "ioctl")))
                .isEqualTo(expected);
    }

    @Test
    void aLineDisciplineNeedsItsIoctl() throws Exception {
        Bundle sizeOnly = confined(allowing().allow(Abi.X86_64, "ioctl", Condition.intEquals(1, 0x5413)))
                .withDescriptors(List.of(Descriptor.of(0, Descriptor.Kind.TERMINAL)));
        assertThat(direct("{interface: device, path: /dev/vhci}", sizeOnly)).isEqualTo(Direct.BLOCKED);
        assertThat(direct("{interface: send-packets}", sizeOnly)).isEqualTo(Direct.BLOCKED);
        assertThat(direct("{interface: device, path: /dev/ttyS0}", sizeOnly)).isEqualTo(Direct.REACHABLE);
    }

    @Test
    void anInheritedRingMayHoldAnyFile() throws Exception {
        assertThat(direct("{descriptor: device}", inheriting(Descriptor.Kind.IO_URING)))
                .isEqualTo(Direct.REACHABLE);
    }

    @Test
    void aReviewMayNotNameAPartOfAnInterface() {
        assertThatThrownBy(() -> direct("{interface: new-socket, family: AF_RDS}", confined(allowing())))
                .hasMessageContainingAll("only some of the doors", "write 'interface: socket'");
    }

    @Test
    void theManualNamesEveryInterface() throws Exception {
        String manual = Files.readString(Repository.root().resolve("docs/reviews.md"));
        assertThat(new Prerequisites(new PolicyVocabulary()).interfaces())
                .allSatisfy(entry -> assertThat(manual).contains("`" + entry.name() + "`"));
    }
}
