package dev.joulebox.playd.cli;

import dev.joulebox.playd.http.Client;
import dev.joulebox.playd.http.Eventually;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real playd process on a free port of loopback. */
public record PlaydProcess(Process process, Client client, Path log) implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("listening on (\\S+)\n");

    public static List<String> command(String... arguments) {
        Stream<String> java = Stream.of(
                System.getProperty("java.home") + "/bin/java",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                System.getProperty("java.class.path"),
                PlaydMain.class.getName());
        return Stream.concat(java, Stream.of(arguments)).toList();
    }

    /** Its state is in {@code folder/state}, and its token is the one that it makes there. */
    public static PlaydProcess start(Path folder) throws Exception {
        return start(folder, Map.of(), List.of());
    }

    static PlaydProcess start(Path folder, Map<String, String> environment, List<String> flags) throws Exception {
        Path log = Files.createTempFile(folder, "playd", ".log");
        ProcessBuilder builder = new ProcessBuilder(
                        new ArrayList<>(command("--listen", "127.0.0.1:0", "--state", folder + "/state")))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().remove("PLAYD_TOKEN");
        builder.environment().putAll(environment);
        builder.command().addAll(flags);
        Process process = builder.start();
        try {
            // A first start builds the launcher, which takes long on a busy machine.
            Eventually.holds(
                    "playd listens",
                    10,
                    () -> !process.isAlive()
                            || LISTENING.matcher(Files.readString(log)).find());
            Matcher address = LISTENING.matcher(Files.readString(log));
            if (!address.find()) {
                throw new AssertionError(Files.readString(log));
            }
            String token = environment.containsKey("PLAYD_TOKEN")
                    ? environment.get("PLAYD_TOKEN")
                    : Files.readString(folder.resolve("state/token")).strip();
            return new PlaydProcess(process, new Client(URI.create(address.group(1)), token), log);
        } catch (Exception | AssertionError e) {
            process.destroyForcibly();
            throw e;
        }
    }

    /** Waits until all that playd has started are this many spare sandboxes, and gives their processes. */
    List<ProcessHandle> awaitOnlySpares(int count) throws Exception {
        List<ProcessHandle> below = new ArrayList<>();
        // The first ever has to be built.
        Eventually.holds(count + " spare sandboxes wait, and nothing else runs", 10, () -> {
            below.clear();
            below.addAll(process.descendants().toList());
            return below.size() == 2 * count
                    && below.stream().filter(PlaydProcess::isSpare).count() == count;
        });
        return below;
    }

    private static boolean isSpare(ProcessHandle handle) {
        try {
            String command = Files.readString(Path.of("/proc/" + handle.pid() + "/cmdline"));
            return command.startsWith("standby-") || command.contains("--rehearse=");
        } catch (IOException e) {
            return false;
        }
    }

    /** A zombie has ended, though Java counts it as alive until something reaps it. */
    static boolean isRunning(ProcessHandle handle) {
        try {
            return handle.isAlive()
                    && !Files.readString(Path.of("/proc/" + handle.pid() + "/stat"))
                            .contains(") Z ");
        } catch (IOException e) {
            return false;
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
