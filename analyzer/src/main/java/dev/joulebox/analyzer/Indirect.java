package dev.joulebox.analyzer;

import dev.joulebox.plumbing.Text;

/** What is known of the other paths to a flaw. It prints as its word in reports. */
public enum Indirect {
    UNVERIFIED,
    /** The review names another route, and the policy leaves it available. */
    OPEN,
    /** A review says so for this very policy revision. */
    EXCLUDED;

    @Override
    public String toString() {
        return Text.word(this);
    }
}
