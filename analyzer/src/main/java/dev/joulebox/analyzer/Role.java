package dev.joulebox.analyzer;

import java.util.Locale;

/** What a subject runs. It prints as its word in reports. */
public enum Role {
    GUEST,
    /** It runs an agent's commands. */
    SHELL,
    /** Our own code, at work on untrusted input. */
    TRUSTED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
