package dev.joulebox.analyzer.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A store as version 1 of each format wrote it: fixtures/records, one review, and one assessment of bundle-v1.json.
 * Never write that file again. A later version gets a file of its own, and this one must still open whole.
 */
class StoredFormatsTest {
    private static final String REVIEWED = "CVE-2026-900002";
    private static final Path BUNDLE = Repository.fixture("policies/bundle-v1.json");

    @TempDir
    Path folder;

    private Path store;

    @BeforeEach
    void copyTheStore() throws IOException {
        store = folder.resolve("store.db");
        try (InputStream in = getClass().getResourceAsStream("store-v1.db")) {
            Files.copy(in, store);
        }
    }

    private Run assess(Object... more) {
        return Run.of(Stream.concat(Stream.of(more), Stream.of("--kernel=6.18.56", "--db", store, "--policy", BUNDLE))
                .toArray());
    }

    @Test
    void itsRecordsAndReviewsDecideAnAssessment() {
        Run run = assess("--format=json").exits(0);
        JsonNode open = run.finding(REVIEWED);
        assertThat(open.path("host").asText()).isEqualTo("affected");
        assertThat(open.path("fixedIn").asText()).isEqualTo("7.0");
        assertThat(open.at("/subjects/bundle-v1/classification").asText()).isEqualTo("direct-blocked");
        assertThat(run.finding("CVE-2026-900001").path("host").asText()).isEqualTo("patched");
        assertThat(run.json().path("dataDate").asText()).isEqualTo("2026-08-21");
        assertThat(run.out()).doesNotContain("CVE-2026-900003");
        assertThat(assess("explain", "CVE-2026-900001").exits(0).words()).contains("KEV", "EPSS");
    }

    @Test
    void itsAssessmentServesAsABaselineAndIsComparedWithANewOne() throws IOException {
        String report = Run.of("history", "report", "1", "--db", store).exits(0).out();
        Path baseline = Files.writeString(folder.resolve("baseline.json"), report);
        assess("gate", "--baseline", baseline, "--fail-on=widened", "--record").exits(0);
        assertThat(Run.of("history", "--db", store).exits(0).out()).contains("2026-08-22T12:00:00Z");
        assertThat(Run.of("history", "diff", "1", "2", "--db", store).exits(0).out())
                .isNotEmpty()
                .doesNotContain(REVIEWED);
    }
}
