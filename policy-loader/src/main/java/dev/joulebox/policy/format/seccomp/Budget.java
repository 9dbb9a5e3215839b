package dev.joulebox.policy.format.seccomp;

import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;

/** Bounds the work on all readings of one file's profiles, which multiply. It counts steps, so no machine differs. */
public final class Budget {
    /** A step is one rule placed on one ABI. Docker's profile takes about a thousandth of these. */
    private static final long STEPS = 10_000_000;

    private long spent;

    void spend(long steps, Node at) throws PolicyException {
        spent += steps;
        if (spent > STEPS) {
            throw at.error("the file's rules have more readings than the limit allows; split the file, or narrow them"
                    + " with --arch, --runtime, --caps and --kernel");
        }
    }
}
