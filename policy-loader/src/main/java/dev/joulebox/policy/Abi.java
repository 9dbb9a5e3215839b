package dev.joulebox.policy;

import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;

/** A system call convention, with its own table of numbers. It prints as its name in the command-line contract. */
public enum Abi {
    X86_64(0xc000003e),
    I386(0x40000003),
    X32(0xc000003e),
    AARCH64(0xc00000b7),
    ARM(0x40000028);

    /** x32 shares x86-64's architecture value, and sets this bit in every call's number. */
    public static final int X32_BIT = 0x40000000;

    private final int auditArch;
    private final String label = name().toLowerCase(Locale.ROOT);

    Abi(int auditArch) {
        this.auditArch = auditArch;
    }

    public static Optional<Abi> named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "i386", "x86" -> Optional.of(I386);
            case "x32" -> Optional.of(X32);
            case "arm" -> Optional.of(ARM);
            default -> Arch.named(name).map(Arch::nativeAbi);
        };
    }

    /** Whether some Linux architecture, ours or not, has a system call of this name. */
    public static boolean isSyscall(String name) {
        return SyscallTable.NAMES.contains(name);
    }

    /** The value that a filter sees in {@code seccomp_data.arch}. */
    public int auditArch() {
        return auditArch;
    }

    public Arch arch() {
        return this == AARCH64 || this == ARM ? Arch.AARCH64 : Arch.X86_64;
    }

    /** The number that a filter sees: for x32, with {@link #X32_BIT}. */
    public OptionalInt number(String syscall) {
        Integer number = syscalls().get(syscall);
        return number == null ? OptionalInt.empty() : OptionalInt.of(number);
    }

    public Optional<String> syscallName(int number) {
        return Optional.ofNullable(SyscallTable.of(this).names().get(number));
    }

    /** Every call of this ABI, with its number. */
    public SortedMap<String, Integer> syscalls() {
        return SyscallTable.of(this).numbers();
    }

    /** Whether the kernel runs this call without asking any filter ({@code seccomp_uprobe_exception}). */
    public boolean skipsFilters(String syscall) {
        return this == X86_64 && (syscall.equals("uretprobe") || syscall.equals("uprobe"));
    }

    @Override
    public String toString() {
        return label;
    }
}
