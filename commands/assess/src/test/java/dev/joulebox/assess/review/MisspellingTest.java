package dev.joulebox.assess.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Direct;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Mount;
import dev.joulebox.sandbox.Confinement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A slip in a team's review must not come out as blocked. */
class MisspellingTest {
    private Team team;

    @BeforeEach
    void team(@TempDir Path folder) throws Exception {
        team = new Team(folder);
    }

    private Path review(String requires) throws IOException {
        return team.write("r.yaml", Cases.review(requires));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            {interface: device, path: /deev/kvm} > is not under /dev
            {interface: device, path: /sys/kernel/x} > is not under /dev
            {interface: socket, family: AF_INET|AF_INET6} > is not one family
            {interface: socket, family: AF_INET, protocol: SOCK_RAW} > is not one protocol
            {interface: namespace, flag: CLONE_NEWNS|CLONE_NEWUSER} > is not one flag
            """)
    void aSlipIsRefusedWhereItStands(String requires, String cause) throws IOException {
        Path file = review(requires);
        assertThat(team.run("--kernel", Team.KERNEL, "--reviews", file).exits(2).err())
                .contains("r.yaml: line 11, column ", cause);
    }

    /** Each sandbox has the one mount, and so the file that was meant. One with no mount has nothing. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {interface: device, path: /dev/kvn}                         | /dev/kvm
            {interface: device, path: /dev/KVM}                         | /dev/kvm
            {interface: device, path: /dev/kernel-vm}                   | /dev/kvm
            {interface: device, path: /dev/char/10:232}                 | /dev/kvm
            {interface: device, path: /dev/kvm}                         | /dev/my-hypervisor
            {interface: device, path: /dev/tun}                         | /dev/net/tun
            {interface: device, path: /dev/disk/by-id/x}                | /dev/sda
            {interface: device, path: /dev/vndbinder}                   | /dev/binder
            {interface: device, path: /dev/shm/x}                       | tmpfs
            {path: /devices/kvm, access: write}                         | /dev/kvm
            {path: /prc/self/mem, access: write}                        | proc
            {path: /porcess/self/mem, access: write}                    | proc
            {path: /host/proc/self/mem, access: write}                  | proc
            {path: /proc/slef/mme, access: write}                       | proc
            {path: /proc/self/root/etc/x, access: write}                | tmpfs
            {path: /proc/self/rooot/etc/x, access: write}               | tmpfs
            {path: /proc/sys/fs/binfmt_misc/register, access: write}    | binfmt_misc
            {interface: open-file, path: /sysfs/bus/*, access: write}   | sysfs
            {path: /sys/kernel/debug/tracing/x, access: write}          | tracefs
            {path: /sys/fs/cgruop/release_agent, access: write}         | cgroup
            {path: /sys/kernel/config/x, access: create}                | configfs
            {path: /sys/bus/x, access: write}                           | overlay
            {path: /dev/shm/x, access: create}                          | tmpfs
            {path: /dev/smh/x, access: write}                           | tmpfs
            {path: /dev/mqueue/x, access: read}                         | mqueue
            {path: /dev/fd/3, access: write}                            | tmpfs
            {path: /home/geust/x, access: write}                        | tmpfs
            """)
    void noSpellingOrPlaceHidesAFile(String requires, String mounted) throws Exception {
        Bundle empty = Policies.confined(Policies.allowing("openat"));
        Mount mount = mounted.startsWith("/") ? Mount.device("/m", mounted) : Mount.of("/m", mounted, Mount.Flag.NODEV);
        assertThat(direct(requires, Confinement.mount(empty, mount, Confinement.READ_WRITE)))
                .isEqualTo(Direct.REACHABLE);
        assertThat(direct(requires, empty)).isEqualTo(Direct.BLOCKED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {interface: device, path: /dev/kvm}   | /dev/null
            {interface: device, path: /dev/dri/*} | /dev/kvm
            {path: /proc/self/mem, access: write} | tmpfs
            {path: /proc/self/mem, access: write} | sysfs
            {path: /sys/bus/x, access: write}     | proc
            """)
    void aKnownKindOfFileIsNoOtherKind(String requires, String mounted) throws Exception {
        Mount mount = mounted.startsWith("/") ? Mount.device("/m", mounted) : Mount.of("/m", mounted, Mount.Flag.NODEV);
        Bundle bundle =
                Confinement.mount(Policies.confined(Policies.allowing("openat")), mount, Confinement.READ_WRITE);
        assertThat(direct(requires, bundle)).isEqualTo(Direct.BLOCKED);
    }

    @Test
    void theAccessToAnOrdinaryFileStillDecides() throws Exception {
        Bundle reading = Confinement.mount(
                Policies.confined(Policies.allowing("openat")),
                Mount.bind("/data", "data", Mount.Flag.NODEV),
                Confinement.READ);
        for (String path : List.of("/data/x", "/etc/passwd", "/dev/shm/x")) {
            assertThat(direct("{path: " + path + ", access: read}", reading)).isEqualTo(Direct.REACHABLE);
            assertThat(direct("{path: " + path + ", access: write}", reading)).isEqualTo(Direct.BLOCKED);
        }
        assertThat(direct("{path: /x, access: write}", Policies.confined(Policies.allowing("memfd_create"))))
                .isEqualTo(Direct.REACHABLE);
    }

    @Test
    void noPathGetsAWarning() throws IOException {
        Path file = review("{anyOf: [{path: /srv/data, access: read}, {interface: device, path: /dev/kvn}]}");
        assertThat(team.run("review", "check", file).exits(0).err()).isEmpty();
    }

    @Test
    void aMisspeltOptionOrArchitectureClearsNothing() throws IOException {
        Path config = team.write("config", "CONFIG_BPF=y\n# CONFIG_IO_URING is not set\n");
        Path option = team.write("r.yaml", Cases.review("{syscall: bpf}") + "config: [CONFIG_IOURING]\n");
        assertThat(team.run("--kernel=6.18.20", "--config", config, "--reviews", option, "--format=json")
                        .finding(Cases.CVE)
                        .path("host")
                        .asText())
                .isEqualTo("affected");
        Path architecture = team.write("r.yaml", Cases.review("{syscall: bpf}") + "architectures: [x68_64]\n");
        assertThat(team.run("--kernel=6.18.20", "--reviews", architecture)
                        .exits(2)
                        .err())
                .contains("x68_64");
    }

    private static Direct direct(String requires, Bundle bundle) throws Exception {
        return Cases.verdict(Cases.review(requires), bundle).direct();
    }
}
