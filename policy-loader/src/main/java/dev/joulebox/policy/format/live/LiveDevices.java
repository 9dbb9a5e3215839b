package dev.joulebox.policy.format.live;

import dev.joulebox.policy.format.DeviceCgroup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A thread's device cgroup. Version 1 lists its rules; in version 2 they are a BPF program, which is not read. */
final class LiveDevices {
    private static final Path HIERARCHY = Path.of("/sys/fs/cgroup/devices");

    private LiveDevices() {}

    /** Absent if the rules cannot be read, or may allow any device. */
    static Optional<Set<String>> read(Path task) {
        try {
            for (String line : Files.readAllLines(task.resolve("cgroup"))) {
                String[] fields = line.split(":", 3);
                if (fields.length == 3 && List.of(fields[1].split(",", -1)).contains("devices")) {
                    Path group = Path.of(HIERARCHY + fields[2]);
                    // The reader's own mount may show another part of the hierarchy than the name is meant in.
                    return Files.readAllLines(group.resolve("tasks"))
                                    .contains(task.getFileName().toString())
                            ? DeviceCgroup.allowedBy(Files.readAllLines(group.resolve("devices.list")))
                            : Optional.empty();
                }
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
