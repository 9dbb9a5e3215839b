package dev.joulebox.assess.options;

import dev.joulebox.plumbing.Text;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The user's word on how old the records are. */
public final class DataDateOption {
    @Option(
            names = "--data-date",
            paramLabel = "DATE",
            description = "The day that the records are as of, where the feed does not tell.")
    private @Nullable String text;

    public Optional<LocalDate> day() {
        try {
            return Optional.ofNullable(text).map(LocalDate::parse);
        } catch (DateTimeParseException e) {
            throw new UsageException(
                    "--data-date: " + Text.quote(e.getParsedString()) + " is not a date; write it as 2026-08-21");
        }
    }
}
