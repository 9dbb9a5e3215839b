package dev.joulebox.analyzer.html;

import dev.joulebox.analyzer.report.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Collects what the other formats say of the data and the gate, so that the page words it alike. */
final class HtmlLayout implements Layout {
    record Item(String text, List<String> details) {}

    record Block(String heading, List<String> texts, List<Item> items) {}

    private final List<Block> blocks = new ArrayList<>();

    private HtmlLayout() {}

    /** The writer must begin with a heading of some kind. */
    static List<Block> of(Consumer<Layout> writer) {
        HtmlLayout layout = new HtmlLayout();
        writer.accept(layout);
        return layout.blocks;
    }

    private static <T> T last(List<T> list) {
        return list.get(list.size() - 1);
    }

    @Override
    public void title(String text) {
        heading(text);
    }

    @Override
    public void heading(String text) {
        blocks.add(new Block(text, new ArrayList<>(), new ArrayList<>()));
    }

    @Override
    public void warning(String text) {
        heading(text);
    }

    @Override
    public void text(String text) {
        last(blocks).texts().add(text);
    }

    @Override
    public void item(String text) {
        last(blocks).items().add(new Item(text, new ArrayList<>()));
    }

    @Override
    public void detail(String text) {
        last(last(blocks).items()).details().add(text);
    }

    @Override
    public void code(String lines) {
        detail(lines);
    }

    @Override
    public void field(String name, String text) {
        item(name + ": " + text);
    }

    @Override
    public void table(List<List<String>> rows) {
        rows.forEach(row -> item(String.join(", ", row)));
    }
}
