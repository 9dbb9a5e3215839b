package dev.joulebox.release;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command's man page, in roff. picocli's own generator writes AsciiDoc, which would bring Ruby into the build. */
final class ManPage {
    private final StringBuilder roff = new StringBuilder();

    private ManPage() {}

    static String name(CommandSpec command) {
        return command.qualifiedName("-");
    }

    static String of(CommandSpec command, String version, Instant time) {
        ManPage page = new ManPage();
        page.roff.append(".TH %s 1 %s \"Joulebox %s\" \"Joulebox Manual\"\n.nh\n.ad l\n"
                .formatted(name(command).toUpperCase(Locale.ROOT), LocalDate.ofInstant(time, ZoneOffset.UTC), version));
        page.prose("NAME", name(command) + " - " + Commands.summary(command));
        Help help = new Help(command, Help.defaultColorScheme(Help.Ansi.OFF));
        page.prose("SYNOPSIS", help.synopsis(0).replaceAll("\\s+", " "));
        page.prose("DESCRIPTION", formatted(command.usageMessage().description()));

        Map<String, String> arguments = new LinkedHashMap<>();
        command.positionalParameters().stream()
                .filter(parameter -> !parameter.hidden())
                .forEach(parameter -> arguments.put(parameter.paramLabel(), Commands.description(parameter)));
        page.list("ARGUMENTS", arguments);
        Map<String, String> options = new LinkedHashMap<>();
        Commands.options(command).forEach(option -> options.put(term(option), Commands.description(option)));
        page.list("OPTIONS", options);
        Map<String, String> subcommands = new LinkedHashMap<>();
        Commands.subcommands(command).forEach(each -> subcommands.put(each.name(), Commands.summary(each) + "."));
        page.list("COMMANDS", subcommands);
        page.list("EXIT STATUS", command.usageMessage().exitCodeList());

        String footer = formatted(command.usageMessage().footer());
        if (!footer.isBlank()) {
            page.roff.append(".SH NOTES\n.nf\n");
            footer.strip().lines().forEach(page::line);
            page.roff.append(".fi\n");
        }
        List<CommandSpec> related = new ArrayList<>(Commands.subcommands(command));
        if (command.parent() != null) {
            related.add(0, command.parent());
        }
        page.prose(
                "SEE ALSO",
                related.stream().map(each -> name(each) + "(1)").collect(Collectors.joining(", "))
                        + "\nThe manual is in the folder docs, beside bin.");
        return page.roff.toString();
    }

    private static String formatted(String[] lines) {
        return String.join("\n", lines).replace("%n", "\n").replace("%%", "%");
    }

    private static String term(OptionSpec option) {
        String names = String.join(", ", option.names());
        int values = option.arity().max();
        return values == 0 ? names : names + " " + option.paramLabel() + (values > 1 ? "..." : "");
    }

    private void prose(String heading, String text) {
        roff.append(".SH \"").append(heading).append("\"\n");
        String separator = "";
        for (String paragraph : text.lines().filter(line -> !line.isBlank()).toList()) {
            roff.append(separator);
            line(paragraph.strip());
            separator = ".PP\n";
        }
    }

    private void list(String heading, Map<String, String> items) {
        if (!items.isEmpty()) {
            roff.append(".SH \"").append(heading).append("\"\n");
        }
        items.forEach((term, text) -> {
            roff.append(".TP\n\\fB").append(escape(term)).append("\\fR\n");
            line(text);
        });
    }

    /** A line that begins with a full stop would be a request. */
    private void line(String text) {
        roff.append(text.startsWith(".") ? "\\&" : "").append(escape(text)).append('\n');
    }

    private static String escape(String text) {
        return text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq");
    }
}
