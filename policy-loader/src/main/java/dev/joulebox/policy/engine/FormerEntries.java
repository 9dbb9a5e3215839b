package dev.joulebox.policy.engine;

import dev.joulebox.policy.Abi;
import java.util.OptionalInt;

/** Numbers that lead to a call on older kernels, and that today's tables do not give it. */
final class FormerEntries {
    private FormerEntries() {}

    static OptionalInt number(Abi abi, String name, int major, int minor) {
        int release = major * 1000 + minor;
        if (name.equals("uselib")) {
            return release < 7000 && (abi == Abi.I386 || abi == Abi.ARM) ? OptionalInt.of(86) : OptionalInt.empty();
        }
        if (name.equals("_sysctl")) {
            return release >= 5005 || abi == Abi.AARCH64
                    ? OptionalInt.empty()
                    : OptionalInt.of(abi == Abi.X86_64 ? 156 : abi == Abi.X32 ? 156 | Abi.X32_BIT : 149);
        }
        // Before 5.4, do_syscall_64 dropped the x32 bit and looked in one table, so each call of either had both
        // numbers.
        if (release >= 5004 || !(abi == Abi.X86_64 || abi == Abi.X32)) {
            return OptionalInt.empty();
        }
        OptionalInt usual = abi.number(name);
        return usual.isEmpty() ? usual : OptionalInt.of(usual.getAsInt() ^ Abi.X32_BIT);
    }
}
