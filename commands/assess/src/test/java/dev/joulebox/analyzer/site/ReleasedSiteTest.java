package dev.joulebox.analyzer.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.assess.Run;
import dev.joulebox.shell.capability.CapabilityTranscript;
import dev.joulebox.testing.Released;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A site that 0.1.0 made, with its settings and its transcript. */
class ReleasedSiteTest {
    @TempDir
    Path folder;

    @BeforeEach
    void copyTheFiles() throws Exception {
        Released.copy("0.1.0", folder);
    }

    @Test
    void itIsMadeAgainInPlaceFromItsSettings() throws IOException {
        Path site = folder.resolve("site");
        Object[] options = {"--arch=x86_64", "--content", folder.resolve("content"), "--db", folder.resolve("store.db")
        };
        assertThat(Sites.read(site)).hasSize(29).containsKey("policies/clock.html");
        Files.writeString(site.resolve("index.html"), "old");

        Sites.generate(Sites.KERNEL, site, options).exits(0);

        Map<String, String> files = Sites.read(site);
        assertThat(files.remove("CNAME")).isEqualTo("security.example.org\n");
        assertThat(files.get("index.html"))
                .contains("Acme security", "How Acme runs your code", "mailto:security@example.org", "15,432");
        assertThat(files.keySet().stream().filter(name -> name.startsWith("cases/")))
                .containsExactly("cases/CVE-2026-43499.html", "cases/CVE-2026-46274.html");
        Sites.generate(Sites.KERNEL, folder.resolve("fresh"), options).exits(0);
        assertThat(files).isEqualTo(Sites.read(folder.resolve("fresh")));
    }

    @Test
    void itsTranscriptStillServesAndThePageSaysWhatItDidNotTry() throws IOException {
        Path site = folder.resolve("fresh");
        String transcript = "--transcript=" + folder.resolve("transcript.json");
        Run.of("site", "--kernel", Sites.KERNEL, "--arch=x86_64", "--output", site, transcript)
                .exits(0);
        assertThat(Jsoup.parse(Sites.read(site).get("index.html")).text())
                .contains("b97628f81eaa", "It was not run under this release's policies");
    }

    @Test
    void itsTranscriptIsReadWhole() throws IOException {
        String json = Files.readString(folder.resolve("transcript.json"));
        CapabilityTranscript transcript = CapabilityTranscript.fromJson(json);

        assertThat(transcript.passed()).isTrue();
        assertThat(transcript.shellRevision()).startsWith("sha256:b97628f81eaa");
        assertThat(transcript.steps())
                .extracting(CapabilityTranscript.Step::command)
                .containsExactly("go run probe.go", "./probe-arm64.elf");
        assertThat(transcript.toJson().lines())
                .containsSubsequence(json.lines().skip(2).toList());
    }
}
