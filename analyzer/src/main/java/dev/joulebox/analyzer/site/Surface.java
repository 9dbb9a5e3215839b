package dev.joulebox.analyzer.site;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.engine.EffectivePolicy;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The guests in figures, each over all its builds.
 *
 * @param example the guest that the page draws: hello, or else the one with the fewest calls
 * @param cells every call of one ABI of that guest, by number; {@code admitted} has those that its filter allows
 * @param futexCalls how many futex calls any guest may make; {@code taskCalls} likewise for those that start a task
 */
record Surface(
        String example,
        String abi,
        List<String> syscalls,
        List<String> admitted,
        List<String> unfilterable,
        List<Cell> cells,
        long futexCalls,
        long taskCalls,
        int fewest,
        int most) {
    /** {@code state} is allowed, refused or unfilterable. */
    record Cell(String name, String state) {}

    static Surface of(Assessment assessment) {
        List<List<GuestBuild>> guests = Listing.guests(assessment).stream()
                .map(guest -> GuestBuild.of(guest, assessment.host()))
                .toList();
        List<GuestBuild> example = guests.stream()
                .min(Comparator.comparing((List<GuestBuild> guest) ->
                                !guest.get(0).subject().name().equals("hello"))
                        .thenComparing(guest -> GuestBuild.syscalls(guest).size()))
                .orElseThrow();
        GuestBuild drawn = example.get(0);
        Abi abi = drawn.arch().nativeAbi();
        List<Cell> cells = abi.syscalls().entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(call -> new Cell(call.getKey(), state(drawn.policy(), abi, call.getKey())))
                .toList();
        List<EffectivePolicy> policies =
                guests.stream().flatMap(List::stream).map(GuestBuild::policy).toList();
        var sizes = guests.stream()
                .mapToInt(guest -> GuestBuild.syscalls(guest).size())
                .summaryStatistics();
        return new Surface(
                drawn.subject().name(),
                abi.toString(),
                GuestBuild.syscalls(example),
                named(cells, "allowed"),
                named(cells, "unfilterable"),
                cells,
                count(policies, Claim.FUTEX_CALL),
                count(policies, Claim.TASK_CALL),
                sizes.getMin(),
                sizes.getMax());
    }

    private static String state(EffectivePolicy policy, Abi abi, String call) {
        if (abi.skipsFilters(call)) {
            return "unfilterable";
        }
        return policy.syscall(abi, call, List.of()).isPossible() ? "allowed" : "refused";
    }

    private static List<String> named(List<Cell> cells, String state) {
        return cells.stream()
                .filter(cell -> cell.state().equals(state))
                .map(Cell::name)
                .sorted()
                .toList();
    }

    private static long count(List<EffectivePolicy> policies, Predicate<String> kind) {
        return policies.stream()
                .flatMap(policy -> Claim.allowed(policy, kind).stream())
                .distinct()
                .count();
    }
}
