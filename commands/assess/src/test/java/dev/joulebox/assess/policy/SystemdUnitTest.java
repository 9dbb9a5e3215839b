package dev.joulebox.assess.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.assess.Run;
import dev.joulebox.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A unit, from the command line. */
class SystemdUnitTest {
    private static final String IO_URING = "CVE-2026-46274";

    @TempDir
    Path folder;

    private Path unit;

    @BeforeEach
    void write() throws Exception {
        unit = Files.writeString(folder.resolve("web.service"), """
                [Service]
                ExecStart=/usr/bin/web
                User=web
                SystemCallFilter=~@aio @debug
                StandardOutput=append:/var/log/web.log
                """);
    }

    private static String direct(Run run) {
        return run.exits(0).finding(IO_URING).at("/subjects/web/direct").asText();
    }

    @Test
    void aVerdictHoldsForEveryVersionUnlessOneIsNamed() throws Exception {
        Run any = Run.of("--kernel=6.18.20", "--format=json", "--policy", unit);
        assertThat(direct(any)).isEqualTo("reachable");
        assertThat(any.err()).contains("differ on", "--systemd-version");
        assertThat(direct(Run.of(
                        "--kernel=6.18.20", "--format=json", "--policy", unit, "--systemd-version=252.39-1~deb12u2")))
                .isEqualTo("blocked");
        Path project = Files.writeString(
                folder.resolve("joulebox.yaml"), "projectVersion: 1\npolicy: [web.service]\nsystemd-version: 254\n");
        assertThat(direct(Run.of("--kernel=6.18.20", "--format=json", "--project", project)))
                .isEqualTo("blocked");
    }

    @Test
    void theReportSaysWhoSeesTheHostsProcesses() {
        assertThat(Run.of("--kernel=6.18.20", "--policy", unit).exits(0).words())
                .contains("The host's processes are in view of web.");
        assertThat(Run.of("--kernel=6.18.20").exits(0).words()).doesNotContain("processes are in view");
    }

    @Test
    void aVersionMustBeOneThatWeKnowAndDescribeSomething() {
        assertThat(Run.of("policy", "show", unit, "--systemd-version=new")
                        .exits(2)
                        .err())
                .contains("such as 252");
        assertThat(Run.of("policy", "show", unit, "--systemd-version=219")
                        .exits(2)
                        .err())
                .contains("239 to 262");
        assertThat(Run.of("--kernel=6.18.20", "--systemd-version=252").exits(2).err())
                .contains("there is none");
    }

    @Test
    void showGivesATrapsLineAndItsMend() {
        assertThat(Run.of("policy", "show", unit).exits(0).words())
                .contains("web.service:3:", "NoNewPrivileges=yes CapabilityBoundingSet=");
    }

    @Test
    void diffSeesTheLossOfASettingThatOnlySomeVersionsEnforce() throws Exception {
        Path strict = Files.writeString(
                folder.resolve("old.service"), Files.readString(unit) + "MemoryDenyWriteExecute=yes\n");
        Run diff = Run.of("policy", "diff", strict, unit, "--fail-if-wider", "--format=json");
        assertThat(diff.exits(1).json().at("/otherReadings/0/reading").asText()).startsWith("systemd ");
        Run.of("policy", "diff", unit, strict, "--fail-if-wider").exits(0);
    }

    @Test
    void diffFindsTheFiltersOfTheLiveService() {
        Path recorded = Needs.shared("data/services/units/playd");
        Path service = recorded.resolve("playd.service");
        Path live = recorded.resolve("live.vm.json");
        Run filters =
                Run.of("policy", "diff", live, service, "--systemd-version=252", "--seccomp-only", "--format=json");
        assertThat(filters.exits(0).json().path("relation").asText()).isIn("equivalent", "same-reach");
        Run.of("policy", "diff", service, live, "--fail-if-wider").exits(0);
    }
}
