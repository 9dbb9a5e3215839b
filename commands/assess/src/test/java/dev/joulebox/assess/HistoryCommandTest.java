package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.analyzer.history.History;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryCommandTest {
    @TempDir
    Path folder;

    private Path db;
    private Path narrow;

    @BeforeEach
    void inputs() throws Exception {
        db = folder.resolve("store.db");
        narrow = Policies.save(folder.resolve("narrow"), "app");
    }

    private Run run(Object... args) {
        List<Object> all = new ArrayList<>(List.of(args));
        all.addAll(List.of("--db", db));
        return Run.with(Map.of("SOURCE_DATE_EPOCH", "1787400000"), false, all.toArray());
    }

    private List<String> lastChanges(String cve) {
        return run("history", "diff", "--format=json")
                .exits(0)
                .json()
                .at("/changes/findings")
                .valueStream()
                .filter(change -> change.path("cve").asText().equals(cve))
                .map(change -> change.path("after").asText().replaceFirst(" .*", "") + " "
                        + change.path("why").toString().replace("\"", ""))
                .toList();
    }

    @Test
    void anEntryKeepsHowItWasMadeAndItsReport() throws Exception {
        new History(db)
                .recordProbe(
                        BundleJson.revision(BundleJson.read(narrow)), "all refused", "{\"sent\":3}", Instant.EPOCH);
        Run recorded = run(
                        "--kernel=6.18.20",
                        "--policy",
                        narrow,
                        "--program",
                        Repository.fixture("hello.go"),
                        "--record",
                        "--kernel-build",
                        "#1 SMP",
                        "--format=json")
                .exits(0);
        assertThat(recorded.err()).contains("recorded as assessment 1");
        assertThat(run("history", "report", "1").out()).isEqualTo(recorded.out());

        JsonNode entry = run("history", "show", "--format=json").json().path("assessment");
        assertThat(entry.path("recordedAt").asText()).isEqualTo("2026-08-22T12:00:00Z");
        assertThat(entry.path("kernelBuild").asText()).isEqualTo("#1 SMP");
        assertThat(entry.path("subjects").findValuesAsText("compiler"))
                .anyMatch(version -> version.startsWith("go1.26"));
        assertThat(entry.path("subjects").findValues("policyRevision"))
                .isEqualTo(recorded.json().path("subjects").findValues("policyRevision"));
        assertThat(entry.path("reviewsRevision")).isEqualTo(recorded.json().path("reviewsRevision"));
        assertThat(entry.at("/probes/0/result/sent").asInt()).isEqualTo(3);
        assertThat(run("history", "show", "1").words()).contains("Build #1 SMP", "all refused");
        assertThat(run("history").words()).contains("1 2026-08-22T12:00:00Z 6.18.20 2026-08-21, incomplete");
    }

    @Test
    void aDiffNamesTheCauseOfEachChange() throws Exception {
        Path wide = Policies.save(folder.resolve("wide"), "app", "bpf");
        Path review = Files.writeString(folder.resolve("r.yaml"), Cases.review("{syscall: bpf}"));
        run("--record", "--kernel=6.18.30", "--policy", narrow).exits(0);
        run("--record", "--kernel=6.18.30", "--policy", narrow).exits(0);
        assertThat(run("history", "diff").words()).contains("The inputs are the same No status changed");

        run("--record", "--kernel=6.18.30", "--policy", narrow, "--reviews", review);
        assertThat(lastChanges(Cases.CVE)).containsExactly("patched [record]");
        run("--record", "--kernel=6.18.20", "--policy", narrow, "--reviews", review);
        assertThat(lastChanges(Cases.CVE)).containsExactly("affected [kernel]", "direct-blocked [kernel]");
        run("gate", "--record", "--kernel=6.18.20", "--policy", wide, "--reviews", review)
                .exits(1);
        assertThat(lastChanges(Cases.CVE)).containsExactly("direct-reachable [policy]");
        Files.writeString(review, Cases.review("{syscall: keyctl}"));
        run("--record", "--kernel=6.18.20", "--policy", wide, "--reviews", review);
        assertThat(lastChanges(Cases.CVE)).containsExactly("direct-blocked [review]");
        Path record = Files.writeString(
                folder.resolve(Cases.CVE + ".dyad"), "6.1:" + "a".repeat(40) + ":6.18.10:" + "b".repeat(40) + "\n");
        run(
                        "--record",
                        "--kernel=6.18.20",
                        "--policy",
                        wide,
                        "--reviews",
                        review,
                        "--feed",
                        record,
                        "--data-date=2026-08-22")
                .exits(0);
        assertThat(lastChanges(Cases.CVE)).containsExactly("patched [record]", "patched [record]");

        assertThat(run("history", "diff", "3", "5", "--all").words())
                .contains(
                        "kernel: 6.18.30 -> 6.18.20",
                        "policy of app:",
                        "direct-reachable (reachable, unverified) kernel, policy");
        assertThat(run("history").words()).contains("failed");
    }

    @Test
    void nothingIsRecordedOrCreatedUnasked() {
        run("--kernel=6.18.20", "--policy", narrow).exits(0);
        assertThat(run("history").exits(0).out()).contains("No assessment is recorded");
        assertThat(run("history", "diff").exits(2).err()).contains("holds 0 assessments");
        assertThat(run("history", "show", "7").exits(2).err()).contains("has no assessment '7'");
        assertThat(db).doesNotExist();
    }
}
