package dev.joulebox.golang;

import java.nio.file.Path;
import java.util.Map;

/** Joulebox's folders under the XDG base directories. They may not exist yet. */
public final class Xdg {
    private Xdg() {}

    /** For what can be made again. */
    public static Path cache(Map<String, String> environment) {
        return folder(environment, "XDG_CACHE_HOME", ".cache");
    }

    /** For what must not be lost. */
    public static Path data(Map<String, String> environment) {
        return folder(environment, "XDG_DATA_HOME", ".local/share");
    }

    // The specification has an empty or relative value ignored.
    private static Path folder(Map<String, String> environment, String variable, String belowHome) {
        Path base = Path.of(environment.getOrDefault(variable, ""));
        if (!base.isAbsolute()) {
            Path home = Path.of(environment.getOrDefault("HOME", ""));
            base = (home.isAbsolute() ? home : Path.of(System.getProperty("user.home"))).resolve(belowHome);
        }
        return base.toAbsolutePath().resolve("joulebox");
    }
}
