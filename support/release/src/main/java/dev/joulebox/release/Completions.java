package dev.joulebox.release;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.AutoComplete;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command's completion script for each shell. */
final class Completions {
    private Completions() {}

    static String bash(CommandSpec command) {
        return AutoComplete.bash(command.name(), command.commandLine());
    }

    static String zsh(CommandSpec root) {
        StringBuilder script = new StringBuilder("#compdef " + root.name() + "\n");
        for (CommandSpec command : Commands.withSubcommands(root)) {
            List<CommandSpec> subcommands = Commands.subcommands(command);
            script.append("\n_").append(ManPage.name(command)).append("_arguments() {\n");
            for (CommandSpec subcommand : subcommands) {
                script.append("  if (( CURRENT > 2 )) && [[ $words[2] == %s ]]; then\n".formatted(subcommand.name()))
                        .append("    shift words; (( CURRENT-- )); _%s_arguments; return\n  fi\n"
                                .formatted(ManPage.name(subcommand)));
            }
            script.append("  _arguments");
            for (OptionSpec option : Commands.options(command)) {
                String help = Commands.description(option).replaceAll("[\\[\\]:\\\\]", "\\\\$0");
                List<String> values = values(option);
                String action = values.isEmpty() ? "_files" : "(" + String.join(" ", values) + ")";
                for (String name : option.names()) {
                    String spec =
                            "*" + name + "[" + help + "]" + (option.arity().max() == 0 ? "" : ":value:" + action);
                    script.append(" \\\n    ").append(quoted(spec));
                }
            }
            String operands = subcommands.isEmpty() ? "*:file:_files" : "1:command:(" + names(subcommands) + ")";
            script.append(" \\\n    ").append(quoted(operands)).append("\n}\n");
        }
        return script + "\n_" + root.name() + "_arguments \"$@\"\n";
    }

    static String fish(CommandSpec root) {
        StringBuilder script = new StringBuilder();
        for (CommandSpec command : Commands.withSubcommands(root)) {
            List<CommandSpec> subcommands = Commands.subcommands(command);
            List<String> conditions = new ArrayList<>();
            for (CommandSpec level = command; level.parent() != null; level = level.parent()) {
                conditions.add(0, "__fish_seen_subcommand_from " + level.name());
            }
            if (!subcommands.isEmpty()) {
                conditions.add("not __fish_seen_subcommand_from " + names(subcommands));
            }
            String start = "complete -c " + root.name()
                    + (conditions.isEmpty() ? "" : " -n " + quoted(String.join("; and ", conditions)));
            for (CommandSpec subcommand : subcommands) {
                script.append("%s -f -a %s -d %s\n"
                        .formatted(start, subcommand.name(), quoted(Commands.summary(subcommand))));
            }
            for (OptionSpec option : Commands.options(command)) {
                script.append(start);
                for (String name : option.names()) {
                    script.append(name.startsWith("--") ? " -l " : name.length() == 2 ? " -s " : " -o ")
                            .append(name.replaceFirst("^--?", ""));
                }
                List<String> values = values(option);
                if (option.arity().max() > 0) {
                    script.append(values.isEmpty() ? " -r -F" : " -x -a " + quoted(String.join(" ", values)));
                }
                script.append(" -d ")
                        .append(quoted(Commands.description(option)))
                        .append('\n');
            }
        }
        return script.toString();
    }

    private static List<String> values(OptionSpec option) {
        List<String> values = new ArrayList<>();
        if (option.completionCandidates() != null) {
            option.completionCandidates().forEach(value -> values.add(value.toLowerCase(Locale.ROOT)));
        }
        return values;
    }

    private static String names(List<CommandSpec> commands) {
        return commands.stream().map(CommandSpec::name).collect(Collectors.joining(" "));
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
