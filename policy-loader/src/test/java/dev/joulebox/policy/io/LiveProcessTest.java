package dev.joulebox.policy.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Confined;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads only processes that it starts. */
class LiveProcessTest {
    private static BpfProgram denying(String syscall) throws PolicyException {
        return FilterBuilder.withDefault(Action.ALLOW)
                .rule(Arch.host().orElseThrow().nativeAbi(), syscall, Action.errno(1))
                .build();
    }

    private static boolean mayReadFilters() throws IOException {
        Path status = Path.of("/proc/self/status");
        return Files.exists(status)
                && Files.readString(status).contains("Seccomp:\t0")
                && Files.readString(status).contains("Uid:\t0\t")
                && Files.readString(Path.of("/proc/self/uid_map")).contains("4294967295");
    }

    @Test
    void readsEveryThreadAndLeavesTheProcessRunning(@TempDir Path folder) throws Exception {
        Needs.that(mayReadFilters(), "CAP_SYS_ADMIN on the host, and no seccomp filter of its own");
        Confined subject = new Confined(folder, "stay");
        try (subject) {
            subject.send(List.of(denying("bpf").bytes(), denying("keyctl").bytes()), List.of());
            subject.send(List.of(denying("userfaultfd").bytes()), List.of());
            long pid = Long.parseLong(subject.line());
            LoadedPolicy policy = read(pid);
            Bundle bundle = policy.bundle();
            assertThat(bundle.stack().filters()).containsExactly(denying("bpf"), denying("keyctl"));
            assertThat(policy.warnings()).singleElement().asString().contains("1 of the filters of thread");
            assertThat(bundle.namespaces().orElseThrow()).containsExactly(Namespace.UTS);
            assertThat(bundle.capabilities().orElseThrow()).contains(Capability.SYS_ADMIN);
            assertThat(bundle.noNewPrivileges()).contains(true);
            assertThat(bundle.descriptors().orElseThrow())
                    .contains(Descriptor.of(0, Descriptor.Kind.PIPE), Descriptor.of(9, Descriptor.Kind.SOCKET));
            assertThat(bundle.mounts().orElseThrow())
                    .anyMatch(mount ->
                            mount.target().equals("/proc") && mount.type().equals("proc"));
            assertThat(bundle.landlock()).isEmpty();
            assertThat(BundleJson.read("copy", BundleJson.write(bundle).getBytes(StandardCharsets.UTF_8)))
                    .isEqualTo(bundle);
            assertThat(read(pid)).isEqualTo(policy);
        }
        assertThat(subject.line()).isEqualTo("finished");
    }

    @Test
    void whatItHoldsWithoutADescriptorOrAMountCounts(@TempDir Path folder) throws Exception {
        Needs.that(mayReadFilters(), "CAP_SYS_ADMIN on the host, and no seccomp filter of its own");
        try (Confined subject = new Confined(folder, "hiding")) {
            subject.send(List.of(denying("io_uring_setup").bytes()), List.of());
            subject.send(List.of(), List.of());
            Bundle bundle = read(Long.parseLong(subject.line())).bundle();
            assertThat(bundle.mounts()).isEmpty();
            assertThat(bundle.descriptors().orElseThrow())
                    .contains(Descriptor.of(10, Descriptor.Kind.FILE), Descriptor.of(11, Descriptor.Kind.IO_URING));
        }
    }

    @Test
    void aProcessThatHasEndedIsAnError() throws Exception {
        Process process = new ProcessBuilder(Needs.program("true").toString()).start();
        process.waitFor();
        assertThatThrownBy(() -> read(process.pid()))
                .isInstanceOf(PolicyException.class)
                .hasMessageStartingWith("process " + process.pid() + ": ");
    }

    @Test
    void aTracedProcessIsAnErrorThatSaysWhatToDo(@TempDir Path folder) throws Exception {
        Needs.that(mayReadFilters(), "CAP_SYS_ADMIN on the host, and no seccomp filter of its own");
        try (Confined subject = new Confined(folder, "traced")) {
            subject.send(List.of(denying("bpf").bytes()), List.of());
            subject.send(List.of(), List.of());
            long pid = Long.parseLong(subject.line());
            long tracer = ProcessHandle.of(pid)
                    .flatMap(ProcessHandle::parent)
                    .orElseThrow()
                    .pid();
            assertThatThrownBy(() -> read(pid))
                    .hasMessageContainingAll("process " + tracer + " already traces it", "Detach", "--policy");
        }
    }

    private static LoadedPolicy read(long pid) throws PolicyException {
        return PolicyReader.readEach(List.of(), Optional.empty(), List.of(pid), List.of(), ReadOptions.NONE)
                .get(0)
                .policies()
                .get(0)
                .policy();
    }
}
