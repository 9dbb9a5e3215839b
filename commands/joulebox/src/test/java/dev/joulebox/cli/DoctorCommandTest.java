package dev.joulebox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Action;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.testing.Filtered;
import dev.joulebox.testing.Needs;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DoctorCommandTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @Test
    void aWorkingMachinePasses() {
        assertThat(doctor(System.getenv())).as(() -> out.toString(UTF_8)).isZero();
        assertThat(out.toString(UTF_8))
                .contains("ok      Landlock         ABI ")
                .containsSubsequence("ok      compiler", "ok      guest", "ok      translator", "ok      shell")
                .endsWith("can run programs.\n");
    }

    @Test
    void aFailureComesWithItsFix() {
        assertThat(doctor(Map.of("JOULEBOX_GOROOT", "/absent"))).isOne();
        assertThat(out.toString(UTF_8))
                .startsWith("FAILED  Go toolchain     not usable\n        JOULEBOX_GOROOT is /absent")
                .contains("-       seccomp          not checked", "-       shell            not checked");
    }

    @ParameterizedTest
    @CsvSource({"open_tree, compiler", "pidfd_getfd, shell"})
    void aCallThatABareLaunchDoesNotNeedIsMissed(String syscall, String check) throws Exception {
        BpfProgram filter = FilterBuilder.withDefault(Action.ALLOW)
                .rule(Sandbox.hostArch().nativeAbi(), syscall, Action.errno(1))
                .build();
        assertThat(failedUnder(Filtered.by(filter.bytes()).toArray(String[]::new)))
                .containsSubsequence("ok      trial launch", "FAILED  " + check, "a profile that allows " + syscall)
                .doesNotContain("joulebox doctor");
    }

    @Test
    void aMaskedProcStopsTheShellAlone() throws Exception {
        Needs.that(Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0), "root");
        String mask = "mount --bind /dev/null /proc/cmdline && exec \"$@\"";
        assertThat(failedUnder(Needs.program("unshare").toString(), "--mount", "sh", "-c", mask, "sh"))
                .containsSubsequence("ok      guest", "ok      translator", "FAILED  shell", "procMount: Unmasked");
    }

    private static String failedUnder(String... wrapper) throws Exception {
        List<String> command = new ArrayList<>(List.of(wrapper));
        command.add(Path.of(System.getProperty("java.home"), "bin/java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(JouleboxMain.class.getName(), "doctor"));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isOne();
        return output;
    }

    private int doctor(Map<String, String> environment) {
        Console console = new Console(new PrintStream(out, true, UTF_8), System.err, Streams.inherit(), environment);
        return JouleboxMain.run(console, "doctor");
    }
}
