package dev.joulebox.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.GoToolchain;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a real AArch64 kernel: the launcher, the reference guests and their filters; then the compilers and the shell. */
@Tag("opt-in")
class Arm64KernelTest {
    private static final Map<String, String> OUTPUTS = Map.of(
            "hello", "hello\n",
            "goroutines", "sum of squares: 338350\n",
            "clock", "waited 20 ms: true\n",
            "files", "note.txt: kept in the home (entries: 1)\n");
    private static final String DENIED = "denied";

    @Test
    void theReferenceGuestsRunAndADeniedCallIsNamed(@TempDir Path folder) throws Exception {
        Needs.program("qemu-system-aarch64");
        GoToolchain go = GoToolchain.provision(System.getenv(), System.err);
        GuestCompiler compiler = GuestCompiler.provision(System.getenv(), System.err);
        DebianKernel kernel = DebianKernel.fetch(go.cache());
        Arm64Machine machine = new Arm64Machine(go, folder);
        Map<String, Guest> guests = new HashMap<>();
        for (String name : OUTPUTS.keySet()) {
            Guest guest = compiler.compile(
                    Repository.fixture(name + ".go"), Arch.AARCH64, kernel.landlockAbi(), BuildOptions.DEFAULT);
            guests.put(name, guest);
            machine.add(name, guest.binary(), guest.bundle(), launch(guest));
        }
        // A program that sleeps, under the policy of one that does not.
        Bundle hello = guests.get("hello").bundle().portable();
        machine.add(DENIED, guests.get("clock").binary(), hello, launch(guests.get("clock")));

        for (Arm64Machine.Ran ran : machine.boot(kernel)) {
            String which = ran.name() + " as uid " + ran.uid() + " on "
                    + kernel.image().getFileName();
            Termination outcome = ran.result().outcome();
            System.out.println(which + ": " + outcome);
            if (ran.name().equals(DENIED)) {
                assertThat(outcome)
                        .as(which)
                        .isEqualTo(new Termination.Violation(Optional.of("clock_nanosleep"), Optional.of(Abi.AARCH64)));
                continue;
            }
            assertThat(outcome).as(which).isEqualTo(new Termination.Exited(0));
            assertThat(ran.output()).as(which).isEqualTo(OUTPUTS.get(ran.name()));
            if (ran.uid() == 0) {
                assertThat(ran.filters())
                        .as(which)
                        .isEqualTo(guests.get(ran.name()).bundle().stack().filters().stream()
                                .map(filter -> Base64.getEncoder().encodeToString(filter.bytes()))
                                .toList());
            }
        }
    }

    /** The prebuilt layer comes from another architecture's Go, and nothing but the programs is compiled there. */
    @Test
    void theShellRunsGitAndBuildsGoAndPython(@TempDir Path folder) throws Exception {
        Needs.program("qemu-system-aarch64");
        GoToolchain go = GoToolchain.provision(System.getenv(), System.err);

        List<String> console = Arm64Machine.console(DebianKernel.fetch(go.cache()), Arm64Disk.make(go, folder));

        console.forEach(System.out::println);
        assertThat(console)
                .containsSequence(
                        "BEGIN",
                        "Preparing the shell's programs (once)",
                        "aarch64",
                        "line 10",
                        "line 9",
                        "first",
                        "arm64 <nil> <nil>",
                        "piped",
                        "0.0 0.0",
                        "9223372036854775808 -10000000000000000000 False 10000000000000000000 718524",
                        "shell: status 0")
                .containsSequence("capability-test: status 0", "END");
    }

    private static Launch launch(Guest guest) {
        return guest.launch(List.of("guest"), Map.of(), Arm64Machine.HOME);
    }
}
