package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Released;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A distribution's kernel through the commands, with invented data. */
class DistributionsTest {
    private static final String KERNEL = "--kernel=5.14.0-427.20.1.el9_4.x86_64";
    private static final String CVE = "CVE-2026-43499";

    @TempDir
    Path folder;

    private Path store;
    private Path policy;
    private Path data;

    @BeforeEach
    void save() throws Exception {
        store = folder.resolve("store.db");
        policy = Files.writeString(folder.resolve("app.json"), "{\"defaultAction\": \"SCMP_ACT_ALLOW\"}");
        data = Files.writeString(folder.resolve("red-hat.json"), """
                {"name": "CVE-2026-43499", "package_state": [{"cpe": "cpe:/o:redhat:enterprise_linux:9",
                  "package_name": "kernel", "fix_state": "Will not fix"}]}""");
    }

    @Test
    void willNotFixIsAffectedAndShownAsSuch() {
        Run report = run(KERNEL, "--distro=rhel:9.4", "--feed", data, "--format=json")
                .exits(0);
        assertThat(report.json().path("distro").asText()).isEqualTo("rhel:9");
        assertThat(report.finding(CVE).path("host").asText()).isEqualTo("affected");
        assertThat(report.finding(CVE).path("unfixed").asText()).isEqualTo("will not fix");
        assertThat(report.json().path("incomplete").toString()).contains("Only a part of RHEL's tracker");
        assertThat(run("explain", CVE, KERNEL, "--distro=rhel:9.4", "--feed", data)
                        .words())
                .contains("RHEL 9, kernel 5.14.0-427.20.1.el9_4", "affected, with no fix (Will not fix)");
    }

    @Test
    void aNameAloneSaysWhatElseToGive() {
        assertThat(run(KERNEL).words()).contains("--distro rhel:9 or almalinux:9 or rocky:9", "sync rhel");
    }

    @Test
    void aBaselineOfOneRebuildServesNoOther() {
        Path baseline = folder.resolve("baseline.json");
        run("gate", KERNEL, "--distro=almalinux:9", "--write-baseline", baseline)
                .exits(0);
        assertThat(run("gate", KERNEL, "--distro=rocky:9", "--baseline", baseline)
                        .exits(2)
                        .err())
                .contains("another vendor's");
    }

    @Test
    void aReleasedStoreTakesADistributionsDataAndKeepsItsOwn() throws Exception {
        Released.copy("0.1.0", folder);
        try (Stream<Path> files = Files.walk(folder)) {
            store = files.filter(file -> file.toString().endsWith(".db"))
                    .sorted()
                    .findFirst()
                    .orElseThrow();
        }
        Run before = run("--kernel=6.18.5", "--format=json").exits(0);
        assertThat(Run.of("import", data, "--db", store).exits(0).words()).contains("a part of RHEL's tracker");
        assertThat(run("--kernel=6.18.5", "--format=json").json().path("summary"))
                .isEqualTo(before.json().path("summary"));
        assertThat(run(KERNEL, "--distro=rhel", "--format=json")
                        .finding(CVE)
                        .path("host")
                        .asText())
                .isEqualTo("affected");
    }

    private Run run(Object... arguments) {
        return Run.of(Stream.concat(Stream.of(arguments), List.of("--policy=" + policy, "--db=" + store).stream())
                .toArray());
    }
}
