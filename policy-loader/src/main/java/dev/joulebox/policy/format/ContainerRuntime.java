package dev.joulebox.policy.format;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** What starts a container, over runc or crun. It prints as its name in {@code --runtime}. */
public enum ContainerRuntime {
    DOCKER,
    PODMAN,
    CONTAINERD,
    CRI_O;

    /** In any letter case, and with or without CRI-O's hyphen. */
    public static Optional<ContainerRuntime> named(String name) {
        return Arrays.stream(values())
                .filter(runtime -> runtime.name().replace("_", "").equalsIgnoreCase(name.replaceAll("[-_]", "")))
                .findFirst();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
