package dev.joulebox.analyzer;

import dev.joulebox.plumbing.Text;

/** The one word for a CVE and a subject, from best to worst. It prints as its word in reports. */
public enum Classification {
    PATCHED,
    DIRECT_BLOCKED,
    INDIRECT_UNVERIFIED,
    UNREVIEWED,
    DIRECT_REACHABLE;

    @Override
    public String toString() {
        return Text.word(this);
    }
}
