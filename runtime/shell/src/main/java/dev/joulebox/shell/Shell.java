package dev.joulebox.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.CacheEntry;
import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.golang.Folders;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.TrustedProgram;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.python.Compilers;
import dev.joulebox.sandbox.Homes;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.shell.dispatch.Builder;
import dev.joulebox.shell.dispatch.Caller;
import dev.joulebox.shell.dispatch.Channel;
import dev.joulebox.shell.dispatch.Dispatcher;
import dev.joulebox.shell.dispatch.Guests;
import dev.joulebox.shell.dispatch.ShellState;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.job.Workspace;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.policy.ShellPolicy;
import dev.joulebox.toolchain.spare.Spares;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The host's bash and tools in a sandbox, with a dispatcher for Go and Python. Threads may share one. */
public final class Shell {
    private static final String BASH = "/usr/bin/bash";

    /** On one line, so that bash numbers the command's lines from 1. The rest is in /etc/session. */
    private static final String COMMAND_SCRIPT =
            "eval \"$(<" + ShellPolicy.CHANNEL_PATH + "/command)\"; { _joulebox_keep; } >/dev/null 2>&1";

    private static final String HELPER = "helper";

    private static final Duration BETWEEN_FULL_CHECKS = Duration.ofMinutes(1);

    /** How a command ended, and the state that it left, unless it was killed. */
    public record Finished(Exit exit, Optional<ShellState> state) {}

    private final GoToolchain go;
    private final Sandbox sandbox;

    private final Spares spares;
    private final Builder builder;
    private final CacheEntry root;
    private final CacheEntry helper;
    private volatile Instant nextFullCheck = Instant.MIN;

    private Shell(Map<String, String> environment, PrintStream progress) throws IOException {
        Compilers compilers = new Compilers(environment, progress);
        this.go = compilers.go().toolchain();
        this.sandbox = compilers.go().sandbox();
        this.spares = compilers.go().spares();
        this.builder = new Builder(compilers);
        this.root = ShellRoot.provision(go, progress);
        this.helper = new TrustedProgram(Shell.class, HELPER).entry(go, GoArch.host(), progress);
        root.checked(Depth.QUICK);
        helper.checked(Depth.FULL);
    }

    /** Finds or installs Go, and prepares what is not in the cache. {@code progress} hears of the slow steps. */
    public static Shell provision(Map<String, String> environment, PrintStream progress) throws IOException {
        return new Shell(environment, progress);
    }

    /** Has the sandboxes of later builds made ahead, until the result is closed. */
    public Spares.Keeping keepSpares() {
        return spares.keep();
    }

    /**
     * Runs bash once, and returns its exit status.
     *
     * @param home by default a fresh one, which is removed afterwards
     * @param arguments bash's own, such as {@code -c} and a command
     * @param terminal the value of {@code TERM}, to make it interactive on a terminal of its own
     * @param complaints hears of an ending that bash's output does not show
     */
    public int run(
            Optional<Path> home,
            List<String> arguments,
            Optional<String> terminal,
            Streams streams,
            Consumer<String> complaints)
            throws IOException {
        if (home.isPresent()) {
            Homes.checkWritable(home.get(), go);
        }
        try (Scratch scratch = new Scratch()) {
            Job job = scratch.job(sandbox, home);
            List<String> words =
                    new ArrayList<>(terminal.isPresent() ? List.of("--rcfile", "/etc/bashrc", "-i") : List.of());
            words.addAll(arguments);
            Map<String, String> environment = new HashMap<>(ShellState.INITIAL.environment());
            environment.put("TERM", terminal.orElse("dumb"));
            environment.put("BASH_ENV", "/etc/commands");
            Bundle bundle = terminal.isPresent()
                    ? ShellPolicy.interactive(arch(), landlockAbi())
                    : ShellPolicy.bundle(arch(), landlockAbi());
            Exit exit = bash(job, bundle, words, environment, "", streams).exit();
            exit.message().ifPresent(complaints);
            if (terminal.isEmpty()) {
                job.killedInBackground().ifPresent(complaints);
            }
            return exit.exitStatus();
        }
    }

    /** Runs one command, from the state that an earlier one left. Its ending takes account of its guests'. */
    public Finished command(Job job, ShellState state, String command, List<String> arguments, Streams streams)
            throws IOException {
        Map<String, String> environment = new HashMap<>(state.environment());
        environment.put("BASH_ENV", "/etc/session");
        environment.put("JOULEBOX_DIRECTORY", state.directory());
        List<String> words = new ArrayList<>(List.of("-c", COMMAND_SCRIPT, "bash"));
        words.addAll(arguments);
        Bundle bundle = ShellPolicy.bundle(
                arch(), landlockAbi(), job.workspace().limits().forTools(), job.writes());
        Finished finished = bash(job, bundle, words, environment, command, streams);
        return new Finished(GuestEndings.applied(finished.exit(), job), finished.state());
    }

    public Finished bash(
            Job job,
            Bundle bundle,
            List<String> arguments,
            Map<String, String> environment,
            String command,
            Streams streams)
            throws IOException {
        Path folder = Files.createTempDirectory(job.workspace().scratch(), "channel");
        try {
            Files.write(folder.resolve("command"), command.getBytes(UTF_8));
            Launch launch = launch(BASH, arguments, job.workspace(), folder).withEnvironment(environment);
            Dispatcher dispatcher = new Dispatcher(builder, job, folder);
            Channel channel = new Channel(helper(), folder, job, dispatcher);
            Exit exit;
            try (channel) {
                exit = job.launch("shell", bundle, launch, streams);
            }
            if (exit.exitStatus() != 0) {
                suspectTheCache();
            }
            return new Finished(exit, dispatcher.kept());
        } finally {
            Folders.delete(folder);
        }
    }

    /** A command cannot be run twice, but the next finds its programs sound. Commands fail often, so this is rationed. */
    private void suspectTheCache() throws IOException {
        if (Instant.now().isAfter(nextFullCheck) && !Thread.currentThread().isInterrupted()) {
            nextFullCheck = Instant.now().plus(BETWEEN_FULL_CHECKS);
            root.checked(Depth.FULL);
            helper.checked(Depth.FULL);
        }
    }

    /** A program of the shell's root, for one of {@link ShellPolicy}'s bundles. */
    public Launch launch(String program, List<String> arguments, Workspace workspace, Path channel) throws IOException {
        return Launch.byPath(program)
                .withArgv(Stream.concat(Stream.of(HomePaths.lastName(program)), arguments.stream())
                        .toList())
                .withDirectory(HomePaths.HOME)
                .withContent(ShellPolicy.ROOT, root.checked(Depth.QUICK, name -> !ShellRoot.isZone(name)))
                .withContent(ShellPolicy.HOME, workspace.home())
                .withContent(ShellPolicy.TMP, workspace.tmp())
                .withContent(ShellPolicy.CHANNEL, channel);
    }

    public Sandbox sandbox() {
        return sandbox;
    }

    public Arch arch() {
        return builder.arch();
    }

    public int landlockAbi() {
        return builder.landlockAbi();
    }

    /** Builds and runs programs with no shell. */
    public Guests guests(Job job, Caller caller) {
        return new Guests(builder, job, caller, job.workspace().limits());
    }

    public Path helper() throws IOException {
        return helper.checked(Depth.QUICK).resolve(HELPER);
    }
}
