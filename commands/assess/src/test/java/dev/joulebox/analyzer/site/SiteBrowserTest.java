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
