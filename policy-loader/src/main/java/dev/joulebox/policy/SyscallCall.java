package dev.joulebox.policy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One concrete call, as a filter sees it. It prints as a line that {@code policy eval} reads: {@code x86_64 socket 0x10
 * 0x3}, with the number in place of a name that no table has, and without trailing zero arguments.
 *
 * @param args always six; fewer are padded with zeros
 */
public record SyscallCall(Abi abi, int number, long instructionPointer, List<Long> args) {
    public static final int ARGUMENTS = 6;

    public SyscallCall {
        if (args.size() > ARGUMENTS) {
            throw new IllegalArgumentException("a system call has at most 6 arguments, not " + args.size());
        }
        List<Long> padded = new ArrayList<>(args);
        while (padded.size() < ARGUMENTS) {
            padded.add(0L);
        }
        args = List.copyOf(padded);
    }

    /** A call by name, which the ABI must have. */
    public static SyscallCall of(Abi abi, String name, long... args) {
        int number = abi.number(name)
                .orElseThrow(() -> new IllegalArgumentException(abi + " has no system call '" + name + "'"));
        List<Long> boxed = new ArrayList<>(args.length);
        for (long arg : args) {
            boxed.add(arg);
        }
        return new SyscallCall(abi, number, 0, boxed);
    }

    /** The call's name, or its number if the table has none. */
    public String name() {
        return abi.syscallName(number).orElseGet(() -> Integer.toUnsignedString(number));
    }

    /** The 32-bit word of {@code struct seccomp_data} at a byte offset. All our ABIs are little-endian. */
    public int word(int offset) {
        if (offset < 8) {
            return offset == 0 ? number : abi.auditArch();
        }
        long value = offset < 16 ? instructionPointer : args.get((offset - 16) / 8);
        return (int) (offset % 8 == 0 ? value : value >>> 32);
    }

    @Override
    public String toString() {
        int shown = ARGUMENTS;
        while (shown > 0 && args.get(shown - 1) == 0) {
            shown--;
        }
        return abi + " " + name()
                + args.subList(0, shown).stream()
                        .map(arg -> " 0x" + Long.toHexString(arg))
                        .collect(Collectors.joining())
                + (instructionPointer == 0 ? "" : " ip=0x" + Long.toHexString(instructionPointer));
    }
}
