package dev.joulebox.policy.engine;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Descriptor.Kind;
import java.util.List;
import java.util.Optional;

/**
 * What a process may have got before the filters of a later stage, and still holds. A call that the later stage
 * lets run as well is a door as it is, and adds nothing here.
 */
record EarlierStage(String name, EffectivePolicy earlier, EffectivePolicy now) {
    private static final long CLONE_NEWUSER = 0x10000000;
    private static final List<String> OPENING = List.of("openat", "open", "openat2", "creat", "open_by_handle_at");

    Optional<Answer> descriptor(Kind kind) {
        List<String> makers = switch (kind) {
            case JOURNAL -> List.of();
            case SOCKET -> List.of("socket", "socketpair", "socketcall");
            case IO_URING -> List.of("io_uring_setup");
            case USERFAULTFD -> List.of("userfaultfd");
            case PIDFD -> List.of("pidfd_open");
            case PIPE -> List.of("pipe", "pipe2");
            case OTHER -> List.of("perf_event_open", "bpf", "fsopen", "fspick", "fanotify_init");
            case FILE, DIRECTORY, NAMESPACE, DEVICE, NULL, TERMINAL -> OPENING;
        };
        // A later stage that makes sockets may still refuse some families.
        boolean lost = kind == Kind.SOCKET ? mayRun(earlier, makers, List.of()) : isLost(makers, List.of());
        if (!lost
                || (kind == Kind.DEVICE && !now.device("/dev/*").isPossible())
                || (kind == Kind.TERMINAL && !now.device("/dev/tty").isPossible())) {
            return Optional.empty();
        }
        return Optional.of(Answer.Possible.because("the " + name + " stage may leave a descriptor of kind " + kind));
    }

    /** In a user namespace that it made or joined then, the process holds every capability. */
    Optional<Answer> capabilities() {
        boolean lost = isLost(List.of("unshare", "clone"), List.of(new ArgTest(0, CLONE_NEWUSER, CLONE_NEWUSER)))
                || isLost(List.of("clone3", "setns"), List.of());
        return lost
                ? Optional.of(Answer.Possible.because("the " + name + " stage may enter a new user namespace"))
                : Optional.empty();
    }

    private boolean isLost(List<String> calls, List<ArgTest> tests) {
        return mayRun(earlier, calls, tests) && !mayRun(now, calls, tests);
    }

    private static boolean mayRun(EffectivePolicy policy, List<String> calls, List<ArgTest> tests) {
        for (Abi abi : policy.abis()) {
            for (String call : calls) {
                if (policy.mayRun(abi, call) && policy.syscall(abi, call, tests).isPossible()) {
                    return true;
                }
            }
        }
        return false;
    }
}
