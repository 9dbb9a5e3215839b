package dev.joulebox.assess;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.analyzer.gate.Waiver;
import dev.joulebox.golang.Digest;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Released;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What 0.1.0 stored opens whole. These tests hold what the files say, and no count of today's verdicts. */
class ReleasedFilesTest {
    private static final String WIDGET = "CVE-2026-900001";
    private static final String GADGET = "CVE-2026-900002";
    private static final String SPROCKET = "CVE-2026-900004";
    private static final String HELLO = "sha256:af315ced84bcb25573ee7c49f360ee86ea89e984206bdb5a47b42142c714a742";
    private static final String WORKER = "sha256:e184cb3d71e4418847bb93c22af9c64182bdc4190c7ba0b3f37d90742f6e1b5d";

    @TempDir
    Path folder;

    private Path store;

    @BeforeEach
    void copyTheFiles() throws Exception {
        Released.copy("0.1.0", folder);
        store = folder.resolve("store.db");
    }

    /** On the day when the files were made. */
    private static Run run(Object... args) {
        return Run.with(Map.of("SOURCE_DATE_EPOCH", "1787414400"), false, args);
    }

    private Run assess(Object... first) {
        Stream<Object> rest = Stream.of("--kernel=6.18.9", "--db", store, "--policy", folder.resolve("policies"));
        return run(Stream.concat(Stream.of(first), rest).toArray());
    }

    private JsonNode history(Object... words) {
        return run(Stream.of(Stream.of("history"), Stream.of(words), Stream.of("--format=json", "--db", store))
                        .flatMap(part -> part)
                        .toArray())
                .exits(0)
                .json();
    }

    /** The states that a gate gives one CVE for one subject. */
    private static List<String> states(Run gate, String cve, String subject) {
        assertThat(gate.status()).as(gate.err()).isIn(0, 1);
        return gate.json()
                .at("/gate/breaches")
                .valueStream()
                .filter(breach -> breach.path("cve").asText().equals(cve)
                        && breach.path("subject").asText().equals(subject))
                .map(breach -> breach.path("state").asText())
                .toList();
    }

    @Test
    void theStoresRecordsKevAndEpssDecideAnAssessment() {
        Run run = assess("--format=json", "--arch=x86_64").exits(0);
        assertThat(run.json().path("dataDate").asText()).isEqualTo("2026-08-21");
        assertThat(run.finding(WIDGET).path("host").asText()).isEqualTo("affected");
        assertThat(run.finding(WIDGET).path("fixedIn").asText()).isEqualTo("6.18.10");
        assertThat(run.finding(GADGET).path("fixedIn").asText()).isEqualTo("7.0");
        assertThat(run.finding(SPROCKET).path("host").asText()).isEqualTo("unknown");
        assertThat(assess("explain", WIDGET).exits(0).words())
                .contains("widget: hold the lock while resizing", "KEV", "2026-03-24", "EPSS");
        assertThat(assess("explain", WIDGET).words()).containsPattern("EPSS[^.]*(0\\.42|42)");
        assertThat(assess("explain", "CVE-2026-900003").exits(0).out()).contains("rejected by its CNA");
    }

    @Test
    void everyStoredReviewIsWholeAndInForce() throws IOException {
        Path exported = folder.resolve("exported");
        run("review", "export", exported, "--db", store).exits(0);
        assertThat(exported.toFile().list()).hasSize(3);
        assertThat(exported.resolve(GADGET + ".yaml"))
                .hasSameBinaryContentAs(folder.resolve("reviews/" + GADGET + ".yaml"));
        assertTheSheetsReviewsAreIn(exported);
        assertThat(run("review", "list", "--db", store).exits(0).words())
                .contains("sheet.csv, row 2", "sheet.csv, row 3", "a netlink socket");

        Run run = assess("--format=json", "--arch=x86_64").exits(0);
        for (String cve : List.of(WIDGET, GADGET, SPROCKET)) {
            assertThat(run.finding(cve).at("/subjects/hello/direct").asText()).isEqualTo("blocked");
            assertThat(run.finding(cve).at("/subjects/worker/direct").asText()).isEqualTo("reachable");
        }
    }

    @Test
    void theSheetAndTheReviewAreImportedAgain() throws IOException {
        Path into = folder.resolve("imported");
        Object[] args = {"review", "import", folder.resolve("sheet.csv"), folder.resolve("reviews"), "--into", into};
        assertThat(run(args).exits(0).words()).contains("3 new", "Skipped 1 row");
        assertTheSheetsReviewsAreIn(into);
        assertThat(into.resolve(GADGET + ".yaml")).content().contains("family: AF_NETLINK", "sha256:13d9c2f7599d");
    }

    private static void assertTheSheetsReviewsAreIn(Path reviews) throws IOException {
        assertThat(Files.readString(reviews.resolve(WIDGET + ".yaml")).replaceAll("\\s+", " "))
                .contains("/dev/widget", "ioctl", "every", "Only an ioctl on /dev/widget resizes a widget")
                .contains("io-uring", "CONFIG_WIDGET", "model-labelled", "2026-08-22", "sha256:1704224f1bb8");
        assertThat(reviews.resolve(SPROCKET + ".yaml")).content().contains("keyctl", "CAP_NET_ADMIN", "one-known");
    }

    @ParameterizedTest
    @CsvSource({
        "1, 12, 6.18.9,  #1 SMP Acme, '',     208, ebc20e44b26b3115e1771ce532d1b6ae3b5017f66adfc65b14b901c36d4b480c",
        "2, 13, 6.18.9,  '',          '',     208, f5c0ada48473d3e7e483e6e301ac0a6130103b302b8f1512266c6fac42003204",
        "3, 14, 6.18.9,  #2 SMP Acme, passed, 208, 2e5bca3a39128eae98da231336d77ba6f9cb8b8f2c9f14c00184bfa21cd765c3",
        "4, 15, 6.18.10, '',          failed, 206, 2b955f2ebf0d4ecfcf4e92b085c942b3b7ec1e57b603e0d9882fb90a57fca609"
    })
    void eachRecordedAssessmentKeepsItsFactsAndItsReport(
            int id, int hour, String kernel, String build, String gate, int open, String reportHash) {
        JsonNode entry = history("show", id).path("assessment");
        assertThat(Stream.of("recordedAt", "kernel", "kernelBuild", "arch", "runtime", "gate", "records", "open")
                        .map(key -> entry.path(key).asText()))
                .containsExactly(
                        "2026-08-22T" + hour + ":00:00Z", kernel, build, "x86_64", "0.1.0", gate, "272", "" + open);
        assertThat(entry.path("subjects").findValuesAsText("policyRevision")).containsExactly(HELLO, WORKER);
        assertThat(entry.path("probes")).hasSize(id == 1 ? 0 : 1);
        String report = run("history", "report", id, "--db", store).exits(0).out();
        assertThat(Digest.of(report.getBytes(UTF_8))).isEqualTo(reportHash);
    }

    @Test
    void theHistoryIsComparedAndGoesOnWithItsProbe() {
        assertThat(history("diff", 1, 2).at("/changes/findings").findValuesAsText("cve"))
                .containsOnly(WIDGET, GADGET, SPROCKET);
        assertThat(history("diff", 3, 4).at("/changes/findings").findValuesAsText("cve"))
                .contains(WIDGET);

        assess("--record", "--arch=x86_64").exits(0);
        assertThat(history().path("assessments")).hasSize(5);
        assertThat(history("diff", 1, 5).at("/changes/findings").findValuesAsText("cve"))
                .contains(GADGET);
        JsonNode probe = history("show", 5).at("/assessment/probes/0");
        assertThat(probe.path("policyRevision").asText()).isEqualTo(HELLO);
        assertThat(probe.at("/result/calls").findValuesAsText("status"))
                .hasSize(1759)
                .containsOnly("confirmed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"baseline.json", "baseline-no-arch.json"})
    void aBaselineStillAcceptsWhatItHad(String name) {
        assertThat(states(assess("gate", "--format=json"), GADGET, "worker")).containsExactly("fails");
        Run gate = name.contains("no-arch")
                ? assess("gate", "--format=json", "--baseline", folder.resolve(name))
                : assess("gate", "--format=json", "--baseline", folder.resolve(name), "--arch=x86_64");
        assertThat(states(gate, GADGET, "worker")).containsExactly("known");
        assertThat(gate.json().at("/gate/widened").findValuesAsText("subject")).doesNotContain("hello");
    }

    @Test
    void everyWaiverIsRead() throws Exception {
        assertThat(Waiver.read(folder.resolve("waivers.yaml")))
                .map(waiver -> String.join(
                        "|",
                        waiver.covers() + " " + waiver.subject(),
                        waiver.reason(),
                        waiver.owner() + " " + waiver.expires(),
                        waiver.policyRevision().orElse("")))
                .containsExactly(
                        WIDGET + " worker|The fleet moves to 6.18.10 this week|platform 2026-09-01|",
                        GADGET + " worker|The gadgetnet module is not loaded|network 2026-12-31|" + WORKER,
                        GADGET + " hello|The gadgetnet module is not loaded|network 2026-12-31|" + WORKER,
                        SPROCKET + " *|Waiting for the vendor's word|security 2026-08-01|");
    }

    @Test
    void theProjectFileSetsUpItsGate() {
        Run gate = run("gate", "--project", folder.resolve("joulebox.yaml"), "--format=json", "--record");
        assertThat(states(gate, WIDGET, "worker")).containsExactly("waived");
        // The baseline has it, but it is known to be exploited, and its waiver has expired.
        assertThat(states(gate, SPROCKET, "worker")).containsExactly("fails");
        assertThat(gate.err()).contains("Known to be exploited, and exposed: 1 CVE");
        assertThat(gate.json().at("/gate/rules").valueStream().map(JsonNode::asText))
                .containsExactlyInAnyOrder("direct-reachable", "indirect-open", "unreviewed", "widened", "kev");
        assertThat(gate.err().replaceAll("\\s+", " ")).contains("expired on 2026-08-01");
        JsonNode recorded = history("show", 5).path("assessment");
        assertThat(recorded.path("kernel").asText()).isEqualTo("6.18.9");
        assertThat(recorded.path("kernelBuild").asText()).isEqualTo("#2 SMP Acme");
        assertThat(recorded.path("subjects").findValuesAsText("name")).containsExactly("hello", "worker");
    }

    /** A revision is a hash of all that a bundle says, and waivers and probes are tied to it. */
    @Test
    void theBundleKeepsItsRevision() throws Exception {
        assertThat(BundleJson.revision(BundleJson.read(folder.resolve("policies/hello.json"))))
                .isEqualTo(HELLO);
    }

    @Test
    void theSmallStoresReportServesAsABaseline() throws IOException {
        Path small = folder.resolve("small-store.db");
        String report = run("history", "report", 1, "--db", small).exits(0).out();
        Run gate = run(
                        "gate",
                        "--kernel=6.18.56",
                        "--db=" + small,
                        "--policy=" + Repository.fixture("policies/bundle-v1.json"),
                        "--baseline=" + Files.writeString(folder.resolve("report.json"), report),
                        "--fail-on=widened",
                        "--format=json",
                        "--record")
                .exits(0);
        // 0.1.0 called it blocked, though the bundle's launch stage may leave a socket open.
        assertThat(gate.finding(GADGET).at("/subjects/bundle-v1/classification").asText())
                .isEqualTo("direct-reachable");
        assertThat(gate.finding(WIDGET).path("host").asText()).isEqualTo("patched");
        assertThat(run("history", "diff", 1, 2, "--db", small).exits(0).out()).contains("because of: joulebox");
    }
}
