package dev.joulebox.plumbing;

import java.io.IOException;
import java.io.Writer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes finished output safe to print to a terminal or a CI job's log, in the way that its syntax allows. What one
 * syntax has made inert, the others leave alone, so {@link #TEXT} can stand behind them all.
 */
public enum Inert {
    /** A character that steers becomes a question mark, and a backslash breaks a command. */
    TEXT,

    /** Both are escaped, so every value is kept. */
    JSON,

    /** HTML and XML. A reference to a character that steers would still steer, so only a command is kept. */
    MARKUP;

    /** .NET, which the runners of GitHub and Azure are written in, passes over these when it looks for a prefix. */
    private static final String IGNORED = "\\p{Cf}\\p{M}";

    /** GitHub obeys {@code ::name::} and {@code ::name key=value::} after any white space. The group is the sign. */
    private static final Pattern LEADING_COMMAND = Pattern.compile(
            "(?s)^[\\s\\p{Z}%1$s]*+(:)[%1$s]*+:[%1$s]*+[a-zA-Z][\\w%1$s-]*+(?=:| .*:)".formatted(IGNORED));

    /** GitHub's {@code ##[}, Azure's {@code ##vso[} and TeamCity's {@code ##teamcity[} count anywhere in a line. */
    private static final Pattern INLINE_COMMAND = Pattern.compile("#[%1$s]*+#[a-zA-Z%1$s]*+(\\[)".formatted(IGNORED));

    private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*m");

    /** Tabs and line ends stay. A lone carriage return does not, and GitLab's section markers need one. */
    public String apply(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int start = 0; start < text.length(); ) {
            int feed = text.indexOf('\n', start);
            int next = feed < 0 ? text.length() : feed + 1;
            int end = feed < 0 ? next : feed > start && text.charAt(feed - 1) == '\r' ? feed - 1 : feed;
            out.append(line(text.substring(start, end))).append(text, end, next);
            start = next;
        }
        return out.toString();
    }

    /** It holds a line back until its end, or a flush: a command may be put together from several writes. */
    public Writer writer(Writer out) {
        return new Lines(out, this::apply);
    }

    /** As {@link #TEXT}, for a terminal that the writer paints. The writer makes what it paints printable. */
    public static Writer colouredText(Writer out) {
        return new Lines(out, text -> {
            StringBuilder shown = new StringBuilder();
            int done = 0;
            for (Matcher colour = COLOUR.matcher(text); colour.find(); done = colour.end()) {
                shown.append(TEXT.apply(text.substring(done, colour.start()))).append(colour.group());
            }
            return shown + TEXT.apply(text.substring(done));
        });
    }

    private String line(String line) {
        String shown = Text.replaceSteering(line, found -> found.equals("\t") ? found : steering(found));
        return broken(LEADING_COMMAND, shown.indexOf('#') < 0 ? shown : broken(INLINE_COMMAND, shown));
    }

    private String broken(Pattern command, String line) {
        return command.matcher(line)
                .replaceAll(found -> Matcher.quoteReplacement(line.substring(found.start(), found.start(1))
                        + sign(found.group(1))
                        + line.substring(found.end(1), found.end())));
    }

    private String steering(String found) {
        return this == JSON ? jsonEscapes(found) : Text.printable(found);
    }

    private String sign(String found) {
        return switch (this) {
            case TEXT -> "\\" + found;
            case JSON -> jsonEscapes(found);
            case MARKUP -> "&#" + (int) found.charAt(0) + ";";
        };
    }

    /** Half a surrogate pair is no character, and strict readers refuse its escape. */
    private static String jsonEscapes(String found) {
        return Character.getType(found.codePointAt(0)) == Character.SURROGATE
                ? "?"
                : found.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining());
    }

    private static final class Lines extends Writer {
        private final Writer out;
        private final UnaryOperator<String> inert;
        private final StringBuilder held = new StringBuilder();

        Lines(Writer out, UnaryOperator<String> inert) {
            this.out = out;
            this.inert = inert;
        }

        @Override
        public void write(char[] text, int offset, int length) throws IOException {
            int whole = length;
            while (whole > 0 && text[offset + whole - 1] != '\n') {
                whole--;
            }
            if (whole > 0) {
                held.append(text, offset, whole);
                release();
            }
            held.append(text, offset + whole, length - whole);
        }

        @Override
        public void flush() throws IOException {
            release();
            out.flush();
        }

        @Override
        public void close() throws IOException {
            release();
            out.close();
        }

        private void release() throws IOException {
            String text = held.toString();
            held.setLength(0);
            out.write(inert.apply(text));
        }
    }
}
