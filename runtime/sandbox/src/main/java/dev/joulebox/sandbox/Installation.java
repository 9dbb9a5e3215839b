package dev.joulebox.sandbox;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Where this process was started from, as {@code bin/lib/java.sh} says.
 *
 * @param scripts the folder {@code bin}
 * @param java the executable, as it was found
 */
public record Installation(Path scripts, Path jars, Path java) {
    /** There is none unless a script of {@code bin} started Java. */
    public static Optional<Installation> current() {
        String scripts = System.getProperty("joulebox.bin");
        String jars = System.getProperty("joulebox.lib");
        String java = System.getProperty("joulebox.java");
        return scripts == null || jars == null || java == null
                ? Optional.empty()
                : Optional.of(new Installation(Path.of(scripts), Path.of(jars), Path.of(java)));
    }
}
