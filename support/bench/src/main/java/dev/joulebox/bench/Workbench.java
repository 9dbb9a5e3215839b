package dev.joulebox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.GoToolchain;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the benchmarks of one run share. Nothing here touches the user's store or sessions. */
final class Workbench {
    /** A program or file without which a row cannot run. */
    static final class Missing extends IOException {
        Missing(String what) {
            super(what);
        }
    }

    final Path checkout;
    final Path scratch;
    private final Path feed;
    private final String token = UUID.randomUUID().toString();
    private final List<Playd> servers = new ArrayList<>();
    private @Nullable Playd playd;

    Workbench(Path checkout, Path scratch, Path feed) {
        this.checkout = checkout;
        this.scratch = scratch;
        this.feed = feed;
    }

    Path feedFolder() throws IOException {
        if (!Files.exists(feed)) {
            throw new Missing("the kernel's records (--feed), and " + feed + " does not exist");
        } else if (Files.isDirectory(feed)) {
            return feed;
        }
        Path folder = scratch.resolve("feed");
        if (!Files.exists(folder)) {
            Path partial = Files.createTempDirectory(scratch, "feed");
            run(command(program("tar"), "-xf", feed, "-C", partial), "");
            Files.move(partial, folder);
        }
        return folder;
    }

    Playd playd() throws IOException {
        if (playd == null) {
            playd = startPlayd();
        }
        return playd;
    }

    Playd startPlayd(String... flags) throws IOException {
        Playd started = new Playd(this, token, flags);
        servers.add(started);
        return started;
    }

    GoToolchain go() throws IOException {
        return GoToolchain.provision(System.getenv(), System.err);
    }

    /**
     * The real interpreter behind {@code python3}, with no packages. A version manager's script, or a package that
     * hooks into every start, would flatter the ratio.
     */
    Path python() throws IOException {
        Path environment = scratch.resolve("cpython");
        if (!Files.exists(environment)) {
            run(command(program("python3"), "-m", "venv", "--without-pip", environment), "");
        }
        return environment.resolve("bin/python3");
    }

    static Path program(String name) throws Missing {
        return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new Missing(name));
    }

    ProcessBuilder command(Object... words) {
        ProcessBuilder builder =
                new ProcessBuilder(Stream.of(words).map(String::valueOf).toList());
        builder.environment().put("XDG_DATA_HOME", scratch.resolve("data").toString());
        builder.environment().put("XDG_CONFIG_HOME", scratch.resolve("config").toString());
        return builder.directory(scratch.toFile());
    }

    /** Runs a hello many times. A shell starts a process with less ado than Java, whose share would flatter the ratio. */
    Comparison.Work repeated(int times, Object... words) {
        String loop = "i=0; while [ $i -lt " + times + " ]; do \"$@\" || exit; i=$((i + 1)); done";
        ProcessBuilder command = command(Stream.concat(Stream.of("/bin/sh", "-c", loop, "sh"), Stream.of(words))
                .toArray());
        return () -> run(command, "hello\n".repeat(times));
    }

    /** Returns what the command printed. It must succeed, and print the expected text. */
    static String run(ProcessBuilder command, String expected) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        int status;
        try {
            status = process.waitFor();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        }
        if (status != 0 || !output.contains(expected)) {
            List<String> start = output.lines().limit(10).toList();
            throw new IOException("%s should print '%s'. It ended with status %s:%n%s"
                    .formatted(
                            command.command().get(0),
                            expected.lines().findFirst().orElse(""),
                            status,
                            String.join("\n", start)));
        }
        return output;
    }

    void close() {
        servers.forEach(Playd::stop);
    }
}
