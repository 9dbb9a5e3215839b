package dev.joulebox.assess.review;

import static dev.joulebox.assess.review.Team.cve;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.Cases;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.corpus.review.ReviewReader;
import dev.joulebox.corpus.review.ReviewText;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DraftTest {
    private Team team;

    @BeforeEach
    void team(@TempDir Path folder) throws Exception {
        team = new Team(folder);
    }

    private Path draft(int number) {
        Path own = team.folder.resolve("own");
        team.run("review", "new", cve(number), "--feed", team.feed, "--output", own + "/")
                .exits(0);
        return own.resolve(cve(number) + ".yaml");
    }

    @Test
    void aDraftIsUnreviewedUntilItIsFilledIn() throws Exception {
        team.record(1, "io_uring/rw.c", 7.8, "A flaw.");
        Path file = draft(1);
        String text = Files.readString(file);
        assertThat(text).contains("# | A flaw.", "#     requires: {interface: io-uring}", "  record: sha256:");
        assertThat(team.run("review", "check", file).exits(0).out()).contains("1 with no trigger");
        assertThat(team.status(1, "--reviews", file)).isEqualTo("unreviewed");

        text = text.replace("  requires: #", "  requires: {interface: io-uring} #");
        Files.writeString(file, text);
        assertThat(team.run("review", "check", file).exits(2).err())
                .contains("'summary' is missing", "'by' is missing");

        Files.writeString(
                file,
                text.replace("summary: #", "summary: a ring #")
                        .replace("routes: #", "routes: every #")
                        .replace("reasoning: #", "reasoning: It says so. #")
                        .replace("by: #", "by: Us #"));
        assertThat(team.status(1, "--reviews", file)).isEqualTo("direct-blocked");
        team.run("review", "new", cve(1), "--feed", team.feed, "--output", file).exits(2);
        assertThat(file).content().contains("by: Us");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r", "\u0085", "\u2028", "\u2029", "\u0000\n", "\uffff\n", "\ud800\n", "\n---\n"})
    void hostileTextStaysAComment(String lineBreak) throws Exception {
        team.record(
                1, "a.c", 5, String.join(lineBreak, "x: '\"", "config: [CONFIG_NET]", "featured: true", "note: in"));
        Review review = ReviewText.of(draft(1)).read(new ReviewReader(ReviewCommand.prerequisites()));
        assertThat(review.title()).contains("featured: true");
        assertThat(review.featured()).isFalse();
        assertThat(review.config()).isEmpty();
        assertThat(review.note()).isEmpty();
    }

    @Test
    void aDraftCarriesTheVersionFacts() {
        Path file = team.folder.resolve("draft.yaml");
        team.run(
                        "review",
                        "new",
                        "CVE-2026-900001",
                        "--feed",
                        Repository.fixture("records/kernel-cna"),
                        "--data-date",
                        "2026-08-21",
                        "--output",
                        file)
                .exits(0);
        Map.of("6.0", "not-affected", "6.18.9", "affected", "6.18.10", "patched", "6.12.30", "patched")
                .forEach(
                        (kernel, host) -> assertThat(team.run("--kernel", kernel, "--reviews", file, "--format", "json")
                                        .finding("CVE-2026-900001")
                                        .path("host")
                                        .asText())
                                .isEqualTo(host));
    }

    @Test
    void anUnknownCveGetsNoDraft() {
        assertThat(team.run("review", "new", cve(9), "-o", "-").exits(2).err()).contains("--feed");
    }

    @Test
    void checkLocatesTheFaultsOfEveryFile() throws Exception {
        String good = Cases.review("{syscall: bpf}");
        team.write("own/a.yaml", good.replace("routes: every", "routes: all").replace("title:", "titel:"));
        team.write("own/b.yaml", good.replace("bpf", "pbf"));
        team.write("own/c.yaml", "{");
        team.write("own/d.yaml", good);
        team.write("own/e.yaml", good);
        assertThat(team.run("review", "check", team.folder.resolve("own"))
                        .exits(2)
                        .err())
                .contains(
                        "a.yaml: line 3, column 1: unknown key 'titel'",
                        "a.yaml: line 10, column 11: 'all'",
                        "b.yaml: line 11, column 23",
                        "c.yaml: line 1",
                        "e.yaml: CVE-2099-0001 is also reviewed in");
    }
}
