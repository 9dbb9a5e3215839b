package dev.joulebox.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Instruction.Op;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the validator, the interpreter and the limit on stacks against the running kernel. */
class KernelAgreementTest {
    private static final List<Op> OPS = List.of(Op.values());
    private static final List<Integer> OFFSETS = List.of(0, 4, 16, 20, 24, 28, 60);
    private static final List<Long> ZEROS = Collections.nCopies(6, 0L);
    private static final SyscallCall GETPPID =
            SyscallCall.of(Arch.host().orElseThrow().nativeAbi(), "getppid");

    /** Lets every call but getppid through, so that the child can install more filters and report. */
    private static final List<Instruction> ONLY_GETPPID = List.of(
            Instruction.of(Op.LD_ABS, 0),
            new Instruction(Op.JEQ, false, 1, 0, GETPPID.number()),
            Instruction.of(Op.RET_K, Action.ALLOW.value()));

    private static Confined kernel;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        kernel = new Confined(folder, "calls");
    }

    @AfterAll
    static void stop() throws IOException {
        if (kernel != null) {
            kernel.close();
        }
    }

    private static String ask(List<byte[]> stack, List<Long> arguments) throws IOException {
        kernel.send(stack, arguments);
        return kernel.line();
    }

    private static BpfProgram guarded(List<Instruction> body) throws PolicyException {
        return BpfProgram.verify(
                Stream.concat(ONLY_GETPPID.stream(), body.stream()).toList());
    }

    @Test
    void stacksActAsTheInterpreterSays() throws Exception {
        RandomFilters random = new RandomFilters(1);
        Set<Action.Kind> seen = new HashSet<>();
        for (int i = 0; i < 1000; i++) {
            List<BpfProgram> filters = new ArrayList<>();
            for (int depth = 0; depth <= i % 3; depth++) {
                filters.add(guarded(random.filter(OPS, OFFSETS).instructions()));
            }
            SyscallCall call = new SyscallCall(
                    GETPPID.abi(), GETPPID.number(), 0, random.call().args());
            Action action = FilterStack.of(filters).run(call);
            seen.add(action.kind());
            String expected = switch (action.kind()) {
                case ALLOW, LOG -> "RAN";
                case TRACE, USER_NOTIF -> "ERRNO(38)";
                case KILL_PROCESS, KILL_THREAD -> "KILLED";
                case ERRNO, TRAP -> action.toString();
            };
            assertThat(ask(filters.stream().map(BpfProgram::bytes).toList(), call.args()))
                    .as("%s on %s", call, filters)
                    .isEqualTo(expected);
        }
        assertThat(seen).containsExactlyInAnyOrder(Action.Kind.values());
    }

    @Test
    void theValidatorAcceptsWhatTheKernelDoes() throws Exception {
        RandomFilters filters = new RandomFilters(2);
        Random random = new Random(2);
        int rejected = 0;
        for (int i = 0; i < 1500; i++) {
            byte[] bytes = guarded(filters.filter(OPS, OFFSETS).instructions()).bytes();
            int body = 8 * ONLY_GETPPID.size();
            int at = body
                    + 8 * random.nextInt((bytes.length - body) / 8)
                    + filters.pick(List.of(0, 0, 0, 1, 2, 3, 4, 4, 7));
            bytes[at] = (byte) random.nextInt(random.nextBoolean() ? 8 : 256);
            boolean valid = succeeds(() -> BpfProgram.fromBytes(bytes));
            rejected += valid ? 0 : 1;
            assertThat(ask(List.of(bytes), ZEROS).startsWith("REJECTED"))
                    .as("case %d", i)
                    .isEqualTo(!valid);
        }
        assertThat(rejected).isBetween(300, 1200);
    }

    @Test
    void theLimitOnAStackIsTheKernelsToTheInstruction() throws Exception {
        RandomFilters random = new RandomFilters(3);
        List<BpfProgram> filters = new ArrayList<>();
        while (filters.stream()
                        .mapToInt(filter -> filter.translatedLength() + 4)
                        .sum()
                < 30_000) {
            List<Instruction> body = new ArrayList<>();
            for (int i = 0; i < 60; i++) {
                body.addAll(random.filter(OPS, OFFSETS).instructions());
            }
            filters.add(guarded(body));
        }
        int padding = 1;
        while (fits(padded(filters, padding + 1))) {
            padding++;
        }
        assertThat(ask(padded(filters, padding).stream().map(BpfProgram::bytes).toList(), ZEROS))
                .doesNotStartWith("REJECTED");
        assertThat(ask(
                        padded(filters, padding + 1).stream()
                                .map(BpfProgram::bytes)
                                .toList(),
                        ZEROS))
                .isEqualTo("REJECTED(12)");
    }

    private static List<BpfProgram> padded(List<BpfProgram> filters, int padding) throws PolicyException {
        List<Instruction> body = new ArrayList<>(Collections.nCopies(padding, Instruction.of(Op.LD_IMM, 0)));
        body.add(Instruction.of(Op.RET_A, 0));
        return Stream.concat(filters.stream(), Stream.of(guarded(body))).toList();
    }

    private static boolean fits(List<BpfProgram> filters) {
        return succeeds(() -> FilterStack.of(filters));
    }

    private interface Attempt {
        Object run() throws PolicyException;
    }

    private static boolean succeeds(Attempt attempt) {
        try {
            return attempt.run() != null;
        } catch (PolicyException e) {
            return false;
        }
    }
}
