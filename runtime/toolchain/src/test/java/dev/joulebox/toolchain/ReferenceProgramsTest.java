package dev.joulebox.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReferenceProgramsTest {
    private static final String REGENERATE =
            "mvn -q test -pl runtime/toolchain -am -Dtest=ReferenceProgramsTest -Djoulebox.update=true";

    @TempDir
    Path home;

    private static Guest reference(String name) throws Exception {
        return Guests.build(GoSource.of(Repository.fixture(name + ".go")), Guests.QUICK);
    }

    @ParameterizedTest
    @EnumSource(Arch.class)
    void shippedBundlesEqualAFreshCompile(Arch arch) throws Exception {
        for (String name : ShippedBundles.REFERENCE_PROGRAMS) {
            for (int abi = Confinement.MAX_LANDLOCK_ABI; abi >= 0; abi--) {
                Bundle fresh = Guests.compiler()
                        .compile(Repository.fixture(name + ".go"), arch, abi, Guests.QUICK)
                        .bundle();
                if (Boolean.getBoolean("joulebox.update")) {
                    Path file = Repository.fixture("bundles/" + arch + "/" + name + ".json");
                    Files.createDirectories(file.getParent());
                    Files.writeString(file, BundleJson.write(fresh.portable()));
                    break;
                }
                Bundle shipped = ShippedBundles.reference(name, arch, abi);
                assertThat(BundleJson.write(shipped))
                        .as("%s at Landlock ABI %d; regenerate with: %s", name, abi, REGENERATE)
                        .isEqualTo(BundleJson.write(fresh.portable()));
                assertThat(BundleJson.revision(shipped)).isEqualTo(BundleJson.revision(fresh));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    hello      | hello                                   | exit_group write
                    goroutines | sum of squares: 338350                  | exit_group rt_sigreturn write
                    clock      | waited 20 ms: true                      | clock_gettime clock_nanosleep exit_group write
                    files      | note.txt: kept in the home (entries: 1) | close exit_group fstat getdents64 newfstatat openat read write
                    """)
    void eachRunsUnderItsLeastPolicy(String name, String output, String syscalls) throws Exception {
        Guest guest = reference(name);

        assertThat(Guests.run(guest, home)).isEqualTo(new Guests.Ran(new Termination.Exited(0), output + "\n", ""));
        assertThat(String.join(" ", Guests.syscalls(guest))).isEqualTo(syscalls);
        assertThat(guest.bundle().mounts().orElseThrow().stream().map(Mount::target))
                .isEqualTo(name.equals("files") ? List.of("/", Guest.HOME, "/tmp") : List.of("/"));
    }

    @ParameterizedTest
    @EnumSource(Arch.class)
    void helloCanOnlyExitAndWriteToItsTwoStreams(Arch arch) throws Exception {
        Abi abi = arch.nativeAbi();
        var stack = Guests.compiler()
                .compile(Repository.fixture("hello.go"), arch, 7, Guests.QUICK)
                .bundle()
                .stack();

        assertThat(abi.syscalls().keySet().stream()
                        .filter(name -> stack.run(SyscallCall.of(abi, name, 1)).equals(Action.ALLOW)))
                .containsExactly("exit_group", "write");
        assertThat(stack.run(SyscallCall.of(abi, "write", 2))).isEqualTo(Action.ALLOW);
        assertThat(stack.run(SyscallCall.of(abi, "write", 0))).isEqualTo(Action.KILL_PROCESS);
        assertThat(stack.run(SyscallCall.of(abi, "write", 3))).isEqualTo(Action.KILL_PROCESS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hello", "goroutines", "clock", "files"})
    void theKernelHoldsTheBundlesOwnFilters(String name, @TempDir Path folder) throws Exception {
        Guest guest = reference(name);
        Files.writeString(folder.resolve("bundle"), BundleJson.write(guest.bundle()));
        Files.writeString(
                folder.resolve("request"),
                guest.launch(List.of(name), Map.of(), home)
                        .request()
                        .put("readFilters", true)
                        .toString());

        Process launcher = new ProcessBuilder(
                        Guests.compiler().sandbox().executable().toString(), "bundle", "request", "result")
                .directory(folder.toFile())
                .start();

        assertThat(launcher.waitFor()).isZero();
        JsonNode result = Json.read(Files.readAllBytes(folder.resolve("result")));
        Needs.that(!result.has("filtersError"), "the right to read filters back: " + result.path("filtersError"));
        assertThat(result.path("filters")).hasSize(2);
        for (int i = 0; i < 2; i++) {
            assertThat(result.path("filters").get(i).binaryValue())
                    .isEqualTo(guest.bundle().stack().filters().get(i).bytes());
        }
    }

    @Test
    void theLaunchFilterHoldsABinaryThatGrantsItselfMore() throws Exception {
        Guest clock = reference("clock");
        Guest capped = new Guest(clock.binary(), reference("hello").bundle().portable(), List.of(), Guests.QUICK);

        Termination outcome = Guests.run(capped, home).outcome();

        assertThat(outcome.exitStatus()).isEqualTo(159);
        assertThat(((Termination.Violation) outcome).syscall())
                .isIn(Optional.of("clock_nanosleep"), Optional.of("clock_gettime"));
    }
}
