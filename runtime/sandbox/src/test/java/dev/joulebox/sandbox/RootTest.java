package dev.joulebox.sandbox;

import static dev.joulebox.sandbox.Rig.standard;
import static dev.joulebox.sandbox.Rig.subject;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Action;
import dev.joulebox.policy.Bundle;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whose ids root's program gets. */
class RootTest {
    @TempDir
    Path home;

    @BeforeEach
    void needsRoot() {
        Needs.that(Rig.ROOT, "root");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4242, 65533, 65534, 100_000})
    void theProgramIsNobodyAndWritesAsTheHomesOwner(int owner) throws IOException {
        Path shared = Files.createFile(home.resolve("shared"));
        own(home, owner, owner);
        own(shared, owner, 77);
        Rig.Ran ran = run(Rig.SANDBOX, Rig.withProc(standard()), "status Groups", "write /home/shared 1");
        assertThat(ran.lines()).containsExactly("ok", "", "ok");
        assertThat(Files.getAttribute(home.resolve("new"), "unix:uid")).isEqualTo(owner);
        assertThat(ran.result().hostUid()).isEqualTo(65534);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4242})
    void withoutIdmappedMountsTheProgramIsTheHomesOwner(int owner) throws IOException {
        own(home, owner, owner);
        Rig.Ran ran = run(withoutSysAdmin(), standard());
        assertThat(ran.lines()).containsExactly("ok");
        assertThat(ran.result().hostUid()).isEqualTo(owner);
    }

    @Test
    void aProcessLimitThatWouldNotHoldIsRefused() throws IOException {
        assertThat(run(withoutSysAdmin(), Rig.limited(Limit.PROCESSES, 100)).outcome())
                .isInstanceOfSatisfying(
                        Termination.LaunchFailed.class,
                        failure -> assertThat(failure.step()).isEqualTo("limits"));
    }

    @Test
    void aLaunchThatCannotDropRootsGroupsDoesNotGoOn() throws IOException {
        assertThat(run(Rig.under(Rig.refusing("setgroups", Action.errno(1))), standard())
                        .outcome())
                .isEqualTo(new Termination.LaunchFailed("identity", "drop the groups: operation not permitted"));
    }

    /** Root as in a container, which may not idmap a mount. */
    private static Sandbox withoutSysAdmin() {
        return Rig.fromShell("exec " + Needs.program("setpriv") + " --bounding-set -sys_admin \"$@\"");
    }

    private Rig.Ran run(Sandbox sandbox, Bundle bundle, String... more) throws IOException {
        String[] actions = new String[more.length + 1];
        actions[0] = "write /home/new 1";
        System.arraycopy(more, 0, actions, 1, more.length);
        return Rig.run(sandbox, Rig.withHome(bundle), subject(actions).withContent("home", home));
    }

    private static void own(Path file, int uid, int gid) throws IOException {
        Files.setAttribute(file, "unix:uid", uid);
        Files.setAttribute(file, "unix:gid", gid);
    }
}
