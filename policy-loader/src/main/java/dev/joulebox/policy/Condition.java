package dev.joulebox.policy;

/** The unsigned 64-bit comparison {@code (argument & mask) OP value}, for a rule of a {@link FilterBuilder}. */
public record Condition(int index, long mask, Comparison comparison, long value) {
    /** The bits that the kernel keeps of an {@code int} argument. */
    public static final long LOW_HALF = 0xffffffffL;

    public enum Comparison {
        EQ,
        NE,
        LT,
        LE,
        GT,
        GE
    }

    public Condition {
        if (index < 0 || index >= SyscallCall.ARGUMENTS) {
            throw new IllegalArgumentException("argument index " + index + " is not 0 to 5");
        }
    }

    /** All 64 bits equal. Right for allowing a value; for denying an {@code int}, use {@link #intEquals}. */
    public static Condition equalTo(int index, long value) {
        return masked(index, -1L, value);
    }

    /** An {@code int} argument has this value, whatever the upper half of its register holds. */
    public static Condition intEquals(int index, int value) {
        return masked(index, LOW_HALF, Integer.toUnsignedLong(value));
    }

    public static Condition masked(int index, long mask, long value) {
        return new Condition(index, mask, Comparison.EQ, value);
    }

    public boolean holds(long argument) {
        int order = Long.compareUnsigned(argument & mask, value);
        return switch (comparison) {
            case EQ -> order == 0;
            case NE -> order != 0;
            case LT -> order < 0;
            case LE -> order <= 0;
            case GT -> order > 0;
            case GE -> order >= 0;
        };
    }
}
