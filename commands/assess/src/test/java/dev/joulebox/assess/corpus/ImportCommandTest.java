package dev.joulebox.assess.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.assess.Run;
import dev.joulebox.corpus.store.CorpusStore;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
    private static final Path FEED = Repository.fixture("records/kernel-cna");

    @TempDir
    Path folder;

    @Test
    void importsOnceAndSaysWhatItDid() throws Exception {
        Object[] command = {
            "import", FEED, Repository.fixture("records/epss.csv"), "--db", store(), "--data-date", "2026-08-21"
        };
        assertThat(Run.of(command).exits(0).words())
                .contains("2 kernel CVEs, and 1 rejected id", "3 new, 0 updated", "3 scores")
                .contains("not the whole kernel feed, as of 2026-08-21 (from --data-date)");
        assertThat(Run.of(command).exits(0).words()).contains("0 new, 0 updated, 3 unchanged");
        assertThat(CorpusStore.read(store()).records()).hasSize(6);
    }

    @Test
    void reportsABadRecordAndCountsWhatItSkips() throws Exception {
        Path feed = Files.createDirectory(folder.resolve("feed"));
        Files.writeString(feed.resolve("CVE-2026-900010.json"), "{\"containers\": ");
        Files.writeString(feed.resolve("CVE-2026-900011.dyad"), "6.1:a:0:0\n");
        Files.writeString(feed.resolve("other.json"), "{\"id\": \"CVE-2026-900012\", \"vulnStatus\": \"Analyzed\"}");
        Run run = Run.of("import", feed, "--db", store()).exits(0);
        assertThat(run.err()).contains("CVE-2026-900010.json: line 1", "cut off");
        assertThat(run.words()).contains("2 kernel CVEs", "Skipped 1: records of other products", "Unreadable 1");
    }

    @Test
    void importsNothingWhenOnePathIsUnusable() {
        Run run = Run.of("import", FEED, folder.resolve("absent"), "--db", store())
                .exits(2);
        assertThat(run.err()).contains("absent: no such file or folder");
        assertThat(store()).doesNotExist();
    }

    @Test
    void refusesADateThatWouldOutrankLaterImports() {
        assertThat(Run.of("import", FEED, "--db", store(), "--data-date", "2999-01-01")
                        .exits(2)
                        .err())
                .contains("future");
    }

    @Test
    void leavesAnotherFileAlone() throws Exception {
        Files.writeString(store(), "precious");
        assertThat(Run.of("import", FEED, "--db", store()).exits(2).err()).contains("not a Joulebox store");
        assertThat(store()).hasContent("precious");
    }

    private Path store() {
        return folder.resolve("store.db");
    }
}
