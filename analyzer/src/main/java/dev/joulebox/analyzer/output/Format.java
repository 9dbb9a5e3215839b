package dev.joulebox.analyzer.output;

import java.util.Locale;

/** The forms of a report. Each prints as its name on the command line. */
public enum Format {
    TABLE,
    JSON,
    CSV,
    MARKDOWN,
    HTML,
    SARIF,
    JUNIT,
    OPENVEX,
    CYCLONEDX;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
