package dev.joulebox.shell;

import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.GuestRecord;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.support.Excerpts;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What the endings of a command's guests make of its own. bash sees only statuses, and a pipeline drops most. */
final class GuestEndings {
    private static final Set<Ending> STOPPED =
            Set.of(Ending.OUT_OF_MEMORY, Ending.DISK_LIMIT, Ending.OUTPUT_LIMIT, Ending.POLICY_VIOLATION);
    private static final Set<Ending> NOT_RUN = Set.of(Ending.REJECTED, Ending.FAILED);

    private GuestEndings() {}

    /** A guest that was stopped always gives the run its ending. One that never ran does if bash hands on its status. */
    static Exit applied(Exit bash, Job job) {
        if (bash.ending() != Ending.EXITED) {
            return bash;
        }
        Optional<GuestRecord> stopped = last(job, guest -> STOPPED.contains(guest.ending()));
        stopped.filter(guest -> guest.exitStatus() != bash.exitStatus())
                .ifPresent(guest -> job.note("'" + Excerpts.line(guest.command()) + "' was stopped ("
                        + guest.ending().label() + "), so its output may be cut short. The command went on, and bash"
                        + " exited with status " + bash.exitStatus() + "."));
        return stopped.or(() ->
                        last(job, guest -> NOT_RUN.contains(guest.ending()) && guest.exitStatus() == bash.exitStatus()))
                .map(guest -> new Exit(guest.ending(), guest.exitStatus(), guest.message(), bash.policyRevision()))
                .orElse(bash);
    }

    private static Optional<GuestRecord> last(Job job, Predicate<GuestRecord> which) {
        return job.guests().stream().filter(which).reduce((earlier, later) -> later);
    }
}
