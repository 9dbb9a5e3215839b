package dev.joulebox.sandbox;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What belongs to one run and is not policy: the program, its arguments, and the host's side of each mount. */
public final class Launch {
    // The launcher's request. It is copied before each change.
    private final ObjectNode request;

    private Launch(ObjectNode request) {
        this.request = request;
    }

    /** Runs a static executable of the host from a sealed copy in memory, by {@code execveat}. It needs no mount. */
    public static Launch sealed(Path hostFile) {
        return of("sealed", hostFile.toAbsolutePath().toString(), String.valueOf(hostFile.getFileName()));
    }

    /** Runs a file of the sandbox, by {@code execve}. Its mount and Landlock must allow execution. */
    public static Launch byPath(String sandboxPath) {
        return of("path", sandboxPath, sandboxPath);
    }

    private static Launch of(String how, String program, String name) {
        ObjectNode request =
                JsonNodeFactory.instance.objectNode().put(how, program).put("cwd", "/");
        request.putArray("argv").add(name);
        request.putArray("env");
        request.putObject("contents");
        return new Launch(request);
    }

    /**
     * A file in which the launcher may keep checkpoints of a {@link #sealed} program's SHA-256, to take it faster the
     * next time. It verifies them at each use, so nothing that the file holds can change which program runs.
     */
    public Launch withCheckpoints(Path hostFile) {
        return changed(copy -> copy.put("checkpoints", hostFile.toAbsolutePath().toString()));
    }

    /** The arguments, the program's own name first. */
    public Launch withArgv(List<String> argv) {
        return changed(copy -> argv.forEach(copy.putArray("argv")::add));
    }

    /** The whole environment. By default it is empty. */
    public Launch withEnvironment(Map<String, String> environment) {
        return changed(copy -> {
            ArrayNode list = copy.putArray("env");
            new TreeMap<>(environment).forEach((name, value) -> list.add(name + "=" + value));
        });
    }

    /** The working directory, inside the sandbox. By default it is the root. */
    public Launch withDirectory(String sandboxPath) {
        return changed(copy -> copy.put("cwd", sandboxPath));
    }

    /**
     * The host's file or folder for the mounts with this content, if the bundle has any. Symbolic links in the path are
     * followed, so no part of it may be under a sandbox's control.
     */
    public Launch withContent(String name, Path hostPath) {
        return changed(copy -> copy.withObjectProperty("contents")
                .put(name, hostPath.toAbsolutePath().toString()));
    }

    /** Puts the program, before its first instruction, into a cgroup v2 that the caller may move processes to. */
    public Launch inCgroup(Path folder) {
        return changed(copy -> copy.put("cgroup", folder.toAbsolutePath().toString()));
    }

    /**
     * Takes the streams from a process of another sandbox, in place of the run's {@link Streams}. That process is the
     * one that holds a POSIX lock on the byte of {@code lockFile} at {@code offset}, so no one else may be able to lock
     * that file.
     *
     * @param descriptors its numbers for input, output and errors; a negative one leaves that stream to the run
     */
    public Launch borrowingStreams(Path lockFile, long offset, List<Integer> descriptors) {
        return changed(copy -> {
            ObjectNode owner = copy.putObject("streamOwner")
                    .put("lock", lockFile.toAbsolutePath().toString())
                    .put("offset", offset);
            descriptors.forEach(owner.putArray("descriptors")::add);
        });
    }

    /** A copy of the launcher's request, which still lacks its supervisor. */
    public ObjectNode request() {
        return request.deepCopy();
    }

    private Launch changed(Consumer<ObjectNode> change) {
        ObjectNode copy = request.deepCopy();
        change.accept(copy);
        return new Launch(copy);
    }
}
