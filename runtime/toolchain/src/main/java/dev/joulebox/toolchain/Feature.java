package dev.joulebox.toolchain;

import dev.joulebox.plumbing.Text;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/** Something beyond computing and printing that a guest is granted if it uses it, and that a caller can deny. */
public enum Feature {
    STDIN,
    /** Any use of a path. Denying it denies {@link #FILE_WRITES} too. */
    FILES,
    FILE_WRITES,
    CLOCK,
    RANDOM,
    GOROUTINES,
    MEMORY_RELEASE;

    public static Optional<Feature> named(String name) {
        return Arrays.stream(values())
                .filter(feature -> feature.toString().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The member of {@code denied} that rules this feature out. */
    Optional<Feature> deniedBy(Set<Feature> denied) {
        if (this == FILE_WRITES && denied.contains(FILES)) {
            return Optional.of(FILES);
        }
        return Optional.of(this).filter(denied::contains);
    }

    /** Its name in {@code --deny}. */
    @Override
    public String toString() {
        return Text.word(this);
    }
}
