package dev.joulebox.analyzer;

import java.util.Objects;

/** Joulebox's own version. */
public final class Version {
    /** The {@code schemaVersion} of every JSON document that is printed. */
    public static final int JSON_SCHEMA = 1;

    private Version() {}

    /** From the jar's manifest; "dev" when the classes are not in a jar. */
    public static String current() {
        return Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "dev");
    }
}
