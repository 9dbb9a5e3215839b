package dev.joulebox.analyzer.report;

import dev.joulebox.plumbing.Text;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Collectors;

/** {@code --format markdown}: the terminal's report, laid out for a job summary or a pull request. */
public final class MarkdownLayout implements Layout {
    private final PrintWriter out;

    public MarkdownLayout(PrintWriter out) {
        this.out = out;
    }

    @Override
    public void title(String text) {
        out.print("## " + escape(text) + "\n");
    }

    @Override
    public void heading(String text) {
        out.print("\n### " + escape(text) + "\n\n");
    }

    @Override
    public void warning(String text) {
        heading("Warning: " + text);
    }

    @Override
    public void text(String text) {
        out.print("\n" + escape(text) + "\n");
    }

    @Override
    public void item(String text) {
        out.print("- " + escape(text) + "\n");
    }

    @Override
    public void detail(String text) {
        out.print("  - " + escape(text) + "\n");
    }

    /** An indented block, which no text can end as it could a fence. */
    @Override
    public void code(String lines) {
        out.print("\n");
        lines.lines().forEach(line -> out.print("        " + Text.printable(line) + "\n"));
        out.print("\n");
    }

    @Override
    public void field(String name, String text) {
        out.print("- **" + escape(name) + ":** " + escape(text) + "\n");
    }

    @Override
    public void table(List<List<String>> rows) {
        row(rows.get(0));
        out.print("|" + "---|".repeat(rows.get(0).size()) + "\n");
        rows.subList(1, rows.size()).forEach(this::row);
    }

    private void row(List<String> cells) {
        out.print(cells.stream().map(MarkdownLayout::escape).collect(Collectors.joining(" | ", "| ", " |\n")));
    }

    /**
     * Besides markup: a mention, an issue's number or an address would notify someone or become a link, a word between
     * colons an emoji, and a leading slash one of GitLab's quick actions.
     */
    static String escape(String text) {
        return Text.printable(text)
                .strip()
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replaceAll(
                        "[\\\\`*\\[\\]|~$!#]|(?<![\\p{Alnum}])_|_(?![\\p{Alnum}])|^[-+/]|(?<=^\\d{1,9})[.)](?= |$)",
                        "\\\\$0")
                .replaceAll("@|#(?=\\d)|:(?=//|[a-z+][\\w+-]*:)|(?<=www)(?=\\.)", "$0&#8203;");
    }
}
