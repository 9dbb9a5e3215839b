package dev.joulebox.policy;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;

/** What a Landlock layer can handle, with the ABI that added it. It prints as its name in a bundle. */
public enum LandlockRight {
    EXECUTE(Kind.FS, 1),
    WRITE_FILE(Kind.FS, 1),
    READ_FILE(Kind.FS, 1),
    READ_DIR(Kind.FS, 1),
    REMOVE_DIR(Kind.FS, 1),
    REMOVE_FILE(Kind.FS, 1),
    MAKE_CHAR(Kind.FS, 1),
    MAKE_DIR(Kind.FS, 1),
    MAKE_REG(Kind.FS, 1),
    MAKE_SOCK(Kind.FS, 1),
    MAKE_FIFO(Kind.FS, 1),
    MAKE_BLOCK(Kind.FS, 1),
    MAKE_SYM(Kind.FS, 1),
    REFER(Kind.FS, 2),
    TRUNCATE(Kind.FS, 3),
    IOCTL_DEV(Kind.FS, 5),
    RESOLVE_UNIX(Kind.FS, 9),
    BIND_TCP(Kind.NET, 4),
    CONNECT_TCP(Kind.NET, 4),
    BIND_UDP(Kind.NET, 10),
    CONNECT_SEND_UDP(Kind.NET, 10),
    ABSTRACT_UNIX_SOCKET(Kind.SCOPE, 6),
    SIGNAL(Kind.SCOPE, 6);

    /** The field of {@code landlock_ruleset_attr} that holds a right. */
    public enum Kind {
        FS,
        NET,
        SCOPE
    }

    private final Kind kind;

    private final int sinceAbi;

    LandlockRight(Kind kind, int sinceAbi) {
        this.kind = kind;

        this.sinceAbi = sinceAbi;
    }

    /** Every right of an ABI, of all three kinds. */
    public static Set<LandlockRight> ofAbi(int abi) {
        return Sets.sorted(
                Arrays.stream(values()).filter(right -> right.sinceAbi <= abi).toList());
    }

    public static Set<LandlockRight> ofAbi(int abi, Kind kind) {
        return kind(ofAbi(abi), kind);
    }

    /** Those of the rights that are of one kind. */
    public static Set<LandlockRight> kind(Set<LandlockRight> rights, Kind kind) {
        return Sets.sorted(rights.stream().filter(right -> right.kind == kind).toList());
    }

    public Kind kind() {
        return kind;
    }

    public int sinceAbi() {
        return sinceAbi;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
