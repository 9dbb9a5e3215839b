package dev.joulebox.playd;

import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.playd.store.Store;
import dev.joulebox.plumbing.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * What a supervisor is opened with. Start from {@link #in}.
 *
 * @param maxRuns at once, over all sessions
 * @param cgroup a cgroup v2 for the supervisor to manage. Without one it takes its own, if that is delegated to it
 * @param replica its name, if it is one of several
 */
public record Settings(
        Path dataFolder,
        SessionLimits limits,
        int maxSessions,
        int maxRuns,
        Duration defaultTtl,
        Duration maxTtl,
        Duration defaultTimeout,
        Duration maxTimeout,
        Optional<Path> cgroup,
        Optional<String> replica) {
    private static final Duration LONGEST = Duration.ofDays(36_500);

    public Settings {
        if (maxSessions < 1 || maxRuns < 1) {
            throw new IllegalArgumentException("the numbers of sessions and of runs must be above zero");
        }
        within("the longest lifetime", maxTtl, LONGEST);
        within("the default lifetime", defaultTtl, maxTtl);
        within("the longest timeout", maxTimeout, LONGEST);
        within("the default timeout", defaultTimeout, maxTimeout);
    }

    public static Settings in(Path dataFolder) {
        return new Settings(
                dataFolder,
                SessionLimits.DEFAULT,
                100,
                32,
                Duration.ofHours(24),
                Duration.ofDays(30),
                Duration.ofMinutes(2),
                Duration.ofHours(1),
                Optional.empty(),
                Optional.empty());
    }

    Settings with(SessionLimits others) {
        return new Settings(
                dataFolder,
                others,
                maxSessions,
                maxRuns,
                defaultTtl,
                maxTtl,
                defaultTimeout,
                maxTimeout,
                cgroup,
                replica);
    }

    /** Whether a supervisor with these settings would write to a file, or delete it. */
    public boolean wouldChange(Path file) throws IOException {
        return Store.wouldChange(dataFolder, file);
    }

    public Duration ttl(Optional<Duration> asked) {
        return within("a session's lifetime", asked.orElse(defaultTtl), maxTtl);
    }

    public Duration timeout(Optional<Duration> asked) {
        return within("a timeout", asked.orElse(defaultTimeout), maxTimeout);
    }

    private static Duration within(String what, Duration value, Duration longest) {
        if (value.isNegative() || value.isZero() || value.compareTo(longest) > 0) {
            throw new IllegalArgumentException(what + " must be above zero, and at most " + Text.seconds(longest));
        }
        return value;
    }
}
