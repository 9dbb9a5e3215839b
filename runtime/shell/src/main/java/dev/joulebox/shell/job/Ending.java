package dev.joulebox.shell.job;

import dev.joulebox.plumbing.Text;
import java.util.Locale;

/** How a run, or one guest of it, ended. */
public enum Ending {
    /** By itself, or by a signal. */
    EXITED,
    /** The program was refused, or does not compile. */
    REJECTED,
    TIMED_OUT,
    OUT_OF_MEMORY,
    POLICY_VIOLATION,
    OUTPUT_LIMIT,
    DISK_LIMIT,
    PROCESS_LIMIT,
    CANCELLED,
    /** Joulebox failed. */
    FAILED;

    /** Such as {@code timed-out}. */
    public String label() {
        return Text.word(this);
    }

    public static Ending labelled(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT).replace('-', '_'));
    }
}
