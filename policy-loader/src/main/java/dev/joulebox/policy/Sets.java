package dev.joulebox.policy;

import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

final class Sets {
    private Sets() {}

    /** An immutable copy whose order, unlike that of {@link Set#copyOf}, is the same in every run. */
    static <T extends Comparable<T>> Set<T> sorted(Collection<T> values) {
        return Collections.unmodifiableSet(new TreeSet<>(values));
    }
}
