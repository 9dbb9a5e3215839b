package dev.joulebox.assess;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.analyzer.load.ReviewLoader;
import dev.joulebox.assess.corpus.ImportCommand;
import dev.joulebox.assess.corpus.SyncCommand;
import dev.joulebox.assess.options.Background;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.assess.options.WatchedOutput;
import dev.joulebox.assess.policy.PolicyCommand;
import dev.joulebox.assess.review.ReviewCommand;
import dev.joulebox.assess.review.TriageCommand;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.store.StoreUnavailableException;
import dev.joulebox.plumbing.Io;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The joulebox-assess command. */
public final class AssessMain {
    private static final String NAME = "joulebox-assess";

    private static final List<String> SUBCOMMANDS = List.of(
            "advise", "explain", "host", "import", "sync", "triage", "review", "policy", "init", "gate", "history",
            "site", "index");

    private AssessMain() {}

    public static void main(String[] args) {
        // To look for Groovy, picocli would open every jar.
        System.setProperty("picocli.disable.closures", "true");
        // Most commands need the reviews, which can be read while the command line is.
        Background.start("reviews", ReviewLoader::bundled);
        WatchedOutput stdout = new WatchedOutput(new FileOutputStream(FileDescriptor.out));
        Invocation invocation = new Invocation(
                System.in,
                new PrintWriter(stdout, false, UTF_8),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                System.getenv(),
                Boolean.getBoolean("joulebox.stdout.terminal"),
                Boolean.getBoolean("joulebox.stderr.terminal"));
        int status = run(List.of(args), invocation);
        System.exit(stdout.failure()
                .map(failure -> fail(new IOException("standard output: " + failure.getMessage(), failure), invocation))
                .orElse(status));
    }

    /** Runs one command line, and returns its {@link ExitStatus}. */
    public static int run(List<String> args, Invocation invocation) {
        try {
            return execute(withProjectOptions(cveFirst(args), invocation), invocation);
        } catch (ParameterException e) {
            return misuse(e, invocation);
        } catch (CommandLine.ExecutionException e) {
            return fail(Objects.requireNonNullElse(e.getCause(), e), invocation);
        } catch (CorpusException | IOException | RuntimeException | Error e) {
            // Left alone, Java would exit with 1, which means that the gate failed.
            return fail(e, invocation);
        } finally {
            invocation.out().flush();
        }
    }

    /** Every command. The man pages and shell completions are made from it. */
    public static CommandLine commands(Invocation invocation) {
        return commands(invocation, name -> true);
    }

    private static CommandLine commands(Invocation invocation, Predicate<String> wanted) {
        CommandLine root = new CommandLine(new AssessCommand(invocation));
        for (String name : SUBCOMMANDS.stream().filter(wanted).toList()) {
            root.addSubcommand(
                    name,
                    switch (name) {
                        case "advise" -> new AdviseCommand(invocation);
                        case "explain" -> new ExplainCommand(invocation);
                        case "host" -> new HostCommand(invocation);
                        case "import" -> new ImportCommand(invocation);
                        case "sync" -> new SyncCommand(invocation);
                        case "triage" -> new TriageCommand(invocation);
                        case "review" -> ReviewCommand.commands(invocation);
                        case "policy" -> PolicyCommand.create(invocation);
                        case "init" -> new InitCommand(invocation);
                        case "gate" -> new GateCommand(invocation);
                        case "history" -> new HistoryCommand(invocation);
                        case "site" -> new SiteCommand(invocation);
                        case "index" -> new IndexCommand();
                        default -> throw new IllegalStateException("no command is named " + name);
                    });
        }
        ProjectFile.offerTo(root);
        return root.setOut(invocation.out())
                .setErr(new PrintWriter(invocation.err(), true, UTF_8))
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        invocation.usesColour() ? CommandLine.Help.Ansi.ON : CommandLine.Help.Ansi.OFF))
                .setUsageHelpWidth(100)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true);
    }

    /** Modelling a command by reflection is slow, so only help and a mistyped command get them all. */
    private static ParseResult parse(List<String> args, Invocation invocation) {
        boolean all = args.isEmpty()
                || !(args.get(0).startsWith("--") || SUBCOMMANDS.contains(args.get(0)))
                || args.stream().anyMatch(arg -> arg.startsWith("-h") || arg.startsWith("--help"));
        return commands(invocation, name -> all || args.contains(name)).parseArgs(args.toArray(String[]::new));
    }

    private static ParseResult withProjectOptions(List<String> given, Invocation invocation) throws CorpusException {
        ParseResult parsed = parse(given, invocation);
        List<String> more = ProjectFile.arguments(last(parsed), invocation);
        if (more.isEmpty()) {
            return parsed;
        }
        List<String> all = new ArrayList<>(given);
        all.addAll(all.contains("--") ? all.indexOf("--") : all.size(), more);
        return parse(all, invocation);
    }

    private static ParseResult last(ParseResult parsed) {
        return parsed.hasSubcommand() ? last(parsed.subcommand()) : parsed;
    }

    /** An option before a subcommand would be read by nobody, and a gate would then judge other subjects. */
    private static int execute(ParseResult parsed, Invocation invocation) throws CorpusException, IOException {
        if (parsed.hasSubcommand() && !parsed.matchedOptions().isEmpty() && !parsed.isUsageHelpRequested()) {
            throw new ParameterException(
                    parsed.commandSpec().commandLine(),
                    "put " + parsed.matchedOptions().get(0).longestName() + " after '"
                            + parsed.subcommand().commandSpec().name() + "'");
        }
        if (!last(parsed).isUsageHelpRequested()) {
            Overwrites.refuse(last(parsed), invocation);
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    /** Options that take several paths would swallow the id in {@code explain --feed PATH CVE-ID}. */
    private static List<String> cveFirst(List<String> args) {
        List<String> ordered = new ArrayList<>(args);
        int words = (int) args.stream().takeWhile(arg -> !arg.startsWith("-")).count();
        int last = args.size() - 1;
        if (words < last
                && Set.of(List.of("explain"), List.of("review", "new")).contains(args.subList(0, words))
                && CveId.tryParse(args.get(last)).isPresent()) {
            ordered.add(words, ordered.remove(last));
        }
        return ordered;
    }

    private static int misuse(ParameterException e, Invocation invocation) {
        report(String.valueOf(e.getMessage()), invocation);
        CommandLine.UnmatchedArgumentException.printSuggestions(
                e, e.getCommandLine().getErr());
        invocation.err().println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitStatus.BAD_INPUT;
    }

    private static int fail(Throwable e, Invocation invocation) {
        if (invocation.environment().containsKey("JOULEBOX_DEBUG")) {
            e.printStackTrace(invocation.err());
        }
        if (e instanceof UsageException || e instanceof CorpusException || e instanceof PolicyException) {
            report(String.valueOf(e.getMessage()), invocation);
            return e instanceof StoreUnavailableException ? ExitStatus.COULD_NOT_WORK : ExitStatus.BAD_INPUT;
        }
        report(describe(e), invocation);
        return ExitStatus.COULD_NOT_WORK;
    }

    private static String describe(Throwable e) {
        if (e instanceof UncheckedIOException unchecked) {
            return describe(Objects.requireNonNull(unchecked.getCause()));
        } else if (e instanceof FileSystemException failure) {
            return failure.getFile() + ": " + Io.describe(failure);
        } else if (e instanceof IOException failure) {
            return Io.describe(failure);
        } else if (e instanceof OutOfMemoryError) {
            return "out of memory. Give Java more, as in JOULEBOX_JAVA_OPTS=-Xmx2g";
        }
        return "internal error: " + e + ". Please report it, with the output under JOULEBOX_DEBUG=1.";
    }

    private static void report(String message, Invocation invocation) {
        invocation.err().print(NAME + ": ");
        message.lines().forEach(line -> invocation.err().println(Text.printable(line)));
    }
}
