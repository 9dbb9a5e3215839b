package dev.joulebox.analyzer;

import dev.joulebox.plumbing.Text;

/** What is known of the other paths to a flaw. It prints as its word in reports. */
public enum Indirect {
    UNVERIFIED,
    /** Another route is known, and the policy leaves it available. */
    OPEN,
    /** A review says so for this very policy revision. */
    EXCLUDED;

    @Override
    public String toString() {
        return Text.word(this);
    }
}
