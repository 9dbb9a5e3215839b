package dev.joulebox.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.shell.support.Excerpts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Passes on a shell's output unchanged, and has a note for each line in which a program says that it could not start
 * another. A refused {@code execve} is known only to the process that made it.
 */
public final class Hints extends OutputStream {
    private static final int MOST_LINE_BYTES = 512;
    private static final String DENIED = ": Permission denied";

    /** As bash, env, timeout, xargs and make put it, of a path in the home or in /tmp. */
    private static final Pattern NOT_EXECUTED = Pattern.compile(
            "(?:.+: line \\d+|bash|sh|env|xargs|make(?:\\[\\d+])?|timeout|nohup): (?:exec: |failed to run command )?[‘']?"
                    + "((?:/home/guest|/tmp|[^/:‘']+)/[^:’']+)[’']?(?:: .+: bad interpreter)?" + DENIED);

    /** As bash, env, xargs, timeout and make put it. */
    private static final Pattern NOT_FOUND = Pattern.compile("(?:.+: )?([\\w+-]+): command not found"
            + "|(?:env|xargs|make(?:\\[\\d+])?|timeout|nohup): (?:failed to run command )?[‘']?([\\w+-]+)[’']?"
            + ": No such file or directory");

    private static final Map<String, String> ABSENT = absent();

    private final OutputStream to;
    private final Consumer<String> notes;
    private final byte[] line = new byte[MOST_LINE_BYTES];
    private int length;

    public Hints(OutputStream to, Consumer<String> notes) {
        this.to = to;
        this.notes = notes;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int count) throws IOException {
        for (int i = offset; i < offset + count; i++) {
            if (bytes[i] == '\n') {
                if (length > DENIED.length() && length < line.length) {
                    read(new String(line, 0, length, UTF_8));
                }
                length = 0;
            } else if (length < line.length) {
                line[length++] = bytes[i];
            }
        }
        to.write(bytes, offset, count);
    }

    @Override
    public void flush() throws IOException {
        to.flush();
    }

    private void read(String text) {
        if (text.endsWith(DENIED)) {
            Matcher refused = NOT_EXECUTED.matcher(text);
            if (refused.matches()) {
                notes.accept("No file in the home or in /tmp can be executed, whatever its mode. "
                        + instead(Excerpts.line(refused.group(1).replaceFirst("^\\./", ""))));
            }
        } else if (text.endsWith(" not found") || text.endsWith(" or directory")) {
            Matcher missing = NOT_FOUND.matcher(text);
            if (missing.matches()) {
                String name = missing.group(missing.group(1) == null ? 2 : 1);
                if (ABSENT.containsKey(name)) {
                    notes.accept(name + " is absent by design: " + ABSENT.get(name));
                }
            }
        }
    }

    /** Each line of the file that bash reads too has some names, a colon, and the reason. */
    private static Map<String, String> absent() {
        Map<String, String> reasons = new HashMap<>();
        try (InputStream file = Hints.class.getResourceAsStream("etc/absent")) {
            for (String line : new String(file.readAllBytes(), UTF_8).lines().toList()) {
                String[] parts = line.split(": ", 2);
                List.of(parts[0].split(" ", -1)).forEach(name -> reasons.put(name, parts[1]));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return reasons;
    }

    private static String instead(String file) {
        if (file.endsWith(".py")) {
            return "Use `python3 " + file + "`.";
        } else if (file.endsWith(".go")) {
            return "Use `go run " + file + "`.";
        } else if (file.endsWith(".sh") || file.endsWith(".bash")) {
            return "Use `bash " + file + "`.";
        }
        return "For a script, use `bash " + file + "` or `python3 " + file + "`; for Go, use `go run` on the source.";
    }
}
