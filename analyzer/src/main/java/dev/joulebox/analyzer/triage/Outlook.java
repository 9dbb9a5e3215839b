package dev.joulebox.analyzer.triage;

/** What a CVE's hints suggest for the assessed subjects, most urgent first. No label is the word for a status. */
public enum Outlook {
    /** A guest or a shell can meet a hinted term. */
    LOOKS_REACHABLE("looks-reachable"),
    /** Only trusted subjects can. */
    TRUSTED_ONLY("trusted-only"),
    /** Nothing is known, which is more urgent than a hint that nothing reaches it. */
    NO_HINT("no-hint"),
    /** No subject can, and the subsystem also takes input from outside. */
    OUTSIDE_ONLY("outside-only"),
    LOOKS_CLOSED("looks-closed");

    private final String label;

    Outlook(String label) {
        this.label = label;
    }

    @Override
    public String toString() {
        return label;
    }
}
