package dev.joulebox.sandbox;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The limits of a run. One that is absent does not apply. */
public record Limits(Map<Limit, Long> values) {
    public static final Limits DEFAULT = new Limits(Map.of(
            Limit.WALL_TIME, 60_000L,
            Limit.CPU_TIME, 30_000L,
            Limit.OUTPUT_SIZE, 64L << 20,
            Limit.FILE_SIZE, 256L << 20,
            Limit.OPEN_FILES, 1024L));

    public Limits {
        values = Map.copyOf(values);
        if (values.values().stream().anyMatch(value -> value < 0)) {
            throw new IllegalArgumentException("a limit cannot be negative");
        }
    }

    public Limits with(Limit limit, long value) {
        Map<Limit, Long> changed = new HashMap<>(values);
        changed.put(limit, value);
        return new Limits(changed);
    }

    public Limits without(Limit limit) {
        Map<Limit, Long> changed = new HashMap<>(values);
        changed.remove(limit);
        return new Limits(changed);
    }

    /** As a bundle holds them. */
    public Map<String, Long> byKey() {
        return values.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(entry -> entry.getKey().key(), Map.Entry::getValue));
    }
}
