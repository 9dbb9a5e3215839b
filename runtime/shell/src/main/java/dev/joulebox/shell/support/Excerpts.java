package dev.joulebox.shell.support;

import dev.joulebox.plumbing.Text;

/** Users' text, for messages and logs. */
public final class Excerpts {
    private static final int MOST_COMMAND_CHARS = 2000;

    private Excerpts() {}

    public static String shortened(String text) {
        if (text.length() <= MOST_COMMAND_CHARS) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(MOST_COMMAND_CHARS, -1)) + "...";
    }

    /** A name as part of one line of a message. */
    public static String line(String text) {
        return Text.printable(shortened(text));
    }
}
