package dev.joulebox.shell.support;

import dev.joulebox.plumbing.Text;

/** Users' text, for messages and logs. */
public final class Excerpts {
    private static final int MOST_COMMAND_CHARS = 2000;

    private Excerpts() {}

    public static String shortened(String text) {
        return Text.shortened(text, MOST_COMMAND_CHARS);
    }

    /** A name as part of one line of a message. */
    public static String line(String text) {
        return Text.printable(shortened(text));
    }
}
