package dev.joulebox.playd.store;

import java.io.IOException;
import java.nio.file.Path;

/** Another supervisor has the data folder. */
public final class FolderInUseException extends IOException {
    FolderInUseException(Path folder) {
        super("another playd is using " + folder);
    }
}
