package dev.joulebox.policy.engine;

import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Something done to a file. It prints in lower case. */
public enum PathAccess {
    /** A look-up, {@code stat}, or an open for neither reading nor writing. Landlock restricts none of these. */
    OPEN,
    /** Reading a file or listing a directory. */
    READ,
    WRITE,
    READ_WRITE,
    TRUNCATE,
    EXECUTE,
    /** Making a file of any type. */
    CREATE,
    REMOVE,
    RENAME;

    /** Of each inner list, one right is needed. */
    List<List<LandlockRight>> rights() {
        List<LandlockRight> make = List.of(
                LandlockRight.MAKE_REG,
                LandlockRight.MAKE_DIR,
                LandlockRight.MAKE_SYM,
                LandlockRight.MAKE_FIFO,
                LandlockRight.MAKE_SOCK,
                LandlockRight.MAKE_CHAR,
                LandlockRight.MAKE_BLOCK);
        List<LandlockRight> remove = List.of(LandlockRight.REMOVE_FILE, LandlockRight.REMOVE_DIR);
        return switch (this) {
            case OPEN -> List.of();
            case READ -> List.of(List.of(LandlockRight.READ_FILE, LandlockRight.READ_DIR));
            case WRITE -> List.of(List.of(LandlockRight.WRITE_FILE));
            case READ_WRITE -> List.of(List.of(LandlockRight.READ_FILE), List.of(LandlockRight.WRITE_FILE));
            case TRUNCATE -> List.of(List.of(LandlockRight.TRUNCATE));
            case EXECUTE -> List.of(List.of(LandlockRight.EXECUTE));
            case CREATE -> List.of(make);
            case REMOVE -> List.of(remove);
            case RENAME -> List.of(make, remove);
        };
    }

    /** The mount flag that forbids this. */
    Optional<Mount.Flag> forbiddenBy() {
        return switch (this) {
            case OPEN, READ -> Optional.empty();
            case EXECUTE -> Optional.of(Mount.Flag.NOEXEC);
            case WRITE, READ_WRITE, TRUNCATE, CREATE, REMOVE, RENAME -> Optional.of(Mount.Flag.RO);
        };
    }

    boolean opens() {
        return this == OPEN || this == READ || this == WRITE || this == READ_WRITE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
