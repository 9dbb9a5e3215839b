package dev.joulebox.policy.io;

import dev.joulebox.policy.PolicyException;

/** Bounds the work on all readings of one file's profiles, which multiply. It counts steps, so no machine differs. */
final class Budget {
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
