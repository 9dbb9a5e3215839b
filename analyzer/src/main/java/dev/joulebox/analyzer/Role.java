package dev.joulebox.analyzer;

import dev.joulebox.plumbing.Text;

/** What a subject runs. It prints as its word in reports. */
public enum Role {
    GUEST,
    /** It runs an agent's commands. */
    SHELL,
    /** Our own code, at work on untrusted input. */
    TRUSTED;

    @Override
    public String toString() {
        return Text.word(this);
    }
}
