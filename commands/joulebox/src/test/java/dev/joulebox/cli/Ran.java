package dev.joulebox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.sandbox.Streams;
import dev.joulebox.testing.Needs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;

/** One run of {@code joulebox}, in this process. {@code err} leaves out the progress of a first use. */
record Ran(int status, String out, String err) {
    static Ran joulebox(Object... arguments) {
        return withInput("", arguments);
    }

    static Ran withInput(String input, Object... arguments) {
        return with(System.getenv(), input, arguments);
    }

    static Ran with(Map<String, String> environment, String input, Object... arguments) {
        Needs.that(System.getProperty("os.name").equals("Linux"), "Linux");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                Streams.of(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err),
                environment);
        int status = JouleboxMain.run(
                console, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        String messages = err.toString(UTF_8)
                .lines()
                .filter(line -> !line.contains("(once)"))
                .map(line -> line + "\n")
                .collect(Collectors.joining());
        return new Ran(status, out.toString(UTF_8), messages);
    }
}
