package dev.joulebox.analyzer.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.assess.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HtmlReportTest {
    private static final String GHOSTLOCK = "CVE-2026-43499";
    private static final String MARKUP = "</script><!--<script><img src=x><b>bold</b> &amp; ${1+1}";

    @TempDir
    static Path folder;

    private static List<Object> options;
    private static Path report;
    private static JsonNode json;
    private static Chromium chromium;

    @BeforeAll
    static void generate() throws Exception {
        Path review = Files.writeString(
                folder.resolve("review.yaml"),
                Cases.review("{syscall: bpf}").replace("A made-up flaw", '"' + MARKUP + '"'));
        options = List.of(
                "--kernel=6.18.20",
                "--reviews=" + review,
                "--policy=" + Policies.save(folder, "narrow"),
                "--policy=" + Policies.save(folder, "<i>wide", "futex", "clone", "bpf"));
        report = folder.resolve("report.html");
        run("--format=html", "--output=" + report).exits(0);
        json = run("--format=json").exits(0).json();
        chromium = new Chromium();
    }

    @AfterAll
    static void closeBrowser() {
        if (chromium != null) {
            chromium.close();
        }
    }

    private static Run run(Object... first) {
        List<Object> args = new ArrayList<>(List.of(first));
        args.addAll(options);
        return Run.of(args.toArray());
    }

    private static List<String> shown(Page page) {
        return page.locator("#rows th a").allTextContents();
    }

    private static String count(Page page) {
        return page.locator("#rows-pager span").textContent().replaceFirst(".* of ", "");
    }

    @Test
    void theFunnelAndTheCountsAgreeWithTheJsonReport() throws Exception {
        Document page = Jsoup.parse(report);
        List<Integer> funnel = page.select(".funnel b").eachText().stream()
                .map(Integer::valueOf)
                .toList();
        JsonNode host = json.at("/summary/host");
        assertThat(funnel)
                .startsWith(
                        json.at("/summary/records").asInt(),
                        json.at("/summary/funnel/affecting").asInt(),
                        host.path("affected").asInt() + host.path("unknown").asInt())
                .isSortedAccordingTo(Comparator.reverseOrder())
                .doesNotHaveDuplicates()
                .endsWith(page.select(".concerns b").eachText().stream()
                        .mapToInt(Integer::parseInt)
                        .sum());
        assertThat(page.select("[data-subject='<i>wide'][data-standing=reachable]")
                        .text())
                .isEqualTo(json.at("/summary/subjects/<i>wide/direct-reachable").asText());
        assertThat(page.select(".dependencies tr:contains(" + Cases.CVE + ") > *")
                        .eachText())
                .startsWith("bpf", "<i>wide");
        assertThat(page.select("meta[http-equiv]").attr("content"))
                .startsWith("default-src 'none'; style-src 'sha256-")
                .doesNotContain("unsafe");
    }

    @ParameterizedTest
    @CsvSource({"375, DARK", "1440, LIGHT"})
    void searchingFilteringSortingAndEvidenceWork(int width, ColorScheme scheme) throws Exception {
        try (Page page = chromium.open(report, width, scheme)) {
            assertThat(count(page)).isEqualTo(json.at("/summary/records").asText());
            assertThat(page.locator("#queue").textContent()).contains("unreviewed");
            chromium.assertSound(page);

            List<String> first = shown(page);
            page.click("#rows-pager button:text('Next')");
            assertThat(shown(page)).hasSameSizeAs(first).doesNotContainAnyElementsOf(first);
            page.click("[data-sort=id] button");
            assertThat(shown(page)).startsWith(Cases.CVE);
            page.click("[data-sort=id] button");
            assertThat(shown(page)).startsWith(json.at("/findings/0/cve").asText());

            page.click("[data-subject='<i>wide'][data-standing=reachable]");
            assertThat(count(page))
                    .isEqualTo(json.at("/summary/subjects/<i>wide/direct-reachable")
                            .asText());
            assertThat(page.locator("[data-sort='subject:narrow']").isVisible()).isFalse();
            page.fill("#query", "  ghostLOCK futex");
            assertThat(shown(page)).containsExactly(GHOSTLOCK);
            page.selectOption("#subject", "narrow");
            assertThat(count(page)).isEqualTo("No CVE matches these filters.");
            page.selectOption("#standing", "");
            page.selectOption("#classification", "direct-blocked");

            page.locator("#rows th a").press("Enter");
            page.click("dialog details:not([open]) summary");
            assertThat(page.locator("dialog[open]").innerText())
                    .contains("GhostLock", "Witness: x86_64 futex", "6.18.27", "model-labelled");
            chromium.assertSound(page);
            page.keyboard().press("Escape");
            page.click("#filters [type=reset]");
            page.selectOption("#host", "patched");
            assertThat(count(page)).isEqualTo(json.at("/summary/host/patched").asText());
        }
    }

    @Test
    void aTitleFullOfMarkupStaysText() throws Exception {
        try (Page page = chromium.open(report, 375, ColorScheme.LIGHT)) {
            page.fill("#query", "<img src");
            assertThat(page.locator("#rows th small").textContent()).isEqualTo(MARKUP);
            page.click("#rows th small");
            assertThat(page.locator("dialog[open]").innerText()).contains(MARKUP, "<i>wide");
            assertThat(page.locator("img, i").count()).isZero();
            page.click("dialog button");
            assertThat(page.locator("dialog").isVisible()).isFalse();
            chromium.assertSound(page);
        }
    }

    @Test
    void underTheGateItSaysWhatFailed() {
        assertThat(Jsoup.parse(run("gate", "--format=html").exits(1).out())
                        .select("#gate.failed")
                        .text())
                .contains("Gate FAILED", "GhostLock", "<i>wide");
    }

    @Test
    void aTemplateCanBeReplacedAndAFaultyOneIsLocated(@TempDir Path own) throws Exception {
        Path template = Files.writeString(own.resolve("report.ftlh"), "<p>${subjects[1].name}");
        assertThat(run("--format=html", "--templates=" + own).exits(0).out()).isEqualTo("<p>&lt;i&gt;wide");
        Files.writeString(template, "\n${nothing}");
        assertThat(run("--format=html", "--templates=" + own).exits(2).err())
                .contains(template + ": line 2: ", "nothing");
    }
}
