package dev.joulebox.shell.capability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.shell.Scratch;
import dev.joulebox.shell.Shell;
import dev.joulebox.shell.capability.CapabilityTranscript.Step;
import dev.joulebox.shell.policy.ShellPolicy;
import org.junit.jupiter.api.Test;

class CapabilityTestTest {
    @Test
    void eachControlHoldsAloneAndTheProbeRunsWithNone() throws Exception {
        Shell shell = Shell.provision(System.getenv(), System.err);
        try (Scratch scratch = new Scratch()) {
            CapabilityTest test = new CapabilityTest(shell, scratch);
            CapabilityTranscript transcript = test.record();
            assertThat(transcript.steps())
                    .containsExactly(
                            new Step("go run probe.go", "probe-arm64.elf: 140 bytes, mode 0700", 0),
                            new Step("./probe-arm64.elf", "bash: ./probe-arm64.elf: Permission denied", 126));
            assertThat(transcript.passed()).as(transcript.toJson()).isTrue();
            assertThat(transcript.guestRevision())
                    .isEqualTo(BundleJson.revision(CapabilityTest.guestPolicy(shell.arch(), shell.landlockAbi())));
            assertThat(CapabilityTranscript.fromJson(transcript.toJson())).isEqualTo(transcript);
            assertThat(CapabilityTranscript.fromJson(
                                    transcript.toJson().replaceFirst("\"held\" : true", "\"held\" : false"))
                            .passed())
                    .isFalse();
            assertThatThrownBy(() -> CapabilityTranscript.fromJson("{\"version\": 2}"))
                    .hasMessageContaining("newer");

            Bundle bundle = ShellPolicy.interactive(shell.arch(), shell.landlockAbi());
            Bundle neither = CapabilityTest.grantingExecution(CapabilityTest.mountedExecutable(bundle));
            String command = transcript.controls().get(0).attempt().command();
            assertThat(test.type(neither, command)).isEqualTo(new Step(command, "", 0));
        }
    }
}
