package dev.joulebox.policy.symbolic;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.SyscallCall;
import java.util.ArrayList;
import java.util.List;

/**
 * The order of the BDD variables. Two variables choose the architecture and 32 hold the number; they come first, so
 * that calls do not multiply one another's size. Then come the data words, most significant bit first: the two halves
 * of each argument and of the instruction pointer, and the words that stand in for results too costly to compute.
 */
public enum VariableOrder {
    /** Word after word: compact for comparisons with constants, which is all that most filters make. */
    SEQUENTIAL,
    /** Bit by bit across the words: compact for sums and comparisons of two arguments. */
    INTERLEAVED;

    /** The ABI that each value of the two architecture variables stands for. x32 is x86-64 with a bit in the number. */
    static final List<Abi> ARCHITECTURES = List.of(Abi.X86_64, Abi.I386, Abi.AARCH64, Abi.ARM);

    static final int NUMBER = 2;
    public static final int DATA = NUMBER + Word.BITS;

    /** Values 0 to 5 are the arguments. */
    public static final int INSTRUCTION_POINTER = 6;

    public static final int VALUES = 7;
    static final int STAND_INS = 8;
    private static final int WORDS = 2 * VALUES + STAND_INS;
    public static final int VARIABLES = DATA + WORDS * Word.BITS;

    public static int architecture(Abi abi) {
        return ARCHITECTURES.indexOf(abi == Abi.X32 ? Abi.X86_64 : abi);
    }

    /** The values of the variables before {@link #DATA}, the first as the highest bit. */
    public static long prefix(Abi abi, int number) {
        return (long) architecture(abi) << Word.BITS | Integer.toUnsignedLong(number);
    }

    public static int numberLevel(int bit) {
        return DATA - 1 - bit;
    }

    /** The level of one of the 64 bits of an argument or of the instruction pointer. */
    public int valueLevel(int value, int bit) {
        return level(2 * value + (bit < Word.BITS ? 1 : 0), bit % Word.BITS);
    }

    int standInLevel(int standIn, int bit) {
        return level(2 * VALUES + standIn, bit);
    }

    /** The call in which just the variables that are 1 here are set. */
    public SyscallCall decode(Abi abi, byte[] bits) {
        int number = 0;
        for (int bit = 0; bit < Word.BITS; bit++) {
            number |= (bits[numberLevel(bit)] == 1 ? 1 : 0) << bit;
        }
        List<Long> values = new ArrayList<>();
        for (int index = 0; index < VALUES; index++) {
            long value = 0;
            for (int bit = 0; bit < Long.SIZE; bit++) {
                value |= (bits[valueLevel(index, bit)] == 1 ? 1L : 0L) << bit;
            }
            values.add(value);
        }
        return new SyscallCall(abi, number, values.get(INSTRUCTION_POINTER), values.subList(0, SyscallCall.ARGUMENTS));
    }

    private int level(int word, int bit) {
        int fromTop = Word.BITS - 1 - bit;
        return DATA + (this == SEQUENTIAL ? word * Word.BITS + fromTop : fromTop * WORDS + word);
    }
}
