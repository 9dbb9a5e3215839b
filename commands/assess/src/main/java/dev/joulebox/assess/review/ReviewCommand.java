package dev.joulebox.assess.review;

import dev.joulebox.analyzer.PolicyVocabulary;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.Problem;
import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.review.ReviewReader;
import dev.joulebox.corpus.review.ReviewStore;
import dev.joulebox.corpus.review.Saved;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The {@code review} command, which holds the others, and what they share. */
@Command(name = "review", mixinStandardHelpOptions = true, description = "Write, check, import and undo reviews.")
public final class ReviewCommand implements Callable<Integer> {
    private static final int MAX_PROBLEMS = 100;

    @Spec
    private CommandSpec spec;

    private ReviewCommand() {}

    public static CommandLine commands(Invocation invocation) {
        return new CommandLine(new ReviewCommand())
                .addSubcommand(new NewCommand(invocation))
                .addSubcommand(new CheckCommand(invocation))
                .addSubcommand(new ImportReviewsCommand(invocation))
                .addSubcommand(new ListCommand(invocation))
                .addSubcommand(new ExportCommand(invocation))
                .addSubcommand(new RemoveCommand(invocation));
    }

    @Override
    public Integer call() {
        throw new CommandLine.ParameterException(
                spec.commandLine(),
                "name a command: " + String.join(", ", spec.subcommands().keySet()));
    }

    static Prerequisites prerequisites() throws CorpusException {
        return new Prerequisites(new PolicyVocabulary());
    }

    static ReviewStore store(Path file) throws CorpusException {
        return new ReviewStore(file, new ReviewReader(prerequisites()));
    }

    static CveId cve(String text) {
        try {
            return CveId.parse(text);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    static void print(List<Problem> problems, Invocation invocation) {
        problems.stream().limit(MAX_PROBLEMS).forEach(invocation.err()::println);
        if (problems.size() > MAX_PROBLEMS) {
            invocation.err().println("and " + Terminal.number(problems.size() - MAX_PROBLEMS) + " more");
        }
    }

    /** Says what was saved, and names each review that took another's place. */
    static void print(Saved saved, Path where, Invocation invocation) {
        Terminal out = invocation.terminal();
        out.line("Reviews in " + where + ": " + saved.added().size() + " new, "
                + saved.replaced().size() + " replaced, " + saved.unchanged().size() + " unchanged.");
        saved.replaced().forEach(id -> out.line("  replaced " + id));
    }
}
