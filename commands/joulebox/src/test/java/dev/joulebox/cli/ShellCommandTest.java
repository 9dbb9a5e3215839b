package dev.joulebox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.shell.capability.CapabilityTranscript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellCommandTest {
    @TempDir
    Path home;

    @Test
    void runsACommandInTheHomeAndExitsWithItsStatus() {
        Ran ran = Ran.withInput("in", "shell", "--home", home, "-c", "cat > file; pwd; echo oh >&2; exit 7");
        assertThat(ran).isEqualTo(new Ran(7, "/home/guest\n", "oh\n"));
        assertThat(home.resolve("file")).hasContent("in");
    }

    @Test
    void aHomeMustBeAFolder() {
        Ran ran = Ran.joulebox("shell", "--home", home.resolve("none"), "-c", "true");
        assertThat(ran.status()).isEqualTo(125);
        assertThat(ran.err()).contains("is not a folder");
    }

    @Test
    void theCapabilityTestRecordsItsTranscript() throws IOException {
        Path file = home.resolve("transcript.json");
        Ran ran = Ran.joulebox("capability-test", "--output", file);
        assertThat(ran.status()).as(ran.toString()).isZero();
        assertThat(ran.out()).contains("$ ./probe-arm64.elf\nbash: ./probe-arm64.elf: Permission denied\n");
        assertThat(CapabilityTranscript.fromJson(Files.readString(file)).passed())
                .isTrue();
    }
}
