package dev.joulebox.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.TrustedProgram;
import dev.joulebox.shell.Shell;
import dev.joulebox.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A session's disk limit on ext4 with project quotas. Few machines have those, so the kernel is an emulated one's. */
@Tag("opt-in")
class ProjectQuotaTest {
    @Test
    void theKernelStopsAWriterAFifthPastTheLimit(@TempDir Path folder) throws Exception {
        Needs.program("qemu-system-aarch64");
        GoToolchain go = GoToolchain.provision(System.getenv(), System.err);
        DebianKernel kernel = DebianKernel.fetch(go.cache());
        Path disk = folder.resolve("disk");
        String mkfs = Needs.program("mkfs.ext4").toString();
        assertThat(new ProcessBuilder(mkfs, "-q", "-I256", "-Oquota,project", disk.toString(), "32M")
                        .start()
                        .waitFor())
                .isZero();
        Arm64Machine machine = new Arm64Machine(go, folder, "quota");
        machine.addFile("disk", Files.readAllBytes(disk));
        machine.addFile(
                "helper",
                Files.readAllBytes(new TrustedProgram(Shell.class, "helper").build(go, GoArch.ARM64, System.err)));
        machine.addFolder("modules");
        for (String name : List.of("loop", "quota_tree", "quota_v2")) {
            machine.addFile("modules/" + name, Files.readAllBytes(kernel.module(name)));
        }

        List<String> console = machine.console(kernel);
        List<String[]> filled = console.stream()
                .filter(line -> line.startsWith("FILLED "))
                .map(line -> line.split(" ", 4))
                .toList();
        assertThat(filled).as(String.join("\n", console)).hasSize(3);
        // 12 MiB, of which 2 were there before, in files of 64 KiB; then 360 files, of which 5 are not the filler's.
        assertThat(Integer.parseInt(filled.get(0)[2])).isBetween(155, 161);
        assertThat(Integer.parseInt(filled.get(1)[2])).isBetween(350, 360);
        assertThat(filled.subList(0, 2)).allMatch(line -> line[3].endsWith("disk quota exceeded"));
        assertThat(filled.get(2)).endsWith("500", "<nil>");
    }
}
