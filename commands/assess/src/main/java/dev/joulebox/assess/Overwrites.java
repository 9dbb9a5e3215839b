package dev.joulebox.assess;

import dev.joulebox.analyzer.output.Format;
import dev.joulebox.analyzer.site.SiteFolder;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.StoreOptions;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.assess.options.Written;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.review.ReviewFolder;
import dev.joulebox.plumbing.Places;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Refuses a command that would write over one of its inputs, before it starts. It works from the parsed command line,
 * so no command has to ask: each path is an input unless it is marked {@link Written}. The default store, the project
 * file and all that it names count too, whether or not this command reads them.
 */
final class Overwrites {
    private static final String STORE = "--db";

    private final ParseResult command;
    private final List<Input> inputs = new ArrayList<>();
    private final List<Input> outputs = new ArrayList<>();

    private Overwrites(ParseResult command) {
        this.command = command;
    }

    static void refuse(ParseResult command, Invocation invocation) throws CorpusException, IOException {
        Overwrites overwrites = new Overwrites(command);
        overwrites.gatherInputs(invocation);
        for (ArgSpec arg : command.commandSpec().args()) {
            Optional<Written.As> written = written(arg);
            if (written.isPresent()) {
                for (Path path : paths(arg)) {
                    overwrites.checkOutput(nameOf(arg), path, written.get());
                }
            }
        }
        // The shell has made this file, perhaps in a folder that is read, so only the inputs' own names are held to it.
        overwrites.checkNamed("standard output", Places.STANDARD_OUTPUT, overwrites.inputs);
        overwrites.checkStore(invocation);
    }

    static Optional<Written.As> written(ArgSpec arg) {
        return arg.userObject() instanceof Field field
                ? Optional.ofNullable(field.getAnnotation(Written.class)).map(Written::value)
                : Optional.empty();
    }

    private void gatherInputs(Invocation invocation) {
        for (ArgSpec arg : command.commandSpec().args()) {
            if (arg.auxiliaryTypes()[0] == Path.class && written(arg).isEmpty()) {
                String option = nameOf(arg);
                for (Path path : paths(arg)) {
                    Path read = option.equals("--calls") && path.toString().equals("-") ? Places.STANDARD_INPUT : path;
                    inputs.add(new Input(option, read, option + " " + path));
                }
            }
        }
        Path store = StoreOptions.defaultFile(invocation);
        inputs.add(new Input(STORE, store, "the store " + store));
        Path project = ProjectFile.of(command);
        inputs.add(new Input("--project", project, "the project file " + project));
        ProjectFile.paths(command, invocation).forEach((option, paths) -> {
            if (!renews(option)) {
                paths.forEach(path ->
                        inputs.add(new Input(option, path, project + "'s " + option.substring(2) + " " + path)));
            }
        });
    }

    /** Whether this command is the way to make anew what a project names. An option that it reads is still an input. */
    private boolean renews(String option) {
        CommandSpec spec = command.commandSpec();
        return switch (option) {
            case "--baseline" ->
                spec.userObject() instanceof HistoryCommand history
                        ? history.printsReport()
                        : spec.userObject() instanceof AssessCommand
                                && spec.findOption("--format").getValue() == Format.JSON;
            case "--reviews" ->
                spec.args().stream().anyMatch(arg -> written(arg).equals(Optional.of(Written.As.REVIEWS)));
            default -> false;
        };
    }

    private void checkOutput(String name, Path path, Written.As as) throws CorpusException, IOException {
        Collection<Path> files = switch (as) {
            case FILE -> path.toString().equals("-") ? List.of() : List.of(path);
            case SITE -> SiteFolder.at(path).files();
            case REVIEWS -> ReviewFolder.files(path);
        };
        List<Input> kept = inputs.stream()
                .filter(input ->
                        !(name.equals("--write-baseline") && input.option().equals("--baseline")))
                .toList();
        for (Path file : files) {
            String output = name + " " + path + (file.equals(path) ? "" : ": its " + path.relativize(file));
            checkNamed(output, file, kept);
            for (Input input : kept) {
                if (input.holds(file)) {
                    throw refusal(output + " is a file of " + input.description());
                }
            }
            if (as == Written.As.FILE) {
                checkNamed(output, file, outputs);
                outputs.add(new Input(name, file, output));
            }
        }
    }

    /** SQLite refuses a file of another kind, but would take an empty one, and deletes a journal that it cannot read. */
    private void checkStore(Invocation invocation) {
        OptionSpec option = command.commandSpec().findOption(STORE);
        if (option != null) {
            Path store = paths(option).stream().findFirst().orElseGet(() -> StoreOptions.defaultFile(invocation));
            List<Input> others = inputs.stream()
                    .filter(input -> !input.option().equals(STORE))
                    .toList();
            for (Path file : StoreOptions.filesOf(store)) {
                checkNamed("the store's file " + file, file, others);
            }
        }
    }

    private void checkNamed(String output, Path file, List<Input> among) {
        for (Input input : among) {
            if (input.is(file)) {
                throw refusal(output + " would overwrite " + input.description());
            }
        }
    }

    private static UsageException refusal(String clash) {
        return new UsageException(clash + ". Nothing was done; write to another place");
    }

    private static String nameOf(ArgSpec arg) {
        return arg instanceof OptionSpec option ? option.longestName() : arg.paramLabel();
    }

    private static List<Path> paths(ArgSpec arg) {
        Object value = arg.getValue();
        return (value instanceof Collection<?> many ? many.stream() : Stream.ofNullable(value))
                .map(each -> Path.of(each.toString()))
                .toList();
    }
}
