package dev.joulebox.playd;

import java.math.BigDecimal;
import java.time.Duration;

/** Quantities and users' text, for messages and logs. */
final class Words {
    private static final int MOST_COMMAND_CHARS = 2000;

    private Words() {}

    static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
    }

    static String size(long bytes) {
        return bytes % (1 << 20) == 0 ? (bytes >> 20) + " MiB" : bytes + " bytes";
    }

    static String shortened(String text) {
        if (text.length() <= MOST_COMMAND_CHARS) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(MOST_COMMAND_CHARS, -1)) + "...";
    }

    /** A name as part of one line of a message. */
    static String printable(String text) {
        return shortened(text).replaceAll("\\p{Cc}", "?");
    }
}
