package dev.joulebox.playd.limits;

import dev.joulebox.golang.SetupException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.List;
import java.util.Optional;

/** A cgroup v2 that is the supervisor's to manage, with a child for each busy session. */
public record Cgroups(Path top) {
    private static final String PREFIX = "session-";
    private static final List<String> CONTROLLERS = List.of("memory", "pids");

    /** A stated one must work. The process's own is taken only if it is delegated and has no other member. */
    public static Optional<Cgroups> open(Optional<Path> stated, PrintStream log) throws IOException {
        if (stated.isPresent()) {
            return Optional.of(take(stated.get()));
        }
        try {
            Optional<Path> own = own();
            if (own.isPresent()
                    && isDelegated(own.get())
                    && words(own.get(), "cgroup.procs").equals(List.of(self()))) {
                return Optional.of(take(own.get()));
            }
        } catch (IOException e) {
            log.println("playd: not using cgroups: " + e.getMessage());
        }
        return Optional.empty();
    }

    public Path create(String session, SessionLimits limits) throws IOException {
        Path group = Files.createDirectories(top.resolve(PREFIX + session));
        Files.writeString(group.resolve("memory.max"), Long.toString(limits.memoryBytes()));
        Files.writeString(group.resolve("pids.max"), Integer.toString(limits.processes()));
        if (Files.exists(group.resolve("memory.swap.max"))) {
            Files.writeString(group.resolve("memory.swap.max"), "0");
        }
        return group;
    }

    /** How many processes the kernel has killed there for memory. */
    static long memoryKills(Path group) throws IOException {
        List<String> events = words(group, "memory.events");
        int key = events.indexOf("oom_kill");
        return key < 0 ? 0 : Long.parseLong(events.get(key + 1));
    }

    private static Cgroups take(Path top) throws IOException {
        List<String> offered = words(top, "cgroup.controllers");
        if (!offered.containsAll(CONTROLLERS)) {
            throw new SetupException(top + " is not a cgroup v2 with the controllers memory and pids");
        }
        // A cgroup that hands controllers to its children can have no process of its own.
        if (words(top, "cgroup.procs").contains(self())) {
            Files.writeString(Files.createDirectories(top.resolve("supervisor")).resolve("cgroup.procs"), self());
        }
        Files.writeString(
                top.resolve("cgroup.subtree_control"), "+memory +pids" + (offered.contains("cpu") ? " +cpu" : ""));
        try (DirectoryStream<Path> left = Files.newDirectoryStream(top, PREFIX + "*")) {
            for (Path group : left) {
                if (words(group, "cgroup.procs").isEmpty()) {
                    Files.delete(group);
                }
            }
        }
        return new Cgroups(top);
    }

    private static Optional<Path> own() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/cgroup")).stream()
                .filter(line -> line.startsWith("0::/"))
                .map(line -> Path.of("/sys/fs/cgroup", line.substring("0::/".length())))
                .filter(folder -> Files.exists(folder.resolve("cgroup.type")))
                .findFirst();
    }

    /** Root can write to any cgroup, so for root only systemd's mark counts. */
    private static boolean isDelegated(Path group) throws IOException {
        if (!Files.getAttribute(Path.of("/proc/self"), "unix:uid").equals(0)) {
            return Files.isWritable(group.resolve("cgroup.subtree_control"));
        }
        UserDefinedFileAttributeView marks = Files.getFileAttributeView(group, UserDefinedFileAttributeView.class);
        return marks != null && marks.list().contains("delegate");
    }

    private static List<String> words(Path group, String file) throws IOException {
        String text = Files.exists(group.resolve(file))
                ? Files.readString(group.resolve(file)).strip()
                : "";
        return text.isEmpty() ? List.of() : List.of(text.split("\\s+", -1));
    }

    private static String self() {
        return Long.toString(ProcessHandle.current().pid());
    }
}
