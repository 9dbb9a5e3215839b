package dev.joulebox.policy;

/**
 * What a filter returns: the action in the upper 16 bits, its data in the lower. It prints as the command-line contract
 * has it: {@code ALLOW}, {@code ERRNO(1)}.
 */
public record Action(int value) {
    public static final Action KILL_PROCESS = new Action(0x80000000);
    public static final Action KILL_THREAD = new Action(0);
    public static final Action USER_NOTIF = new Action(0x7fc00000);
    public static final Action LOG = new Action(0x7ffc0000);
    public static final Action ALLOW = new Action(0x7fff0000);

    private static final int TRAP = 0x30000;
    private static final int ERRNO = 0x50000;
    private static final int TRACE = 0x7ff00000;
    private static final int MAX_ERRNO = 4095;

    /** The kinds of action, strongest first. */
    public enum Kind {
        KILL_PROCESS,
        KILL_THREAD,
        TRAP,
        ERRNO,
        USER_NOTIF,
        TRACE,
        LOG,
        ALLOW
    }

    public static Action errno(int errno) {
        return new Action(ERRNO | (errno & 0xffff));
    }

    public static Action trap(int data) {
        return new Action(TRAP | (data & 0xffff));
    }

    public static Action trace(int data) {
        return new Action(TRACE | (data & 0xffff));
    }

    /** In a stack, the lowest rank wins. */
    public int rank() {
        return value & 0xffff0000;
    }

    /** An action that the kernel does not know kills the process, though it ranks by its number. */
    public Kind kind() {
        return switch (rank()) {
            case 0 -> Kind.KILL_THREAD;
            case TRAP -> Kind.TRAP;
            case ERRNO -> Kind.ERRNO;
            case 0x7fc00000 -> Kind.USER_NOTIF;
            case TRACE -> Kind.TRACE;
            case 0x7ffc0000 -> Kind.LOG;
            case 0x7fff0000 -> Kind.ALLOW;
            default -> Kind.KILL_PROCESS;
        };
    }

    /** The data that the kernel uses: none for most kinds, and at most 4095 for an errno. */
    public int data() {
        return switch (kind()) {
            case ERRNO -> Math.min(value & 0xffff, MAX_ERRNO);
            case TRAP, TRACE -> value & 0xffff;
            case KILL_PROCESS, KILL_THREAD, USER_NOTIF, LOG, ALLOW -> 0;
        };
    }

    /** Whether the call may enter the kernel's code for it. A tracer or a listener can let it continue. */
    public boolean mayRun() {
        return kind().compareTo(Kind.USER_NOTIF) >= 0;
    }

    /** The one value that stands for all those with this effect. */
    public Action effect() {
        return kind() == Kind.KILL_PROCESS ? KILL_PROCESS : new Action(rank() | data());
    }

    @Override
    public String toString() {
        return switch (kind()) {
            case ERRNO, TRAP, TRACE -> kind() + "(" + data() + ")";
            case KILL_PROCESS, KILL_THREAD, USER_NOTIF, LOG, ALLOW -> kind().name();
        };
    }
}
