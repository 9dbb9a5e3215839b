package dev.joulebox.analyzer.html;

import dev.joulebox.analyzer.report.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Collects what the other formats say, so that a page words it alike. The macro {@code parts} shows a block. */
public final class HtmlLayout implements Layout {
    record Item(String text, List<String> details) {}

    /** A paragraph, a list or a table: one of the three is not empty. */
    record Part(String text, List<Item> items, List<List<String>> rows) {}

    /** @param heading empty for what comes before the first */
    record Block(String heading, boolean warning, List<Part> parts) {}

    private final List<Block> blocks = new ArrayList<>();

    private HtmlLayout() {}

    /** The blocks, as a template reads them. */
    public static Object of(Consumer<Layout> writer) {
        HtmlLayout layout = new HtmlLayout();
        writer.accept(layout);
        return Templates.data(layout.blocks);
    }

    private static <T> T last(List<T> list) {
        return list.get(list.size() - 1);
    }

    private List<Part> parts() {
        if (blocks.isEmpty()) {
            heading("");
        }
        return last(blocks).parts();
    }

    private boolean inList() {
        return !parts().isEmpty() && !last(parts()).items().isEmpty();
    }

    @Override
    public void title(String text) {
        heading(text);
    }

    @Override
    public void heading(String text) {
        blocks.add(new Block(text, false, new ArrayList<>()));
    }

    @Override
    public void warning(String text) {
        blocks.add(new Block(text, true, new ArrayList<>()));
    }

    @Override
    public void text(String text) {
        parts().add(new Part(text, List.of(), List.of()));
    }

    @Override
    public void item(String text) {
        if (!inList()) {
            parts().add(new Part("", new ArrayList<>(), List.of()));
        }
        last(parts()).items().add(new Item(text, new ArrayList<>()));
    }

    @Override
    public void detail(String text) {
        if (inList()) {
            last(last(parts()).items()).details().add(text);
        } else {
            text(text);
        }
    }

    @Override
    public void code(String lines) {
        detail(lines);
    }

    @Override
    public void field(String name, String text) {
        text(name + ": " + text);
    }

    @Override
    public void table(List<List<String>> rows) {
        parts().add(new Part("", List.of(), rows));
    }
}
