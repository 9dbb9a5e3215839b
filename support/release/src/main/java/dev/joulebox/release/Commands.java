package dev.joulebox.release;

import dev.joulebox.assess.AssessMain;
import dev.joulebox.assess.options.Invocation;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The commands' picocli models. A command is a script in bin/ that launches a main class. */
final class Commands {
    private static final Pattern LAUNCH = Pattern.compile("(?m)^launch (dev\\.joulebox\\.\\S+)");

    private Commands() {}

    static List<CommandSpec> in(Path checkout) throws IOException {
        List<CommandSpec> commands = new ArrayList<>();
        try (Stream<Path> scripts = Files.list(checkout.resolve("bin"))) {
            for (Path script : scripts.filter(Files::isRegularFile).sorted().toList()) {
                Matcher launch = LAUNCH.matcher(Files.readString(script));
                if (launch.find()) {
                    commands.add(model(launch.group(1)).getCommandSpec());
                }
            }
        }
        return commands;
    }

    private static CommandLine model(String mainClass) throws IOException {
        if (mainClass.equals(AssessMain.class.getName())) {
            return AssessMain.commands(new Invocation(
                    InputStream.nullInputStream(),
                    new PrintWriter(Writer.nullWriter()),
                    System.err,
                    Map.of(),
                    false,
                    false));
        }
        try {
            // The command is described and never run, so it needs none of what its constructor takes.
            Constructor<?> constructor = Class.forName(mainClass).getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            return new CommandLine(constructor.newInstance(new Object[constructor.getParameterCount()]));
        } catch (ReflectiveOperationException e) {
            throw new IOException("cannot read the options of " + mainClass + ", which a script in bin/ launches", e);
        }
    }

    static List<CommandSpec> withSubcommands(CommandSpec command) {
        List<CommandSpec> all = new ArrayList<>(List.of(command));
        subcommands(command).forEach(subcommand -> all.addAll(withSubcommands(subcommand)));
        return all;
    }

    static List<CommandSpec> subcommands(CommandSpec command) {
        return command.subcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .distinct()
                .filter(subcommand -> !subcommand.usageMessage().hidden())
                .toList();
    }

    static List<OptionSpec> options(CommandSpec command) {
        return command.options().stream().filter(option -> !option.hidden()).toList();
    }

    static String description(ArgSpec argument) {
        return String.join(" ", argument.description()).replaceAll("\\s+", " ").strip();
    }

    /** The first sentence of a command's description. */
    static String summary(CommandSpec command) {
        String text = String.join(" ", command.usageMessage().description()).replace("%n", " ");
        return text.split("\\.(\\s|$)", 2)[0].strip();
    }
}
