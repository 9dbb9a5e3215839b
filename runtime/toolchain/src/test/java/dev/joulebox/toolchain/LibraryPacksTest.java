package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.Folders;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.Pack;
import dev.joulebox.golang.TrustedProgram;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Guests from a prebuilt layer and an empty cache. Go's own build cache is lent, for what the layer lacks. */
class LibraryPacksTest {
    private static final String PROGRAM = "package main; import (\"fmt\"; \"test/word\"; _ \"%s\")\n"
            + "func main() { fmt.Print(word.Text()) } // %s";

    @TempDir
    static Path layer;

    @TempDir
    Path folder;

    private final ByteArrayOutputStream said = new ByteArrayOutputStream();
    private GuestCompiler compiler;

    private static SupportLibrary saying(String word) {
        return new SupportLibrary("test/word", word, (module, packages) -> {
            Files.writeString(module.resolve("go.mod"), "module test/word\ngo 1.26\n");
            Files.writeString(
                    module.resolve("word.go"),
                    "package word; import \"html\"; func Text() string { return html.EscapeString(\"" + word + "\") }");
            for (String user : List.of("packed", "other")) {
                Files.writeString(
                        Files.createDirectory(module.resolve(user)).resolve("user.go"),
                        "package user; import \"test/word\"; var Text = word.Text()");
            }
        });
    }

    @BeforeAll
    static void fillTheLayer() throws IOException {
        GoToolchain go = Guests.go().withPrebuilt(layer);
        new TrustedProgram(LibraryPacks.class, "apicheck").prebuild(go, GuestLibrary.goArch(Guests.HOST), System.err);
        new LibraryPacks(go, Guests.HOST, System.err).write(false, saying("packed"), List.of("test/word/packed"));
    }

    @BeforeEach
    void startWithAnEmptyCache() throws IOException {
        GoToolchain go = Guests.go();
        Path cache = folder.resolve("cache");
        Files.createSymbolicLink(
                Files.createDirectories(cache.resolve("go")).resolve("build"),
                go.cache().resolve("go/build"));
        compiler = new GuestCompiler(
                new GoToolchain(go.root(), go.version(), cache, layer),
                Guests.compiler().sandbox(),
                new PrintStream(said, true, UTF_8));
    }

    /** JUnit would warn of each of the overlay's links. */
    @AfterEach
    void removeTheCache() throws IOException {
        Folders.delete(folder.resolve("cache"));
    }

    private String run(SupportLibrary support, String alsoImported) throws Exception {
        said.reset();
        Guest guest = compiler.compile(
                Guests.source(PROGRAM.formatted(alsoImported, UUID.randomUUID())),
                Guests.HOST,
                compiler.sandbox().landlockAbi(),
                Guests.QUICK.withSupport(support));
        return Guests.run(guest, Files.createTempDirectory(folder, "home")).out();
    }

    @Test
    void onlyWhatTheLayerLacksOrHasFromOtherSourcesIsCompiled() throws Exception {
        assertThat(run(saying("packed"), "os")).isEqualTo("packed");
        assertThat(said.size()).isZero();

        assertThat(run(saying("packed"), "text/tabwriter")).isEqualTo("packed");
        assertThat(said.toString(UTF_8)).startsWith("Compiling").endsWith("(once): text/tabwriter\n");

        assertThat(run(saying("packed"), "bufio")).isEqualTo("packed");
        assertThat(said.size()).isZero();

        assertThat(run(saying("changed"), "os")).isEqualTo("changed");
        assertThat(said.toString(UTF_8)).contains("Not using " + layer, "Compiling");

        Path pack = Pack.fileOf(
                layer, "go-library-" + GuestLibrary.goArch(Guests.HOST).goName());
        byte[] before = Files.readAllBytes(pack);
        Files.delete(pack);
        new LibraryPacks(compiler.toolchain(), Guests.HOST, System.err)
                .write(false, saying("packed"), List.of("test/word/packed"));
        assertThat(pack).as("from another cache").hasBinaryContent(before);
    }

    @Test
    void packagesThatWereCompiledDifferentlyAreNeverMixed() throws Exception {
        // Under the layer's key, and yet not what is in the layer, as with another build of the same Go.
        SupportLibrary local =
                new SupportLibrary("test/word", "packed", saying("local").content());

        assertThat(run(local, "test/word/packed")).isEqualTo("packed");
        assertThat(run(local, "test/word/other")).isEqualTo("local");
        assertThat(run(local, "test/word/packed")).isEqualTo("local");
    }
}
