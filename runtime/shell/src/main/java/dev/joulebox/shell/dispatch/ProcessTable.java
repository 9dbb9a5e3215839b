package dev.joulebox.shell.dispatch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.joulebox.golang.Folders;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.policy.ShellPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What ps reads, as plain files. Landlock cannot grant some of a process's files in proc without all the others, so the
 * shell opens none, and the supervisor copies these few when ps starts.
 */
public final class ProcessTable {
    private static final String NAME = "proc";

    /** Where the shell sees it. */
    public static final String PATH = ShellPolicy.CHANNEL_PATH + "/" + NAME;

    private static final List<String> FILES = List.of("stat", "statm", "status", "cmdline");
    private static final int MOST_FILE_BYTES = 16 << 10;
    private static final String STATUS_LINES =
            "(?s)(Name|State|Tgid|P?Pid|Vm\\w+|Rss\\w+|Threads|Sig[^Q]\\w+|ShdPnd):.*";

    /** The kernel gives ids as the reader knows them. */
    private static final String IDS = "Uid:\t1000\t1000\t1000\t1000\nGid:\t1000\t1000\t1000\t1000\n";

    private final Job job;
    private final Path channel;
    private final Path table;

    ProcessTable(Job job, Path channel) {
        this.job = job;
        this.channel = channel;
        this.table = channel.resolve(NAME);
    }

    /** Another ps may be reading, so each file is replaced in one step. {@code self} is a pid, as the shell has it. */
    synchronized void refresh(String self) throws IOException {
        Map<String, Map<String, String>> processes = new HashMap<>();
        for (Path process : processesIn(shellsProc())) {
            try {
                processes.put(String.valueOf(process.getFileName()), filesOf(process));
            } catch (IOException ended) {
                // It is left out.
            }
        }
        processes.put("self", processes.getOrDefault(self, Map.of()));
        for (Map.Entry<String, Map<String, String>> process : processes.entrySet()) {
            for (Map.Entry<String, String> file : process.getValue().entrySet()) {
                write(process.getKey() + "/" + file.getKey(), file.getValue());
            }
        }
        for (Path earlier : processesIn(table)) {
            if (!processes.containsKey(String.valueOf(earlier.getFileName()))) {
                Folders.delete(earlier);
            }
        }
        describeTheMachine();
    }

    /** The shell can learn the time since boot from sysinfo too. Its memory is its own limit. */
    private void describeTheMachine() throws IOException {
        String uptime = read(Path.of("/proc/uptime")).split(" ", 2)[0];
        long booted = Math.round(System.currentTimeMillis() / 1e3 - Double.parseDouble(uptime));
        long kibibytes = job.workspace().limits().memoryBytes() >> 10;
        write("uptime", uptime + " 0\n");
        write("stat", "cpu  0 0 0 0 0 0 0 0 0 0\ncpu0 0 0 0 0 0 0 0 0 0 0\nbtime " + booted + "\n");
        write("cpuinfo", "");
        write("meminfo", "MemTotal: " + kibibytes + " kB\n");
    }

    /** It is the shell's own mount, reached through its pid 1, so it has the shell's processes under the shell's pids. */
    private Path shellsProc() throws IOException {
        for (long launcher : job.launchers()) {
            for (ProcessHandle first : ProcessHandle.of(launcher).stream()
                    .flatMap(ProcessHandle::children)
                    .toList()) {
                String root = "/proc/" + first.pid() + "/root";
                Path bell = Path.of(root + ShellPolicy.CHANNEL_PATH, Channel.BELL);
                if (Files.exists(bell) && Files.isSameFile(bell, channel.resolve(Channel.BELL))) {
                    return Path.of(root + ShellPolicy.PROC);
                }
            }
        }
        throw new IOException("the host does not let the supervisor list the shell's processes");
    }

    private static List<Path> processesIn(Path proc) throws IOException {
        List<Path> found = new ArrayList<>();
        if (Files.isDirectory(proc)) {
            try (DirectoryStream<Path> numbered = Files.newDirectoryStream(proc, "[0-9]*")) {
                numbered.forEach(found::add);
            }
        }
        return found;
    }

    private static Map<String, String> filesOf(Path process) throws IOException {
        Map<String, String> files = new HashMap<>();
        for (String name : FILES) {
            String text = read(process.resolve(name));
            files.put(name, name.equals("status") ? shown(text) : text);
        }
        return files;
    }

    private static String shown(String status) {
        return status.lines().filter(line -> line.matches(STATUS_LINES)).collect(joining("\n", "", "\n" + IDS));
    }

    private static String read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(MOST_FILE_BYTES), ISO_8859_1);
        }
    }

    private void write(String name, String text) throws IOException {
        Path file = table.resolve(name);
        Files.createDirectories(file.getParent());
        Files.move(Files.writeString(channel.resolve("draft"), text, ISO_8859_1), file, StandardCopyOption.ATOMIC_MOVE);
    }
}
