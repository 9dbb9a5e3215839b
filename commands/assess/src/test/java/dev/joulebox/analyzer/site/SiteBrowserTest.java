package dev.joulebox.analyzer.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.Media;
import dev.joulebox.analyzer.html.Chromium;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteBrowserTest {
    @TempDir
    static Path site;

    private static Chromium chromium;

    @BeforeAll
    static void generate() throws Exception {
        chromium = new Chromium();
        Sites.generate(Sites.KERNEL, site).exits(0);
    }

    @AfterAll
    static void closeBrowser() {
        if (chromium != null) {
            chromium.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"375, LIGHT", "375, DARK", "1440, LIGHT", "1440, DARK"})
    void everyKindOfPageIsSoundWithAllItsRowsOpen(int width, ColorScheme scheme) throws Exception {
        try (Page page = chromium.open(site.resolve("index.html"), width, scheme)) {
            for (String name : List.of("index", "methodology", "cases/CVE-2026-43499", "policies/shell")) {
                page.navigate(site.resolve(name + ".html").toUri().toString());
                page.evaluate("document.querySelectorAll('details').forEach(row => row.open = true)");
                assertThat(page.evaluate("getComputedStyle(document.body).margin"))
                        .as("the style applies")
                        .isEqualTo("0px");
                chromium.assertSound(page);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {375, 1440})
    void rowsOpenByClickAndByKeyWithoutScripts(int width) {
        try (Page page = chromium.openWithoutScripts(site.resolve("index.html"), width)) {
            List<Locator> rows = page.locator(".matrix details").all();
            assertThat(rows).hasSize(4);
            for (Locator row : rows) {
                assertThat(row.locator(".opened").isVisible()).isFalse();
                row.locator("summary").click();
                assertThat(row.locator(".opened").innerText()).contains("The policy excludes", "Caveat", "Sources");
                row.locator("summary").press("Enter");
                assertThat(row.locator(".opened").isVisible()).isFalse();
            }
        }
    }

    @Test
    void noTableIsCutOffOnAnyPageAtAnyWidth() throws Exception {
        List<String> pages = Sites.read(site).keySet().stream()
                .filter(name -> name.endsWith(".html") && !name.contains("aarch64"))
                .toList();
        assertThat(pages).contains("methodology.html", "policies/translator.html");
        try (Page page = chromium.open(site.resolve("index.html"), 1280, ColorScheme.LIGHT)) {
            for (String name : pages) {
                page.navigate(site.resolve(name).toUri().toString());
                page.evaluate("document.querySelectorAll('details').forEach(row => row.open = true)");
                for (int width : List.of(320, 390, 641, 961, 1280)) {
                    page.setViewportSize(width, 900);
                    assertThat(page.evaluate("""
                                    [...document.querySelectorAll('.scroll')]
                                      .filter(table => table.scrollWidth > table.clientWidth)
                                      .map(table => table.ariaLabel)"""))
                            .as("tables cut off in %s at %d px", name, width)
                            .isEqualTo(List.of());
                }
            }
        }
    }

    @Test
    void aTableThatIsStackedOnAPhoneStillNamesItsColumns() {
        try (Page page = chromium.open(site.resolve("methodology.html"), 390, ColorScheme.LIGHT)) {
            Object labels = page.evaluate("""
                    [...document.querySelector('#policies tbody tr').querySelectorAll('td')]
                      .map(cell => getComputedStyle(cell, '::before').content.split('"')[1])""");
            assertThat(labels).isEqualTo(List.of("Role", "Architecture", "System calls", "Revision"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {390, 1280})
    void theDownloadsAndTheLimitOfBlockedStandWithTheMatrix(int width) {
        try (Page page = chromium.openWithoutScripts(site.resolve("index.html"), width)) {
            List<Locator> links = page.locator(".matrix > .downloads a").all();
            assertThat(links).map(Locator::innerText).containsExactly("JSON", "CSV", "OpenVEX");
            for (Locator link : links) {
                assertThat(link.isVisible()).isTrue();
                assertThat(site.resolve(link.getAttribute("href"))).content().contains("CVE-2026-43499");
            }
            assertThat(page.locator("#matrix .legend > div").first().innerText())
                    .startsWith("blocked")
                    .contains("no claim that the flaw is gone, or that no other path leads to it");
        }
    }

    @Test
    void aSmallFallIsAFallAndTheTranscriptExplainsAFileOfAnotherArchitecture() {
        try (Page page = chromium.openWithoutScripts(site.resolve("index.html"), 1280)) {
            page.locator("#landscape summary").click();
            assertThat(page.locator("#landscape table").innerText())
                    .containsPattern("Q2 2025\\s+11,701\\s+−0.1%")
                    .doesNotContain("+0%");
            boolean foreign = !page.locator("#capability .facts").innerText().contains("aarch64");
            assertThat(page.locator("#capability .terminal").innerText().contains("Exec format error"))
                    .isEqualTo(foreign);
        }
    }

    @Test
    void printIsLightAndShowsWhatTheRowsHold() throws Exception {
        try (Page page = chromium.open(site.resolve("index.html"), 700, ColorScheme.DARK)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setMedia(Media.PRINT));
            assertThat(page.evaluate("getComputedStyle(document.body).backgroundColor"))
                    .isEqualTo("rgb(255, 255, 255)");
            assertThat(page.evaluate("document.querySelector('.opened').checkVisibility()"))
                    .isEqualTo(true);
            chromium.assertSound(page);
        }
    }
}
