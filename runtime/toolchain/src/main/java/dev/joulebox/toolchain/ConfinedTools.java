package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.Text;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.toolchain.RejectedException.Kind;
import dev.joulebox.toolchain.spare.Spare;
import dev.joulebox.toolchain.spare.Spares;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the API check and Go's own tools, each in a sandbox of its own, which may have been made ahead. */
final class ConfinedTools {
    static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

    /** What a build is for. */
    record Target(Arch arch, Optional<SupportLibrary> support) {}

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

    private static final String LINKER = "link";

    private final Sandbox sandbox;
    private final GuestLibrary library;
    private final GuestCache cache;
    private final Standby standby;
    private final Spares spares;
    private final Bundle bundle;

    ConfinedTools(Sandbox sandbox, GuestLibrary library, GuestCache cache, Standby standby, Spares spares)
            throws IOException {
        this.sandbox = sandbox;
        this.library = library;
        this.cache = cache;
        this.standby = standby;
        this.spares = spares;
        this.bundle = CompilerPolicy.bundle(Sandbox.hostArch(), sandbox.landlockAbi());
    }

    String identity() {
        return library.identity();
    }

    /** Runs a tool on a folder of the user's, which becomes {@code /source}. The tool starts there. */
    Output runOn(Path source, String tool, List<String> arguments, Arch target, Path scratch)
            throws IOException, RejectedException {
        return output(tool, spares.perform(none -> launch(tool, arguments, target, source, scratch)));
    }

    /** The same for a folder of ours, whose files it uses up. A spare sandbox can serve, since they can be moved. */
    Output run(Path input, String tool, List<String> arguments, Target target, Path scratch)
            throws IOException, RejectedException {
        List<String> ahead = tool.equals(LINKER) ? Standby.readingAhead(target.arch(), target.support()) : List.of();
        return output(tool, spares.perform(new Waiting(this, target.arch(), ahead), spare -> {
            if (spare.isEmpty()) {
                return launch(tool, arguments, target.arch(), input, scratch);
            }
            Path folder = spare.get().folder();
            moveAll(input, folder.resolve(CompilerPolicy.SOURCE));
            byte[] command = Standby.command(tool, arguments);
            Spare.Ended ended = tool.equals(LINKER)
                    ? spare.get().performUntilDone(command)
                    : spare.get().perform(command);
            moveAll(folder.resolve(CompilerPolicy.SCRATCH), scratch);
            return ended;
        }));
    }

    /** Sandboxes in which the standby waits, with these arguments. One that reads nothing ahead is for any tool. */
    private record Waiting(ConfinedTools tools, Arch target, List<String> arguments) implements Spares.Kind {
        @Override
        public int count() {
            // The API check, and the compiler for a package and one that imports it.
            return arguments.isEmpty() ? 3 : 1;
        }

        @Override
        public Object state() throws IOException {
            return tools.library.changes() + tools.standby.changes();
        }

        @Override
        public Spare start() throws IOException {
            // The first takes a while, and those who stop keeping spares do not wait for it.
            String name = Threads.detached("standby", tools.standby::install);
            return new Spare(
                    tools.sandbox,
                    tools.bundle,
                    tools.cache.newWorkspace(),
                    folder -> tools.launchOf(
                            name,
                            arguments,
                            target,
                            Files.createDirectory(folder.resolve(CompilerPolicy.SOURCE)),
                            Files.createDirectory(folder.resolve(CompilerPolicy.SCRATCH))));
        }
    }

    private static void moveAll(Path from, Path to) throws IOException {
        try (Stream<Path> entries = Files.list(from)) {
            for (Path entry : entries.toList()) {
                Files.move(entry, to.resolve(entry.getFileName()), StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private Spare.Ended launch(String tool, List<String> arguments, Arch target, Path source, Path scratch)
            throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Launch launch = launchOf(tool, arguments, target, source, scratch);
        return new Spare.Ended(sandbox.run(bundle, launch, Streams.to(out, err)).outcome(), out, err);
    }

    private Launch launchOf(String tool, List<String> arguments, Arch target, Path source, Path scratch) {
        List<String> argv = new ArrayList<>(List.of(tool));
        argv.addAll(arguments);
        return Launch.byPath("/" + CompilerPolicy.TOOLS + "/" + tool)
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
    }

    private static Output output(String tool, Spare.Ended ended) throws IOException, RejectedException {
        Termination outcome = ended.outcome();
        if (outcome instanceof Termination.Exited exited) {
            Output output = new Output(exited.status(), ended.out(), ended.err().toString(UTF_8));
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
