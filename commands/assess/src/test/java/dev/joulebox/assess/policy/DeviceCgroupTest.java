package dev.joulebox.assess.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.assess.Run;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A container that may make a node for KVM, which its device cgroup keeps it from opening. */
class DeviceCgroupTest {
    private static final String KVM = "CVE-2026-53359";
    private static final Path CONFIG = Repository.fixture("policies/containers/no-devices.json");
    private static final String ALLOW_KVM = "`rwm`}, {`allow`: true, `type`: `c`, `major`: 10, `minor`: 232}";

    @TempDir
    Path folder;

    private Path edited(String from, String to) throws IOException {
        String text = Files.readString(CONFIG).replace('"', '`');
        assertThat(text).contains(from);
        return Files.writeString(
                folder.resolve("box.json"), text.replace(from, to).replace('`', '"'));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sh | sh | pipe,pipe,pipe | blocked",
                "sh | sh | null,pipe,pipe | blocked",
                "sh | sh | device,pipe,pipe | reachable",
                "`rwm`} | " + ALLOW_KVM + " | none | reachable",
                "`rwm`} | `rwm`}, {`allow`: true, `type`: `c`, `access`: `m`} | none | blocked",
                "`rwm`} | `rwm`}, {`allow`: true, `access`: `m`} | none | reachable",
                "[`CAP_MKNOD`] | [`CAP_MKNOD`, `CAP_SYS_ADMIN`] | none | reachable",
                "[`ro`, `nosuid` | [`nosuid` | none | reachable",
                "/srv/hosts | /sys/fs/../fs | none | reachable",
                "/srv/hosts | / | none | reachable",
                "{`type`: `pid`} | {`type`: `time`} | none | reachable"
            })
    void itCountsUnlessTheProcessCanGetRoundIt(String from, String to, String descriptors, String direct)
            throws IOException {
        Run run = Run.of(
                "--kernel",
                "6.18.20",
                "--arch",
                "x86_64",
                "--format",
                "json",
                "--descriptors",
                descriptors,
                "--policy",
                edited(from, to));
        assertThat(run.exits(0).finding(KVM).at("/subjects/box/direct").asText())
                .isEqualTo(direct);
    }

    @Test
    void showAndExplainNameItAndItsBundleReadsBack() throws IOException {
        assertThat(Run.of("explain", KVM, "--kernel", "6.18.20", "--policy", CONFIG, "--descriptors", "none")
                        .exits(0)
                        .out())
                .contains("the device cgroup denies /dev/kvm");
        assertThat(Run.of("policy", "show", CONFIG).exits(0).out()).contains("Device cgroup   allows /dev/console");
        String bundle = Run.of("policy", "show", "--bundle", CONFIG).exits(0).out();
        Path copy = Files.writeString(folder.resolve("bundle.json"), bundle);
        assertThat(Run.of("policy", "show", "--bundle", copy).exits(0).out()).isEqualTo(bundle);
        Files.writeString(copy, bundle.replace("\"bundleVersion\": 3", "\"bundleVersion\": 2"));
        assertThat(Run.of("policy", "show", copy).exits(2).err()).contains("need version 3");
    }

    @Test
    void anotherDeviceOrNoRulesIsWider() throws IOException {
        assertThat(Run.of("policy", "diff", "--fail-if-wider", CONFIG, edited("`rwm`}", ALLOW_KVM))
                        .exits(1)
                        .out())
                .contains("devices: may open /dev/kvm");
        assertThat(Run.of("policy", "diff", "--fail-if-wider", CONFIG, edited("`allow`: false", "`allow`: true"))
                        .exits(1)
                        .out())
                .contains("devices: stated -> unknown");
    }
}
