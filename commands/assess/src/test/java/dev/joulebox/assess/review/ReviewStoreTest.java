package dev.joulebox.assess.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.Cases;
import dev.joulebox.assess.Run;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.store.Database;
import dev.joulebox.corpus.store.Schema;
import java.nio.file.Path;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewStoreTest {
    private static final String REVIEW = Cases.review("{syscall: bpf}");

    private Team team;

    @BeforeEach
    void team(@TempDir Path folder) throws Exception {
        team = new Team(folder);
    }

    private void alter(String sql) throws CorpusException {
        Database.write(team.db, new Schema("test", List.of()), connection -> {
            try (Statement statement = connection.createStatement()) {
                return statement.executeUpdate(sql);
            }
        });
    }

    @Test
    void twoImportsAtOnceLoseNothing() throws Exception {
        Path first = team.write("a.yaml", REVIEW);
        Path second = team.write("b.yaml", REVIEW.replace("0001", "0002"));
        CompletableFuture<Run> other = CompletableFuture.supplyAsync(() -> team.run("review", "import", first));
        team.run("review", "import", second).exits(0);
        other.join().exits(0);
        assertThat(team.run("review", "list").out()).contains("CVE-2099-0001", "CVE-2099-0002");
    }

    @Test
    void anUnreadableReviewStopsAssessmentsAndCanStillBeUndone() throws Exception {
        team.run("review", "import", team.write("a.yaml", REVIEW)).exits(0);
        alter("UPDATE reviews SET yaml = replace(yaml, 'reviewVersion: 1', 'reviewVersion: 2')");

        assertThat(team.run("--kernel", Team.KERNEL).exits(2).err()).contains(Cases.CVE, "review remove");
        assertThat(team.run("review", "list").exits(0).out()).contains("unreadable");
        team.run("review", "export", team.folder.resolve("own")).exits(0);
        assertThat(team.folder.resolve("own/" + Cases.CVE + ".yaml")).content().contains("reviewVersion: 2");
        team.run("review", "remove", Cases.CVE).exits(0);
        team.run("--kernel", Team.KERNEL).exits(0);
    }

    @Test
    void newerTablesAreAClearError() throws Exception {
        team.run("review", "import", team.write("a.yaml", REVIEW)).exits(0);
        alter("UPDATE schema_versions SET version = 99 WHERE part = 'reviews'");
        assertThat(team.run("review", "list").exits(2).err()).contains("a newer Joulebox");
    }
}
