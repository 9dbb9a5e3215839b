package dev.joulebox.policy;

import java.util.Locale;

/** A kind of namespace. It prints as its name in a bundle. */
public enum Namespace {
    CGROUP,
    IPC,
    MOUNT,
    NET,
    PID,
    TIME,
    USER,
    UTS;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
