package dev.joulebox.sandbox;

import static dev.joulebox.sandbox.Rig.standard;
import static dev.joulebox.sandbox.Rig.subject;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Action;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.Mount;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A launch whose confinement fails does not run. */
class FailedStepTest {
    @TempDir
    Path home;

    /** A filter around the launcher fails one call; where Go's runtime makes it too, only with one argument. */
    @ParameterizedTest
    @CsvSource({
        "pidfd_open, , , supervision",
        "ptrace, , , supervision",
        "pidfd_send_signal, , , supervision",
        "prctl, 0, 1, supervision",
        "memfd_create, , , program",
        "sendfile, , , program",
        "fcntl, 1, 1033, program",
        "sethostname, , , namespaces",
        "setresgid, , , identity",
        "setresuid, , , identity",
        "pipe2, , , descriptors",
        "dup3, , , descriptors",
        "setsid, , , descriptors",
        "close_range, , , descriptors",
        "open_tree, , , mounts",
        "mount, , , mounts",
        "fsopen, , , mounts",
        "fsconfig, , , mounts",
        "fsmount, , , mounts",
        "mkdirat, , , mounts",
        "openat2, , , mounts",
        "move_mount, , , mounts",
        "fchdir, , , mounts",
        "mount_setattr, , , mounts",
        "pivot_root, , , mounts",
        "umount2, , , mounts",
        "prctl, 0, 24, capabilities",
        "capset, , , capabilities",
        "prctl, 0, 38, capabilities",
        "chdir, , , working directory",
        "landlock_create_ruleset, , , landlock",
        "landlock_create_ruleset, 2, 0, landlock",
        "landlock_add_rule, , , landlock",
        "landlock_restrict_self, , , landlock",
        "prlimit64, 1, 1, limits",
        "seccomp, , , seccomp",
        "execveat, , , exec"
    })
    void aFailedCallAbortsTheLaunch(String syscall, @Nullable Integer index, @Nullable Integer value, String step)
            throws IOException {
        Condition when = index == null ? Condition.masked(0, 0, 0) : Condition.intEquals(index, value);
        Sandbox sandbox = Rig.under(Rig.refusing(syscall, Action.errno(1), when));
        assertFails(sandbox, standard(), writer(), step, "operation not permitted");
    }

    @Test
    void refusedNamespacesAbortTheLaunch() throws IOException {
        int newPid = 0x20000000;
        Sandbox sandbox = Rig.under(Rig.refusing("clone", Action.errno(1), Condition.masked(0, newPid, newPid)));
        assertFails(sandbox, standard(), writer(), "namespaces", "operation not permitted");
    }

    /** Where Landlock's ABI does not show a recent kernel, the child gets a copy of the launcher's memory. */
    @Test
    void aChildWithItsOwnMemoryRunsAndReportsAlike() throws IOException {
        Sandbox sandbox = Rig.under(Rig.refusing("landlock_create_ruleset", Action.errno(38)));
        Bundle bundle = Rig.withoutLandlock(standard());
        assertThat(Rig.run(sandbox, bundle, Rig.subject("exit 7")).outcome()).isEqualTo(new Termination.Exited(7));
        assertThat(Rig.run(sandbox, bundle, Rig.subject().withDirectory("/missing"))
                        .outcome())
                .isEqualTo(new Termination.LaunchFailed("working directory", "/missing: no such file or directory"));
    }

    @Test
    void theSameLaunchRunsWhenNothingFails() throws IOException {
        Rig.run(Rig.under(Rig.refusing("sync", Action.errno(1))), Rig.withHome(standard()), writer());
        assertThat(home.resolve("ran")).exists();
    }

    @Test
    void aFilterThatFakesTheNextOnesInstallationIsCaught() throws IOException {
        Bundle bundle = standard(Rig.refusing("seccomp", Action.errno(0)), Rig.refusing("sync", Action.KILL_PROCESS));
        assertFails(bundle, writer(), "seccomp", "kept a later one");
    }

    @Test
    void aFilterThatStopsTheExecIsNoViolationOfTheProgram() throws IOException {
        assertFails(standard(Rig.refusing("execveat", Action.KILL_PROCESS)), writer(), "exec", "own filter");
        assertFails(standard(Rig.refusing("execveat", Action.errno(0))), writer(), "exec", "ended there");
        Bundle refusesExitToo =
                standard(Rig.filter(FilterBuilder.withDefault(Action.errno(1)).abi(Rig.ABI)));
        assertFails(refusesExitToo, writer(), "exec", "operation not permitted");
    }

    @Test
    void anotherProgramThanTheBundlesDoesNotRun() throws IOException {
        Bundle bundle = standard().withProgram(new Bundle.Program("0".repeat(64), "go"));
        assertFails(bundle, writer(), "program", "the bundle is for 0000");
        assertFails(bundle, Launch.byPath("/home/x").withContent("home", home), "request", "only a sealed launch");
    }

    @Test
    void aNewerLandlockThanTheKernelsIsNotWaived() throws IOException {
        assertFails(standard().withLandlock(new Landlock(99, List.of())), writer(), "landlock", "needs ABI 99");
    }

    @Test
    void aLandlockGrantDoesNotFollowALink() throws IOException {
        Files.createSymbolicLink(home.resolve("link"), Path.of("."));
        Landlock.Layer layer = new Landlock.Layer(
                Confinement.READ, List.of(new Landlock.PathRule("/home/link", Confinement.READ)), List.of());
        assertFails(standard().withLandlock(new Landlock(1, List.of(layer))), writer(), "landlock", "symbolic links");
    }

    @Test
    void whatTheRequestLacksIsNamed() throws IOException {
        assertFails(standard(), subject("exit 0"), "request", "host path for \"home\"");
        assertFails(standard(), writer().withContent("home", home.resolve("gone")), "mounts", "gone: no such file");
        assertFails(standard(), writer().withDirectory("/gone"), "working directory", "/gone: no such file");
        assertFails(standard(), writer().withArgv(List.of("a\0b")), "exec", "NUL");
        assertFails(standard(), Launch.sealed(home).withContent("home", home), "program", "not a regular file");
        Bundle badOption = Confinement.mount(standard(), Mount.of("/t", "tmpfs").withOptions("sise=1m"), Set.of());
        assertFails(badOption, writer(), "mounts", "sise=1m");
    }

    @Test
    void aDeviceMountIsThatNodeAndNothingElse() throws IOException {
        Bundle bundle = Confinement.mount(standard(), Mount.device("/null", "/dev/null"), Set.of());
        assertFails(bundle, writer().withContent("device:/dev/null", home), "request", "cannot be both");
        assertFails(
                Confinement.mount(standard(), Mount.device("/all", "/dev"), Set.of()),
                writer(),
                "mounts",
                "not a device");
    }

    private Launch writer() {
        return subject("write /home/ran 1").withContent("home", home);
    }

    private void assertFails(Bundle bundle, Launch launch, String step, String detail) throws IOException {
        assertFails(Rig.SANDBOX, bundle, launch, step, detail);
    }

    private void assertFails(Sandbox sandbox, Bundle bundle, Launch launch, String step, String detail)
            throws IOException {
        Rig.Ran ran = Rig.run(sandbox, Rig.withHome(bundle), launch);
        assertThat(ran.outcome()).isInstanceOfSatisfying(Termination.LaunchFailed.class, failure -> {
            assertThat(failure.step()).as(failure.detail()).isEqualTo(step);
            assertThat(failure.detail()).contains(detail);
            assertThat(failure.exitStatus()).isEqualTo(125);
        });
        assertThat(ran.output()).isEmpty();
        assertThat(home.resolve("ran")).doesNotExist();
    }
}
