package dev.joulebox.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.golang.CacheEntry;
import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.SetupException;
import dev.joulebox.golang.TrustedProgram;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs programs under policy bundles, through the launcher. Threads may share one. */
public final class Sandbox {
    private static final TrustedProgram LAUNCHER = new TrustedProgram(Sandbox.class, "launcher");

    /** What the kernel offers. An error is empty when the feature works. */
    record Features(int landlockAbi, String landlockError, String seccompError) {}

    private final List<String> command;
    private final @Nullable CacheEntry cached;
    private volatile @Nullable Features features;

    /** The command ends with the launcher's path. */
    Sandbox(List<String> command) {
        this(command, null);
    }

    private Sandbox(List<String> command, @Nullable CacheEntry cached) {
        this.command = List.copyOf(command);
        this.cached = cached;
    }

    /** Builds the launcher if it is not in the cache. */
    public static Sandbox provision(GoToolchain go, PrintStream progress) throws IOException {
        CacheEntry entry = LAUNCHER.entry(go, GoArch.host(), progress);
        return new Sandbox(
                List.of(entry.checked(Depth.FULL).resolve(LAUNCHER.name()).toString()), entry);
    }

    /** The launcher's executable for any architecture, built if it is not in the cache. */
    public static Path launcher(GoToolchain go, GoArch arch, PrintStream progress) throws IOException {
        return LAUNCHER.build(go, arch, progress);
    }

    public static Arch hostArch() throws SetupException {
        return Arch.named(GoArch.host().goName()).orElseThrow();
    }

    /** The Landlock ABI for a bundle that is to run here: the kernel's, up to {@link Confinement#MAX_LANDLOCK_ABI}. */
    public int landlockAbi() throws IOException {
        Features offered = features();
        if (offered.landlockAbi() == 0) {
            throw new SetupException("running a program needs Landlock, and this kernel answers '"
                    + offered.landlockError() + "'. Run 'joulebox doctor' to see how to turn it on.");
        }
        return Confinement.usableAbi(offered.landlockAbi());
    }

    /** Runs a program to its end. A bundle that cannot be enforced gives {@link Termination.LaunchFailed}. */
    public Result run(Bundle bundle, Launch launch, Streams streams) throws IOException {
        try (Run run = start(bundle, launch, streams)) {
            return run.await();
        }
    }

    /** Starts a program. It does not outlive this process. */
    public Run start(Bundle bundle, Launch launch, Streams streams) throws IOException {
        if (cached != null) {
            cached.checked(Depth.QUICK);
        }
        return Run.start(command, bundle, launch, streams);
    }

    List<String> command() {
        return command;
    }

    /** The launcher. */
    public Path executable() {
        return Path.of(command.get(command.size() - 1));
    }

    Features features() throws IOException {
        Features known = features;
        if (known == null) {
            known = probe();
            features = known;
        }
        return known;
    }

    private Features probe() throws IOException {
        List<String> words = new ArrayList<>(command);
        words.add("--probe");
        Process process;
        try {
            process = new ProcessBuilder(words)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new SetupException(
                    "cannot start " + executable() + ". If its filesystem is mounted noexec, set"
                            + " XDG_CACHE_HOME to a folder on another.",
                    e);
        }
        process.getOutputStream().close();
        try (InputStream out = process.getInputStream()) {
            JsonNode answer = ResultJson.MAPPER.readTree(out.readAllBytes());
            if (!answer.has("landlockAbi")) {
                throw new SetupException("the launcher, " + executable()
                        + ", gave no answer. Something on this machine may have stopped it.");
            }
            return new Features(
                    answer.path("landlockAbi").asInt(),
                    answer.path("landlockError").asText(),
                    answer.path("seccompError").asText());
        }
    }
}
