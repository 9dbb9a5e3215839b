package dev.joulebox.shell.dispatch;

import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.python.Compilers;
import dev.joulebox.python.TranslatorPolicy;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.shell.job.Job;
import dev.joulebox.toolchain.RejectedException;
import dev.joulebox.toolchain.ShippedBundles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Builds for all jobs, a few at a time, so that jobs together cannot start compilers without bound. */
public final class Builder {
    private static final int AT_ONCE = Math.max(2, Runtime.getRuntime().availableProcessors());

    interface Work<T> {
        T with(Compilers compilers) throws RejectedException, IOException;
    }

    private final Arch arch;
    private final int landlockAbi;
    private final Compilers compilers;
    private final Bundle bundle;
    private final Bundle translator;
    private final ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE, Threads.named("build"));

    public Builder(Compilers compilers) throws IOException {
        this.compilers = compilers;
        this.arch = Sandbox.hostArch();
        this.landlockAbi = compilers.go().sandbox().landlockAbi();
        this.bundle = ShippedBundles.compiler(arch, landlockAbi);
        this.translator = TranslatorPolicy.bundle(arch, landlockAbi);
    }

    Bundle translator() {
        return translator;
    }

    public Arch arch() {
        return arch;
    }

    public int landlockAbi() {
        return landlockAbi;
    }

    Path gofmt() throws IOException {
        GoToolchain go = compilers.go().toolchain();
        go.check(Depth.FULL, "bin/gofmt"::equals);
        return go.root().resolve("bin/gofmt");
    }

    String goVersion() {
        return compilers.go().toolchain().version();
    }

    /** The work has a thread of its own, so that a stopped job does not wait for a first build of Go's library. */
    <T> T build(Job job, Work<T> work) throws RejectedException, IOException {
        job.using("compiler", bundle);
        Future<T> result = threads.submit(() -> work.with(compilers));
        try {
            return Threads.await(result, RejectedException.class);
        } catch (IllegalStateException e) {
            throw e.getCause() instanceof IllegalArgumentException refused ? refused : e;
        } finally {
            result.cancel(true);
        }
    }
}
