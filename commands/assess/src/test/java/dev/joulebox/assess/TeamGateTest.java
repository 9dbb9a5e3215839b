package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The gate as a team lives with it, on the whole feed and the real KEV catalogue. */
class TeamGateTest {
    private static final String IN_A_GPU_DRIVER = "CVE-2026-900101";
    private static final String IN_CORE_CODE = "CVE-2026-900102";

    @TempDir
    static Path data;

    @TempDir
    Path team;

    @BeforeAll
    static void sync() {
        run(
                        "import",
                        Needs.shared("data/cve/kernel-cna.tar.xz"),
                        Needs.shared("data/cve/kev/known_exploited_vulnerabilities.json"))
                .exits(0);
    }

    private static Run run(Object... args) {
        List<Object> all = new ArrayList<>(List.of(args));
        all.add("--db=" + data.resolve("store.db"));
        return Run.with(Map.of("SOURCE_DATE_EPOCH", "1787400000"), false, all.toArray());
    }

    private Run inProject(String command, Object... more) {
        List<Object> all = new ArrayList<>(List.of(command, "--project=" + team.resolve("joulebox.yaml")));
        all.addAll(List.of(more));
        return run(all.toArray());
    }

    private void edit(String from, String to) throws Exception {
        Path project = team.resolve("joulebox.yaml");
        assertThat(Files.readString(project)).contains(from);
        Files.writeString(project, Files.readString(project).replace(from, to));
    }

    /** A flaw in this file that 6.18.21 fixes. */
    private void publish(String cve, String file) throws Exception {
        Path published = Files.createDirectories(data.resolve("new/" + cve));
        for (String extension : List.of(".json", ".dyad")) {
            String text = Files.readString(
                    Repository.fixture("records/kernel-cna/cve/published/2026/CVE-2026-900001" + extension));
            Files.writeString(
                    published.resolve(cve + extension),
                    text.replace("CVE-2026-900001", cve)
                            .replace("6.18.10", "6.18.21")
                            .replaceAll("(\"programFiles\": \\[)[^]]*", "$1\"" + file + "\""));
        }
        run("import", published).exits(0);
    }

    private static List<String> failing(Run gate) {
        return gate.json()
                .at("/gate/breaches")
                .valueStream()
                .filter(breach -> breach.path("state").asText().equals("fails"))
                .map(breach -> breach.path("cve").asText())
                .distinct()
                .toList();
    }

    @Test
    void fromInitToTheUpgrade() throws Exception {
        Path job = Files.copy(Repository.fixture("hello.go"), team.resolve("job.go"));
        Path baseline = team.resolve("joulebox-baseline.json");
        assertThat(run("init", team, "--kernel=6.18.20", "--arch=x86_64")
                        .exits(0)
                        .words())
                .contains("Subjects job", "The gate passes");
        String accepted = Files.readString(baseline);
        inProject("gate").exits(0);

        publish(IN_A_GPU_DRIVER, "drivers/gpu/drm/amd/amdgpu/amdgpu_cs.c");
        JsonNode closed = inProject("gate", "--format=json").exits(0).finding(IN_A_GPU_DRIVER);
        assertThat(closed.path("host").asText()).isEqualTo("affected");
        assertThat(closed.at("/subjects/job/area").asText()).isIn("closed", "outside");

        Files.writeString(job, Files.readString(Repository.fixture("files.go")));
        assertThat(inProject("gate").exits(1).words()).contains("job admits more than in the baseline");
        Files.writeString(job, Files.readString(Repository.fixture("hello.go")));

        Files.move(job, Files.createDirectories(team.resolve("cmd/resize")).resolve("resize.go"));
        edit("- job.go", "- cmd/resize/resize.go");
        assertThat(inProject("gate").exits(0).words()).contains("resize is taken for the baseline's job");

        publish(IN_CORE_CODE, "mm/memory.c");
        Run failed = inProject("gate", "--format=json").exits(1);
        assertThat(failing(failed)).containsExactly(IN_CORE_CODE);
        assertThat(failed.err().replaceAll("\\s+", " ")).contains("exposed: 1 CVE", "6.18.21 fixes it");

        JsonNode upgrade = inProject("advise", "--format=json")
                .exits(0)
                .json()
                .path("changes")
                .valueStream()
                .filter(change -> change.path("kind").asText().equals("upgrade"))
                .findFirst()
                .orElseThrow();
        assertThat(upgrade.path("closes").valueStream().map(JsonNode::asText)).contains(IN_CORE_CODE);
        edit("kernel: 6.18.20", "kernel: " + upgrade.path("what").asText());
        inProject("gate").exits(0);
        assertThat(baseline).hasContent(accepted);
    }

    /** A stable release can bring a flaw with it, and that is as new as any other. */
    @Test
    void anUpgradeThatBringsAnExposedCveFails() {
        Path baseline = team.resolve("baseline.json");
        run("gate", "--kernel=6.18.20", "--fail-on=exposed", "--write-baseline", baseline)
                .exits(0);
        Run gate = run("gate", "--kernel=6.18.45", "--fail-on=exposed", "--baseline", baseline);
        assertThat(gate.exits(1).words())
                .contains("CVE-2026-72463", "The baseline is of Linux 6.18.20. That kernel did not have 1 of");
    }

    /** No record can decide a vendor's kernel, so every CVE is open, and the default rules accept nearly all. */
    @Test
    void theBaselineOfTheWholeFeedIsSmall() throws Exception {
        Path baseline = team.resolve("baseline.json");
        Run run = run("gate", "--kernel=5.10.1-acme", "--write-baseline", baseline)
                .exits(0);
        assertThat(run.err()).containsPattern("accepts 1[3-9],\\d{3} CVEs");
        assertThat(Files.size(baseline)).isLessThan(500_000);
    }
}
