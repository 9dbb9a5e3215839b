package dev.joulebox.playd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.playd.Settings;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.Operations;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code playd} command. */
@Command(
        name = "playd",
        description = "Gives agents sessions with a confined shell, over HTTP or MCP.",
        footer = {
            "",
            "HTTP requests need 'Authorization: Bearer TOKEN'. The server's token is that of --token-file, or else",
            "PLAYD_TOKEN, or else the file 'token' that playd makes in the state folder."
        },
        subcommands = {DrainCommand.class, ResumeCommand.class, BundlesCommand.class},
        mixinStandardHelpOptions = true,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 110)
public final class PlaydMain {
    private static final int FAILED = 1;
    private static final int BAD_USAGE = 2;

    /** What a process has. {@code onSignal} takes the action that SIGTERM and SIGINT are to have. */
    record Console(
            InputStream in,
            OutputStream out,
            PrintStream err,
            Map<String, String> environment,
            Consumer<Runnable> onSignal) {}

    @Mixin
    private DaemonOptions options = new DaemonOptions();

    private PlaydMain() {}

    public static void main(String[] arguments) {
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        // Standard output is the MCP client's: nothing that a library prints may reach it.
        System.setOut(err);
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Consumer<Runnable> onSignal = stop -> Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop.run();
            // Halting is the only way to choose the status once a signal has begun the exit.
            Runtime.getRuntime()
                    .halt(status.completeOnTimeout(FAILED, 1, TimeUnit.MINUTES).join());
        }));
        try {
            status.complete(run(
                    new Console(System.in, new FileOutputStream(FileDescriptor.out), err, System.getenv(), onSignal),
                    arguments));
        } catch (RuntimeException e) {
            err.println("playd: internal error; please report it");
            e.printStackTrace(err);
        } finally {
            status.complete(FAILED);
        }
        System.exit(status.join());
    }

    static int run(Console console, String... arguments) {
        PlaydMain main = new PlaydMain();
        DaemonOptions options = main.options;
        CommandLine command = new CommandLine(main).setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
        PrintWriter out = new PrintWriter(new OutputStreamWriter(console.out(), UTF_8), true);
        Settings settings;
        try {
            ParseResult parsed = command.parseArgs(arguments);
            CommandLine chosen =
                    parsed.hasSubcommand() ? parsed.subcommand().commandSpec().commandLine() : command;
            if (command.isUsageHelpRequested() || chosen.isUsageHelpRequested()) {
                chosen.usage(out);
                return 0;
            } else if (command.isVersionHelpRequested() || chosen.isVersionHelpRequested()) {
                out.println("playd " + Operations.version());
                return 0;
            } else if (parsed.hasSubcommand() && !parsed.matchedOptions().isEmpty()) {
                throw new IllegalArgumentException("the options of '" + chosen.getCommandName() + "' come after it");
            } else if (parsed.hasSubcommand()) {
                return attempt(chosen.getCommand(), console);
            }
            settings = options.settings(options.stateFolder(console.environment()));
            options.checkAccess(settings);
        } catch (ParameterException | IllegalArgumentException | IOException e) {
            console.err().println("playd: " + complaint(e) + "\nSee 'playd --help'.");
            return BAD_USAGE;
        }
        return attempt(unused -> new Daemon(options, console).serve(settings), console);
    }

    private static int attempt(Errand errand, Console console) {
        try {
            errand.run(console);
            return 0;
        } catch (AccessDeniedException e) {
            console.err().println("playd: " + e.getMessage() + ": permission denied");
        } catch (NoSuchFileException e) {
            console.err().println("playd: " + e.getMessage() + ": no such file or folder");
        } catch (IOException | ApiException e) {
            console.err().println("playd: " + e.getMessage());
        }
        return FAILED;
    }

    private static String complaint(Exception e) {
        if (e instanceof UnmatchedArgumentException unmatched
                && unmatched.getUnmatched().stream().anyMatch(word -> word.matches("--token(=.*)?"))) {
            return "other users can read a command line, so the token comes from PLAYD_TOKEN or --token-file";
        }
        return String.valueOf(e.getMessage());
    }
}
