package dev.joulebox.testing;

import java.util.HexFormat;
import java.util.List;

/** Plays a container's seccomp profile with a filter around a whole process. */
public final class Filtered {
    private static final String INSTALL = """
            import ctypes, os, struct, sys
            code = bytes.fromhex(sys.argv[1])
            held = ctypes.create_string_buffer(code)
            program = struct.pack("HP", len(code) // 8, ctypes.addressof(held))
            prctl, word = ctypes.CDLL(None).prctl, ctypes.c_ulong
            assert prctl(38, word(1), word(0), word(0), word(0)) == 0 and prctl(22, word(2), program) == 0
            os.execv(sys.argv[2], sys.argv[2:])
            """;

    private Filtered() {}

    /** The words to put before a command, so that it runs under this BPF program. */
    public static List<String> by(byte[] filter) {
        return List.of(
                Needs.program("python3").toString(),
                "-c",
                INSTALL,
                HexFormat.of().formatHex(filter));
    }
}
