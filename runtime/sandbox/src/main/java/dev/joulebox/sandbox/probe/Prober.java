package dev.joulebox.sandbox.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.SetupException;
import dev.joulebox.golang.TrustedProgram;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Instruction;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.sandbox.probe.ProbeResult.Observation;
import dev.joulebox.sandbox.probe.ProbeResult.Status;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** Installs a stack in throw-away children, and makes in each one call that the stack is predicted to refuse. */
public final class Prober {
    private static final int SIGSEGV = 11;
    private static final int SIGSYS = 31;

    private final Path helper;
    private final Arch arch;

    private Prober(Path helper, Arch arch) {
        this.helper = helper;
        this.arch = arch;
    }

    /** Builds the native part on first use. */
    public static Prober provision(GoToolchain go, PrintStream progress) throws IOException {
        Path helper = new TrustedProgram(Prober.class, "prober").build(go, GoArch.host(), progress);
        return new Prober(helper, Arch.host().orElseThrow(() -> new SetupException("a probe needs x86_64 or aarch64")));
    }

    /**
     * Tries the calls on the running kernel.
     *
     * @throws IllegalArgumentException if the stack may let one of them run: such a call is never sent
     */
    public ProbeResult probe(FilterStack stack, List<SyscallCall> calls) throws IOException, PolicyException {
        return probe(stack, calls, stack::outcome);
    }

    ProbeResult probe(FilterStack stack, List<SyscallCall> calls, Function<SyscallCall, Action> prediction)
            throws IOException, PolicyException {
        ProbeRequest request = new ProbeRequest(stack, arch.nativeAbi());
        for (SyscallCall call : calls) {
            if (prediction.apply(call).mayRun()) {
                throw new IllegalArgumentException(call + " is not predicted to be refused");
            }
            if (canMake(call)) {
                request.add(call, prediction.apply(call));
            }
        }
        Iterator<String> lines = run(request).iterator();
        // The child's instruction pointer is not the predicted one, so such a stack may refuse in another way.
        boolean anyRefusal = stack.filters().stream()
                .flatMap(filter -> filter.instructions().stream())
                .anyMatch(insn -> insn.op() == Instruction.Op.LD_ABS && insn.k() / 8 == 1);
        List<Observation> observations = new ArrayList<>();
        for (SyscallCall call : calls) {
            Action predicted = prediction.apply(call);
            observations.add(
                    canMake(call)
                            ? judge(call, predicted, lines.next().split(" ", -1), anyRefusal)
                            : new Observation(
                                    call,
                                    predicted,
                                    Status.NOT_PROBED,
                                    "an " + arch + " process cannot make " + call.abi() + " calls"));
        }
        return new ProbeResult(System.getProperty("os.version", "unknown"), arch, observations);
    }

    private boolean canMake(SyscallCall call) {
        return call.abi().arch() == arch && call.abi() != Abi.ARM;
    }

    private List<String> run(ProbeRequest request) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(helper.toString()).redirectErrorStream(true);
        builder.environment().clear();
        Process process = builder.start();
        try {
            try (OutputStream in = process.getOutputStream()) {
                in.write(request.json().getBytes(UTF_8));
            }
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0) {
                throw new IOException("the probe failed: "
                        + output.lines().reduce((first, last) -> last).orElse("no reason given"));
            }
            return output.lines().toList();
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        } finally {
            process.destroyForcibly();
        }
    }

    private static Observation judge(SyscallCall call, Action predicted, String[] line, boolean anyRefusal)
            throws IOException {
        long value = Long.parseLong(line[1]);
        if (line[0].equals("uninstalled")) {
            throw new IOException("this kernel did not install "
                    + (value == 0 ? "the probe's guard" : "filter " + (value - 1)) + " (errno " + line[2] + ")");
        }
        boolean byErrno = predicted.kind() == Action.Kind.ERRNO;
        if (line[0].equals("signal")) {
            if (value == SIGSEGV && call.abi() == Abi.I386) {
                return new Observation(call, predicted, Status.NOT_PROBED, "this kernel has no i386 entry");
            }
            return observed(
                    call,
                    predicted,
                    value == SIGSYS && (anyRefusal || !byErrno),
                    value == SIGSYS ? "SIGSYS" : "signal " + value);
        }
        if (value > 0 || value == -ProbeRequest.guardErrno(predicted)) {
            return observed(call, predicted, false, "not refused");
        }
        return observed(
                call, predicted, anyRefusal || (byErrno && predicted.data() == -value), "ERRNO(" + -value + ")");
    }

    private static Observation observed(SyscallCall call, Action predicted, boolean agrees, String what) {
        return new Observation(call, predicted, agrees ? Status.CONFIRMED : Status.DISAGREES, what);
    }
}
