package dev.joulebox.toolchain.spare;

import dev.joulebox.golang.Folders;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Run;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.sandbox.Termination;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/**
 * A sandbox whose program waits for its one task, on standard input. The program prints a newline first, to tell that
 * it has started. It is an ordinary run, so it does not outlive this process.
 */
public final class Spare implements Closeable {
    /** What a program left. */
    public record Ended(Termination outcome, ByteArrayOutputStream out, ByteArrayOutputStream err) {}

    /** Makes in a new folder what the sandbox is to mount. */
    public interface Preparation {
        Launch in(Path folder) throws IOException;
    }

    private final CompletableFuture<InputStream> task = new CompletableFuture<>();
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();
    private final CompletableFuture<ByteArrayOutputStream> done = new CompletableFuture<>();
    private final ByteArrayOutputStream out = new Answer();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Path folder;
    private final Run run;

    /** It takes over {@code folder}, which is empty, and deletes it in the end. */
    public Spare(Sandbox sandbox, Bundle bundle, Path folder, Preparation preparation) throws IOException {
        this.folder = folder;
        try {
            this.run = sandbox.start(bundle, preparation.in(folder), Streams.of(new Task(), out, err));
        } catch (IOException | RuntimeException e) {
            Folders.delete(folder);
            throw e;
        }
    }

    public Path folder() {
        return folder;
    }

    /** Gives the program its task, and waits until nothing of the sandbox is left. Call it once. */
    public Ended perform(byte[] input) throws IOException {
        task.complete(new ByteArrayInputStream(input));
        return new Ended(run.await().outcome(), out, err);
    }

    /**
     * As {@link #perform}, for a program that ends its output with a NUL once it has succeeded. Its sandbox is then
     * ended but not waited for, so whatever it wrote to a file must be read once, and judged as it was read.
     */
    public Ended performUntilDone(byte[] input) throws IOException {
        task.complete(new ByteArrayInputStream(input));
        Threads.await(CompletableFuture.anyOf(done, run.launcher().onExit()));
        Termination outcome =
                done.isDone() ? new Termination.Exited(0) : run.await().outcome();
        run.cancel();
        return new Ended(outcome, done.getNow(out), err);
    }

    /** Waits until the sandbox has its mounts and runs the program, or has ended. */
    void awaitStart() throws IOException {
        Threads.await(CompletableFuture.anyOf(started, run.launcher().onExit()));
    }

    boolean isWaiting() {
        return started.isDone() && run.launcher().isAlive() && Files.isDirectory(folder);
    }

    /** Ends the sandbox if it has not ended, and leaves the folder. */
    void end() throws IOException {
        try {
            run.close();
        } finally {
            task.complete(InputStream.nullInputStream());
        }
    }

    @Override
    public void close() throws IOException {
        try {
            end();
        } finally {
            Folders.delete(folder);
        }
    }

    private final class Task extends InputStream {
        @Override
        public int read() throws IOException {
            return task.join().read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return task.join().read(bytes, offset, length);
        }
    }

    private final class Answer extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            int greeting = length > 0 && bytes[offset] == '\n' && started.complete(true) ? 1 : 0;
            super.write(bytes, offset + greeting, length - greeting);
            if (length > 0 && bytes[offset + length - 1] == 0 && !done.isDone()) {
                ByteArrayOutputStream answer = new ByteArrayOutputStream();
                answer.write(buf, 0, count - 1);
                done.complete(answer);
            }
        }
    }
}
