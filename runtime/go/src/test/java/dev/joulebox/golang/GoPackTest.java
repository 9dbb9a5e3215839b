package dev.joulebox.golang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.GoBuildCache.Compiled;
import dev.joulebox.testing.Damage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Go here is the real command in a small tree, where {@code top} imports {@code base}, and {@code apart} nothing. */
class GoPackTest {
    private static final List<String> INPUTS = List.of("our sources");

    @TempDir
    Path folder;

    private final ByteArrayOutputStream said = new ByteArrayOutputStream();
    private final PrintStream progress = new PrintStream(said, true, UTF_8);
    private GoToolchain real;
    private GoToolchain go;

    @BeforeEach
    void fillALayer() throws IOException {
        real = GoToolchain.provision(System.getenv(), System.err).withPrebuilt(folder.resolve("layer"));
        write(tree("maker"));
        go = tree("user");
    }

    /** JUnit would warn of each link. */
    @AfterEach
    void removeTheTrees() throws IOException {
        Folders.delete(folder.resolve("maker"));
        Folders.delete(folder.resolve("user"));
    }

    private GoToolchain tree(String name) throws IOException {
        Path root = folder.resolve(name);
        for (String file : List.of("src/top/a.go", "src/base/a.go", "src/apart/a.go", "pkg/include/a.h")) {
            Folders.write(root, Map.of(file, file.getBytes(UTF_8)));
        }
        Files.createSymbolicLink(root.resolve("bin"), real.root().resolve("bin"));
        return new GoToolchain(root, real.version(), folder.resolve(name + " cache"), real.prebuilt());
    }

    private void write(GoToolchain with) throws IOException {
        Path archive = Files.writeString(folder.resolve("archive"), "compiled");
        pack(with)
                .write(
                        Map.of(
                                "top", new Compiled(archive, List.of("base", "unsafe")),
                                "base", new Compiled(archive, List.of()),
                                "apart", new Compiled(archive, List.of())),
                        name -> true);
    }

    private GoPack pack(GoToolchain with) {
        return new GoPack(with, GoArch.AMD64, "test", INPUTS, progress);
    }

    private Path file() {
        return Pack.fileOf(real.prebuilt(), "test-amd64");
    }

    @Test
    void theSameGoInAnotherPlaceIsServedAndWritesTheSameBytes() throws IOException {
        Map<String, Integer> found = pack(go).find(List.of("top")).orElseThrow();
        assertThat(found).containsOnlyKeys("top", "base");
        assertThat(pack(go).read("base", found.get("base")).orElseThrow()).isEqualTo("compiled".getBytes(UTF_8));
        assertThat(pack(go).find(List.of("top", "absent"))).isEmpty();
        assertThat(said.size()).isZero();

        byte[] first = Files.readAllBytes(file());
        write(go);
        assertThat(file()).hasBinaryContent(first);
    }

    @ParameterizedTest
    @CsvSource({
        "src/top/a.go,          changed,          false",
        "src/base/a.go,         changed,          false",
        "src/base/added.s,      new,              false",
        "pkg/include/a.h,       changed,          false",
        "lib/time/zoneinfo.zip, new,              false",
        "go.env,                GOAMD64=v3,       false",
        "go.env,                GOFLAGS=-tags=x,  false",
        "go.env,                GOEXPERIMENT=nogreenteagc, false",
        "src/apart/a.go,        changed,          true",
        "src/top/a_test.go,     new,              true"
    })
    void aChangeToGoCountsIfItCouldChangeThePackage(String name, String text, boolean served) throws IOException {
        Folders.write(go.root(), Map.of(name, text.getBytes(UTF_8)));

        assertThat(pack(go).find(List.of("top")).isPresent()).isEqualTo(served);
        assertThat(said.toString(UTF_8).startsWith("Not using " + file())).isEqualTo(!served);
    }

    @Test
    void soDoGosVersionOurOwnSourcesAndTheArchitecture() throws IOException {
        GoToolchain newer = new GoToolchain(go.root(), "go1.26.99", go.cache(), go.prebuilt());
        Files.copy(file(), Pack.fileOf(go.prebuilt(), "test-arm64"));

        for (GoPack other : List.of(
                pack(newer),
                new GoPack(go, GoArch.AMD64, "test", List.of("other sources"), progress),
                new GoPack(go, GoArch.ARM64, "test", INPUTS, progress))) {
            assertThat(other.find(List.of("top"))).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedPackGivesNothingWrong(Damage damage) throws IOException {
        Pack pack = new Pack(folder.resolve("one.zip"), "key");
        byte[] content = Files.readAllBytes(real.root().resolve("src/runtime/proc.go"));
        pack.write(Map.of("name", out -> out.write(content)));
        assertThat(pack.read("name").orElseThrow()).isEqualTo(content);

        damage.to(pack.file());

        assertThat(pack.read("name")).isEqualTo(Optional.empty());
    }

    @Test
    void aProgramIsUnpackedIntoAnEmptyCacheAndNotBuilt() throws IOException {
        TrustedProgram greeter = new TrustedProgram(getClass(), "greeter");
        greeter.prebuild(real, GoArch.host(), System.err);
        GoToolchain fresh = new GoToolchain(real.root(), real.version(), folder.resolve("empty"), real.prebuilt());

        Path unpacked = greeter.build(fresh, GoArch.host(), progress);
        greeter.prebuild(fresh, GoArch.host(), progress);

        assertThat(said.size()).isZero();
        assertThat(unpacked).startsWith(fresh.cache());
        assertThat(unpacked).hasSameBinaryContentAs(greeter.build(real, GoArch.host(), System.err));
        assertThat(Subprocesses.run(new ProcessBuilder(unpacked.toString()))).isEqualTo("greetings");
    }
}
