package dev.joulebox.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Action;
import dev.joulebox.policy.Condition;
import dev.joulebox.sandbox.Doctor.Check;
import dev.joulebox.sandbox.Doctor.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kernel really refuses each call, through a filter around the launcher; only the settings are made up. */
class DoctorTest {
    private static final int CLONE_NEWUSER = 0x10000000;

    @TempDir
    Path proc;

    @Test
    void thisMachinePasses() throws IOException {
        Rig.standard();
        assertThat(Doctor.examine(System.getenv(), System.err))
                .hasSize(5)
                .allMatch(check -> check.status() == Status.OK);
    }

    @Test
    void withoutGoNothingElsePasses() throws IOException {
        List<Check> checks = Doctor.examine(Map.of("JOULEBOX_GOROOT", proc.toString()), System.err);
        assertThat(checks.get(0).fix().orElseThrow()).contains("JOULEBOX_GOROOT");
        assertThat(checks).noneMatch(check -> check.status() == Status.OK);
    }

    @ParameterizedTest
    @CsvSource({
        "clone, sys/user/max_user_namespaces, 0, user namespaces, user.max_user_namespaces=",
        "clone, sys/kernel/unprivileged_userns_clone, 0, user namespaces, unprivileged_userns_clone=1",
        "mount, sys/kernel/apparmor_restrict_unprivileged_userns, 1, user namespaces, /programs/launcher-*/launcher",
        "clone, self/status, 'Seccomp:\t2', user namespaces, container",
        "clone, none, 0, user namespaces, CONFIG_USER_NS",
        "landlock_create_ruleset, none, 0, Landlock, lsm=",
        "seccomp, none, 0, seccomp, CONFIG_SECCOMP_FILTER",
        "ptrace, sys/kernel/yama/ptrace_scope, 3, trial launch, ptrace_scope",
        "memfd_create, sys/vm/memfd_noexec, 2, trial launch, vm.memfd_noexec=1"
    })
    void eachFaultGetsItsFix(String syscall, String setting, String value, String name, String fix) throws IOException {
        Rig.standard();
        Files.createDirectories(proc.resolve(setting).getParent());
        Files.writeString(proc.resolve(setting), value + "\n");
        Condition when =
                syscall.equals("clone") ? Condition.masked(0, CLONE_NEWUSER, CLONE_NEWUSER) : Condition.masked(0, 0, 0);
        Sandbox sandbox = Rig.under(Rig.refusing(syscall, Action.errno(1), when));

        List<Check> checks = Doctor.examineKernel(sandbox, new Remedies(proc, Rig.LAUNCHER));

        assertThat(checks)
                .filteredOn(check -> check.status() == Status.FAILED)
                .singleElement()
                .satisfies(check -> {
                    assertThat(check.name()).isEqualTo(name);
                    assertThat(check.fix().orElseThrow()).contains(fix);
                });
        assertThat(checks.get(3).status()).isNotEqualTo(Status.OK);
    }
}
