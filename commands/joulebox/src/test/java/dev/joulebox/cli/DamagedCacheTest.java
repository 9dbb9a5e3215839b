package dev.joulebox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.Folders;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.testing.Damage;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The real commands, on a cache of their own in which one file after another is damaged. */
class DamagedCacheTest {
    private static final Map<String, String> ENVIRONMENT = new HashMap<>(System.getenv());
    private static final Ran HELLO = new Ran(0, "hello\n", "");

    @TempDir
    static Path folder;

    private static Path cache;

    /** Go's build cache is copied, and not lent, since damage to a library archive reaches its file there. */
    @BeforeAll
    static void makeACache() throws Exception {
        assertThat(Ran.joulebox("run", newPython())).isEqualTo(HELLO);
        GoToolchain go = GoToolchain.provision(System.getenv(), System.err);
        cache = folder.resolve("joulebox");
        ENVIRONMENT.put("XDG_CACHE_HOME", folder.toString());
        ENVIRONMENT.put("JOULEBOX_GOROOT", go.root().toString());
        String copy = Needs.program("cp").toString();
        String into = Files.createDirectories(cache.resolve("go")).toString();
        // A file that another test is writing meanwhile may be missed, and is then compiled again.
        new ProcessBuilder(copy, "-R", go.cache() + "/go/build", into).start().waitFor();
    }

    /** JUnit would warn of each of the overlay's links. */
    @AfterAll
    static void removeTheCache() throws IOException {
        Folders.delete(cache);
    }

    private static Ran joulebox(Object... arguments) {
        return Ran.with(ENVIRONMENT, "", arguments);
    }

    /** A program that no cache has seen. */
    private static Path newGo() throws IOException {
        String text = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"hello\") } // " + UUID.randomUUID();
        return Files.writeString(folder.resolve("hello.go"), text);
    }

    private static Path newPython() throws IOException {
        return Files.writeString(folder.resolve("hello.py"), "import keyword\nprint('hello')\n");
    }

    private static void damage(Damage damage, String glob) throws IOException {
        PathMatcher matcher = cache.getFileSystem().getPathMatcher("glob:" + glob);
        try (Stream<Path> all = Files.walk(cache.resolve(glob.substring(0, glob.indexOf('/'))))) {
            List<Path> files =
                    all.filter(file -> matcher.matches(cache.relativize(file))).toList();
            assertThat(files).as(glob).isNotEmpty();
            for (Path file : files) {
                damage.to(file);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "TRUNCATED,   library/*/archives/*/fmt.a",
        "ROTTEN,      library/*/archives/*/fmt.a",
        "DELETED,     library/*/archives/*/strconv.a",
        "OVERWRITTEN, library/*/archives.sums",
        "EMPTIED,     library/*/archives/packages.txt",
        "ROTTEN,      library/*/tools/apicheck",
        "TRUNCATED,   library/*/tools/compile",
        "ROTTEN,      programs/launcher*/launcher"
    })
    void aGoProgramIsBuiltAllTheSame(Damage damage, String glob) throws IOException {
        assertThat(joulebox("run", newGo())).isEqualTo(HELLO);
        damage(damage, glob);
        assertThat(joulebox("run", newGo())).isEqualTo(HELLO);
    }

    @Test
    void soIsOneWhoseLibraryMustBeCompiledFromDamagedFiles() throws IOException {
        assertThat(joulebox("run", newGo())).isEqualTo(HELLO);
        damage(Damage.ROTTEN, "library/*/archives/*/fmt.a");
        damage(Damage.DELETED, "library/*/archives.sums");
        damage(Damage.ROTTEN, "library/*/goroot/src/internal/guest/*.go");
        assertThat(joulebox("run", newGo())).isEqualTo(HELLO);
    }

    @ParameterizedTest
    @EnumSource
    void noDamagedGuestRunsOrHasItsPolicyShown(Damage damage) throws IOException {
        Path program = newGo();
        Ran policy = joulebox("policy", program);
        assertThat(policy.out()).contains("sha256");
        for (String name : List.of("content", "facts.json", "checksum")) {
            damage(damage, "guests/*/" + name);
            assertThat(joulebox("policy", program)).isEqualTo(policy);
            assertThat(joulebox("run", program)).isEqualTo(HELLO);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ROTTEN,    python/outlines-*/keyword-*",
        "ROTTEN,    python/translator-*/classes/translator.jar",
        "TRUNCATED, python/translator-*/system/libc.so.6"
    })
    void aPythonProgramIsBuiltAllTheSame(Damage damage, String glob) throws IOException {
        assertThat(joulebox("run", newPython())).isEqualTo(HELLO);
        damage(damage, glob);
        assertThat(joulebox("run", newPython())).isEqualTo(HELLO);
    }

    @ParameterizedTest
    @CsvSource({"TRUNCATED, shell-roots/*/usr/bin/cat", "ROTTEN, programs/helper*/helper"})
    void theShellRunsAllTheSame(Damage damage, String glob) throws IOException {
        assertThat(joulebox("shell", "-c", "echo hello | cat")).isEqualTo(HELLO);
        damage(damage, glob);
        assertThat(joulebox("shell", "-c", "echo hello | cat")).isEqualTo(HELLO);
    }

    @Test
    void aProgramOfTheShellThatHasRottedFailsOnlyOnce() throws IOException {
        assertThat(joulebox("shell", "-c", "echo hello | cat")).isEqualTo(HELLO);
        damage(Damage.ROTTEN, "shell-roots/*/usr/bin/cat");
        assertThat(joulebox("shell", "-c", "echo hello | cat").status()).isNotZero();
        assertThat(joulebox("shell", "-c", "echo hello | cat")).isEqualTo(HELLO);
    }
}
