package dev.joulebox.assess.review;

import static dev.joulebox.assess.review.Team.cve;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.assess.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TriageCommandTest {
    private Team team;

    @BeforeEach
    void team(@TempDir Path folder) throws Exception {
        team = new Team(folder);
        team.record(1, "io_uring/rw.c", 7.8, "A flaw that only io_uring reaches.");
    }

    @Test
    void aPerfectHintLeavesTheCveUnreviewed() throws Exception {
        JsonNode entry = team.queue().get(0);
        assertThat(entry.at("/hints/0/entry").asText()).isEqualTo("io-uring");
        assertThat(entry.path("hintReach").asText()).isEqualTo("looks-closed");
        assertThat(team.status(1)).isEqualTo("unreviewed");

        Path untouched = team.sheet(1, Map.of("reviewer", "Us", "date", "2026-08-24"));
        assertThat(team.run("review", "import", untouched).exits(0).out()).contains("Nothing was imported");
        Path pasted = team.sheet(1, Map.of("entry", "io-uring"));
        assertThat(team.run("review", "import", pasted).exits(2).err()).contains("column N (reasoning)");
        assertThat(team.status(1)).isEqualTo("unreviewed");
        assertThat(team.db).doesNotExist();
    }

    @Test
    void ordersByExposureThenKevThenHintThenEpssThenCvss() throws Exception {
        team.record(2, "io_uring/net.c", 1, "In KEV.");
        team.record(3, "kernel/bpf/verifier.c", 2, "The policy allows bpf.");
        team.record(4, "drivers/unheard-of/x.c", 3, "No hint.");
        team.record(5, "net/sctp/input.c", 4, "Packets reach it.");
        team.record(6, "io_uring/net.c", 5, "Has an EPSS score.");
        team.record(7, "io_uring/net.c", 9.8, "Has a high CVSS score.");
        team.write("feed/kev.csv", "cveID,vendorProject,product,dateAdded\n" + cve(2) + ",Linux,Kernel,2026-03-24\n");
        team.write("feed/epss.csv", "cve,epss,percentile\n" + cve(6) + ",0.4,0.9\n");

        List<JsonNode> queue = team.queue();
        assertThat(queue.stream().map(entry -> entry.path("cve").asText()))
                .containsExactly(cve(3), cve(4), cve(2), cve(5), cve(6), cve(7), cve(1));
        assertThat(queue.get(0).path("hintReachableFor").toString()).isEqualTo("[\"app\"]");
        assertThat(queue.get(3).path("hintReach").asText()).isEqualTo("outside-only");
    }

    @Test
    void listsUnknownHostsAndNoPatchedOnes() {
        assertThat(team.run("triage", "--kernel", "6.19", "--feed", team.feed, "--all")
                        .exits(0)
                        .out())
                .doesNotContain(cve(1));
        assertThat(team.run("triage", "--kernel", "6.19.0-acme", "--feed", team.feed, "--all")
                        .exits(0)
                        .words())
                .contains(cve(1) + " unreviewed unknown CVSS 7.8", "Record A flaw that only io_uring reaches.");
    }

    @Test
    void aTableIsShortUnlessAskedOtherwise() throws Exception {
        for (int number = 2; number < 40; number++) {
            team.record(number, "mm/memory.c", 5, "One of many.");
        }
        Run table = team.assessing("triage").exits(0);
        assertThat(table.out().lines().filter(line -> line.startsWith("CVE-"))).hasSize(15);
        assertThat(table.words()).contains("more: --limit N or --all");
        assertThat(team.assessing("triage", "--format", "csv", "--limit", 3)
                        .out()
                        .lines())
                .hasSize(4);
        team.assessing("triage", "--limit", 0).exits(2);
    }

    @Test
    void aSheetBecomesReviewsThatCanBeUndone() throws Exception {
        Path sheet = team.sheet(1, Team.filled("io-uring"));
        assertThat(team.run("import", sheet).exits(0).out()).contains("1 new, 0 replaced");
        assertThat(team.run("review", "import", sheet).exits(0).out()).contains("0 new, 0 replaced, 1 unchanged");
        assertThat(team.status(1)).isEqualTo("direct-blocked");
        assertThat(team.queue()).isEmpty();
        assertThat(team.run("--kernel", "6.19", "--feed", team.feed, "--format", "json")
                        .finding(cve(1))
                        .path("host")
                        .asText())
                .isEqualTo("patched");
        assertThat(team.run("review", "list").exits(0).words()).contains(cve(1) + " Us 2026-08-24 io-uring");

        Path own = team.folder.resolve("own");
        team.run("review", "export", own).exits(0);
        Path file = own.resolve(cve(1) + ".yaml");
        Files.writeString(file, Files.readString(file).replace("interface: io-uring", "interface: bpf"));
        assertThat(team.status(1, "--reviews", own)).isEqualTo("direct-reachable");

        team.run("review", "remove", cve(1), cve(2)).exits(2);
        assertThat(team.status(1)).isEqualTo("direct-blocked");
        team.run("review", "remove", cve(1)).exits(0);
        assertThat(team.status(1)).isEqualTo("unreviewed");
    }

    @Test
    void aChangedRecordBringsItsReviewBack() throws Exception {
        team.run("review", "import", team.sheet(1, Team.filled("io-uring"))).exits(0);
        team.record(1, "io_uring/rw.c", 7.8, "Plain reads reach it too.");

        JsonNode entry = team.queue().get(0);
        assertThat(entry.path("state").asText()).isEqualTo("stale");
        assertThat(team.status(1)).isEqualTo("indirect-unverified");
        assertThat(team.run("review", "check", "--feed", team.feed).exits(0).out())
                .contains(
                        cve(1) + " is stale",
                        "record: " + entry.path("recordDigest").asText());

        assertThat(team.run("review", "import", team.sheet(1, Team.filled("always")))
                        .exits(0)
                        .out())
                .contains("replaced " + cve(1));
        assertThat(team.status(1)).isEqualTo("direct-reachable");
        assertThat(team.queue()).isEmpty();
    }

    @Test
    void aStoredReviewOverridesABundledOneAndSaysSo() throws Exception {
        Path sheet = team.write("own.csv", """
                cve,entry,routes,reasoning,reviewer,date,sources
                CVE-2026-23111,bpf,every,Made up.,Us,2026-08-24,https://example.org/a
                """);
        assertThat(team.run("review", "import", sheet).exits(0).err()).contains("overrides the bundled one");
        JsonNode finding = team.assessing("--format", "json").exits(0).finding("CVE-2026-23111");
        assertThat(finding.at("/subjects/app/direct").asText()).isEqualTo("reachable");
        assertThat(finding.path("host").asText()).isEqualTo("patched");
    }

    @Test
    void nobodysWorkIsOverwrittenSilently() throws Exception {
        Path sheet = team.sheet(1, Team.filled("io-uring"));
        String work = Files.readString(sheet);
        assertThat(team.assessing("triage", "--format", "csv", "--output", sheet)
                        .exits(2)
                        .err())
                .contains("filled-in rows");
        assertThat(sheet).hasContent(work);

        Path theirs = team.write("own/named-otherwise.yml", "reviewVersion: 1\ncve: " + cve(1) + "\n");
        team.run("review", "import", sheet, "--into", theirs.getParent()).exits(2);
        assertThat(theirs).content().doesNotContain("io-uring");
        team.run("review", "import", sheet, "--into", theirs.getParent(), "--replace")
                .exits(0);
        assertThat(theirs).content().contains("io-uring");
        assertThat(team.db).doesNotExist();

        team.run("review", "import", theirs).exits(0);
        Path older = team.write("older.csv", work.replace("2026-08-24", "2026-08-01"));
        assertThat(team.run("review", "import", older).exits(2).err()).contains("a later review");
        team.run("review", "import", older, "--replace").exits(0);
        team.assessing("triage", "--format", "csv", "--output", sheet).exits(0);
        assertThat(sheet).content().doesNotContain(cve(1));
    }

    @Test
    void aRefusedRowLeavesTheStoreAsItWas() throws Exception {
        String header = "cve,entry,routes,reasoning,reviewer,date,sources\n";
        String row = "%s,bpf,every,Made up.,Us,%s,https://example.org/a\n";
        team.run("review", "import", team.write("a.csv", header + row.formatted(cve(2), "2026-08-24")))
                .exits(0);
        Path both =
                team.write("b.csv", header + row.formatted(cve(1), "2026-08-01") + row.formatted(cve(2), "2026-08-01"));
        team.run("review", "import", both).exits(2);
        team.run("import", both, team.feed).exits(2);
        assertThat(team.run("review", "list").out()).contains(cve(2)).doesNotContain(cve(1));
    }

    @Test
    void recordTextIsNoFormula() throws Exception {
        team.record(1, "io_uring/rw.c", 5, "=HYPERLINK(\"https://example.org\");+1\u001b[2J");
        String sheet = team.assessing("triage", "--format", "csv").exits(0).out();
        assertThat(sheet).contains("HYPERLINK").doesNotContain("\u001b", ";+");
        assertThat(CSVParser.parse(sheet, CSVFormat.RFC4180).stream().flatMap(CSVRecord::stream))
                .noneMatch(cell -> cell.matches("[=+@-].*"));
    }
}
