package dev.joulebox.policy.io;

import dev.joulebox.policy.format.ReadOptions;
import java.nio.file.Path;
import java.util.Optional;

/** Adds the options that only a command line sets. */
final class GivenOptions {
    private GivenOptions() {}

    static ReadOptions container(ReadOptions base, String name) {
        return with(base, base.seccompRoot(), Optional.of(name));
    }

    static ReadOptions seccompRoot(ReadOptions base, Path folder) {
        return with(base, Optional.of(folder), base.container());
    }

    private static ReadOptions with(ReadOptions base, Optional<Path> seccompRoot, Optional<String> container) {
        return new ReadOptions(
                base.arch(),
                base.kernel(),
                base.capabilities(),
                base.descriptors(),
                base.tasks(),
                base.profile(),
                base.runtime(),
                base.runtimeVersion(),
                seccompRoot,
                base.kubernetes(),
                container,
                base.systemd(),
                base.nominal());
    }
}
