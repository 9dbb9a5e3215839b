package dev.joulebox.policy.format.systemd;

import dev.joulebox.policy.format.Origin;

/** One assignment, with its continuation lines joined. Its section is empty if no header comes before it. */
record UnitLine(Origin.Place place, String section, String key, String value) {
    static final String SERVICE = "Service";

    boolean isIn(String name) {
        return section.equals(name);
    }

    /** A list setting's tilde counts only as the first character, and then for the whole line. */
    boolean inverted() {
        return value.startsWith("~");
    }

    String list() {
        return inverted() ? value.substring(1) : value;
    }

    @Override
    public String toString() {
        return key + "=" + value;
    }
}
