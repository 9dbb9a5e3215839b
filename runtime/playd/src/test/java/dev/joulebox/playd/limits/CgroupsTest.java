package dev.joulebox.playd.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.shell.Scratch;
import dev.joulebox.shell.Shell;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.policy.ShellPolicy;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CgroupsTest {
    @TempDir
    Path folder;

    @Test
    void setsASessionsLimitsInTheFilesOfItsGroup() throws IOException {
        Files.writeString(folder.resolve("cgroup.controllers"), "cpu io pids\n");
        assertThatThrownBy(() -> Cgroups.open(Optional.of(folder), System.err)).hasMessageContaining("memory and pids");

        Files.writeString(folder.resolve("cgroup.controllers"), "cpu io memory pids\n");
        Path stale = Files.createDirectory(folder.resolve("session-stale"));
        Path group = Cgroups.open(Optional.of(folder), System.err).orElseThrow().create("a", SessionLimits.DEFAULT);
        assertThat(stale).doesNotExist();
        assertThat(folder.resolve("cgroup.subtree_control")).hasContent("+memory +pids +cpu");
        assertThat(group.resolve("memory.max")).hasContent("1073741824");
        assertThat(group.resolve("pids.max")).hasContent("128");
        Files.writeString(group.resolve("memory.events"), "oom 5\noom_kill 2\noom_group_kill 0\n");
        assertThat(Cgroups.memoryKills(group)).isEqualTo(2);
    }

    @Test
    void aProgramThatCannotJoinItsGroupDoesNotRun() throws IOException {
        assertThat(touchIn(folder.resolve("none")).ending()).isEqualTo(Ending.FAILED);
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    @Tag("opt-in")
    void aProgramIsChargedToItsGroup() throws IOException {
        Optional<Path> top = Stream.of("/sys/fs/cgroup", "/sys/fs/cgroup/unified")
                .map(Path::of)
                .filter(path -> Files.exists(path.resolve("cgroup.controllers")) && Files.isWritable(path))
                .findFirst();
        Needs.that(top.isPresent(), "a writable cgroup v2 hierarchy");
        Path group = Files.createDirectory(
                top.get().resolve("joulebox-test-" + ProcessHandle.current().pid()));
        try {
            assertThat(touchIn(group).exitStatus()).isZero();
            assertThat(Files.readString(group.resolve("cpu.stat"))).containsPattern("usage_usec [1-9]");
        } finally {
            Files.delete(group);
        }
    }

    private Exit touchIn(Path group) throws IOException {
        Shell shell = Shell.provision(System.getenv(), System.err);
        try (Scratch scratch = new Scratch()) {
            Job job = scratch.job(shell.sandbox(), Optional.of(folder));
            Launch launch = shell.launch("/usr/bin/touch", List.of("ran"), job.workspace(), folder)
                    .inCgroup(group);
            OutputStream unused = OutputStream.nullOutputStream();
            Bundle bundle = ShellPolicy.bundle(shell.arch(), shell.landlockAbi());
            return job.launch("shell", bundle, launch, Streams.of(InputStream.nullInputStream(), unused, unused));
        }
    }
}
