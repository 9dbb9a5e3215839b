package dev.joulebox.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.TrustedProgram;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.commons.compress.archivers.cpio.CpioArchiveEntry;
import org.apache.commons.compress.archivers.cpio.CpioArchiveOutputStream;
import org.apache.commons.compress.archivers.cpio.CpioConstants;

/** An emulated AArch64 machine with no network. Without a disk, it makes a list of launches and reports on each. */
final class Arm64Machine {
    /** Empty at each launch. */
    static final Path HOME = Path.of("/work/home");

    /** One launch, by root or by an unprivileged user. The filters are the kernel's, in base64. */
    record Ran(String name, int uid, String output, Result result, List<String> filters) {}

    private final Path folder;
    private final CpioArchiveOutputStream initramfs;
    private final Map<String, Bundle> bundles = new HashMap<>();

    Arm64Machine(GoToolchain go, Path folder) throws IOException {
        this(go, folder, "init");
        addFolder("files");
        addFolder("files/cases");
        addFile("files/launcher", Files.readAllBytes(Sandbox.launcher(go, GoArch.ARM64, System.err)));
    }

    /** With another of this package's Go programs as its user space. */
    Arm64Machine(GoToolchain go, Path folder, String program) throws IOException {
        this.folder = folder;
        Path init = new TrustedProgram(Arm64Machine.class, program).build(go, GoArch.ARM64, System.err);
        initramfs = new CpioArchiveOutputStream(Files.newOutputStream(folder.resolve("initramfs")));
        addFile("init", Files.readAllBytes(init));
    }

    /** Adds a launch of an executable of the host, with {@link #HOME} as the one folder that it can bind. */
    void add(String name, Path executable, Bundle bundle, Launch launch) throws IOException {
        JsonNode request = launch.request()
                .put("readFilters", true)
                .put("supervisor", 1)
                .put("sealed", "/cases/" + name + "/program");
        String at = "files/cases/" + name;
        addFolder(at);
        addFile(at + "/program", Files.readAllBytes(executable));
        addFile(at + "/bundle", BundleJson.write(bundle).getBytes(UTF_8));
        addFile(at + "/request", request.toString().getBytes(UTF_8));
        bundles.put(name, bundle);
    }

    /** Boots it, and returns what it printed. */
    List<String> console(DebianKernel kernel) throws IOException, InterruptedException {
        initramfs.close();
        return console(kernel, folder, "", List.of("-initrd", "initramfs"));
    }

    /** Boots from an {@link Arm64Disk}. Time goes by the instructions done, so a busy host makes nothing time out. */
    static List<String> console(DebianKernel kernel, Path disk) throws IOException, InterruptedException {
        return console(
                kernel,
                disk.getParent(),
                " root=/dev/nvme0n1 rw rootwait init=/job/init",
                List.of("-icount shift=0,sleep=off -drive file=disk,format=raw,if=none,id=d,cache=unsafe"
                        .concat(" -device nvme,drive=d,serial=1")
                        .split(" ", -1)));
    }

    private static List<String> console(DebianKernel kernel, Path folder, String parameters, List<String> devices)
            throws IOException, InterruptedException {
        Path console = folder.resolve("console");
        List<String> command = new ArrayList<>();
        command.add(Needs.program("qemu-system-aarch64").toString());
        command.addAll(List.of("-M virt -cpu cortex-a72 -m 2G -nic none -display none -no-reboot".split(" ", -1)));
        command.addAll(List.of("-serial", "file:" + console, "-append", "console=ttyAMA0 quiet panic=-1" + parameters));
        command.addAll(List.of("-kernel", kernel.image().toString()));
        command.addAll(devices);
        Process qemu = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            assertThat(qemu.waitFor(60, TimeUnit.MINUTES)).as("powered off").isTrue();
        } finally {
            qemu.destroyForcibly();
        }
        assertThat(qemu.exitValue()).as(Files.readString(folder.resolve("log"))).isZero();
        return Files.readAllLines(console, ISO_8859_1);
    }

    List<Ran> boot(DebianKernel kernel) throws IOException, InterruptedException {
        List<String> lines = console(kernel);
        List<Ran> runs = new ArrayList<>();
        for (String line : lines) {
            if (line.startsWith("RUN ")) {
                runs.add(parse(ResultJson.MAPPER.readTree(line.substring("RUN ".length()))));
            }
        }
        assertThat(runs).as(String.join("\n", lines)).hasSize(2 * bundles.size());
        return runs;
    }

    private Ran parse(JsonNode run) throws IOException {
        String name = run.path("name").asText();
        List<String> filters = new ArrayList<>();
        ResultJson.MAPPER
                .readTree(run.path("result").binaryValue())
                .path("filters")
                .forEach(filter -> filters.add(filter.asText()));
        return new Ran(
                name,
                run.path("uid").asInt(),
                new String(Objects.requireNonNullElse(run.path("output").binaryValue(), new byte[0]), UTF_8),
                ResultJson.read(
                        run.path("result").binaryValue(),
                        bundles.get(name).limits().orElseThrow()),
                filters);
    }

    void addFolder(String name) throws IOException {
        addEntry(name, CpioConstants.C_ISDIR, new byte[0]);
    }

    void addFile(String name, byte[] content) throws IOException {
        addEntry(name, CpioConstants.C_ISREG, content);
    }

    private void addEntry(String name, int kind, byte[] content) throws IOException {
        CpioArchiveEntry entry = new CpioArchiveEntry(name, content.length);
        entry.setMode(kind | 0755);
        initramfs.putArchiveEntry(entry);
        initramfs.write(content);
        initramfs.closeArchiveEntry();
    }
}
