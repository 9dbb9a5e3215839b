package dev.joulebox.sandbox;

import dev.joulebox.golang.Folders;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One launcher process. The bundle, the request and the result pass through files that the launcher removes before the
 * program starts; the result is then read through a descriptor that only the two of us hold.
 */
public final class Run implements AutoCloseable {
    private static final int SIGTERM = 15;

    private final Bundle bundle;
    private final Path folder;
    private final InputStream result;
    private final Process launcher;
    private final List<Thread> outputs;
    private volatile boolean cancelled;

    private Run(Bundle bundle, Path folder, InputStream result, Process launcher, Streams streams) {
        this.bundle = bundle;
        this.folder = folder;
        this.result = result;
        this.launcher = launcher;
        this.outputs = streams.connect(launcher);
    }

    static Run start(List<String> launcher, Bundle bundle, Launch launch, Streams streams) throws IOException {
        Path folder = Files.createTempDirectory("joulebox-run").toAbsolutePath();
        InputStream result = InputStream.nullInputStream();
        try {
            Path bundleFile = Files.writeString(folder.resolve("bundle.json"), BundleJson.write(bundle));
            Path requestFile = Files.write(
                    folder.resolve("request.json"),
                    ResultJson.MAPPER.writeValueAsBytes(launch.request()
                            .put("supervisor", ProcessHandle.current().pid())));
            Path resultFile = Files.createFile(folder.resolve("result.json"));
            result = new FileInputStream(resultFile.toFile());

            List<String> command = new ArrayList<>(launcher);
            command.addAll(List.of("--consume", bundleFile.toString(), requestFile.toString(), resultFile.toString()));
            ProcessBuilder builder = new ProcessBuilder(command);
            builder.environment().clear();
            streams.redirect(builder);
            return new Run(bundle, folder, result, builder.start(), streams);
        } catch (IOException | RuntimeException e) {
            result.close();
            Folders.delete(folder);
            throw e;
        }
    }

    /** Ends the program and all that it started. Any thread may call it, at any time. */
    public void cancel() {
        cancelled = true;
        launcher.toHandle().destroy(); // Process.destroy would also drop the output that is under way
    }

    /** Waits until nothing of the sandbox is left and all its output is delivered. Call it once. */
    public Result await() throws IOException {
        try {
            launcher.waitFor();
            for (Thread output : outputs) {
                output.join();
            }
        } catch (InterruptedException e) {
            cancel();
            throw Threads.interrupted();
        }
        byte[] json = result.readAllBytes();
        return json.length == 0 && cancelled
                ? Result.of(new Termination.Cancelled(SIGTERM))
                : Result.read(json, launcher.exitValue(), bundle.limits().orElse(Map.of()));
    }

    /** Cancels the run if it has not ended, and waits for the launcher. */
    @Override
    public void close() throws IOException {
        try (result) {
            if (launcher.isAlive()) {
                cancel();
                launcher.onExit().join();
            }
            Folders.delete(folder);
        }
    }

    /** The process of which everything in the sandbox is a descendant. */
    public ProcessHandle launcher() {
        return launcher.toHandle();
    }
}
