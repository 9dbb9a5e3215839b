package dev.joulebox.analyzer.cli.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.Cases;
import java.io.IOException;
import java.nio.file.Path;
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
            {interface: device, path: /dev/kvn} > misspelling of /dev/kvm
            {interface: device-ioctl, path: /dev/KVM} > misspelling of /dev/kvm
            {interface: device, path: /dev/lopo0} > misspelling of /dev/loop
            {interface: device, path: /dev/tun} > misspelling of /dev/net/tun
            {interface: device, path: /deev/kvm} > misspelling of /dev
            {interface: device, path: /sys/kernel/x} > is not under /dev
            {path: /prc/self/mem, access: write} > misspelling of /proc
            {interface: open-file, path: /sysfs/bus/*, access: write} > misspelling of /sys
            {interface: socket, family: AF_INET|AF_INET6} > is not one family
            {interface: socket, family: AF_INET, protocol: SOCK_RAW} > is not one protocol
            {interface: namespace, flag: CLONE_NEWNS|CLONE_NEWUSER} > is not one flag
            """)
    void aSlipIsRefusedWhereItStands(String requires, String cause) throws IOException {
        Path file = review(requires);
        assertThat(team.run("--kernel", Team.KERNEL, "--reviews", file).exits(2).err())
                .contains("r.yaml: line 11, column ", cause);
    }

    @Test
    void realNamesThatLookAlikeAreRead() throws IOException {
        Path file = review("""
                {anyOf: [{interface: device, path: /dev/ttyS0}, {interface: device, path: /dev/cuse},
                    {interface: device, path: /dev/ptp0}, {interface: device, path: /dev/loop-control},
                    {interface: device, path: /dev/pts/ptmx}, {interface: device, path: /dev/sv*},
                    {path: /proc/self/mem, access: write}]}""");
        assertThat(team.run("review", "check", file).exits(0).err()).isEmpty();
    }

    @Test
    void aPathThatCannotBeCheckedGetsAWarning() throws IOException {
        Path file = review("{path: /srv/data, access: read}");
        assertThat(team.run("review", "check", file).exits(0).err()).contains("r.yaml: /srv/data", "taken as written");
        assertThat(team.run("review", "import", file).exits(0).err()).contains("taken as written");
    }
}
