package dev.joulebox.analyzer.advice;

import java.util.Comparator;

/** What a change is worth. Of the CVEs that it closes, these count in turn: the greater is the better. */
public record Gain(int exposedAndExploited, int exposed, int exploited, int total) implements Comparable<Gain> {
    static final Gain NONE = new Gain(0, 0, 0, 0);

    private static final Comparator<Gain> ORDER = Comparator.comparingInt(Gain::exposedAndExploited)
            .thenComparingInt(Gain::exposed)
            .thenComparingInt(Gain::exploited)
            .thenComparingInt(Gain::total);

    static Gain of(boolean exposed, boolean exploited) {
        return new Gain(exposed && exploited ? 1 : 0, exposed ? 1 : 0, exploited ? 1 : 0, 1);
    }

    Gain plus(Gain other) {
        return new Gain(
                exposedAndExploited + other.exposedAndExploited,
                exposed + other.exposed,
                exploited + other.exploited,
                total + other.total);
    }

    @Override
    public int compareTo(Gain other) {
        return ORDER.compare(this, other);
    }
}
