package dev.joulebox.policy.engine;

import dev.joulebox.policy.Condition;
import dev.joulebox.policy.SyscallCall;

/** {@code (argument & mask) == value}. Bits outside the mask are free: ask about an {@code int} with {@link #lowHalf}. */
public record ArgTest(int index, long mask, long value) {
    public ArgTest {
        if (index < 0 || index >= SyscallCall.ARGUMENTS) {
            throw new IllegalArgumentException("argument index " + index + " is not 0 to 5");
        }
        if ((value & ~mask) != 0) {
            throw new IllegalArgumentException("no argument can pass a test whose value has bits outside its mask");
        }
    }

    public static ArgTest lowHalf(int index, int value) {
        return new ArgTest(index, Condition.LOW_HALF, Integer.toUnsignedLong(value));
    }

    @Override
    public String toString() {
        String left = mask == -1L ? "arg" + index : "(arg" + index + " & 0x" + Long.toHexString(mask) + ")";
        return left + " == 0x" + Long.toHexString(value);
    }
}
