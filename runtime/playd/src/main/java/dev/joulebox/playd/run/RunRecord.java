package dev.joulebox.playd.run;

import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.GuestRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A run's result, which is also its entry in the log.
 *
 * @param kind {@code shell}, or a {@link Language}'s label
 * @param command its start, if it is long
 * @param policyRevision empty if nothing was launched
 * @param guests what a shell dispatched, in the order in which they ended
 * @param notes sentences on what the output does not show, or on what to do instead
 */
public record RunRecord(
        String id,
        String kind,
        String command,
        Instant started,
        Duration duration,
        Ending ending,
        int exitStatus,
        Optional<String> message,
        Optional<String> policyRevision,
        List<GuestRecord> guests,
        List<String> notes) {
    public RunRecord {
        guests = List.copyOf(guests);
        notes = List.copyOf(notes);
    }

    /** Of its own policy, and of those of its guests. */
    public List<String> revisions() {
        return Stream.concat(Stream.of(policyRevision), guests.stream().map(GuestRecord::policyRevision))
                .flatMap(Optional::stream)
                .toList();
    }
}
