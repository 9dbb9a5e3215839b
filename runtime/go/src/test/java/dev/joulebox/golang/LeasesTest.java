package dev.joulebox.golang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeasesTest {
    @TempDir
    Path cache;

    /** Another Joulebox, which uses an entry until its input ends. */
    static final class Holder {
        private Holder() {}

        public static void main(String[] arguments) throws IOException {
            CacheFolders.ensureLeased(Path.of(arguments[0]), LeasesTest::fill);
            System.out.println("holding");
            System.in.transferTo(System.out);
        }
    }

    @Test
    void onlyWhatHasLongBeenUnusedGoes() throws IOException {
        Path old = lastUsed(left("old"), 31);
        Path recent = lastUsed(left("recent"), 29);
        Path unleased = left("unleased");
        Path other = lastUsed(Files.createDirectory(cache.resolve("work")), 31);

        use("new");

        assertThat(old).doesNotExist();
        assertThat(cache).isDirectoryNotContaining("glob:**/old*");
        assertThat(recent.resolve("content")).exists();
        assertThat(unleased.resolve("content")).exists();
        assertThat(cache.resolve("unleased.lease")).exists();
        assertThat(other).exists();
        assertThat(use("old").resolve("content")).exists();
    }

    @Test
    void theFirstUseOfADayRenewsAndPrunes() throws IOException {
        Path old = lastUsed(left("old"), 31);
        lastUsed(left("today"), 0);
        lastUsed(left("current"), 40);

        use("today");
        assertThat(old).exists();

        CacheFolders.ensureLeased(cache.resolve("current"), scratch -> {
            throw new AssertionError("it is made again");
        });
        assertThat(old).doesNotExist();
        assertThat(Files.getLastModifiedTime(cache.resolve("current.lease")).toInstant())
                .isAfter(Instant.now().minus(Duration.ofHours(1)));
    }

    @Test
    void anEntryStaysWhileAProcessThatUsedItLives() throws Exception {
        Path ours = lastUsed(use("ours"), 31);
        Path theirs = cache.resolve("theirs");
        use("first");
        Process holder = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Holder.class.getName(),
                        theirs.toString())
                .start();
        try {
            assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("holding");
            lastUsed(theirs, 31);
            use("second");
            assertThat(ours.resolve("content")).exists();
            assertThat(theirs.resolve("content")).exists();
        } finally {
            holder.destroyForcibly().waitFor();
        }

        use("third");
        assertThat(theirs).doesNotExist();
    }

    private Path use(String name) throws IOException {
        return CacheFolders.ensureLeased(cache.resolve(name), LeasesTest::fill);
    }

    /** An entry that no process holds. */
    private Path left(String name) throws IOException {
        return CacheFolders.ensure(cache.resolve(name), LeasesTest::fill);
    }

    private static Path fill(Path scratch) throws IOException {
        Files.createFile(scratch.resolve("content"));
        return scratch;
    }

    /** Java opens a file to set its time, and closing it would drop this process's lock; touch does not. */
    private static Path lastUsed(Path entry, int daysAgo) throws IOException {
        Instant time = Instant.now().minus(Duration.ofDays(daysAgo));
        Subprocesses.run(new ProcessBuilder("touch", "-d", time.toString(), entry + ".lease"));
        return entry;
    }
}
