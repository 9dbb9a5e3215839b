package dev.joulebox.golang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustedProgramTest {
    private final GoToolchain go = GoToolchain.provision(System.getenv(), System.err);

    TrustedProgramTest() throws IOException {}

    @Test
    void buildsOnceAndRuns() throws IOException {
        TrustedProgram greeter = new TrustedProgram(getClass(), "greeter");
        Path built = greeter.build(go, GoArch.host(), System.err);
        assertThat(Subprocesses.run(new ProcessBuilder(built.toString()))).isEqualTo("greetings");

        ByteArrayOutputStream progress = new ByteArrayOutputStream();
        assertThat(greeter.build(go, GoArch.host(), new PrintStream(progress, true, UTF_8)))
                .isEqualTo(built);
        assertThat(progress.size()).isZero();
    }

    @Test
    void namesSourcesThatAreMissing() {
        assertThatThrownBy(() -> new TrustedProgram(getClass(), "absent").build(go, GoArch.host(), System.err))
                .hasMessageContaining("lacks dev/joulebox/golang/absent/");
    }

    @Test
    void showsTheCompilersErrorsAndNotWhatDidCompile(@TempDir Path module, @TempDir Path cache) throws IOException {
        Files.writeString(module.resolve("go.mod"), "module broken\ngo 1.26\n");
        Files.writeString(module.resolve("a.go"), "package broken\nimport _ \"unicode/utf8\"\nvar _ = absent\n");
        // A failure has the whole cache checked, so this one is small.
        GoToolchain apart = new GoToolchain(go.root(), go.version(), cache, go.prebuilt());
        assertThatThrownBy(() -> GoBuildCache.compile(apart, GoArch.host(), module, List.of(".")))
                .hasMessageContaining("a.go:3:9: undefined: absent")
                .hasMessageNotContaining("archive");
    }

    @Test
    void readsSourcesFromAJar(@TempDir Path folder) throws IOException {
        EmbeddedSources.of(Test.class, "io").writeTo(folder);
        assertThat(folder.resolve("TempDir.class")).isNotEmptyFile();
    }

    @Test
    void goWritesOnlyToOurCacheAndCollectsNothing(@TempDir Path folder) throws IOException {
        assertThat(go.run(GoArch.ARM64, folder, List.of("env", "GOARCH", "GOTELEMETRY", "GOMODCACHE"))
                        .lines())
                .containsExactly(
                        "arm64", "off", go.cache().resolve("go/path/mod").toString());
        try (var left = Files.list(folder)) {
            assertThat(left).isEmpty();
        }
    }
}
