package dev.joulebox.policy.format.systemd;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.io.PolicyReader;
import dev.joulebox.policy.io.PolicySet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

abstract class UnitFixture {
    static final String HEAD = "[Service]\nExecStart=/bin/true\n";

    @TempDir
    Path folder;

    Path write(String name, String text) throws Exception {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** Settings with " & " between them, from line 3 on. */
    Path unit(String settings) throws Exception {
        return write("web.service", HEAD + settings.replace(" & ", "\n") + "\n");
    }

    /** Version 0 is none. */
    static PolicySet read(Path path, int version) throws Exception {
        return PolicyReader.readAll(
                List.of(path), List.of(), version == 0 ? ReadOptions.NONE : ReadOptions.NONE.withSystemd(version));
    }

    static Bundle bundle(Path path, int version) throws Exception {
        return read(path, version).only(path).bundle();
    }

    /** A call as {@code ABI NAME ARG...}. */
    static boolean runs(Bundle bundle, String call) {
        String[] words = call.split(" ", -1);
        long[] arguments = Stream.of(words).skip(2).mapToLong(Long::decode).toArray();
        return bundle.stack()
                .outcome(SyscallCall.of(Abi.named(words[0]).orElseThrow(), words[1], arguments))
                .mayRun();
    }
}
