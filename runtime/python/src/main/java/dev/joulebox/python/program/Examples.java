package dev.joulebox.python.program;

import java.util.ArrayList;
import java.util.List;

/** Reads doctest's examples out of a docstring or a text file, as its parser will in the guest. */
final class Examples {
    private static final String PROMPT = ">>>";
    private static final String CONTINUATION = "...";
    private static final int TAB = 8;

    private Examples() {}

    /** Gives the source of each, which ends with a line break. */
    static List<String> in(String text) {
        var sources = new ArrayList<String>();
        boolean isOpen = false;
        for (String line : text.split("\r?\n", -1)) {
            String typed = withoutTabs(line).replaceFirst("^ +", "");
            String source = typed.substring(Math.min(typed.length(), PROMPT.length() + 1)) + "\n";
            if (typed.startsWith(PROMPT)) {
                sources.add(source);
                isOpen = true;
            } else if (isOpen && typed.startsWith(CONTINUATION)) {
                sources.add(sources.remove(sources.size() - 1) + source);
            } else {
                isOpen = false;
            }
        }
        // The parser joins the lines, and adds a break only if the last is not empty.
        sources.replaceAll(source -> source.endsWith("\n\n") ? source.substring(0, source.length() - 1) : source);
        return sources;
    }

    private static String withoutTabs(String line) {
        var out = new StringBuilder();
        for (String piece : line.split("(?=\t)", -1)) {
            int gap = TAB - out.codePointCount(0, out.length()) % TAB;
            out.append(piece.replace("\t", " ".repeat(gap)));
        }
        return out.toString();
    }
}
