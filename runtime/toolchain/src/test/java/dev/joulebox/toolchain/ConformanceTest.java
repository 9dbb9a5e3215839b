package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.sandbox.Streams;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.testing.Needs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Go's own {@code test/} folder, read in place: each plain {@code // run} program, under the real sandbox. */
class ConformanceTest {
    /** Faults, the collector, the scheduler, reflection, generics and tracebacks: what the overlay could break. */
    private static final List<String> SAMPLE = List.of(
            "chan/doubleselect.go",
            "chan/goroutines.go",
            "deferfin.go",
            "gc2.go",
            "inline_literal.go",
            "ken/chan.go",
            "nil.go",
            "peano.go",
            "recover.go",
            "stack.go",
            "tinyfin.go",
            "typeparam/chans.go",
            "zerodivide.go");

    private enum Verdict {
        PASSED,
        FAILED,
        REFUSED_BY_THE_API_CHECK,
        FOR_ANOTHER_PLATFORM
    }

    private record Trial(Path program, Verdict verdict, String detail) {}

    @TempDir
    Path homes;

    private static Path suite() {
        Path folder = Guests.go().root().resolve("test");
        Needs.that(Files.isDirectory(folder), "a Go toolchain that has its test/ folder");
        return folder;
    }

    @Test
    void aSamplePasses() {
        Path suite = suite();

        List<Trial> trials = SAMPLE.parallelStream()
                .map(name -> attempt(suite.resolve(name)))
                .toList();

        assertThat(trials).allMatch(trial -> trial.verdict() == Verdict.PASSED);
    }

    @Test
    @Tag("opt-in")
    void nearlyAllThatTheApiCheckAdmitsPass() throws IOException {
        Path suite = suite();
        List<Path> programs;
        try (Stream<Path> files = Files.walk(suite.toRealPath())) {
            programs = files.filter(ConformanceTest::isPlainRun).sorted().toList();
        }

        List<Trial> trials = programs.parallelStream().map(this::attempt).toList();

        Map<Verdict, Long> counts =
                trials.stream().collect(Collectors.groupingBy(Trial::verdict, Collectors.counting()));
        Files.write(
                Path.of("target/conformance.txt"),
                trials.stream()
                        .map(trial -> trial.verdict() + " " + trial.program() + " " + trial.detail())
                        .toList());
        System.out.println("Go's test/: " + counts + "; each program is in target/conformance.txt");
        long passed = counts.getOrDefault(Verdict.PASSED, 0L);
        long admitted = passed + counts.getOrDefault(Verdict.FAILED, 0L);
        assertThat(admitted).isGreaterThanOrEqualTo(880);
        assertThat((double) passed / admitted).isGreaterThanOrEqualTo(0.995);
    }

    /** As in Go's own runner, the recipe is the first line that is neither blank nor a build constraint. */
    private static boolean isPlainRun(Path file) {
        if (!file.toString().endsWith(".go") || file.toString().contains(".dir/") || !Files.isRegularFile(file)) {
            return false;
        }
        try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
            return lines.filter(line -> !line.isBlank() && !line.matches("//(go:build| \\+build) .*"))
                    .findFirst()
                    .filter(line -> line.strip().matches("// ?run"))
                    .isPresent();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Trial attempt(Path program) {
        try {
            // In a module, the API check applies the file's build constraints.
            GoSource source = GoSource.of(Map.of(
                    program.getFileName().toString(),
                    Files.readAllBytes(program),
                    "go.mod",
                    "module conformance\ngo 1.26\n".getBytes(UTF_8)));
            return run(program, Guests.build(source, Guests.QUICK));
        } catch (RejectedException e) {
            Verdict verdict = e.kind() != RejectedException.Kind.REFUSED
                    ? Verdict.FAILED
                    : e.getMessage().contains("no Go files")
                            ? Verdict.FOR_ANOTHER_PLATFORM
                            : e.getMessage().contains("is not allowed")
                                    ? Verdict.REFUSED_BY_THE_API_CHECK
                                    : Verdict.FAILED;
            return new Trial(program, verdict, beginning(e.getMessage()));
        } catch (IOException e) {
            throw new UncheckedIOException(program.toString(), e);
        }
    }

    /** It passes if it exits with 0 and prints its {@code .out} file, or else nothing. */
    private Trial run(Path program, Guest guest) throws IOException {
        // The variables that Go's runner sets.
        Map<String, String> environment = Map.of(
                "GOOS", "linux", "GOARCH", GuestLibrary.goArch(Guests.HOST).goName(), "PATH", "/bin");
        Path home = Files.createTempDirectory(homes, "home");
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        Streams streams = Streams.of(InputStream.nullInputStream(), output, output);
        Termination outcome = Guests.compiler()
                .sandbox()
                .run(guest.bundle(), guest.launch(List.of("guest"), environment, home), streams)
                .outcome();

        Path expected = Path.of(program.toString().replaceFirst("go$", "out"));
        String wanted = Files.exists(expected) ? Files.readString(expected, ISO_8859_1) : "";
        if (outcome.exitStatus() == 0 && output.toString(ISO_8859_1).equals(wanted)) {
            return new Trial(program, Verdict.PASSED, String.join(",", Guests.syscalls(guest)));
        }
        return new Trial(program, Verdict.FAILED, outcome + " " + beginning(output.toString(UTF_8)));
    }

    private static String beginning(String text) {
        return text.substring(0, Math.min(text.length(), 300)).replace('\n', '|');
    }
}
