package dev.joulebox.plumbing;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Someone else's text, made fit to show. */
public final class Text {
    private static final int QUOTED_LENGTH = 80;

    /**
     * The group is a control or invisible character. Before it come those that languages are spelt with: the joiners of
     * Persian, the Indic scripts and emoji; the signs of Arabic, Syriac and Mongolian; a direction mark just after a
     * right-to-left word; and the tags of a region's flag. The lookahead passes quickly over a long line of ASCII.
     */
    private static final Pattern STEERING =
            Pattern.compile("(?=[^ -~])(?:[\\u200c\\u200d\\u0600-\\u0605\\u06dd\\u070f\\u08e2\\u180e]"
                    + "|(?<=[\\u05d0-\\u05f4\\u0620-\\u06d3][\\p{P}\\p{M} ]{0,3})[\\u200e\\u200f\\u061c]"
                    + "|\\x{1f3f4}[\\x{e0030}-\\x{e007a}]{3,7}\\x{e007f}"
                    + "|([\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\ufffe\\uffff]))");

    private Text() {}

    /** Shortened and quoted for a message. */
    public static String quote(String text) {
        return "'" + printable(shortened(text, QUOTED_LENGTH)) + "'";
    }

    public static String shortened(String text, int mostCodePoints) {
        boolean fits = text.codePointCount(0, text.length()) <= mostCodePoints;
        return fits ? text : text.substring(0, text.offsetByCodePoints(0, mostCodePoints)) + "...";
    }

    /** The text on one line, without the characters that steer a terminal, or hide or reorder what it shows. */
    public static String printable(String text) {
        return replaceSteering(text, found -> found.isBlank() ? " " : "?");
    }

    static String replaceSteering(String text, UnaryOperator<String> replacement) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
                return STEERING.matcher(text)
                        .replaceAll(found -> Matcher.quoteReplacement(
                                found.group(1) == null ? found.group() : replacement.apply(found.group())));
            }
        }
        return text;
    }

    public static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
    }

    /** A limit in the largest unit that holds it exactly. */
    public static String size(long bytes) {
        String[] units = {bytes == 1 ? "byte" : "bytes", "KiB", "MiB", "GiB"};
        int unit = 0;
        long count = bytes;
        while (unit < units.length - 1 && count > 0 && count % 1024 == 0) {
            count /= 1024;
            unit++;
        }
        return count + " " + units[unit];
    }

    /** A constant as users read and type it: {@code direct-blocked} for {@code DIRECT_BLOCKED}. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
