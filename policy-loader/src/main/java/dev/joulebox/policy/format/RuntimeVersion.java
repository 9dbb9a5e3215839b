package dev.joulebox.policy.format;

import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A release of a container runtime or of Kubernetes, or without its third number every release of a series. */
public record RuntimeVersion(int major, int minor, Optional<Integer> patch) {
    /** A packager's suffix, as in 1.7.23-k3s2 or 20.10.24+dfsg1, is ignored. */
    private static final Pattern FORM = Pattern.compile("[vV]?(\\d{1,4})\\.(\\d{1,4})(?:\\.(\\d{1,4}))?([-+~].*)?");

    private static final Comparator<RuntimeVersion> BY_SERIES =
            Comparator.comparingInt(RuntimeVersion::major).thenComparingInt(RuntimeVersion::minor);

    public static Optional<RuntimeVersion> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? Optional.of(new RuntimeVersion(
                        Integer.parseInt(parts.group(1)),
                        Integer.parseInt(parts.group(2)),
                        Optional.ofNullable(parts.group(3)).map(Integer::valueOf)))
                : Optional.empty();
    }

    /** Whether some release of this may be that one, or older. */
    public boolean mayBeAtMost(RuntimeVersion other) {
        int order = BY_SERIES.compare(this, other);
        return order != 0 ? order < 0 : patch.orElse(0) <= other.patch.orElse(Integer.MAX_VALUE);
    }

    /** Whether its earliest release is older than the other's. */
    public boolean mayBeBefore(RuntimeVersion other) {
        return !other.first().mayBeAtMost(first());
    }

    /** Its earliest release. */
    public RuntimeVersion first() {
        return new RuntimeVersion(major, minor, patch.or(() -> Optional.of(0)));
    }

    /** Its latest release. */
    public RuntimeVersion last() {
        return new RuntimeVersion(major, minor, patch.or(() -> Optional.of(Integer.MAX_VALUE)));
    }

    @Override
    public String toString() {
        return major + "." + minor + patch.map(number -> "." + number).orElse("");
    }
}
