package dev.joulebox.policy.symbolic;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A 32-bit value that depends on the call: for each bit, the BDD of the calls for which it is set. */
public final class Word {
    public static final int BITS = 32;
    static final Word ZERO = constant(0);

    private final int[] bits;

    private Word(int[] bits) {
        this.bits = bits;
    }

    /** Asks for the bits in order, from the least significant. */
    public static Word of(IntUnaryOperator bit) {
        int[] bits = new int[BITS];
        for (int i = 0; i < BITS; i++) {
            bits[i] = bit.applyAsInt(i);
        }
        return new Word(bits);
    }

    public static Word constant(int value) {
        return of(i -> (value >>> i & 1) == 1 ? Bdd.TRUE : Bdd.FALSE);
    }

    /** Bits outside the word are 0, which makes shifts simple. */
    public int bit(int index) {
        return index < 0 || index >= BITS ? Bdd.FALSE : bits[index];
    }

    Word shiftedLeft(int count) {
        return of(i -> bit(i - count));
    }

    Word masked(int mask) {
        return of(i -> (mask >>> i & 1) == 1 ? bits[i] : Bdd.FALSE);
    }

    public OptionalInt value() {
        int value = 0;
        for (int i = 0; i < BITS; i++) {
            if (bits[i] > Bdd.TRUE) {
                return OptionalInt.empty();
            }
            value |= bits[i] << i;
        }
        return OptionalInt.of(value);
    }

    public IntStream nodes() {
        return Arrays.stream(bits);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Word that && Arrays.equals(bits, that.bits);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bits);
    }
}
