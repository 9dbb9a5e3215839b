package dev.joulebox.analyzer.policy;

import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.corpus.review.ReviewTerms;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.engine.ArgTest;
import dev.joulebox.policy.engine.EffectivePolicy;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The calls to probe: each entry call of a review that the filters exclude, and each call that they never let run. */
public final class BlockedCalls {
    private static final long UPPER_HALF = 0xffffffff00000000L;

    private final EffectivePolicy policy;
    private final Set<SyscallCall> calls = new LinkedHashSet<>();

    private BlockedCalls(EffectivePolicy policy) {
        this.policy = policy;
    }

    public static List<SyscallCall> of(EffectivePolicy policy, Reviews reviews) {
        BlockedCalls blocked = new BlockedCalls(policy);
        List<Term.Call> entries = reviews.all().stream()
                .flatMap(review -> ReviewTerms.leaves(review, Term.Call.class))
                .distinct()
                .toList();
        for (Abi abi : policy.abis()) {
            abi.syscalls().keySet().forEach(name -> blocked.add(abi, name, List.of()));
            entries.stream()
                    .filter(entry -> entry.abis().contains(abi.toString())
                            && abi.number(entry.name()).isPresent())
                    .forEach(entry -> blocked.add(
                            abi,
                            entry.name(),
                            entry.arguments().stream()
                                    .map(test -> new ArgTest(test.index(), test.mask(), test.value()))
                                    .toList()));
        }
        return List.copyOf(blocked.calls);
    }

    /** Only the tested bits are set, so every pointer is null. A second call fills the upper halves that an int drops. */
    private void add(Abi abi, String name, List<ArgTest> tests) {
        if (policy.syscall(abi, name, tests).isPossible()) {
            return;
        }
        long[] args = new long[SyscallCall.ARGUMENTS];
        tests.forEach(test -> args[test.index()] |= test.value());
        calls.add(SyscallCall.of(abi, name, args));
        if (tests.stream().allMatch(test -> (test.mask() & UPPER_HALF) == 0)) {
            tests.forEach(test -> args[test.index()] |= UPPER_HALF);
            calls.add(SyscallCall.of(abi, name, args));
        }
    }
}
