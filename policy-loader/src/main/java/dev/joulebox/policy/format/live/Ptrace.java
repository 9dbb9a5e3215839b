package dev.joulebox.policy.format.live;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.PolicyException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Reads a thread's filters back from the kernel. The thread is stopped for as long as that takes, and sent no signal. */
final class Ptrace {
    private static final long DETACH = 17;
    private static final long GETSIGINFO = 0x4202;
    private static final long SEIZE = 0x4206;
    private static final long INTERRUPT = 0x4207;
    private static final long SECCOMP_GET_FILTER = 0x420c;
    private static final int EVENT_STOP = 128;
    private static final int SIGINFO_BYTES = 128;

    private static final int EPERM = 1;
    private static final int ENOENT = 2;
    private static final int EACCES = 13;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final Function ptrace =
            NativeLibrary.getInstance(Platform.C_LIBRARY_NAME).getFunction("ptrace");
    private final long tid;

    private Ptrace(long tid) {
        this.tid = tid;
    }

    /** Oldest first. The tracer is a thread of its own: when it ends the kernel detaches it, whatever went wrong. */
    static List<BpfProgram> filters(long tid) throws PolicyException {
        FutureTask<List<BpfProgram>> task = new FutureTask<>(() -> new Ptrace(tid).read());
        new Thread(task, "seccomp filter reader").start();
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof PolicyException failure
                    ? failure
                    : new PolicyException("cannot call ptrace: " + e.getCause(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new PolicyException("interrupted while reading the filters", e);
        }
    }

    private List<BpfProgram> read() throws PolicyException {
        if (call(SEIZE, 0, 0L) < 0 || call(INTERRUPT, 0, 0L) < 0) {
            throw failure("cannot attach to read its filters");
        }
        long signal = awaitStop();
        try (Memory buffer = new Memory(8L * BpfProgram.MAX_INSTRUCTIONS)) {
            List<BpfProgram> filters = new ArrayList<>();
            while (true) {
                long length = call(SECCOMP_GET_FILTER, filters.size(), buffer);
                if (length < 0 && Native.getLastError() == ENOENT && !filters.isEmpty()) {
                    return filters;
                }
                if (length < 0) {
                    throw failure("cannot read filter " + filters.size());
                }
                filters.add(BpfProgram.fromBytes(buffer.getByteArray(0, 8 * (int) length)));
            }
        } finally {
            call(DETACH, 0, signal);
        }
    }

    /** Polls, since a wait could not time out. Returns the signal that stopped it first, if any, to be passed on. */
    private long awaitStop() throws PolicyException {
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        try (Memory info = new Memory(SIGINFO_BYTES)) {
            while (call(GETSIGINFO, 0, info) < 0) {
                if (System.nanoTime() - deadline > 0) {
                    throw new PolicyException("it did not stop within 10 s, so its filters cannot be read");
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
            }
            return info.getInt(8) >> 8 == EVENT_STOP ? 0 : info.getInt(0);
        }
    }

    private long call(long request, long address, Object data) {
        return ptrace.invokeLong(new Object[] {request, tid, address, data});
    }

    private static PolicyException failure(String what) {
        int errno = Native.getLastError();
        return new PolicyException(what + " (errno " + errno + "): "
                + (errno == EPERM || errno == EACCES
                        ? "that takes CAP_SYS_ADMIN and CAP_SYS_PTRACE on the host, and a reader that is under no seccomp filter itself"
                        : "the process may have ended, or the kernel may lack CONFIG_CHECKPOINT_RESTORE"));
    }
}
