package dev.joulebox.assess.options;

/** The exit statuses of joulebox-assess, which are the same in every format. */
public final class ExitStatus {
    public static final int DONE = 0;
    public static final int GATE_FAILED = 1;
    public static final int BAD_INPUT = 2;
    public static final int COULD_NOT_WORK = 3;

    private ExitStatus() {}
}
