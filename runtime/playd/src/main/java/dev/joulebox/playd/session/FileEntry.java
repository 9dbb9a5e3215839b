package dev.joulebox.playd.session;

import java.time.Instant;

/**
 * One name in a folder of a home. A link is not followed.
 *
 * @param mode the nine permission bits
 */
public record FileEntry(String name, Kind kind, long size, int mode, Instant modified) {
    public enum Kind {
        FILE,
        FOLDER,
        LINK,
        OTHER
    }
}
