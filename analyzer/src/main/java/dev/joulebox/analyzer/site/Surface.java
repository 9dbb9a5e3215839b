package dev.joulebox.analyzer.site;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.engine.EffectivePolicy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The guests in figures.
 *
 * @param example the guest that the page draws: hello, or else the one with the fewest calls
 * @param cells every call of that guest's ABI, by number
 * @param futexCalls how many futex calls any guest may make; {@code taskCalls} likewise for those that start a task
 */
record Surface(
        String example,
        String abi,
        List<String> syscalls,
        List<String> unfilterable,
        List<Cell> cells,
        long futexCalls,
        long taskCalls,
        int fewest,
        int most) {
    /** {@code state} is allowed, refused or unfilterable. */
    record Cell(String name, String state) {}

    static Surface of(Assessment assessment, List<Subject> guests) {
        List<EffectivePolicy> policies = guests.stream().map(assessment::policy).toList();
        Subject example = guests.stream()
                .min(Comparator.comparing((Subject guest) -> !guest.name().equals("hello"))
                        .thenComparing(
                                guest -> assessment.policy(guest).syscalls().size()))
                .orElseThrow();
        EffectivePolicy policy = assessment.policy(example);
        Abi abi = policy.abis().get(0);
        List<String> allowed = policy.syscalls();
        List<Cell> cells = new ArrayList<>();
        abi.syscalls().entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .forEach(name -> cells.add(new Cell(
                        name,
                        abi.skipsFilters(name) ? "unfilterable" : allowed.contains(name) ? "allowed" : "refused")));
        var sizes = policies.stream().mapToInt(each -> each.syscalls().size()).summaryStatistics();
        return new Surface(
                example.name(),
                abi.toString(),
                allowed,
                policy.unfilterable(),
                cells,
                count(policies, Claim.FUTEX_CALL),
                count(policies, Claim.TASK_CALL),
                sizes.getMin(),
                sizes.getMax());
    }

    private static long count(List<EffectivePolicy> policies, Predicate<String> kind) {
        return policies.stream()
                .flatMap(policy -> Claim.allowed(policy, kind).stream())
                .distinct()
                .count();
    }
}
