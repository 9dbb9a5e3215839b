package dev.joulebox.analyzer;

import java.util.Locale;

/** The one word for a CVE and a subject, from best to worst. It prints as its word in reports. */
public enum Classification {
    PATCHED,
    DIRECT_BLOCKED,
    INDIRECT_UNVERIFIED,
    UNREVIEWED,
    DIRECT_REACHABLE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
