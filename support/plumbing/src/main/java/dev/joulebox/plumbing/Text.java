package dev.joulebox.plumbing;

/** Someone else's text, made fit to show. */
public final class Text {
    private static final int QUOTED_LENGTH = 80;

    private Text() {}

    /** Shortened and quoted for a message. */
    public static String quote(String text) {
        return "'" + printable(text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text) + "'";
    }

    /** The text on one line, without the characters that steer a terminal or reorder what it shows. */
    public static String printable(String text) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean steers = Character.isISOControl(c) || (Character.getType(c) == Character.FORMAT && !isJoiner(c));
            out.append(Character.isWhitespace(c) ? ' ' : steers ? '?' : c);
        }
        return out.toString();
    }

    /** Persian, the Indic scripts and emoji are spelt with these. */
    private static boolean isJoiner(char c) {
        return c == '\u200c' || c == '\u200d';
    }

    /** A limit in the largest unit that holds it exactly. */
    public static String size(long bytes) {
        String[] units = {"bytes", "KiB", "MiB", "GiB"};
        int unit = 0;
        long count = bytes;
        while (unit < units.length - 1 && count > 0 && count % 1024 == 0) {
            count /= 1024;
            unit++;
        }
        return count + " " + units[unit];
    }
}
