package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.toolchain.RejectedException.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs the API check and Go's own tools, each in a sandbox of its own. */
final class ConfinedTools {
    static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

    /** What a tool that exited by itself left. */
    record Output(int status, ByteArrayOutputStream out, String err) {
        /** The compiler's errors are on standard output. The linker's are not, and it may print its listing there. */
        String errors() {
            return err.isEmpty() ? out.toString(UTF_8) : err;
        }

        String firstErrors() {
            return Text.shortened(errors(), 16_384);
        }
    }

    private final Sandbox sandbox;
    private final GuestLibrary library;
    private final Bundle bundle;

    ConfinedTools(Sandbox sandbox, GuestLibrary library) throws IOException {
        this.sandbox = sandbox;
        this.library = library;
        this.bundle = CompilerPolicy.bundle(Sandbox.hostArch(), sandbox.landlockAbi());
    }

    String identity() {
        return library.identity();
    }

    /** The tool starts in {@code /source}. */
    Output run(String tool, List<String> arguments, Arch target, Path source, Path scratch)
            throws IOException, RejectedException {
        List<String> argv = new ArrayList<>(List.of(tool));
        argv.addAll(arguments);
        Launch launch = Launch.byPath("/" + CompilerPolicy.TOOLS + "/" + tool)
                .withArgv(argv)
                .withEnvironment(Map.of(
                        "GOOS", "linux",
                        "GOARCH", GuestLibrary.goArch(target).goName(),
                        "GOMAXPROCS", String.valueOf(THREADS),
                        // A usual build ends before a collection would pay for itself.
                        "GOGC", "off",
                        "GOMEMLIMIT", "768MiB"))
                .withDirectory("/" + CompilerPolicy.SOURCE)
                .withContent(CompilerPolicy.TOOLS, library.tools())
                .withContent(CompilerPolicy.LIBRARY, library.archives())
                .withContent(CompilerPolicy.SOURCE, source)
                .withContent(CompilerPolicy.SCRATCH, scratch);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Streams streams = Streams.to(out, err);
        Termination outcome = sandbox.run(bundle, launch, streams).outcome();

        if (outcome instanceof Termination.Exited exited) {
            Output output = new Output(exited.status(), out, err.toString(UTF_8));
            if (output.status() != 0) {
                checkResources(tool, output.errors());
            }
            return output;
        }
        String message = outcome.message().orElse("it ended with status " + outcome.exitStatus());
        if (outcome instanceof Termination.LimitExceeded) {
            throw tooLarge(message.replace("the program", tool));
        }
        throw new IOException("cannot run the confined " + tool + ": " + message);
    }

    private static void checkResources(String tool, String output) throws IOException, RejectedException {
        for (String line : output.lines().limit(20).toList()) {
            if (line.matches("fatal error: .*(out of memory|cannot allocate memory|stack overflow).*")) {
                throw tooLarge(tool + " ran out of memory");
            }
            if (line.endsWith(": no space left on device") || line.endsWith(": disk quota exceeded")) {
                throw new IOException("the disk that holds the cache is full");
            }
        }
    }

    private static RejectedException tooLarge(String detail) {
        return new RejectedException(Kind.TOO_LARGE, "the program is too large or too complex to build: " + detail);
    }
}
