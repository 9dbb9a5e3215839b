package dev.joulebox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.Places;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.toolchain.RejectedException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code joulebox} command. */
@Command(
        name = "joulebox",
        description = "Compiles untrusted programs, and runs them with almost no kernel to attack.",
        mixinStandardHelpOptions = true,
        versionProvider = JouleboxMain.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        synopsisSubcommandLabel = "COMMAND",
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        subcommands = {
            RunCommand.class,
            TestCommand.class,
            BuildCommand.class,
            PrintPolicyCommand.class,
            ShellCommand.class,
            CapabilityTestCommand.class,
            DoctorCommand.class,
            PrebuildCommand.class,
        })
public final class JouleboxMain {
    /** Also for bad usage: any lower status could be a guest's own. */
    static final int FAILED = 125;

    private final Console console;

    private JouleboxMain(Console console) {
        this.console = console;
    }

    public static void main(String[] arguments) {
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        System.exit(run(new Console(out, err, Streams.inherit(), System.getenv()), arguments));
    }

    static int run(Console console, String... arguments) {
        CommandLine command = new CommandLine(new JouleboxMain(console))
                .setOut(new PrintWriter(new OutputStreamWriter(console.out(), UTF_8), true))
                .setErr(new PrintWriter(new OutputStreamWriter(console.err(), UTF_8), true))
                .setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setOverwrittenOptionsAllowed(true)
                .setExecutionStrategy(JouleboxMain::execute)
                .setParameterExceptionHandler((e, ignored) -> badUsage(console, e))
                .setExecutionExceptionHandler((e, ignored, parsed) -> failure(console, e));
        // What follows the program is the program's.
        Objects.requireNonNull(command.getSubcommands().get("run")).setStopAtPositional(true);
        if (arguments.length == 0) {
            command.usage(command.getErr());
            return FAILED;
        }
        return command.execute(arguments);
    }

    /** No command prints into the program that it was given, as it would after {@code >> job.go}. */
    private static int execute(ParseResult parsed) {
        CommandSpec command = (parsed.hasSubcommand() ? parsed.subcommand() : parsed).commandSpec();
        for (ArgSpec parameter : command.positionalParameters()) {
            Object value = parameter.getValue();
            if (value instanceof Path program) {
                try {
                    Programs.protect(command, program, "standard output", Places.STANDARD_OUTPUT);
                } catch (IOException e) {
                    throw new CommandLine.ExecutionException(command.commandLine(), "cannot read " + program, e);
                }
            }
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    Console console() {
        return console;
    }

    private static int badUsage(Console console, ParameterException e) {
        console.complain(String.valueOf(e.getMessage()));
        UnmatchedArgumentException.printSuggestions(e, console.err());
        console.err().println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return FAILED;
    }

    private static int failure(Console console, Exception e) {
        if (e instanceof RejectedException) {
            console.err().println(e.getMessage());
            return RejectedException.EXIT_STATUS;
        }
        Throwable cause = e instanceof UncheckedIOException ? e.getCause() : e;
        if (cause instanceof AccessDeniedException) {
            console.complain(cause.getMessage() + ": permission denied");
        } else if (cause instanceof NoSuchFileException) {
            console.complain(cause.getMessage() + ": no such file or folder");
        } else if (cause instanceof IOException) {
            console.complain(String.valueOf(cause.getMessage()));
        } else {
            console.complain("internal error; please report it");
            e.printStackTrace(console.err());
        }
        return FAILED;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = JouleboxMain.class.getPackage().getImplementationVersion();
            return new String[] {"joulebox " + Objects.requireNonNullElse(version, "(development build)")};
        }
    }
}
