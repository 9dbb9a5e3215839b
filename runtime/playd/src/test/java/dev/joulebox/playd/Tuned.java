package dev.joulebox.playd;

import dev.joulebox.playd.limits.SessionLimits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** The default settings and limits, with one thing changed. */
public final class Tuned {
    private static final SessionLimits USUAL = SessionLimits.DEFAULT;

    private Tuned() {}

    public static SessionLimits memory(long bytes) {
        return limits(bytes, USUAL.diskBytes(), USUAL.outputBytes());
    }

    public static SessionLimits disk(long bytes) {
        return limits(USUAL.memoryBytes(), bytes, USUAL.outputBytes());
    }

    public static SessionLimits output(long bytes) {
        return limits(USUAL.memoryBytes(), USUAL.diskBytes(), bytes);
    }

    public static Settings in(Path folder, SessionLimits limits) {
        Settings usual = Settings.in(folder);
        return changed(usual, limits, usual.maxSessions(), usual.maxRuns(), usual.defaultTimeout(), usual.maxTimeout());
    }

    public static Settings replica(Path folder, String name) {
        Settings usual = Settings.in(folder);
        return new Settings(
                folder,
                USUAL,
                usual.maxSessions(),
                usual.maxRuns(),
                usual.defaultTtl(),
                usual.maxTtl(),
                usual.defaultTimeout(),
                usual.maxTimeout(),
                usual.cgroup(),
                Optional.of(name));
    }

    public static Settings capacity(Path folder, int sessions, int runs) {
        Settings usual = Settings.in(folder);
        return changed(usual, USUAL, sessions, runs, usual.defaultTimeout(), usual.maxTimeout());
    }

    public static Settings timeout(Settings from, Duration timeout) {
        return changed(from, from.limits(), from.maxSessions(), from.maxRuns(), timeout, timeout);
    }

    private static SessionLimits limits(long memory, long disk, long output) {
        return new SessionLimits(USUAL.processes(), memory, disk, USUAL.files(), output, USUAL.concurrentRuns());
    }

    private static Settings changed(
            Settings from, SessionLimits limits, int sessions, int runs, Duration usual, Duration longest) {
        return new Settings(
                from.dataFolder(),
                limits,
                sessions,
                runs,
                from.defaultTtl(),
                from.maxTtl(),
                usual,
                longest,
                from.cgroup(),
                from.replica());
    }
}
