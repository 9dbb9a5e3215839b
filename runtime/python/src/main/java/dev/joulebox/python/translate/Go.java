package dev.joulebox.python.translate;

import java.util.Collection;
import java.util.HexFormat;
import java.util.StringJoiner;

/** Spells Go. A program's text reaches the output only through {@link #quote} and {@link #identifier}. */
public final class Go {
    static final String NONE = "py.None";

    private Go() {}

    static String call(String function, String... arguments) {
        return function + "(" + String.join(", ", arguments) + ")";
    }

    static String call(String function, Collection<String> arguments) {
        return function + "(" + String.join(", ", arguments) + ")";
    }

    public static String quote(String text) {
        return quote(text.codePoints().toArray());
    }

    /** Gives a literal of UTF-8, in which a surrogate takes three bytes like its neighbours. */
    static String quote(int[] codePoints) {
        var out = new StringBuilder("\"");
        for (int c : codePoints) {
            int extra = extraBytes(c);
            appendByte(out, extra == 0 ? c : (0xff80 >> extra) | (c >> (6 * extra)));
            while (extra-- > 0) {
                appendByte(out, 0x80 | ((c >> (6 * extra)) & 0x3f));
            }
        }
        return out.append('"').toString();
    }

    public static String quote(byte[] bytes) {
        var out = new StringBuilder("\"");
        for (byte b : bytes) {
            appendByte(out, b);
        }
        return out.append('"').toString();
    }

    static int extraBytes(int codePoint) {
        return codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    }

    private static void appendByte(StringBuilder out, int value) {
        char c = (char) (value & 0xff);
        if (c == '"' || c == '\\') {
            out.append('\\').append(c);
        } else if (c == '\n') {
            out.append("\\n");
        } else if (c >= ' ' && c <= '~') {
            out.append(c);
        } else {
            out.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
        }
    }

    public static String strings(Collection<String> items) {
        var joined = new StringJoiner(", ", "[]string{", "}");
        items.forEach(item -> joined.add(quote(item)));
        return joined.toString();
    }

    /** Keeps what Go allows of a name, as a hint for the reader. The number is what makes it unique. */
    static String identifier(String prefix, int number, String name) {
        var out = new StringBuilder(prefix).append(number).append('_');
        for (int i = 0; i < Math.min(name.length(), 24); i++) {
            char c = name.charAt(i);
            if (c == '_' || (c < 0x80 && Character.isLetterOrDigit(c))) {
                out.append(c);
            }
        }
        return out.toString();
    }
}
