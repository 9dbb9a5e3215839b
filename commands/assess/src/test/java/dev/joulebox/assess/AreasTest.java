package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.analyzer.load.ReviewLoader;
import dev.joulebox.corpus.review.Area;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A team's own areas, over made-up records, through every output that speaks of them. */
class AreasTest {
    private static final String CVE = "CVE-2099-0001";
    private static final String AREA = """
            areaVersion: 1
            area: %s
            title: The %1$s code
            paths: [%s]
            except: [acme/keys/exit.c]
            entries: [%s]
            reasoning: It is made up.
            review: {by: platform, date: 2026-08-21}
            sources: [https://example.org/%1$s]
            """;
    private static final String KEYCTL = "{entry: its call, requires: {syscall: keyctl}}";

    @TempDir
    Path folder;

    private Path areas;
    private Path narrow;
    private Path wide;

    @BeforeEach
    void inputs() throws Exception {
        areas = Files.createDirectory(folder.resolve("areas"));
        area("acme-keys", "acme/keys/, arch/*/acme/", KEYCTL);
        area("acme-usb", "acme/keys/usb", "{entry: a dongle, requires: {outside: a USB device}}");
        area("acme-docs", "acme/docs/", "");
        narrow = Policies.save(folder, "narrow");
        wide = Policies.save(folder, "wide", "keyctl");
    }

    private void area(String name, String paths, String entries) throws IOException {
        Files.writeString(areas.resolve(name + ".yaml"), AREA.formatted(name, paths, entries));
    }

    private Path record(String cve, String files, String description) throws IOException {
        ObjectNode root = (ObjectNode) new JsonMapper()
                .readTree(Repository.fixture("records/kernel-cna/cve/published/2026/CVE-2026-900001.json")
                        .toFile());
        root.withObject("/cveMetadata").put("cveId", cve).remove("cveID");
        ((ObjectNode) root.at("/containers/cna/descriptions/0")).put("value", description);
        for (JsonNode affected : root.at("/containers/cna/affected")) {
            List.of(files.split(" ")).forEach(((ObjectNode) affected).putArray("programFiles")::add);
        }
        Path records = Files.createDirectories(folder.resolve("records"));
        Files.writeString(records.resolve(cve + ".json"), root.toString());
        return records;
    }

    private Run run(Path feed, Object... first) {
        List<Object> args = new ArrayList<>(List.of(first));
        args.addAll(List.of("--kernel=6.18.20-acme", "--reviews", areas, "--feed", feed, "--policy", narrow, wide));
        return Run.of(args.toArray());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    acme/keys/a.c                     |                            | closed  | open
                    arch/x86/acme/a.c acme/docs/a.rst |                            | closed  | open
                    acme/keys/a.c acme/keys/usb.c     |                            | outside | open
                    acme/keys/usb.c                   |                            | outside | outside
                    acme/docs/a.rst                   |                            | closed  | closed
                    acme/keys/a.c acme/core.c         |                            |         | open
                    acme/keys/exit.c                  |                            |         |
                    acme/keys/a.c                     | __x64_sys_keyctl+0x10/0x20 | closed  | open
                    acme/keys/a.c                     | __do_sys_madvise+0x10/0x20 |         |
                    """)
    void anAreaSaysWhoCanEnterAndNeverClassifies(String files, String trace, String forNarrow, String forWide)
            throws Exception {
        Path feed = record(CVE, files, "A flaw. " + trace);
        JsonNode finding = run(feed, "--format=json").exits(0).finding(CVE);
        assertThat(finding.at("/subjects/narrow/area").textValue()).isEqualTo(forNarrow);
        assertThat(finding.at("/subjects/wide/area").textValue()).isEqualTo(forWide);
        for (JsonNode verdict : finding.path("subjects")) {
            assertThat(verdict.path("classification").asText()).isEqualTo("unreviewed");
            assertThat(verdict.path("direct").asText()).isEqualTo("unreviewed");
        }

        Path store = folder.resolve("store.db");
        Run.of("import", feed, "--db", store).exits(0);
        assertThat(Run.of(
                                "--kernel=6.18.20-acme",
                                "--reviews",
                                areas,
                                "--db",
                                store,
                                "--format=json",
                                "--policy",
                                narrow,
                                wide)
                        .finding(CVE)
                        .path("subjects"))
                .isEqualTo(finding.path("subjects"));
    }

    @Test
    void aCvesOwnReviewSilencesItsArea() throws Exception {
        Files.writeString(areas.resolve("own.yaml"), Cases.review("{syscall: write}"));
        JsonNode verdict = run(record(CVE, "acme/keys/a.c", "A flaw."), "--format=json")
                .finding(CVE)
                .at("/subjects/narrow");
        assertThat(verdict.path("direct").asText()).isEqualTo("reachable");
        assertThat(verdict.has("area")).isFalse();
    }

    @Test
    void vexClearsNothingOnAnAreasWordAndTheGateStillCallsItUnreviewed() throws Exception {
        Path feed = record(CVE, "acme/docs/a.rst", "A flaw.");
        assertThat(run(feed, "--format=openvex", "--vex-mitigated")
                        .json()
                        .path("statements")
                        .valueStream()
                        .filter(statement ->
                                statement.at("/vulnerability/name").asText().equals(CVE))
                        .map(statement -> statement.path("status").asText()))
                .containsExactly("under_investigation", "under_investigation");
        assertThat(run(feed, "gate", "--fail-on=unreviewed", "--format=json")
                        .exits(1)
                        .json()
                        .at("/gate/breaches")
                        .toString())
                .contains(CVE);
    }

    @Test
    void aBaselineAcceptsNoAreaThatHasOpenedSince() throws Exception {
        Path feed = record(CVE, "acme/keys/a.c", "A flaw.");
        Path baseline = Files.writeString(
                folder.resolve("baseline.json"), run(feed, "--format=json").out());
        run(feed, "gate", "--fail-on=unreviewed", "--baseline", baseline).exits(0);
        area("acme-keys", "acme/keys/", KEYCTL + ", {entry: a write, requires: {syscall: write}}");
        assertThat(run(feed, "gate", "--fail-on=unreviewed", "--baseline", baseline)
                        .exits(1)
                        .words())
                .contains("unreviewed: 1 CVE", CVE);
    }

    @Test
    void theFunnelAddsUpAndTriagePutsTheExposedFirst() throws Exception {
        record("CVE-2099-0003", "acme/docs/a.rst", "A flaw.");
        record("CVE-2099-0002", "arch/s390/mm/a.c", "A flaw.");
        Path feed = record(CVE, "acme/keys/a.c", "A flaw.");
        JsonNode report = run(feed, "--format=json").json();
        JsonNode funnel = report.at("/summary/funnel");
        assertThat(funnel.path("affecting").asInt())
                .isEqualTo(report.path("findings").size());
        assertThat(funnel.path("built").asInt())
                .isEqualTo(report.at("/summary/host/unknown").asInt());
        for (JsonNode counts : funnel.path("subjects")) {
            int exposed = counts.path("exposed").asInt();
            assertThat(Stream.of("reachable", "open-route", "unreviewed")
                            .mapToInt(key -> counts.path(key).asInt())
                            .sum())
                    .isEqualTo(exposed);
            assertThat(counts.valueStream().mapToInt(JsonNode::asInt).sum() - exposed)
                    .isEqualTo(funnel.path("built").asInt());
        }
        assertThat(funnel.at("/subjects/narrow/closed-area").asInt()).isEqualTo(2);
        assertThat(funnel.at("/subjects/wide/closed-area").asInt()).isEqualTo(1);

        List<JsonNode> queue = run(feed, "triage", "--format=json")
                .json()
                .path("queue")
                .valueStream()
                .toList();
        assertThat(queue.get(0).path("cve").asText()).isEqualTo(CVE);
        assertThat(queue.get(0).path("hintReachableFor")).hasToString("[\"wide\"]");
        assertThat(queue.get(0).at("/hints/0/entry").asText()).isEqualTo("syscall keyctl");
        assertThat(queue.get(queue.size() - 1).path("cve").asText()).isEqualTo("CVE-2099-0003");
        assertThat(queue.get(queue.size() - 1).path("hintReach").asText()).isEqualTo("looks-closed");
    }

    @Test
    void explainShowsEachWayIn() throws Exception {
        assertThat(run(record(CVE, "acme/keys/a.c", "A flaw."), "explain", CVE)
                        .exits(0)
                        .words())
                .containsSubsequence(
                        "Area: The acme-keys code",
                        "platform, 2026-08-21",
                        "Evidence for narrow",
                        "its call",
                        "[excluded]")
                .containsSubsequence("Evidence for wide", "[possible]", "https://example.org/acme-keys");
        assertThat(run(record(CVE, "acme/keys/a.c", "__x64_sys_madvise"), "explain", CVE)
                        .words())
                .contains("stack trace through madvise");
    }

    @Test
    void aTeamsAreaOverridesTheBundledOneOfItsName() throws Exception {
        Area bundled = ReviewLoader.bundled().areas().of("net/rds/send.c").orElseThrow();
        Path feed = record(CVE, "net/rds/send.c", "A flaw.");
        assertThat(run(feed, "--format=json")
                        .finding(CVE)
                        .at("/subjects/narrow/area")
                        .asText())
                .isEqualTo("outside");
        area(bundled.name(), "net/rds/", "{entry: a write, requires: {syscall: write}}");
        assertThat(run(feed, "--format=json")
                        .finding(CVE)
                        .at("/subjects/narrow/area")
                        .asText())
                .isEqualTo("open");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    entries: .*     | ''                     | 'entries' is missing
                    entries: .*     | entries:               | 'entries' is missing
                    sources: .*     | ''                     | 'sources' is missing
                    review: .*      | ''                     | 'review' is missing
                    areaVersion: 1  | areaVersion: 2         | areaVersion
                    paths: .*       | paths: [acme/*.c]      | only wildcard
                    paths: .*       | paths: [/acme]         | start of a path
                    paths: .*       | paths: [acme/docs/]    | also in
                    keyctl          | keyctll                | keyctll
                    """)
    void aFaultyAreaIsRefused(String pattern, String replacement, String message) throws Exception {
        Path file = areas.resolve("acme-keys.yaml");
        assertThat(Run.of("review", "check", areas).exits(0).words()).contains("3 valid areas");
        Files.writeString(file, Files.readString(file).replaceFirst(pattern, replacement));
        assertThat(Run.of("--kernel=6.18.20", "--reviews", areas).exits(2).err())
                .contains("acme-keys.yaml", message);
        Run check = Run.of("review", "check", areas).exits(2);
        assertThat(check.out() + check.err()).contains(message);
    }

    @ParameterizedTest
    @CsvSource({"''", "not built", "Not-Built."})
    void aSheetTakesNotBuiltAloneAsAnAnswer(String entry) throws Exception {
        Path feed = record(CVE, "acme/core.c", "A flaw.");
        Path sheet = Files.writeString(
                folder.resolve("sheet.csv"),
                "cve,entry,config,reviewer,date,sources\n" + CVE + "," + entry
                        + ",CONFIG_ACME,platform,2026-08-21,https://example.org/\n");
        Run.of("review", "import", sheet, "--into", areas).exits(0);
        assertThat(run(feed, "--format=json").finding(CVE).path("host").asText())
                .isEqualTo("unknown");
        Path config = Files.writeString(folder.resolve("config"), "# CONFIG_ACME is not set\n");
        assertThat(run(feed, "--format=json", "--config", config)
                        .finding(CVE)
                        .path("host")
                        .asText())
                .isEqualTo("not-affected");
    }
}
