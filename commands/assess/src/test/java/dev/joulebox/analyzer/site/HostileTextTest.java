package dev.joulebox.analyzer.site;

import static dev.joulebox.analyzer.site.Sites.folderWith;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpServer;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.assess.Run;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Confinement;
import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;
import org.yaml.snakeyaml.Yaml;

/** Puts hostile text in every input, and reads every output as a terminal and a CI system would. */
class HostileTextTest {
    private static final String WRITING = "می\u200cخواهم שלום 👩\u200d💻 é";
    private static final List<String> PIECES = List.of(
            "::error::a",
            "\n::add-mask::a",
            "\r\u00a0::warning file=a::b",
            "##[error]a",
            "##vso[task.complete]",
            "##teamcity[buildProblem]",
            "section_start:1:a\r\u001b[0K",
            "\u001b]0;a\u0007",
            "\u009b2J",
            "\u202ea",
            "\u2067a",
            "\u2028",
            "\udb40\udc41",
            "</script><img src=a>",
            "\"'\\|`*",
            "=1+1");

    /** A file's name is ASCII, since the tests may run in any locale. */
    private static final String NAME = "::error::a\n::error::b ##[error] ##vso[a.b]\u001b[2J<img src=a>";

    /** A command of a CI system, or a character that a terminal obeys or hides. */
    private static final Pattern LIVE = Pattern.compile(
            "^[\\s\\p{Z}]*::\\w.*::|##(vso|teamcity)?\\[" + "|[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[^\\t\\u200c\\u200d]]");

    private static final String UNREVIEWED = "CVE-2026-910001";
    private static final Random RANDOM = new Random(13);
    private static final String TITLE = hostile();

    @TempDir
    static Path root;

    private static Path folder;
    private static Path feed;
    private static Path review;
    private static Path policy;
    private static Path other;

    /** It ends in a run of commands, so that wherever a line is wrapped, the next begins with one. */
    private static String hostile() {
        List<String> pieces = new ArrayList<>(PIECES);
        Collections.shuffle(pieces, RANDOM);
        return WRITING + " " + String.join(" ", pieces) + " ::error::a".repeat(11);
    }

    /** A string of both JSON and YAML. */
    private static String quoted(String text) {
        return text.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining("", "\"", "\""));
    }

    private static String filled(String template) {
        String text = template;
        while (text.contains("HOSTILE")) {
            int at = text.indexOf("HOSTILE");
            text = text.substring(0, at) + quoted(hostile()) + text.substring(at + "HOSTILE".length());
        }
        return text;
    }

    @BeforeAll
    static void inputs() throws Exception {
        folder = Files.createDirectories(root.resolve(NAME));
        feed = folderWith(
                folder.resolve("feed"), UNREVIEWED + ".json", filled("""
                {"dataType": "CVE_RECORD", "dataVersion": "5.1",
                 "cveMetadata": {"assignerOrgId": "f4215fc3-5b6b-47ff-a258-f7189bd81038", "cveId": "%s", "state": "PUBLISHED"},
                 "containers": {"cna": {"title": %s, "descriptions": [{"lang": "en", "value": HOSTILE}],
                   "references": [{"url": "https://example.org/##[error]"}, {"url": HOSTILE}],
                   "affected": [{"product": "Linux", "vendor": "Linux", "defaultStatus": "affected", "programFiles": [HOSTILE],
                     "versions": [{"version": "6.1", "status": "affected"}]}]}}}
                """.formatted(UNREVIEWED, quoted(TITLE))));
        folderWith(
                feed, NAME + ".json", filled("{\"dataType\": \"CVE_RECORD\", \"cveMetadata\": {\"cveId\": HOSTILE}}"));
        review = Files.writeString(folder.resolve(NAME + ".yaml"), filled("""
                reviewVersion: 1
                cve: %s
                name: "::error::##[error]\\e\\u202e"
                title: HOSTILE
                note: HOSTILE
                featured: true
                review: {by: HOSTILE, date: 2026-08-21}
                sources: [{title: HOSTILE, url: "https://example.org/a"}]
                versions: {asOf: 2026-08-21, ranges: [{introduced: "6.1", fixed: ["6.18.30", "6.19"]}]}
                trigger:
                  summary: HOSTILE
                  reasoning: HOSTILE
                  routes: every
                  requires: {allOf: [{syscall: bpf}, {host: HOSTILE}]}
                  otherRoutes: [{route: HOSTILE, requires: {host: HOSTILE}}]
                """.formatted(Cases.CVE)));
        Bundle bundle = Policies.confined(Policies.allowing("bpf"));
        bundle = Confinement.mount(
                bundle.withStages(
                        List.of(new Bundle.Stage(hostile(), bundle.lastStage().seccomp()))),
                Mount.bind("/" + NAME, hostile(), Mount.Flag.NOEXEC).withOptions(hostile()),
                Confinement.READ);
        policy = Files.writeString(folder.resolve(NAME + ".json"), BundleJson.write(bundle));
        other = Files.writeString(
                folder.resolve("profile.json"),
                filled(
                        "{\"defaultAction\": \"SCMP_ACT_ALLOW\", \"syscalls\": [{\"names\": [HOSTILE], \"action\": \"SCMP_ACT_ERRNO\"}]}"));
    }

    private static void assertInert(Object what, String output) {
        assertThat(Stream.of(output.split("\r?\n", -1)))
                .as("%s", what)
                .filteredOn(LIVE.asPredicate())
                .isEmpty();
    }

    private static Run run(int status, Object... args) {
        Run run = Run.with(Map.of("XDG_DATA_HOME", folder.resolve("data").toString()), false, args)
                .exits(status);
        assertInert(List.of(args), run.out() + "\n" + run.err());
        return run;
    }

    private static Run assessing(int status, Object... args) {
        Stream<Object> inputs =
                Stream.of("--kernel=6.18.20", "--feed", feed, "--reviews", review, "--policy", policy, other);
        return run(status, Stream.concat(Stream.of(args), inputs).toArray());
    }

    @Test
    void everyFormatOfAnAssessmentAndOfTheGate() throws Exception {
        Path waivers = Files.writeString(folder.resolve("waivers.yaml"), filled("""
                - {cve: %s, subject: "*", reason: HOSTILE, owner: HOSTILE, expires: 2099-01-01}
                - {cve: CVE-2026-46274, subject: HOSTILE, reason: HOSTILE, owner: HOSTILE, expires: 2020-01-01}
                """.formatted(Cases.CVE)));
        Path file = folder.resolve("report");
        for (String format : "table markdown html json csv sarif junit openvex cyclonedx".split(" ", -1)) {
            String option = "--format=" + format;
            assertThat(assessing(0, option, "--all", "--vex-author", hostile()).out())
                    .as(format)
                    .contains("error");
            assessing(1, "gate", option, "--all", "--waivers", waivers, "--output", file);
            assertInert(format, Files.readString(file));
        }
        assertThat(assessing(0, "--all").words()).contains(WRITING);
        assertThat(assessing(0, "--format=csv").out()).contains(WRITING);
        assertThat(assessing(0, "--format=markdown", "--all").out())
                .contains(WRITING)
                .doesNotContain("<img");
    }

    @Test
    void machineFormatsKeepTheirValues() throws Exception {
        Run json = assessing(0, "--format=json");
        assertThat(json.finding(UNREVIEWED).path("title").asText()).contains(WRITING, "##[error]a", "\u202ea");
        assertThat(json.json().path("subjects").findValuesAsText("name")).contains(NAME);
        String author = hostile();
        assertThat(assessing(0, "--format=openvex", "--vex-author", author)
                        .json()
                        .path("author")
                        .asText())
                .isEqualTo(author);
        String junit = assessing(0, "--format=junit").out();
        assertThat(DocumentBuilderFactory.newDefaultInstance()
                        .newDocumentBuilder()
                        .parse(new InputSource(new StringReader(junit)))
                        .getDocumentElement()
                        .getTextContent())
                .contains("##[error]");
        Path shown = Files.writeString(
                folder.resolve("shown.json"),
                run(0, "policy", "show", "--bundle", "--policy", policy).out());
        assertThat(BundleJson.canonical(BundleJson.read(shown)))
                .isEqualTo(BundleJson.canonical(BundleJson.read(policy)));
    }

    @Test
    void whatTheReportsScriptInserts() throws Exception {
        var page = Jsoup.parse(assessing(0, "--format=html").out());
        assertThat(page.select("img")).isEmpty();
        JsonNode data = new JsonMapper().readTree(page.selectFirst("#data").data());
        assertThat(data.toString())
                .contains(WRITING, "##[error]a")
                .doesNotContain("\u202e", "\u2067", "\u009b", "\\u001");
    }

    @Test
    void theSite() throws Exception {
        Path content = folder.resolve("content");
        folderWith(content, "site.yaml", filled("publisher: HOSTILE\ncases: [CVE-2026-43499, " + Cases.CVE + "]"));
        folderWith(content, "copy.yaml", "close: {title: " + quoted(TITLE) + "}");
        folderWith(content, "cve-counts.csv", "year,quarter,published,verified,source\n2024,1,1,no,\"" + NAME + "\"");
        Path site = folder.resolve("site");
        Run run = Sites.generate(
                        Sites.KERNEL,
                        site,
                        "--policy=" + policy,
                        "--reviews=" + review,
                        "--content=" + content,
                        "--kernel-build=" + hostile())
                .exits(0);
        assertInert("site", run.err());
        Sites.read(site).forEach(HostileTextTest::assertInert);
        var index = Jsoup.parse(site.resolve("index.html"));
        assertThat(index.select("img, script")).isEmpty();
        assertThat(index.select("#contact-title").text()).contains(WRITING, "##[error]a");
    }

    @Test
    void explainTriageAndHistory() {
        assertThat(assessing(0, "explain", Cases.CVE, "--all").words()).contains(WRITING);
        assessing(0, "explain", UNREVIEWED, "--all");
        for (String format : List.of("table", "json", "csv")) {
            assertThat(assessing(0, "triage", "--format", format).out()).contains(UNREVIEWED);
        }
        String store = "--db=" + folder.resolve("history.db");
        run(0, "--kernel=6.18.56", "--policy", other, "--record", store);
        assessing(0, "--record", "--kernel-build", hostile(), store);
        for (String format : List.of("--format=table", "--format=json", "--format=markdown")) {
            run(0, "history", format, store);
            assertThat(run(0, "history", "show", "2", format, store).out()).contains("error");
            run(0, "history", "diff", "1", "2", "--all", format, store);
        }
    }

    @Test
    void policyCommands() {
        for (String format : List.of("--format=table", "--format=json")) {
            assertThat(run(0, "policy", "show", "--all", format, "--policy", policy)
                            .out())
                    .contains("error");
            run(0, "policy", "show", format, "--policy", other);
            run(0, "policy", "diff", "--all", format, policy, other);
            run(0, "policy", "probe", format, "--db", folder.resolve("probes.db"), "--policy", policy);
        }
    }

    @Test
    void importAndReviewCommands() throws IOException {
        String store = "--db=" + folder.resolve("reviews.db");
        run(0, "import", feed, store);
        run(0, "review", "check", review);
        run(0, "review", "import", review, store);
        assertThat(run(0, "review", "list", store).out()).contains(Cases.CVE);
        run(0, "review", "export", folder.resolve("exported"), store);
        assertThat(folder.resolve("exported/" + Cases.CVE + ".yaml")).hasSameTextualContentAs(review);
        run(0, "review", "remove", Cases.CVE, store);
        run(0, "review", "new", UNREVIEWED, "--output", folder, store);
        Path draft = Files.writeString(
                folder.resolve("draft.yaml"),
                run(0, "review", "new", UNREVIEWED, "--output=-", store).out());
        assertThat(draft).content().contains(WRITING);
        assertThat(new Yaml().<Map<String, Object>>load(Files.readString(draft)))
                .containsEntry("cve", UNREVIEWED);
    }

    @Test
    void syncOfAMirrorThatAnswersWithCommands() throws IOException {
        HttpServer mirror =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        mirror.createContext("/", exchange -> {
            try (exchange) {
                byte[] scores =
                        ("cve,epss,percentile\n" + UNREVIEWED + ",0.1,0.1\n\"" + NAME + "\",1,1\n").getBytes(UTF_8);
                exchange.getResponseHeaders().set("ETag", "##[error]a");
                exchange.sendResponseHeaders(200, scores.length);
                exchange.getResponseBody().write(scores);
            }
        });
        mirror.start();
        try {
            Run run = Run.with(
                    Map.of("XDG_CACHE_HOME", folder.resolve("cache").toString(), "no_proxy", "*"),
                    false,
                    "sync",
                    "epss",
                    "--epss-url=http://127.0.0.1:" + mirror.getAddress().getPort() + "/epss.csv",
                    "--db=" + folder.resolve("synced.db"));
            assertThat(run.out() + run.err()).contains("error");
            assertInert("sync", run.out() + "\n" + run.err());
        } finally {
            mirror.stop(0);
        }
    }

    @Test
    void errors() throws IOException {
        Path damaged = Files.writeString(folder.resolve("damaged.yaml"), filled("{HOSTILE: HOSTILE}"));
        run(2, NAME);
        run(2, "--kernel", hostile());
        run(2, "--kernel=6.18.20", "--format", hostile());
        run(2, "review", "check", damaged);
        for (String option : List.of("--policy", "--reviews", "--config", "--baseline", "--waivers")) {
            assertThat(run(2, "gate", "--kernel=6.18.20", option, damaged).err())
                    .contains("damaged.yaml");
        }
    }
}
