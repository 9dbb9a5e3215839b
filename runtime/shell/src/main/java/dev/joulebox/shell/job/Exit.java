package dev.joulebox.shell.job;

import dev.joulebox.sandbox.Termination;
import dev.joulebox.shell.support.Excerpts;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.util.Optional;

/** How one launch ended, or why there was none. */
public record Exit(Ending ending, int exitStatus, Optional<String> message, Optional<String> policyRevision) {
    public static final Exit SUCCESS = exited(0);

    public static Exit exited(int status) {
        return new Exit(Ending.EXITED, status, Optional.empty(), Optional.empty());
    }

    /** With the status that {@code joulebox run} has for that ending. */
    public static Exit of(Ending ending, String message) {
        int status = switch (ending) {
            case EXITED -> 1;
            case TIMED_OUT -> 124;
            case FAILED -> 125;
            case REJECTED -> RejectedException.EXIT_STATUS;
            case OUT_OF_MEMORY, PROCESS_LIMIT -> 137;
            case CANCELLED -> 143;
            case OUTPUT_LIMIT, DISK_LIMIT -> 153;
            case POLICY_VIOLATION -> 159;
        };
        return new Exit(ending, status, Optional.of(message), Optional.empty());
    }

    public static Exit of(Termination outcome) {
        return new Exit(endingOf(outcome), outcome.exitStatus(), outcome.message(), Optional.empty());
    }

    public static Exit failure(Exception e) {
        if (Thread.currentThread().isInterrupted()) {
            return of(Ending.CANCELLED, "the run was cancelled");
        }
        return of(Ending.FAILED, e instanceof IOException ? String.valueOf(e.getMessage()) : "internal error: " + e);
    }

    public Exit under(Optional<String> revision) {
        return new Exit(ending, exitStatus, message, revision);
    }

    public GuestRecord recorded(String command) {
        return new GuestRecord(
                Excerpts.shortened(command), ending, exitStatus, message.map(Excerpts::shortened), policyRevision);
    }

    private static Ending endingOf(Termination outcome) {
        if (outcome instanceof Termination.LimitExceeded exceeded) {
            return switch (exceeded.limit()) {
                case WALL_TIME, CPU_TIME -> Ending.TIMED_OUT;
                case OUTPUT_SIZE -> Ending.OUTPUT_LIMIT;
                case FILE_SIZE, OPEN_FILES -> Ending.DISK_LIMIT;
                case ADDRESS_SPACE, DATA_SIZE -> Ending.OUT_OF_MEMORY;
                case PROCESSES -> Ending.PROCESS_LIMIT;
            };
        } else if (outcome instanceof Termination.Violation) {
            return Ending.POLICY_VIOLATION;
        } else if (outcome instanceof Termination.Cancelled) {
            return Ending.CANCELLED;
        }
        return outcome instanceof Termination.LaunchFailed ? Ending.FAILED : Ending.EXITED;
    }
}
