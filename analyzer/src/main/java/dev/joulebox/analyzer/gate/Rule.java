package dev.joulebox.analyzer.gate;

import dev.joulebox.plumbing.Text;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** A reason for the gate to fail. It prints as its name in {@code --fail-on}. */
public enum Rule {
    DIRECT_REACHABLE("The policy does not exclude the entry point of a CVE that is open on the kernel."),
    INDIRECT_OPEN("Another route to an open CVE is known, and the policy leaves it available."),
    UNREVIEWED("Nobody has recorded the entry point of a CVE that is open on the kernel."),
    EXPOSED("A subject can reach a CVE that is open on the kernel, or nothing says that it cannot."),
    KEV("A CVE that is open on the kernel is known to be exploited."),
    UNCONFIRMED("The verdict on an open CVE rests on a review that no person has confirmed."),
    STALE_REVIEW("The record of an open CVE has changed since it was reviewed."),
    WIDENED("A policy admits something that the baseline's did not."),
    INCOMPLETE_DATA("The CVE data is partial, undated or old, or it ends before this kernel."),
    TRUSTED("The rules hold for trusted subjects too.");

    public static final Set<Rule> DEFAULT = Collections.unmodifiableSet(
            EnumSet.of(DIRECT_REACHABLE, INDIRECT_OPEN, UNREVIEWED, WIDENED, INCOMPLETE_DATA));

    private final String description;

    Rule(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    /** Whether it judges a CVE for a subject. */
    public boolean isOfFindings() {
        return this != WIDENED && this != INCOMPLETE_DATA && this != TRUSTED;
    }

    @Override
    public String toString() {
        return Text.word(this);
    }
}
