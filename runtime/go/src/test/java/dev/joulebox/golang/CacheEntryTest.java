package dev.joulebox.golang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.testing.Damage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CacheEntryTest {
    private final AtomicInteger made = new AtomicInteger();
    private final ByteArrayOutputStream progress = new ByteArrayOutputStream();

    @TempDir
    Path cache;

    /** Each is as another process would have it. */
    private CacheEntry entry() {
        return new CacheEntry(cache.resolve("entry"), new PrintStream(progress, true, UTF_8), scratch -> {
            made.incrementAndGet();
            Path tool = Files.writeString(
                    Files.createDirectory(scratch.resolve("bin")).resolve("tool"), "program");
            assertThat(tool.toFile().setExecutable(true)).isTrue();
            Files.writeString(scratch.resolve("data"), "data");
            Files.createSymbolicLink(scratch.resolve("link"), Path.of("bin/tool"));
            return scratch;
        });
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedFileAloneIsReplaced(Damage damage) throws IOException {
        Path folder = entry().checked(Depth.QUICK);
        Object other = Files.getAttribute(folder.resolve("data"), "fileKey");
        damage.to(folder.resolve("bin/tool"));

        entry().checked(damage == Damage.ROTTEN ? Depth.FULL : Depth.QUICK);

        assertThat(folder.resolve("bin/tool")).hasContent("program").isExecutable();
        assertThat(Files.getAttribute(folder.resolve("data"), "fileKey")).isEqualTo(other);
        assertThat(progress.toString(UTF_8)).hasLineCount(1).contains("bin/tool is damaged");
        entry().checked(Depth.FULL);
        assertThat(made).hasValue(2);
    }

    @ParameterizedTest
    @EnumSource
    void damagedChecksumsVouchForNothing(Damage damage) throws IOException {
        Path folder = entry().checked(Depth.QUICK);
        Damage.ROTTEN.to(folder.resolve("data"));
        damage.to(cache.resolve("entry" + CacheEntry.SUMS));
        assertThat(entry().checked(Depth.QUICK).resolve("data")).hasContent("data");
    }

    @Test
    void aLostModeLinkFolderOrEntryComesBack() throws IOException {
        CacheEntry entry = entry();
        Path folder = entry.checked(Depth.QUICK);
        assertThat(folder.resolve("bin/tool").toFile().setExecutable(false)).isTrue();
        assertThat(entry.checked(Depth.QUICK).resolve("bin/tool")).isExecutable();

        Files.delete(folder.resolve("link"));
        Files.createDirectory(folder.resolve("link"));
        Folders.delete(folder.resolve("bin"));
        assertThat(entry.checked(Depth.QUICK).resolve("link")).hasContent("program");

        Folders.delete(folder);
        assertThat(entry.checked(Depth.QUICK).resolve("link")).hasContent("program");
    }

    @Test
    void aCacheThatWasCopiedWithOtherTimesIsNotMadeAgain() throws IOException {
        Files.setLastModifiedTime(entry().checked(Depth.QUICK).resolve("data"), FileTime.fromMillis(0));
        entry().checked(Depth.QUICK);
        CacheEntry later = entry();
        later.checked(Depth.QUICK);

        assertThat(made).hasValue(1);
        assertThat(later.changes()).as("the new time is recorded").isZero();
    }

    @Test
    void manyThatFindTheDamageRepairItOnceAndAnEarlierUserLearnsOfIt() throws Exception {
        CacheEntry earlier = entry();
        Damage.TRUNCATED.to(earlier.checked(Depth.QUICK).resolve("data"));
        Callable<Path> check = () -> entry().checked(Depth.QUICK);
        ExecutorService threads = Executors.newFixedThreadPool(4);
        for (Future<Path> folder : threads.invokeAll(Collections.nCopies(4, check))) {
            assertThat(folder.get().resolve("data")).hasContent("data");
        }
        threads.shutdown();

        Files.setLastModifiedTime(cache.resolve("entry/data"), FileTime.fromMillis(0));
        earlier.checked(Depth.FULL);
        assertThat(earlier.changes()).isPositive();
        assertThat(made).hasValue(2);
    }
}
