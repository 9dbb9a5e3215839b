package dev.joulebox.playd.limits;

import dev.joulebox.shell.job.Ending;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** What all sessions together have under way, and have done. */
public final class Load {
    /** Runs and file operations are counted apart, so that files can be read while every run is taken. */
    public enum Kind {
        RUNS,
        FILE_OPERATIONS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    private final int most;
    private final Map<Kind, Integer> active = new EnumMap<>(Kind.class);
    private final Map<Ending, Long> endings = new EnumMap<>(Ending.class);
    private long overloads;
    private long expired;
    private Duration runTime = Duration.ZERO;

    public Load(int most) {
        this.most = most;
        Stream.of(Ending.values()).forEach(ending -> endings.put(ending, 0L));
    }

    public synchronized void admit(Kind kind) throws OverloadException {
        if (active.getOrDefault(kind, 0) >= most) {
            throw overload("the server has its limit of " + most + " " + kind + " under way");
        }
        active.merge(kind, 1, Integer::sum);
    }

    public synchronized void release(Kind kind) {
        active.merge(kind, -1, Integer::sum);
    }

    public synchronized OverloadException overload(String message) {
        overloads++;
        return new OverloadException(message);
    }

    public synchronized void ended(Ending ending, Duration duration) {
        endings.merge(ending, 1L, Long::sum);
        runTime = runTime.plus(duration);
    }

    public synchronized void expired() {
        expired++;
    }

    public synchronized Statistics statistics(int sessions, boolean cgroups) {
        Map<Ending, Long> runs = Collections.unmodifiableMap(new EnumMap<>(endings));
        return new Statistics(sessions, active.getOrDefault(Kind.RUNS, 0), runs, overloads, expired, runTime, cgroups);
    }
}
