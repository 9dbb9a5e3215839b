package dev.joulebox.analyzer;

import dev.joulebox.plumbing.Text;

/** Whether a policy excludes the reviewed entry point. It prints as its word in reports. */
public enum Direct {
    BLOCKED,
    /** The policy does not exclude it. This is no claim that it can be exploited. */
    REACHABLE,
    /** The trigger comes from outside, so the policy says nothing. */
    NO_GUEST_ENTRY,
    UNREVIEWED;

    @Override
    public String toString() {
        return Text.word(this);
    }
}
