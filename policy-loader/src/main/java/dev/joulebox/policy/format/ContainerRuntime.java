package dev.joulebox.policy.format;

import dev.joulebox.plumbing.Text;
import java.util.Arrays;
import java.util.Optional;

/** What starts a container, over runc or crun. It prints as its name in {@code --runtime}. */
public enum ContainerRuntime {
    DOCKER("20.10", "26.1"),
    PODMAN("4.3", "5.4"),
    CONTAINERD("1.6", "2.1"),
    CRI_O("1.26", "1.34");

    private final String oldest;
    private final String usual;

    ContainerRuntime(String oldest, String usual) {
        this.oldest = oldest;
        this.usual = usual;
    }

    /** The oldest whose default profile we know. */
    public RuntimeVersion oldestVersion() {
        return RuntimeVersion.parse(oldest).orElseThrow();
    }

    /** That of the nominal reading. */
    public RuntimeVersion usualVersion() {
        return RuntimeVersion.parse(usual).orElseThrow();
    }

    /** In any letter case, and with or without CRI-O's hyphen. */
    public static Optional<ContainerRuntime> named(String name) {
        return Arrays.stream(values())
                .filter(runtime -> runtime.name().replace("_", "").equalsIgnoreCase(name.replaceAll("[-_]", "")))
                .findFirst();
    }

    @Override
    public String toString() {
        return Text.word(this);
    }
}
