package dev.joulebox.analyzer.triage;

import dev.joulebox.analyzer.Indirect;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;

/** What a CVE's areas, or its stale review, suggest for the assessed subjects, most urgent first. No label is the word for a status. */
public enum Outlook {
    /** A guest or a shell has a way in. */
    LOOKS_REACHABLE("looks-reachable"),
    /** Only trusted subjects have. */
    TRUSTED_ONLY("trusted-only"),
    /** No area speaks for it, which is more urgent than one that nothing enters. */
    NO_HINT("no-hint"),
    /** No subject has, and the area also takes input from outside. */
    OUTSIDE_ONLY("outside-only"),
    LOOKS_CLOSED("looks-closed");

    private final String label;

    Outlook(String label) {
        this.label = label;
    }

    public static Outlook of(Verdict verdict, Subject subject) {
        Outlook open = subject.isUntrusted() ? LOOKS_REACHABLE : TRUSTED_ONLY;
        return switch (verdict.direct()) {
            case REACHABLE -> open;
            case NO_GUEST_ENTRY -> verdict.indirect() == Indirect.OPEN ? open : OUTSIDE_ONLY;
            case BLOCKED -> verdict.indirect() == Indirect.OPEN ? open : LOOKS_CLOSED;
            case UNREVIEWED ->
                verdict.area()
                        .map(area -> switch (area) {
                            case OPEN -> open;
                            case OUTSIDE -> OUTSIDE_ONLY;
                            case CLOSED -> LOOKS_CLOSED;
                        })
                        .orElse(NO_HINT);
        };
    }

    @Override
    public String toString() {
        return label;
    }
}
