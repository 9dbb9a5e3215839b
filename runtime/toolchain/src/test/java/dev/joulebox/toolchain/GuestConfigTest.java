package dev.joulebox.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.sandbox.Termination;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuestConfigTest {
    /** Its initialiser asks for the signal stack, which only the launch filter admits, without the library's help. */
    private static final SupportLibrary EARLY = new SupportLibrary("test/early", "1", (folder, packages) -> {
        Files.writeString(folder.resolve("go.mod"), "module test/early\ngo 1.26\n");
        Files.writeString(folder.resolve("early.go"), "package early; func ask(); func init() { ask() }");
        Files.writeString(
                folder.resolve("ask_amd64.s"),
                "TEXT ·ask(SB),$0; MOVQ $0,DI; MOVQ $0,SI; MOVQ $131,AX; SYSCALL; RET\n");
        Files.writeString(
                folder.resolve("ask_arm64.s"), "TEXT ·ask(SB),$0; MOVD $0,R0; MOVD $0,R1; MOVD $132,R8; SVC; RET\n");
    });

    @TempDir
    Path folder;

    @Test
    void theFinalFilterIsOnBeforeAnyInitialiser() throws Exception {
        GoSource source = Guests.source("package main; import _ \"test/early\"; func main() {}");
        Guest guest = Guests.build(source, Guests.QUICK.withSupport(EARLY));
        Abi abi = Guests.HOST.nativeAbi();

        assertThat(guest.bundle().stack(Bundle.Stage.LAUNCH).run(SyscallCall.of(abi, "sigaltstack")))
                .isEqualTo(Action.ALLOW);
        assertThat(Guests.run(guest, folder).outcome())
                .isEqualTo(new Termination.Violation(Optional.of("sigaltstack"), Optional.of(abi)));
    }

    @Test
    void aBinaryWhosePolicyWasNeverWrittenDoesNotStart() throws Exception {
        Guest built = Guests.build("package main; func main() { print(\"ran\") }");
        byte[] bytes = Files.readAllBytes(built.binary());
        bytes[LinkedProgram.read(bytes, Guests.HOST).offsetOf(GuestConfig.SYMBOL, GuestConfig.BYTES)] = 1;
        Path unconfigured = Files.write(folder.resolve("unconfigured"), bytes);

        Guests.Ran ran =
                Guests.run(new Guest(unconfigured, built.bundle().portable(), List.of(), Guests.QUICK), folder);

        assertThat(ran)
                .isEqualTo(new Guests.Ran(new Termination.Exited(125), "", "joulebox: this binary has no policy\n"));
    }

    @ParameterizedTest
    @ValueSource(longs = {MemoryLayout.SMALLEST, MemoryLayout.SMALLEST + 1, MemoryLayout.LARGEST})
    void aGuestStartsWithinTheAddressSpaceOfAnyMemoryLimit(long bytes) throws Exception {
        GoSource source =
                Guests.source("package main; var b = make([]byte, 8<<20); func main() { print(len(b) >> 20) }");

        Guests.Ran ran = Guests.run(Guests.build(source, Guests.QUICK.withMemoryBytes(bytes)), folder);

        assertThat(ran).isEqualTo(new Guests.Ran(new Termination.Exited(0), "", "8"));
    }
}
