package dev.joulebox.assess;

import dev.joulebox.assess.options.Invocation;
import dev.joulebox.corpus.store.NativeLibrary;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs the usual commands on made-up inputs, so that {@code bin/lib/java.sh} learns which classes to keep ready. It also
 * leaves SQLite's library in the folder that it is given.
 */
public final class Rehearsal {
    private static final Map<String, String> INPUTS = Map.of(
            "feed/CVE-2099-0001.json",
            """
            {"dataType": "CVE_RECORD",
             "cveMetadata": {"cveId": "CVE-2099-0001", "state": "PUBLISHED", "assignerShortName": "Linux"},
             "containers": {"cna": {
               "title": "Made up", "descriptions": [{"lang": "en", "value": "Call Trace:\\n __x64_sys_msgsnd+0x1/0x2"}],
               "metrics": [{"cvssV3_1": {"baseScore": 5.5, "vectorString": "CVSS:3.1/AV:L/AC:L/PR:L/UI:N/S:U/C:N/I:N/A:H"}}],
               "affected": [{"vendor": "Linux", "product": "Linux", "defaultStatus": "affected", "programFiles": ["ipc/msg.c"],
                 "versions": [{"version": "7.1.8", "lessThanOrEqual": "7.1.*", "status": "unaffected"}]}]}}}
            """,
            "feed/CVE-2099-0001.dyad",
            "6.10:%s:7.1.8:%<s\n".formatted("1".repeat(40)),
            "config",
            """
            # Linux/x86_64 6.18.44 Kernel Configuration
            # General setup
            CONFIG_X86_64=y
            CONFIG_SECCOMP_FILTER=y
            CONFIG_IO_URING=y
            CONFIG_TRANSPARENT_HUGEPAGE=y
            CONFIG_MODULES=y
            CONFIG_XFS_FS=m
            CONFIG_LSM="landlock"
            # CONFIG_NET is not set
            # Kernel hacking
            """,
            "profile.json",
            """
            {"defaultAction": "SCMP_ACT_ERRNO", "syscalls": [{"names": ["write", "openat"], "action": "SCMP_ACT_ALLOW"}]}
            """);

    private static final List<String> COMMANDS = List.of(
            "import feed",
            "--kernel 6.18.44 --config config --feed feed --record",
            "--kernel 7.2 --policy profile.json");

    private Rehearsal() {}

    /** Takes the folder for the library. The inputs and the store go in the current one. */
    public static void main(String[] args) throws IOException {
        NativeLibrary.unpack(Path.of(args[0]));
        Files.createDirectory(Path.of("feed"));
        for (Map.Entry<String, String> input : INPUTS.entrySet()) {
            Files.writeString(Path.of(input.getKey()), input.getValue());
        }
        Invocation silent = new Invocation(
                InputStream.nullInputStream(),
                new PrintWriter(Writer.nullWriter()),
                System.err,
                Map.of(),
                false,
                false);
        for (String command : COMMANDS) {
            if (AssessMain.run(List.of((command + " --db store.db").split(" ", -1)), silent) != 0) {
                throw new IllegalStateException("the rehearsal failed at: " + command);
            }
        }
        // The real entry has classes of its own.
        AssessMain.main(new String[] {"--version"});
    }
}
