package org.graalvm.shadowed.com.ibm.icu.text;

import java.text.Normalizer;

/** Normalises identifiers for the parser, in place of ICU's class. */
public final class Normalizer2 {
    private Normalizer2() {}

    public static Normalizer2 getNFKCInstance() {
        return new Normalizer2();
    }

    public String normalize(CharSequence text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC);
    }
}
