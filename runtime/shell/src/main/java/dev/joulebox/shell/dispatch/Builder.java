package dev.joulebox.shell.dispatch;

import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.python.PythonCompiler;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.support.Threads;
import dev.joulebox.toolchain.GuestCompiler;
import dev.joulebox.toolchain.RejectedException;
import dev.joulebox.toolchain.ShippedBundles;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Builds for all jobs, a few at a time, so that jobs together cannot start compilers without bound. */
public final class Builder {
    private static final int AT_ONCE = Math.max(2, Runtime.getRuntime().availableProcessors());

    interface Work<T> {
        T with(GuestCompiler compiler) throws RejectedException, IOException;
    }

    private final GoToolchain go;
    private final Arch arch;
    private final int landlockAbi;
    private final GuestCompiler compiler;
    private final Bundle bundle;
    private final Semaphore slots = new Semaphore(AT_ONCE, true);
    private final Map<String, String> environment;
    private final PrintStream progress;
    private @Nullable PythonCompiler python;

    public Builder(GoToolchain go, Sandbox sandbox, Map<String, String> environment, PrintStream progress)
            throws IOException {
        this.go = go;
        this.arch = Sandbox.hostArch();
        this.landlockAbi = sandbox.landlockAbi();
        this.environment = environment;
        this.progress = progress;
        this.compiler = new GuestCompiler(go, sandbox, progress);
        this.bundle = ShippedBundles.compiler(arch, landlockAbi);
    }

    public Arch arch() {
        return arch;
    }

    public int landlockAbi() {
        return landlockAbi;
    }

    Path gofmt() throws IOException {
        go.check(Depth.FULL, "bin/gofmt"::equals);
        return go.root().resolve("bin/gofmt");
    }

    String goVersion() {
        return go.version();
    }

    /** For work under {@link #build}: its first use translates Python's library. */
    synchronized PythonCompiler python() throws IOException {
        if (python == null) {
            python = new PythonCompiler(compiler, environment, progress);
        }
        return python;
    }

    /** The work has a thread of its own, so that a stopped job does not wait for a first build of Go's library. */
    <T> T build(Job job, Work<T> work) throws RejectedException, IOException {
        job.using("compiler", bundle);
        CompletableFuture<T> result = new CompletableFuture<>();
        Thread thread = Threads.start("build", () -> {
            try {
                slots.acquire();
                try {
                    result.complete(work.with(compiler));
                } finally {
                    slots.release();
                }
            } catch (RejectedException | IOException | InterruptedException | RuntimeException | Error e) {
                result.completeExceptionally(e);
            }
        });
        try {
            return result.get();
        } catch (InterruptedException e) {
            thread.interrupt();
            throw Threads.interrupted();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RejectedException rejected) {
                throw rejected;
            } else if (e.getCause() instanceof IllegalArgumentException refused) {
                throw refused;
            }
            return Threads.await(result);
        }
    }
}
