package dev.joulebox.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuestCacheTest {
    @TempDir
    Path folder;

    private static String printing(String text) {
        return "package main; func main() { print(\"" + text + "\") }";
    }

    @Test
    void theSameContentIsBuiltOnceAndADamagedEntryAgain() throws Exception {
        String word = UUID.randomUUID().toString();
        Guest first = Guests.build(printing(word));
        FileTime longAgo = FileTime.fromMillis(1000);
        Files.setLastModifiedTime(first.binary(), longAgo);

        assertThat(Guests.build(printing(word))).isEqualTo(first);
        assertThat(Files.getLastModifiedTime(first.binary())).isEqualTo(longAgo);

        Files.write(first.binary(), new byte[10]);

        assertThat(Guests.build(printing(word))).as("builds are reproducible").isEqualTo(first);
        assertThat(Guests.run(first, folder).err()).isEqualTo(word);
    }

    @Test
    void aChangeToAnEmbeddedFileIsSeen() throws Exception {
        Files.writeString(
                folder.resolve("main.go"),
                "package main\nimport _ \"embed\"\n//go:embed data\nvar data string\nfunc main() { print(data) }\n");

        for (String content : List.of("one", "two")) {
            Files.writeString(folder.resolve("data"), content);

            assertThat(Guests.run(Guests.build(GoSource.of(folder), Guests.QUICK), folder)
                            .err())
                    .isEqualTo(content);
        }
    }

    /** The middle package inlines the lowest one's constant, so a stale archive of it would show. */
    @Test
    void aPackageIsCompiledAgainOnlyIfItOrWhatItImportsChanges() throws Exception {
        String unique = "// " + UUID.randomUUID() + "\n";
        Map<String, String> files = new HashMap<>(Map.of(
                "go.mod", "module app\ngo 1.26\n",
                "main.go", "package main; import \"app/middle\"; func main() { print(middle.Twice) }",
                "middle/middle.go", "package middle; import \"app/low\"; const Twice = 2 * low.N",
                "low/low.go", unique + "package low; const N = 1"));
        // A cache of its own, beside the library that the other tests use.
        Path entries = folder.resolve("entries");
        GuestCompiler compiler =
                new GuestCompiler(Guests.go(), Guests.compiler().sandbox(), entries, System.err);
        Callable<String> outputAndEntries = () -> {
            Guest guest = compiler.compile(
                    Guests.source(files), Guests.HOST, compiler.sandbox().landlockAbi(), Guests.QUICK);
            return Guests.run(guest, folder).err() + " from " + entries.toFile().list().length;
        };

        assertThat(outputAndEntries.call()).isEqualTo("2 from 3");
        files.merge("main.go", unique, String::concat);
        assertThat(outputAndEntries.call()).isEqualTo("2 from 4");
        files.put("low/low.go", "package low; const N = 4");
        assertThat(outputAndEntries.call()).isEqualTo("8 from 7");
    }

    @Test
    void simultaneousBuildsOfOneProgramAgree() throws Exception {
        String program = printing(UUID.randomUUID().toString());
        Callable<Guest> build = () -> Guests.build(program);
        ExecutorService threads = Executors.newFixedThreadPool(3);
        try {
            for (Future<Guest> guest : threads.invokeAll(Collections.nCopies(3, build))) {
                assertThat(guest.get()).isEqualTo(build.call());
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aSupportLibraryIsCompiledOnceAndIsPartOfTheKey() throws Exception {
        GoSource program = Guests.source("package main; import \"test/lib/size\"; func main() { print(size.Of()) }");
        for (String type : List.of("int16", "int64")) {
            SupportLibrary library = new SupportLibrary("test/lib", type, (module, packages) -> {
                Files.writeString(module.resolve("go.mod"), "module test/lib\ngo 1.26\n");
                Files.writeString(
                        Files.createDirectory(module.resolve("size")).resolve("size.go"),
                        "package size; import \"unsafe\"; func Of() uintptr { return unsafe.Sizeof(" + type + "(0)) }");
                Files.writeString(
                        Files.createDirectory(module.resolve("unused")).resolve("unused.go"), "does not compile");
            });

            Guest guest = Guests.build(program, Guests.QUICK.withSupport(library));

            assertThat(Guests.run(guest, folder).err()).isEqualTo(type.equals("int16") ? "2" : "8");
        }
    }

    @Test
    void trimmingDropsTheOldestAndSparesWhatMayBeInUse() throws Exception {
        GuestCache cache = new GuestCache(folder);
        Instant now = Instant.parse("2026-06-01T00:00:00Z");
        Map<String, Integer> minutesIdle = Map.of("running", 1, "also-running", 2, "recent", 30, "old", 90);
        for (Map.Entry<String, Integer> entry : minutesIdle.entrySet()) {
            cache.store(entry.getKey(), Guests.HOST, new byte[100], Map.of(), cache.newWorkspace());
            Instant used = now.minus(Duration.ofMinutes(entry.getValue()));
            Files.setLastModifiedTime(folder.resolve(entry.getKey()), FileTime.from(used));
        }
        Path abandoned = Files.setLastModifiedTime(cache.newWorkspace(), FileTime.fromMillis(0));

        cache.trim(300, now);

        assertThat(folder.resolve("old")).doesNotExist();
        assertThat(abandoned).doesNotExist();
        assertThat(folder.resolve("recent")).exists();

        cache.trim(0, now);

        assertThat(folder.resolve("recent")).doesNotExist();
        assertThat(folder.resolve("also-running")).exists();
    }
}
