package dev.joulebox.sandbox;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Abi;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** How a run ended, as the launcher saw it. Nothing that the program prints or exits with changes its type. */
public sealed interface Termination {
    /** The status with which {@code joulebox run} exits. */
    int exitStatus();

    /** What to tell the user, if the program's own output and status do not say it all. */
    Optional<String> message();

    record Exited(int status) implements Termination {
        @Override
        public int exitStatus() {
            return status;
        }

        @Override
        public Optional<String> message() {
            return Optional.empty();
        }
    }

    record Signalled(int signal) implements Termination {
        private static final int SIGPIPE = 13;
        private static final List<String> NAMES = List.of(
                ("HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN"
                                + " TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS")
                        .split(" ", -1));

        @Override
        public int exitStatus() {
            return 128 + signal;
        }

        /** As in a shell, a reader that has had enough is no news. */
        @Override
        public Optional<String> message() {
            String name = signal >= 1 && signal <= NAMES.size() ? "SIG" + NAMES.get(signal - 1) : "signal " + signal;
            return signal == SIGPIPE ? Optional.empty() : Optional.of("the program was killed by " + name);
        }
    }

    /**
     * A seccomp filter killed the program.
     *
     * @param syscall the refused call's name, or its number if it has none; empty if the kernel did not show it
     * @param abi the convention by which the call was made
     */
    record Violation(Optional<String> syscall, Optional<Abi> abi) implements Termination {
        @Override
        public int exitStatus() {
            return 159;
        }

        @Override
        public Optional<String> message() {
            String call = syscall.map(name -> "the system call " + name).orElse("a system call");
            String through = abi.filter(used -> used != used.arch().nativeAbi())
                    .map(used -> " through the " + used + " ABI")
                    .orElse("");
            return Optional.of("policy violation: the program made " + call + through + ", which its policy refuses");
        }
    }

    /** The launcher ended the program at a limit of time or size, which had this value. */
    record LimitExceeded(Limit limit, long value) implements Termination {
        /** For a size, the status is that of SIGXFSZ. */
        @Override
        public int exitStatus() {
            return limit == Limit.WALL_TIME || limit == Limit.CPU_TIME ? 124 : 153;
        }

        @Override
        public Optional<String> message() {
            return Optional.of(
                    switch (limit) {
                        case WALL_TIME ->
                            "time limit: the program ran for more than " + Text.seconds(Duration.ofMillis(value));
                        case CPU_TIME ->
                            "CPU time limit: the program computed for more than "
                                    + Text.seconds(Duration.ofMillis(value));
                        case OUTPUT_SIZE -> "output limit: the program printed more than " + Text.size(value);
                        case FILE_SIZE -> "file size limit: the program grew a file past " + Text.size(value);
                        case OPEN_FILES, ADDRESS_SPACE, DATA_SIZE, PROCESSES ->
                            "the program passed its limit of " + value + " for " + limit.key();
                    });
        }
    }

    /** The caller ended the run, or something sent the launcher this signal. */
    record Cancelled(int signal) implements Termination {
        @Override
        public int exitStatus() {
            return 128 + signal;
        }

        @Override
        public Optional<String> message() {
            return Optional.of("the run was cancelled");
        }
    }

    /**
     * Joulebox failed. The program never ran, unless the step is {@code input} or {@code output} (its streams could not
     * be carried) or {@code launcher} (the launcher died, and the program with it).
     */
    record LaunchFailed(String step, String detail) implements Termination {
        static final String SEE_DOCTOR = ". Run 'joulebox doctor' to check this machine";

        private static final List<String> HOST_STEPS =
                List.of("namespaces", "identity", "mounts", "capabilities", "landlock", "seccomp", "supervision");

        @Override
        public int exitStatus() {
            return 125;
        }

        @Override
        public Optional<String> message() {
            String advice = HOST_STEPS.contains(step) ? SEE_DOCTOR : "";
            return Optional.of("the sandbox failed at the step '" + step + "': " + detail + advice);
        }
    }
}
