package dev.joulebox.analyzer.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.joulebox.assess.Run;
import dev.joulebox.testing.Needs;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report on 6.12.100 with the whole feed, in a browser, held against the JSON report. */
class WholeFeedReportTest {
    private static final String GHOSTLOCK = "CVE-2026-43499";

    private static Chromium chromium;
    private static Page page;
    private static String address;
    private static Map<String, JsonNode> findings;

    @BeforeAll
    static void open(@TempDir Path folder) {
        String feed = "--feed=" + Needs.shared("data/cve/kernel-cna.tar.xz");
        Path report = folder.resolve("report.html");
        Run.of("--kernel=6.12.100", feed, "--format=html", "--output=" + report).exits(0);
        findings = Run.of("--kernel=6.12.100", feed, "--format=json")
                .exits(0)
                .json()
                .path("findings")
                .valueStream()
                .collect(Collectors.toMap(finding -> finding.path("cve").asText(), finding -> finding));
        chromium = new Chromium();
        page = chromium.open(report, 1440, ColorScheme.LIGHT);
        page.setDefaultTimeout(60_000);
        address = page.url();
    }

    @AfterAll
    static void close() {
        if (chromium != null) {
            chromium.close();
        }
        findings = null;
    }

    @BeforeEach
    void start() {
        page.setViewportSize(1440, 900);
        page.navigate(address + "#");
        page.evaluate("scrollTo(0, 0)");
    }

    private static List<String> shown() {
        return page.locator("#rows th a").allTextContents();
    }

    private static long count(String pager) {
        return number(page.locator(pager + " span").textContent().replaceFirst(".* of ", ""));
    }

    private static long number(String text) {
        return Long.parseLong(text.replace(",", ""));
    }

    private static long count(Predicate<JsonNode> test) {
        return findings.values().stream().filter(test).count();
    }

    private static boolean isOpen(JsonNode finding) {
        return finding.path("host").asText().matches("affected|unknown");
    }

    private static boolean isReachable(JsonNode finding, String subject) {
        return finding.at("/subjects/" + subject + "/classification").asText().equals("direct-reachable");
    }

    private static boolean isExposed(JsonNode finding, String subject) {
        JsonNode verdict = finding.at("/subjects/" + subject);
        return isOpen(finding)
                && (isReachable(finding, subject)
                        || verdict.path("indirect").asText().equals("open")
                        || (verdict.path("direct").asText().equals("unreviewed")
                                && verdict.path("area").asText("open").equals("open")));
    }

    private static void back() {
        page.evaluate("new Promise(done => { addEventListener('popstate', done, {once: true}); history.back(); })");
    }

    private static double top(String selector) {
        return page.locator(selector).first().boundingBox().y;
    }

    @Test
    void itOpensWithTheFunnelAndTheAdviceAndLaysOutOnePage() throws Exception {
        assertThat(page.locator("#funnel polygon").count()).isEqualTo(4);
        assertThat(top("#funnel li:last-child")).isLessThan(800);
        assertThat(top("#advice li")).isLessThan(600);
        assertThat(page.locator("#advice h3").first().textContent()).startsWith("Upgrade to Linux 6.12.");
        assertThat(count("#rows-pager")).isEqualTo(findings.size());
        assertThat(page.locator("*").count()).isLessThan(6_000);
        chromium.assertSound(page);

        String gain = page.locator("#advice a").first().textContent();
        page.locator("#advice a").first().click();
        assertThat(count("#rows-pager")).isEqualTo(number(gain.split(" ", -1)[1]));
    }

    @Test
    void everyFilterCountAndOrderFollowsTheSubject() {
        long reachable = count(finding -> isReachable(finding, "files"));
        assertThat(reachable).isPositive().isLessThan(count(finding -> isReachable(finding, "shell")));

        page.selectOption("#subject", "files");
        assertThat(shown().subList(0, (int) Math.min(50, reachable)))
                .allMatch(cve -> isReachable(findings.get(cve), "files"));
        assertThat(number(page.textContent("[data-concern=direct-reachable] b")))
                .isEqualTo(reachable);
        assertThat(number(page.textContent("#exposed-count"))).isEqualTo(count(finding -> isExposed(finding, "files")));
        page.click(".funnel li:last-child a");
        assertThat(count("#rows-pager")).isEqualTo(count(finding -> isExposed(finding, "files")));
        page.selectOption("#concern", "direct-reachable");
        assertThat(count("#rows-pager")).isEqualTo(reachable);
    }

    @Test
    void theEvidenceOpensOnTheChosenSubjectOrOnTheCellsOwn() {
        page.selectOption("#subject", "hello");
        page.selectOption("#standing", "blocked");
        page.locator("#rows th a").first().click();
        assertThat(page.textContent("dialog details[open] summary")).isEqualTo("hello direct-blocked");
        back();
        page.click("#filters [type=reset]");
        page.locator("#rows td[data-on=compiler]").first().click();
        assertThat(page.textContent("dialog details[open] summary")).startsWith("compiler ");
    }

    @Test
    void aReloadKeepsTheViewAndBackUndoesOneStepAtATime() {
        page.selectOption("#subject", "shell");
        List<String> ofShell = shown();
        page.locator("#query").pressSequentially("net");
        page.click("[data-sort=cvss] button");
        page.click("#rows-pager button:text('Next')");
        List<String> rows = shown();
        page.locator("#rows th a").nth(3).click();

        page.reload();
        assertThat(page.textContent("dialog[open] h2")).startsWith(rows.get(3));
        assertThat(shown()).isEqualTo(rows);
        assertThat(page.inputValue("#query")).isEqualTo("net");
        assertThat(page.getAttribute("[data-sort=cvss]", "aria-sort")).isEqualTo("descending");

        back();
        assertThat(page.locator("dialog").isVisible()).isFalse();
        assertThat(shown()).isEqualTo(rows);
        back();
        back();
        back();
        assertThat(page.inputValue("#query")).isEmpty();
        assertThat(page.inputValue("#subject")).isEqualTo("shell");
        assertThat(shown()).isEqualTo(ofShell);
    }

    @Test
    void closingTheEvidenceTakesItOutOfTheAddressAndReturnsTheFocus() {
        page.selectOption("#host", "affected");
        String first = shown().get(0);
        page.locator("#rows th a").first().press("Enter");
        assertThat(page.url()).endsWith("cve=" + first);
        page.keyboard().press("Escape");
        page.waitForURL(address + "#host=affected");
        assertThat(page.evaluate("document.activeElement.textContent")).isEqualTo(first);

        page.navigate(address + "#" + GHOSTLOCK);
        assertThat(page.textContent("dialog[open] h2")).startsWith(GHOSTLOCK);
        page.click("dialog button");
        page.waitForURL(address + "#");
    }

    @Test
    void aLinkFromAnotherReportShowsRowsThatAgreeWithTheControls() throws Exception {
        page.navigate(
                address + "#subject=gone&concern=none&page=99999&sort=x&kev=yes&change=7&triage-subject=gone&cve=x");
        assertThat(page.inputValue("#subject")).isEmpty();
        assertThat(count("#rows-pager")).isEqualTo(findings.size());
        chromium.assertSound(page);
    }

    @Test
    void aFixOnThisBranchIsMarkedAndSortsFirst() {
        Predicate<JsonNode> here =
                finding -> isOpen(finding) && finding.path("fixedIn").asText().startsWith("6.12.");
        page.click("[data-sort=fix] button");
        assertThat(shown()).allMatch(cve -> here.test(findings.get(cve)));
        assertThat(page.locator("#rows [data-fix]").first().textContent()).isEqualTo("6.12.101on this branch");
        page.selectOption("#fix", "here");
        assertThat(count("#rows-pager")).isEqualTo(count(here));
        page.selectOption("#fix", "elsewhere");
        assertThat(count("#rows-pager"))
                .isEqualTo(count(here.negate().and(finding -> isOpen(finding) && finding.hasNonNull("fixedIn"))));
        assertThat(page.locator("#rows [data-fix] small").allTextContents()).containsOnly("on another branch");
    }

    @Test
    void theHeaderStaysInViewWhetherOrNotTheTableFits() {
        for (int width : List.of(1440, 800)) {
            page.setViewportSize(width, 700);
            page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
            page.locator("#rows tr").nth(35).scrollIntoViewIfNeeded();
            assertThat(top("[data-sort=id]")).as("at %d px", width).isBetween(-1.0, top("#rows tr:nth-child(36)"));
        }
    }

    @Test
    void searchFindsAreasLowerCaseIdsAndSeveralPasted() {
        page.fill("#query", GHOSTLOCK.toLowerCase(Locale.ROOT));
        assertThat(shown()).containsExactly(GHOSTLOCK);
        page.fill("#query", "\"cve-2024-26581\",high; CVE\u20112026\u201143499 and CVE-2031-99999");
        assertThat(shown()).containsExactlyInAnyOrder(GHOSTLOCK, "CVE-2024-26581");
        assertThat(page.textContent("#absent")).startsWith("No record was read of CVE-2031-99999.");

        JsonNode inArea = findings.values().stream()
                .filter(finding -> finding.path("areas").size() == 1)
                .findFirst()
                .orElseThrow();
        String area = inArea.at("/areas/0").asText();
        page.fill(
                "#query",
                area.toUpperCase(Locale.ROOT) + " " + inArea.path("cve").asText());
        assertThat(shown()).containsExactly(inArea.path("cve").asText());
    }

    @Test
    void theQueueHasItsOwnSearchAndSubject() {
        Predicate<JsonNode> queued = finding ->
                isOpen(finding) && finding.at("/subjects/hello/direct").asText().equals("unreviewed");
        assertThat(count("#queue-pager")).isEqualTo(count(queued));
        page.selectOption("#triage-subject", "hello");
        assertThat(count("#queue-pager")).isEqualTo(count(queued.and(finding -> isExposed(finding, "hello"))));
        String last = page.locator("#queue th a").last().textContent();
        page.fill("#triage-query", last);
        assertThat(page.locator("#queue th a").allTextContents()).containsExactly(last);
        assertThat(count("#rows-pager")).isEqualTo(findings.size());
        page.click("#queue th a");
        assertThat(page.textContent("dialog details[open] summary")).startsWith("hello ");
    }

    @Test
    void aFlawThatTheKernelNeverHadDoesNotReadPatched() {
        page.selectOption("#classification", "not-affected");
        assertThat(count("#rows-pager"))
                .isEqualTo(count(finding -> finding.path("host").asText().equals("not-affected")));
        assertThat(page.locator("#rows .status").allTextContents()).doesNotContain("patched");
        page.locator("#rows th a").first().click();
        assertThat(page.locator("dialog .status").allTextContents())
                .contains("not-affected")
                .doesNotContain("patched");
    }

    @Test
    void noDropdownClipsItsText() {
        for (int width : List.of(1440, 1024, 390)) {
            page.setViewportSize(width, 900);
            assertThat(page.evaluate("""
                            [...document.querySelectorAll("select")].filter(select => {
                              const free = select.cloneNode(true);
                              free.style.position = "absolute";
                              select.after(free);
                              const clipped = select.offsetWidth < free.offsetWidth;
                              free.remove();
                              return clipped;
                            }).map(select => select.id)""")).as("at %d px", width).isEqualTo(List.of());
        }
    }

    @Test
    void nextKeepsTheFocusOnTheLastPage() {
        page.navigate(address + "#page=" + ((findings.size() - 1) / 50));
        page.locator("#rows-pager button:text('Next')").press("Enter");
        List<String> last = shown();
        assertThat(page.evaluate("[document.activeElement.textContent, document.activeElement.ariaDisabled]"))
                .isEqualTo(List.of("Next", "true"));
        page.keyboard().press("Enter");
        assertThat(shown()).isEqualTo(last).hasSize((findings.size() - 1) % 50 + 1);
    }
}
