package dev.joulebox.analyzer.report;

import java.util.List;

/** A medium for reports that people read. Every argument is plain text, and stays text. */
public interface Layout {
    void title(String text);

    void heading(String text);

    void warning(String text);

    void text(String text);

    /** A point of a list. */
    void item(String text);

    /** More on the last point. */
    void detail(String text);

    /** Lines to copy, under the last point. They are never wrapped. */
    void code(String lines);

    void field(String name, String text);

    /** The first row is the header. */
    void table(List<List<String>> rows);
}
