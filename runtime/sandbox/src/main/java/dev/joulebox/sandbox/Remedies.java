package dev.joulebox.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What to do about a failed check, going by the kernel's settings below {@code proc}. */
record Remedies(Path proc, Path launcher) {
    private static final String CONTAINER = "This process is under a seccomp filter, as in a container. Run Joulebox on"
            + " the host, or give the container a profile that allows ";

    String namespaces() {
        if (is("user/max_user_namespaces", "0")) {
            return "They are switched off. Run: sudo sysctl -w user.max_user_namespaces=16384";
        }
        if (is("kernel/unprivileged_userns_clone", "0")) {
            return "Only root may make them. Run: sudo sysctl -w kernel.unprivileged_userns_clone=1";
        }
        if (is("kernel/apparmor_restrict_unprivileged_userns", "1")) {
            return """
                    AppArmor restricts them. Save this as /etc/apparmor.d/joulebox:
                        abi <abi/4.0>,
                        profile joulebox "%s/launcher-*/launcher" flags=(unconfined) {
                          userns,
                        }
                    and run: sudo apparmor_parser -r /etc/apparmor.d/joulebox
                    That lifts the restriction for whoever can write to that folder. To lift it for everyone instead:
                        sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0""".formatted(launcher.resolve("../..").normalize());
        }
        if (filtered()) {
            return CONTAINER + "new namespaces and the mount calls.";
        }
        return "Joulebox needs Linux 5.13 or newer with CONFIG_USER_NS, and cannot run inside a chroot. Check also the"
                + " limits in /proc/sys/user, and the log of any security module.";
    }

    String landlock() {
        return "Joulebox needs Linux 5.13 or newer with CONFIG_SECURITY_LANDLOCK. If /sys/kernel/security/lsm does not"
                + " list landlock, add it to that list and boot with the list as lsm=."
                + (filtered() ? "\n" + CONTAINER + "the three landlock calls." : "");
    }

    String seccomp() {
        return filtered() ? CONTAINER + "the seccomp call." : "Use a kernel built with CONFIG_SECCOMP_FILTER.";
    }

    String step(String step) {
        if (step.equals("supervision") && is("kernel/yama/ptrace_scope", "3")) {
            return "The launcher traces its program, and Yama forbids all tracing. Set kernel.yama.ptrace_scope to 2 or"
                    + " less in /etc/sysctl.d, and reboot.";
        }
        if (step.equals("program") && is("vm/memfd_noexec", "2")) {
            return "Programs run from a sealed memfd, which this kernel forbids. Run: sudo sysctl -w vm.memfd_noexec=1";
        }
        return filtered()
                ? CONTAINER + "this step."
                : "Check that no debugger is tracing Joulebox, and the log of any security module.";
    }

    /** For what a bare launch does not need: binds, a fresh proc, and another process's descriptors. */
    String trial(String detail) {
        if (detail.contains("proc at ") && masked()) {
            return "Parts of /proc are hidden by other mounts, so the kernel refuses the shell a proc of its own. Unmask"
                    + " it:\nin Docker, --security-opt systempaths=unconfined; in Podman, --security-opt unmask=ALL;"
                    + "\nin Kubernetes, procMount: Unmasked with hostUsers: false; in a systemd unit, no"
                    + " ProtectKernelTunables or ProtectKernelLogs.";
        } else if (detail.contains("pidfd_getfd")) {
            return filtered()
                    ? CONTAINER + "pidfd_getfd."
                    : "The dispatcher takes a command's streams as a debugger would. Check kernel.yama.ptrace_scope, and"
                            + " the log of any security module.";
        } else if (detail.contains("'mounts'") && filtered()) {
            return CONTAINER + "open_tree, move_mount, mount_setattr, fsopen, fsconfig and fsmount.";
        }
        return "Check that the cache and the temporary folder have room, are on ordinary filesystems and, for the cache,"
                + " not noexec. The cache can be deleted.";
    }

    private boolean masked() {
        return lines("self/mountinfo").stream().anyMatch(line -> line.matches("(\\S+ ){4}/proc/.*"));
    }

    private boolean is(String setting, String value) {
        return lines("sys/" + setting).contains(value);
    }

    private boolean filtered() {
        return lines("self/status").contains("Seccomp:\t2");
    }

    // A sysctl file answers only its first read, so that must be a large one.
    private List<String> lines(String file) {
        try (BufferedReader reader = Files.newBufferedReader(proc.resolve(file), ISO_8859_1)) {
            return reader.lines().toList();
        } catch (IOException e) {
            return List.of(); // this kernel has no such setting
        }
    }
}
