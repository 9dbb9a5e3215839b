package dev.joulebox.analyzer.report;

import dev.joulebox.plumbing.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lays out text for people. Whatever passes through loses the characters that could steer a terminal. */
public final class Terminal implements Layout {
    public static final int WIDTH = 110;

    private static final String BOLD = "1";
    private static final String RED = "1;31";
    private static final String GREEN = "32";
    private static final String YELLOW = "33";

    /** A cell that is exactly one of these words takes its colour; the word alone always tells the status. */
    private static final Map<String, String> STATUS_COLOURS = Map.ofEntries(
            Map.entry("patched", GREEN),
            Map.entry("not-affected", GREEN),
            Map.entry("blocked", GREEN),
            Map.entry("direct-blocked", GREEN),
            Map.entry("excluded", GREEN),
            Map.entry("affected", YELLOW),
            Map.entry("unknown", YELLOW),
            Map.entry("unreviewed", YELLOW),
            Map.entry("no-guest-entry", YELLOW),
            Map.entry("indirect-unverified", YELLOW),
            Map.entry("open", RED),
            Map.entry("reachable", RED),
            Map.entry("direct-reachable", RED));

    private final PrintWriter out;
    private final boolean colour;

    public Terminal(PrintWriter out, boolean colour) {
        this.out = out;
        this.colour = colour;
    }

    /** With thousands separated, in every locale alike. */
    public static String number(long count) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int at = digits.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** "1 record", "2 records". */
    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String shorten(String text, int length) {
        return text.codePointCount(0, text.length()) <= length
                ? text
                : text.substring(0, text.offsetByCodePoints(0, length - 3)).stripTrailing() + "...";
    }

    @Override
    public void title(String text) {
        out.print(paint(Text.printable(text), BOLD) + "\n");
    }

    @Override
    public void heading(String text) {
        blank();
        title(text);
    }

    @Override
    public void warning(String text) {
        blank();
        out.print(paint(Text.printable(text), YELLOW + ";" + BOLD) + "\n");
    }

    @Override
    public void text(String text) {
        paragraph("  ", text);
    }

    @Override
    public void item(String text) {
        paragraph("  - ", text);
    }

    @Override
    public void detail(String text) {
        paragraph("    ", text);
    }

    @Override
    public void code(String lines) {
        lines.lines().forEach(text -> line("      " + text));
    }

    @Override
    public void field(String name, String text) {
        paragraph(String.format("  %-10s ", name), text);
    }

    public void blank() {
        out.print("\n");
    }

    public void line(String text) {
        out.print(Text.printable(text) + "\n");
    }

    /** Wraps text after a lead, such as a bullet or a field's name, and indents the next lines to match. */
    public void paragraph(String lead, String text) {
        StringBuilder line = new StringBuilder(lead);
        boolean empty = true;
        for (String word : Text.printable(text).strip().split(" +", -1)) {
            if (!empty && line.length() + 1 + word.length() > WIDTH) {
                line(line.toString());
                line = new StringBuilder(" ".repeat(lead.length()));
                empty = true;
            }
            line.append(empty ? "" : " ").append(word);
            empty = false;
        }
        line(line.toString().stripTrailing());
    }

    /** A column of numbers is aligned to the right. */
    @Override
    public void table(List<List<String>> rows) {
        int columns = rows.get(0).size();
        int[] widths = new int[columns];
        boolean[] words = new boolean[columns];
        for (int r = 0; r < rows.size(); r++) {
            for (int c = 0; c < columns; c++) {
                String cell = rows.get(r).get(c);
                widths[c] = Math.max(widths[c], cell.length());
                words[c] |= r > 0 && !isNumber(cell);
            }
        }
        for (int r = 0; r < rows.size(); r++) {
            List<String> cells = new ArrayList<>();
            for (int c = 0; c < columns; c++) {
                String cell = Text.printable(rows.get(r).get(c));
                String padding = " ".repeat(widths[c] - cell.length());
                String shown = paint(cell, r == 0 ? BOLD : STATUS_COLOURS.getOrDefault(cell, ""));
                cells.add(words[c] ? shown + padding : padding + shown);
            }
            out.print(("  " + String.join("  ", cells)).stripTrailing() + "\n");
        }
    }

    private static boolean isNumber(String cell) {
        return !cell.isEmpty() && cell.chars().allMatch(c -> c == ',' || (c >= '0' && c <= '9'));
    }

    private String paint(String text, String code) {
        return colour && !code.isEmpty() && !text.isEmpty() ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
    }
}
