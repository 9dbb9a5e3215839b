package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.analyzer.output.Format;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class FormatsTest {
    private static final String GHOSTLOCK = "CVE-2026-43499";
    private static final String HOSTILE = "=1+1;-2|<img src=x> [a](http://b) @c\\e[31m\\n\\uFFFF";

    @TempDir
    static Path folder;

    private static List<Object> options;
    private static List<Object> gate;

    @BeforeAll
    static void inputs() throws Exception {
        Path narrow = Policies.save(folder, "narrow");
        Path wide = Policies.save(folder, "wide one", "futex", "clone", "bpf");
        Path review = Files.writeString(
                folder.resolve("review.yaml"),
                Cases.review("{syscall: bpf}").replace("A made-up flaw", '"' + HOSTILE + '"')
                        + "  indirectExcluded: [{policyRevision: \"%s\", reason: audited}]\n"
                                .formatted(BundleJson.revision(BundleJson.read(narrow))));
        Path baseline = folder.resolve("baseline.json");
        Run.of("--kernel=6.18.20", "--policy", narrow, "--format=json", "--output", baseline)
                .exits(0);
        Path waivers = Files.writeString(folder.resolve("waivers.yaml"), """
                - {cve: CVE-2026-43499, subject: "*", reason: "<b>soon</b>", owner: platform, expires: 2099-01-01}
                - {cve: CVE-2026-46274, subject: narrow, reason: old, owner: platform, expires: 2020-01-01}
                """);
        options = List.of("--reviews", review, "--policy", narrow, wide);
        gate = List.of("gate", "--kernel=6.18.20", "--baseline", baseline, "--waivers", waivers);
    }

    private static Run run(List<Object> command, Object... more) {
        List<Object> args = new ArrayList<>(command);
        args.addAll(List.of(more));
        args.addAll(options);
        return Run.with(Map.of("SOURCE_DATE_EPOCH", "1787400000"), false, args.toArray());
    }

    private static Run assess(Format format, Object... more) {
        return run(List.of("--kernel=6.18.20", "--format=" + format), more).exits(0);
    }

    private static void assertValid(Format format, Path schema) throws Exception {
        Map<String, String> others = new HashMap<>();
        if (format == Format.CYCLONEDX) {
            for (String name : List.of("spdx.schema.json", "jsf-0.82.schema.json")) {
                others.put("http://cyclonedx.org/schema/" + name, Files.readString(schema.resolveSibling(name)));
            }
        }
        var validator = SchemaRegistry.withDefaultDialect(
                        SpecificationVersion.DRAFT_7,
                        registry -> registry.schemas(others)
                                .schemaRegistryConfig(SchemaRegistryConfig.builder()
                                        .formatAssertionsEnabled(true)
                                        .build()))
                .getSchema(Files.readString(schema));
        assertThat(validator.validate("{}", InputFormat.JSON)).isNotEmpty();
        for (Run run : List.of(assess(format), run(gate, "--format=" + format).exits(1))) {
            assertThat(validator.validate(run.out(), InputFormat.JSON)).isEmpty();
        }
    }

    @Test
    void jsonMatchesThePublishedSchema() throws Exception {
        assertValid(Format.JSON, Repository.root().resolve("docs/schemas/report.schema.json"));
    }

    @Test
    void sarifAndVexMatchTheirOfficialSchemas() throws Exception {
        assertValid(Format.SARIF, Needs.shared("data/schemas/sarif/sarif-schema-2.1.0.json"));
        assertValid(Format.OPENVEX, Needs.shared("data/schemas/openvex/openvex_json_schema.json"));
        assertValid(Format.CYCLONEDX, Needs.shared("data/schemas/cyclonedx/bom-1.6.schema.json"));
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void theSameInputsGiveTheSameBytesAndSayThatTheDataIsIncomplete(Format format) {
        Run run = assess(format);
        assertThat(run.out()).isEqualTo(assess(format).out()).doesNotContain("\u001b");
        assertThat(run.out()).containsAnyOf("data is incomplete", "\"dataComplete\": false", "data_complete");
        assertThat(run.out() + run.err()).contains("No whole kernel feed was read");
    }

    private static Map<String, String> openVex(Run run, String cve) {
        Map<String, String> statuses = new TreeMap<>();
        for (JsonNode statement : run.json().path("statements")) {
            if (statement.at("/vulnerability/name").asText().equals(cve)) {
                statement
                        .path("products")
                        .forEach(product -> statuses.put(
                                product.path("@id").asText().replaceAll(".*/|@.*", ""),
                                statement.path("status").asText()));
            }
        }
        return statuses;
    }

    @Test
    void vexClearsOnlyWhatIsPatchedOrWhollyExcludedUnlessTheUserOptsIn() {
        Run plain = assess(Format.OPENVEX);
        assertThat(plain.json().path("timestamp").asText()).isEqualTo("2026-08-22T12:00:00Z");
        assertThat(openVex(plain, GHOSTLOCK))
                .isEqualTo(
                        Map.of("linux-kernel", "affected", "narrow", "under_investigation", "wide%20one", "affected"));
        assertThat(openVex(plain, Cases.CVE))
                .containsEntry("narrow", "not_affected")
                .containsEntry("linux-kernel", "affected");
        assertThat(openVex(plain, "CVE-2026-23111").values()).containsOnly("fixed");
        assertThat(plain.out()).contains("The policy excludes the priority-inheritance futex operation");
        assertThat(openVex(assess(Format.OPENVEX, "--vex-mitigated"), GHOSTLOCK))
                .isEqualTo(Map.of("linux-kernel", "affected", "narrow", "not_affected", "wide%20one", "affected"));
        assertThat(openVex(run(gate, "--format=openvex"), GHOSTLOCK)).containsEntry("wide%20one", "affected");
        assertThat(openVex(run(List.of("--kernel=6.18.56-acme", "--format=openvex")), GHOSTLOCK)
                        .values())
                .containsOnly("under_investigation");
    }

    @Test
    void cycloneDxClaimsTheSame() {
        JsonNode bom = assess(Format.CYCLONEDX).json();
        assertThat(bom.at("/metadata/timestamp").asText()).isEqualTo("2026-08-22T12:00:00Z");
        assertThat(bom.path("vulnerabilities")
                        .valueStream()
                        .filter(entry -> entry.path("id").asText().equals(GHOSTLOCK))
                        .map(entry -> entry.at("/analysis/state").asText()))
                .containsExactly("exploitable", "exploitable", "in_triage");
    }

    private static JsonNode result(Run run, String rule) {
        return run.json()
                .at("/runs/0/results")
                .valueStream()
                .filter(result -> result.path("ruleId").asText().equals(rule))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aSarifAlertHasAPlaceAndKeepsItsIdentityAndAWaivedFindingOpensNone() {
        JsonNode result = result(assess(Format.SARIF), GHOSTLOCK);
        assertThat(result.path("level").asText()).isEqualTo("error");
        assertThat(result.at("/locations/0/physicalLocation/artifactLocation/uri")
                        .asText())
                .endsWith("wide%20one.json");
        assertThat(result(run(List.of("--kernel=6.12.1", "--format=sarif")), GHOSTLOCK)
                        .path("partialFingerprints"))
                .isNotEmpty()
                .isEqualTo(result.path("partialFingerprints"));

        Run gated = run(gate, "--format=sarif");
        assertThat(gated.json().at("/runs/0/results").findValuesAsText("ruleId"))
                .contains(Cases.CVE)
                .doesNotContain(GHOSTLOCK);
        assertThat(gated.json().at("/runs/0/invocations").toString())
                .contains("Waived, and so given no result: 1 finding");
        assertThat(result(gated, "widened").at("/message/text").asText()).contains("futex");
        assertThat(gated.json().at("/runs/0/results").findValues("partialFingerprints"))
                .doesNotHaveDuplicates();
    }

    @Test
    void junitFailsWhatTheGateFailsAndSkipsWhatIsWaived() throws Exception {
        Document xml = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(
                        new StringReader(run(gate, "--format=junit").out())));
        var path = XPathFactory.newDefaultInstance().newXPath();
        String wide = "//testsuite[@name='joulebox.wide one']/testcase";
        assertThat(path.evaluate(wide + "[@name='" + Cases.CVE + "']/failure/@message", xml))
                .isEqualTo("direct-reachable");
        assertThat(path.evaluate(wide + "[contains(@name,'GhostLock')]/skipped/@message", xml))
                .contains("<b>soon</b>");
        assertThat(path.evaluate(
                        "/testsuites/@failures = count(//failure) and /testsuites/@tests = count(//testcase)", xml))
                .isEqualTo("true");
        assertThat(path.evaluate("//testsuite[@name='joulebox.narrow']/@failures", xml))
                .isEqualTo("0");
    }

    @Test
    void noCsvCellIsAFormula() throws Exception {
        List<CSVRecord> rows = CSVFormat.RFC4180
                .builder()
                .setHeader()
                .get()
                .parse(new StringReader(assess(Format.CSV).out()))
                .getRecords();
        assertThat(rows).allSatisfy(row -> assertThat(row).noneMatch(cell -> cell.matches("(.*;)? *[=+@-].*")));
        assertThat(rows)
                .filteredOn(row -> row.get("cve").equals(Cases.CVE))
                .map(row -> row.get("subject") + " " + row.get("classification") + " "
                        + row.get("title").substring(0, 5))
                .containsExactly("narrow direct-blocked '=1+1", "wide one direct-reachable '=1+1");
    }

    @Test
    void markupInATitleOrAWaiverStaysTextInMarkdown() {
        assertThat(assess(Format.MARKDOWN, "--all").out())
                .startsWith("## Joulebox assessment of Linux 6.18.20")
                .contains("| CVE | Case | Host | narrow | wide one |", "\\|&lt;img src=x&gt; \\[a\\](")
                .doesNotContain("<img", "@c", "http://b");
        assertThat(run(gate, "--format=markdown").out())
                .startsWith("## Gate FAILED")
                .contains("&lt;b&gt;soon");
    }
}
