package dev.joulebox.analyzer.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.analyzer.report.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CountingOutputStream;

/**
 * How much of a report a service takes.
 *
 * @param items one of which is kept for saying what was left out
 * @param gzipped whether the service counts the bytes after compression
 */
record Allowance(int items, long bytes, boolean gzipped) {
    /** GitHub stores 5,000 results of a run, and takes 10 MB. Its gzip need not be as good as ours. */
    static final Allowance CODE_SCANNING = new Allowance(5_000, 9_000_000, true);

    /** GitLab takes files under 30 MB, and some of its releases stop at 250,000 XML nodes, of which a case has six. */
    static final Allowance TEST_REPORT = new Allowance(20_000, 29_000_000, false);

    private static final int MAX_TEXT = 4_000;

    interface Document<T> {
        String render(List<T> kept, List<T> leftOut) throws IOException;
    }

    /** The document of the longest start of the list that is found to fit. */
    <T> String fit(List<T> mostUrgentFirst, Document<T> document) throws IOException {
        int all = mostUrgentFirst.size();
        int kept = all <= items ? all : items - 1;
        while (true) {
            String text = document.render(mostUrgentFirst.subList(0, kept), mostUrgentFirst.subList(kept, all));
            long size = size(text);
            if (size <= bytes || kept == 0) {
                return text;
            }
            kept = (int) (kept * 0.95 * bytes / size);
        }
    }

    /** So that no one message takes the room of the rest. */
    static String clip(String message) {
        return Terminal.shorten(message, MAX_TEXT);
    }

    private long size(String text) throws IOException {
        CountingOutputStream counter = new CountingOutputStream(OutputStream.nullOutputStream());
        try (OutputStream out = gzipped ? new GZIPOutputStream(counter) : counter) {
            out.write(text.getBytes(UTF_8));
        }
        return counter.getByteCount();
    }
}
