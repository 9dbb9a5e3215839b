package dev.joulebox.release;

import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.Xdg;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A machine that a script of {@code src/test/box} starts, with no route out. It ends when it is closed, or this JVM does. */
final class Box implements AutoCloseable {
    private static final Path SCRIPTS = Repository.root().resolve("support/release/src/test/box");
    /** What was fetched for earlier runs. */
    static final Path PARTS = Xdg.cache(System.getenv()).resolveSibling("joulebox-ci/box");

    private static final Duration PATIENCE = Duration.ofMinutes(15);

    private final Path folder;
    private final Process process;

    /** Starts the script with the parts, the folder and the arguments, and waits until {@code ready} succeeds inside. */
    Box(Path folder, String ready, String script, Object... arguments) throws Exception {
        this.folder = folder;
        process = command(script, Stream.concat(Stream.of(PARTS, folder), Stream.of(arguments)))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        await(script + " to be ready", () -> {
            if (!process.isAlive()) {
                throw new AssertionError(script + " ended:\n" + Files.readString(folder.resolve("log")));
            }
            return Files.exists(folder.resolve("pid")) && attempt(ready).status() == 0;
        });
    }

    static void fetch(String... parts) throws IOException {
        Needs.that(Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0), "root");
        Stream.of("debootstrap", "micromamba", "ip", "unshare").forEach(Needs::program);
        Output.of(command("fetch.sh", Stream.concat(Stream.of(PARTS), Stream.of(parts))))
                .succeeded();
    }

    static void buildImages(Path output) throws IOException {
        Needs.program("buildah");
        Output.of(command("image.sh", Stream.of(PARTS, Shipped.FOLDER, goroot(), output)))
                .succeeded();
    }

    static Path goroot() throws IOException {
        return GoToolchain.provision(System.getenv(), System.err).root();
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        Instant end = Instant.now().plus(PATIENCE);
        while (!condition.call()) {
            if (Instant.now().isAfter(end)) {
                throw new AssertionError("waited in vain for " + what);
            }
            Thread.sleep(500);
        }
    }

    /** Runs bash inside, and returns its output without the last line's end. */
    String run(String script, Object... arguments) throws IOException {
        return attempt(script, arguments).succeeded().stripTrailing();
    }

    Output attempt(String script, Object... arguments) throws IOException {
        Stream<Object> bash = Stream.of(folder, "enter", "bash", "-e", "-o", "pipefail", "-c", script, "bash");
        return Output.of(command("isolate.sh", Stream.concat(bash, Stream.of(arguments))));
    }

    Path file(String inside) {
        return Path.of(folder + "/root" + inside);
    }

    Stream<ProcessHandle> processes() {
        return process.descendants();
    }

    private static ProcessBuilder command(String script, Stream<?> arguments) {
        return new ProcessBuilder(Stream.concat(Stream.of(SCRIPTS.resolve(script)), arguments)
                .map(String::valueOf)
                .toList());
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }
}
