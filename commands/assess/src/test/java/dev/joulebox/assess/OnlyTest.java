package dev.joulebox.assess;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.Policies;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OnlyTest {
    private static final String GRYPE = """
            {"matches": [
              {"vulnerability": {"id": "CVE-2026-43499"}, "artifact": {"name": "linux-image-6.18.9-amd64"}},
              {"vulnerability": {"id": "CVE-2099-0001"}, "artifact": {"name": "libssl3", "upstreams": [{"name": "openssl"}]}},
              {"vulnerability": {"id": "CVE-2099-0002"}, "artifact": {"name": "acpi-modules", "upstreams": [{"name": "linux"}]}},
              {"vulnerability": {"id": "CVE-2099-0003"}, "artifact": {"name": "util-linux"}},
              {"vulnerability": {"id": "ELSA-2026-1"}, "relatedVulnerabilities": [{"id": "CVE-2026-900001"}],
               "artifact": {"name": "kernel-uek"}},
              {"vulnerability": {"id": "GHSA-aaaa-bbbb-cccc"}, "artifact": {"name": "left-pad"}}],
             "ignoredMatches": [{"vulnerability": {"id": "CVE-2099-0009"}}],
             "descriptor": {"name": "grype"}}
            """;
    private static final String TRIVY = """
            {"SchemaVersion": 2, "ArtifactName": "/", "Results": [
              {"Target": "go.mod"},
              {"Target": "debian", "Vulnerabilities": [
                {"VulnerabilityID": "CVE-2026-43499", "PkgName": "linux-libc-dev", "Description": "Unlike CVE-2099-0009"},
                {"VulnerabilityID": "CVE-2099-0001", "PkgName": "openssl"},
                {"VulnerabilityID": "CVE-2099-0002", "PkgName": "openssl"},
                {"VulnerabilityID": "CVE-2099-0002", "PkgName": "python3-perf"}]}]}
            """;

    @TempDir
    Path folder;

    private Run only(String list, Object... first) throws Exception {
        return only(Files.writeString(folder.resolve("list"), list), first);
    }

    private Run only(Path list, Object... first) throws Exception {
        List<Object> args = new ArrayList<>(List.of(first));
        args.addAll(List.of("--kernel=6.18.9", "--only", list, "--policy", Policies.save(folder, "app")));
        args.addAll(List.of("--feed", Repository.fixture("records/kernel-cna")));
        return Run.of(args.toArray());
    }

    private static List<String> answers(Run run) {
        return run.exits(0)
                .json()
                .path("only")
                .valueStream()
                .map(each ->
                        each.path("id").asText() + " " + each.path("answer").asText())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CVE-2026-43499\nCVE-2026-900003\nCVE-2099-0001\n",
                "\033[31mCVE-2026-43499\033[0m idCVE-2026-900003 \uff23VE-2099-0001",
                "\ufeff# not CVE-2099-0009\r\ncve-2099-0001, CVE\u20112026\u201143499 CVE 2026 900003;CVE-2099-0001",
                "CVE-2026 audit\n\nHost;CVE\n#1;\"CVE-2026-43499,CVE-2026-900003\"\n#2;CVE-2099-\u200b0001\n",
                "[\"CVE-2026-43499\", \"CVE-2026-900003\", \"https://www.cve.org/CVERecord?id=CVE-2099-0001\"]"
            })
    void everyIdOfATextIsAnswered(String list) throws Exception {
        Run run = only(list, "--format=json");
        assertThat(answers(run))
                .containsExactly("CVE-2026-43499 assessed", "CVE-2026-900003 rejected", "CVE-2099-0001 no-record");
        assertThat(run.json().path("findings").findValuesAsText("cve")).containsExactly("CVE-2026-43499");
    }

    @Test
    void grypeSaysWhichAreTheKernels() throws Exception {
        Run run = only(Files.writeString(folder.resolve("grype.json"), GRYPE, UTF_16), "--format=json");
        assertThat(answers(run))
                .containsExactly(
                        "CVE-2026-43499 assessed",
                        "CVE-2026-900001 assessed",
                        "CVE-2099-0001 not-kernel",
                        "CVE-2099-0002 no-record",
                        "CVE-2099-0003 not-kernel",
                        "GHSA-aaaa-bbbb-cccc not-kernel");
        assertThat(run.err()).contains("ignored are left out: 1");
    }

    @Test
    void soDoesTrivy() throws Exception {
        assertThat(answers(only(TRIVY, "--format=json")))
                .containsExactly("CVE-2026-43499 assessed", "CVE-2099-0001 not-kernel", "CVE-2099-0002 no-record");
        assertThat(answers(only("{\"SchemaVersion\": 2, \"ArtifactName\": \"clean\"}", "--format=json")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "markdown", "csv", "html", "sarif"})
    void everyFormatForPeopleNamesEveryId(String format) throws Exception {
        assertThat(only(GRYPE, "--format=" + format).exits(0).out())
                .contains("CVE-2026-900001", "CVE-2099-0001", "CVE-2099-0002", "GHSA-aaaa-bbbb-cccc");
    }

    @Test
    void theGateNeverPassesOverAnIdThatMayBeTheKernels() throws Exception {
        only("CVE-2026-43499", "gate", "--fail-on=direct-reachable").exits(0);
        assertThat(only(TRIVY, "gate", "--fail-on=direct-reachable").exits(1).words())
                .contains("Nothing to judge - In no kernel record that was read, which clears nothing: CVE-2099-0002.");
        only(TRIVY.replace("python3-perf", "curl"), "gate", "--fail-on=direct-reachable")
                .exits(0);
        only("CVE-2026-43499\nRHSA-2026:1234\n", "gate", "--fail-on=direct-reachable")
                .exits(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    nothing here                        | holds no CVE id
                    CVE-2026-43499 CVE-2026-434         | line 1: 'CVE-2026-434' is not a CVE id
                    CVE-26-43499                        | is not a CVE id
                    CVE-2026-4349O                      | is not a CVE id
                    CVE-2026-4349O9                     | is not a CVE id
                    {"matches": [{"vulnerability": {"id | not valid JSON
                    {"matches": [{"artifact": {}}]}     | a match has no vulnerability.id
                    ```json {"matches": []}             | other text precedes
                    {"runs": [], "target": 1}           | neither grype's
                    """)
    void aBadListIsAnError(String list, String why) throws Exception {
        assertThat(only(list).exits(2).err()).contains("list: ", why);
    }
}
