package dev.joulebox.assess.policy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.OutputOptions;
import java.io.IOException;
import java.util.Locale;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** In what form a {@code policy} command writes its result, and where. */
final class ResultOptions {
    private enum Form {
        TABLE,
        JSON;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default) or json.")
    private Form form = Form.TABLE;

    @Mixin
    private OutputOptions output;

    void write(Invocation invocation, JsonNode json, Consumer<Terminal> words) throws IOException {
        output.write(invocation, (out, colour) -> {
            if (form == Form.JSON) {
                JsonReport.writeTree(json, out);
            } else {
                words.accept(new Terminal(out, colour));
            }
        });
    }

    /** For a result that has one form only. */
    void write(Invocation invocation, String text) throws IOException {
        output.write(invocation, (out, colour) -> out.print(text));
    }
}
