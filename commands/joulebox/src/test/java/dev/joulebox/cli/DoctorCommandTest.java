package dev.joulebox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.sandbox.Streams;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DoctorCommandTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @Test
    void aWorkingMachinePasses() {
        assertThat(doctor(System.getenv())).as(() -> out.toString(UTF_8)).isZero();
        assertThat(out.toString(UTF_8))
                .contains("ok      Landlock         ABI ")
                .endsWith("can run programs.\n");
    }

    @Test
    void aFailureComesWithItsFix() {
        assertThat(doctor(Map.of("JOULEBOX_GOROOT", "/absent"))).isOne();
        assertThat(out.toString(UTF_8))
                .startsWith("FAILED  Go toolchain     not usable\n        JOULEBOX_GOROOT is /absent")
                .contains("-       seccomp          not checked");
    }

    private int doctor(Map<String, String> environment) {
        Console console = new Console(new PrintStream(out, true, UTF_8), System.err, Streams.inherit(), environment);
        return JouleboxMain.run(console, "doctor");
    }
}
