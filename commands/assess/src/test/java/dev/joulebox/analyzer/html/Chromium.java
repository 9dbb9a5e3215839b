package dev.joulebox.analyzer.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.ColorScheme;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The system's Chromium. It is offline, and keeps every error and every attempt at an outside request. */
public final class Chromium implements AutoCloseable {
    private static final double PATIENCE_MILLIS = 180_000;

    private final Playwright playwright;
    private final Browser browser;
    private final List<String> faults = new ArrayList<>();

    public Chromium() {
        Path program = Needs.program("chromium");
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(program)
                        .setTimeout(PATIENCE_MILLIS)
                        .setArgs(List.of(
                                "--disable-background-networking",
                                "--disable-component-update",
                                "--disable-sync",
                                "--disable-quic",
                                "--disable-gpu",
                                "--no-first-run")));
    }

    public Page open(Path file, int width, ColorScheme scheme) {
        return open(
                file, new Browser.NewPageOptions().setViewportSize(width, 900).setColorScheme(scheme));
    }

    public Page openWithoutScripts(Path file, int width) {
        return open(
                file, new Browser.NewPageOptions().setViewportSize(width, 900).setJavaScriptEnabled(false));
    }

    private Page open(Path file, Browser.NewPageOptions options) {
        faults.clear();
        Page page = browser.newPage(options.setOffline(true));
        page.setDefaultTimeout(PATIENCE_MILLIS);
        page.onConsoleMessage(message -> faults.add(message.text()));
        page.onPageError(faults::add);
        page.onRequest(request -> {
            if (!request.url().startsWith("file:")) {
                faults.add("a request for " + request.url());
            }
        });
        page.navigate(file.toUri().toString());
        return page;
    }

    /** Nothing in the console, no outside request, no sideways scroll, and no faint text. */
    public void assertSound(Page page) throws IOException {
        assertThat(page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                .as("sideways scroll of %s", page.url())
                .isEqualTo(0);
        try (InputStream script = Chromium.class.getResourceAsStream("contrast.js")) {
            assertThat(page.evaluate(new String(script.readAllBytes(), UTF_8)))
                    .as("faint text in %s", page.url())
                    .isEqualTo(List.of());
        }
        assertThat(faults).isEmpty();
    }

    @Override
    public void close() {
        playwright.close();
    }
}
