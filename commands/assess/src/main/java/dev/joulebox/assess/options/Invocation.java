package dev.joulebox.assess.options;

import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.plumbing.Inert;
import dev.joulebox.plumbing.Text;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/**
 * All that a command knows of the world, so that tests can run it in-process.
 *
 * @param out for results
 * @param err for everything else
 */
public record Invocation(
        InputStream in,
        PrintWriter out,
        PrintStream err,
        Map<String, String> environment,
        boolean outIsTerminal,
        boolean errIsTerminal) {
    /** Whatever a command prints, no terminal or CI system takes it for a command. */
    public Invocation {
        out = new PrintWriter(outIsTerminal ? Inert.colouredText(out) : Inert.TEXT.writer(out));
        err = new StandardError(err);
    }

    /** Standard error, where the cursor can be moved. */
    PrintStream screen() {
        return ((StandardError) err).screen();
    }

    /** The present, or {@code SOURCE_DATE_EPOCH}. */
    public Instant now() {
        String epoch = environment.getOrDefault("SOURCE_DATE_EPOCH", "").strip();
        if (epoch.isEmpty()) {
            return Instant.now();
        }
        if (!epoch.matches("\\d{1,11}")) {
            throw new UsageException("SOURCE_DATE_EPOCH: " + Text.quote(epoch) + " is not seconds since 1970");
        }
        return Instant.ofEpochSecond(Long.parseLong(epoch));
    }

    public LocalDate today() {
        return LocalDate.ofInstant(now(), ZoneOffset.UTC);
    }

    /** For a format that must carry a time: {@code SOURCE_DATE_EPOCH}, or else one that holds for the whole day. */
    public Instant documentTime() {
        return environment.getOrDefault("SOURCE_DATE_EPOCH", "").isBlank() ? now().truncatedTo(ChronoUnit.DAYS) : now();
    }

    public boolean usesColour() {
        return outIsTerminal
                && environment.getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(environment.get("TERM"));
    }

    /** Standard output, for people. */
    public Terminal terminal() {
        return new Terminal(out, usesColour());
    }

    public void warn(String message) {
        err.println("joulebox-assess: warning: " + Text.printable(message));
    }
}
