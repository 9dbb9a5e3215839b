package dev.joulebox.analyzer.export;

import static dev.joulebox.analyzer.export.Exports.REVIEW;
import static dev.joulebox.analyzer.export.Exports.host;
import static dev.joulebox.analyzer.export.Exports.report;
import static dev.joulebox.analyzer.export.Exports.sarifRun;
import static dev.joulebox.analyzer.export.Exports.subject;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.Run;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.io.BundleJson;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

/** What SARIF and JUnit keep, in which order, and where a result stands. */
class AlertsTest {
    private static final String EXPLOITED = "CVE-2026-43499";
    private static final int SUBJECTS = 120;

    @TempDir
    static Path folder;

    @BeforeAll
    static void inputs() throws Exception {
        Path first = Files.writeString(
                Files.createDirectory(folder.resolve("policies")).resolve("app0.json"),
                BundleJson.write(Policies.bare(FilterBuilder.withDefault(Action.ALLOW))));
        for (int i = 1; i < SUBJECTS; i++) {
            Files.copy(first, first.resolveSibling("app" + i + ".json"));
        }
        Files.writeString(folder.resolve("kev.json"), """
                {"catalogVersion": "2026.08.21", "dateReleased": "2026-08-21T12:00:00Z", "count": 1, "vulnerabilities": [
                  {"cveID": "%s", "vendorProject": "Linux", "product": "Kernel", "dateAdded": "2026-08-01"}]}
                """.formatted(EXPLOITED));
    }

    private static Run crowd(String format) {
        return Run.of(
                        "--kernel=6.12.1",
                        "--format=" + format,
                        "--policy=" + folder.resolve("policies"),
                        "--feed=" + folder.resolve("kev.json"))
                .exits(0);
    }

    private static String at(Document xml, String path) throws Exception {
        return XPathFactory.newDefaultInstance().newXPath().evaluate(path, xml);
    }

    @Test
    void sarifKeepsTheMostUrgentFiveThousandAndCountsTheRest() {
        JsonNode run = crowd("sarif").json().at("/runs/0");
        List<JsonNode> results = run.path("results").valueStream().toList();
        List<String> rules = run.path("results").findValuesAsText("ruleId");
        assertThat(rules).hasSize(5_000).startsWith("left-out", "incomplete-data");
        assertThat(rules.subList(2, 2 + SUBJECTS)).containsOnly(EXPLOITED);
        assertThat(results.subList(2, 5_000))
                .allMatch(result ->
                        result.at("/properties/classification").asText().equals("direct-reachable"));
        assertThat(results)
                .allMatch(result -> run.at("/tool/driver/rules/" + result.path("ruleIndex") + "/id")
                        .equals(result.path("ruleId")));

        int leftOut = run.at("/properties/leftOut").asInt();
        assertThat((4_999 + leftOut - 1) % SUBJECTS)
                .as("every subject has the same results")
                .isZero();
        assertThat(results.get(0).path("level").asText()).isEqualTo("error");
        assertThat(results.get(0).at("/message/text").asText())
                .contains("the 4,999 most urgent of " + Terminal.number(4_999 + leftOut))
                .isEqualTo(run.at("/invocations/0/toolExecutionNotifications/0/message/text")
                        .asText());
    }

    @Test
    void junitKeepsFailuresBeforeAllElseAndFailsForThoseThatItLeavesOut() throws Exception {
        String text = crowd("junit").out();
        assertThat(text.getBytes(UTF_8).length).isLessThan(30_000_000);
        Document xml = Exports.xml(text);
        assertThat(at(xml, "/testsuites/@tests")).isEqualTo(at(xml, "/testsuites/@failures"));
        assertThat(xml.getElementsByTagName("testcase").getLength()).isBetween(10_000, 20_000);
        assertThat(at(xml, "/testsuites/testsuite[1]/testcase[1]/failure/@message"))
                .matches("Left out: [\\d,]+ cases \\([1-9][\\d,]* failing, .*");
        assertThat(at(xml, "/testsuites/testsuite[2]/testcase[1]/@name")).startsWith(EXPLOITED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void longTextsAreCutByTheirBytesAndAFullCountIsNotCut(boolean gzipped) throws Exception {
        Random random = new Random(1);
        List<String> items = IntStream.range(0, 100)
                .mapToObj(i -> random.ints(500, 0x4e00, 0x9fff)
                        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                        .toString())
                .toList();
        Allowance.Document<String> document = (kept, leftOut) -> String.join("", kept);
        String cut = new Allowance(100, 30_000, gzipped).fit(items, document);
        assertThat(cut).startsWith(items.get(0));
        assertThat(cut.length() / 500).isBetween(gzipped ? 21 : 17, gzipped ? 30 : 20);
        assertThat(new Allowance(100, 150_000, gzipped).fit(items, document)).hasSize(100 * 500);
    }

    private static String place(JsonNode result) {
        JsonNode location = result.at("/locations/0/physicalLocation");
        return result.path("ruleId").asText() + " "
                + location.at("/artifactLocation/uri").asText() + ":"
                + location.at("/region/startLine").asText();
    }

    private static Subject unit(int line) throws Exception {
        Path unit = Path.of("units/web.service");
        Origin.Place dropIn = new Origin.Place(Path.of("units/web.service.d/10.conf"), line + 1);
        return subject("web", "bpf")
                .from(unit)
                .withOrigin(new Origin(
                        Optional.of(new Origin.Place(unit, line)),
                        List.of(
                                new Origin.Trap("prefix", dropIn, "It runs unconfined.", "[Service]\nExecStart="),
                                new Origin.Trap("prefix", dropIn, "So does this.", "")),
                        Origin.NONE.phrases()));
    }

    @Test
    void aResultStandsAtItsSubjectsLineAndATrapAtItsOwn() throws Exception {
        JsonNode results = sarifRun(report(REVIEW, host("6.18.20"), unit(4))).path("results");
        assertThat(results.valueStream().map(AlertsTest::place))
                .containsExactly(
                        "incomplete-data units/web.service:4",
                        Cases.CVE + " units/web.service:4",
                        "trap/prefix units/web.service.d/10.conf:5",
                        "trap/prefix units/web.service.d/10.conf:5");
        assertThat(results.at("/2/message/text").asText())
                .isEqualTo("web: It runs unconfined.\n\\[Service\\]\nExecStart=");
        assertThat(results.findValues("joulebox/v1"))
                .doesNotHaveDuplicates()
                .isEqualTo(sarifRun(report(REVIEW, host("6.18.21"), unit(9))).findValues("joulebox/v1"));
    }

    /** GitHub's upload action hashes each result's line, if it has one in the checkout, and warns of any other hash. */
    @Test
    void aLineHashIsGivenJustWhereGitHubComputesNone() throws Exception {
        Subject file = subject("file", "bpf").from(Path.of("policy.json"));
        JsonNode results =
                sarifRun(report(REVIEW, host("6.18.20"), unit(4), file)).path("results");
        assertThat(results.valueStream()
                        .map(result -> result.findValue("startLine") + " "
                                + result.path("partialFingerprints").has("primaryLocationLineHash")))
                .containsOnly("null true", "4 false", "5 false");
    }

    @Test
    void aFleetHasOneAlertThatNamesItsHostsAndASuiteForEachKind() throws Exception {
        Subject web = subject("web", "bpf");
        Report[] fleet = {
            report(REVIEW, host("6.18.20-acme", "unknown"), web),
            report(REVIEW, host("6.18.20", "old-1", "old-2"), web),
            report(REVIEW, host("6.18.30", "patched"), web)
        };
        JsonNode results = sarifRun(fleet).path("results");
        assertThat(results.findValuesAsText("ruleId")).containsExactly("incomplete-data", Cases.CVE);
        assertThat(results.at("/1/message/text").asText())
                .startsWith("On old-1 (it also breaks a rule on old-2, unknown): " + Cases.CVE);

        StringWriter junit = new StringWriter();
        JunitReport.write(List.of(fleet), junit);
        Document xml = Exports.xml(junit.toString());
        assertThat(at(xml, "//testsuite[@name='joulebox.old-1 and 1 alike.web']/@failures"))
                .isEqualTo("1");
        assertThat(at(xml, "//testsuite[@name='joulebox.patched.web']/@failures"))
                .isEqualTo("0");
    }
}
