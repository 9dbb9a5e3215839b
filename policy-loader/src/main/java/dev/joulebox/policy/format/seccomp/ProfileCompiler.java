package dev.joulebox.policy.format.seccomp;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Decision;
import dev.joulebox.policy.Multiplexed;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.seccomp.Profile.Entry;
import dev.joulebox.policy.format.seccomp.RuleTree.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides each call as runc and libseccomp would under one reading of a profile, without runc's stub, which only turns some
 * refusals into {@code ENOSYS}. Where the input leaves open which entries apply, each call gets the weakest action that
 * any case would give it.
 */
final class ProfileCompiler {
    private static final Map<String, Integer> FORMER = NumberTable.load("former-syscalls.txt");

    /** A runtime drops these names unless its libseccomp is newer than 2.6.0. */
    private static final Set<String> NEWER_THAN_2_6 =
            Set.of("file_getattr", "file_setattr", "listns", "open_tree_attr", "rseq_slice_yield", "uprobe");

    /** These it drops under some libseccomp from 2.5.0 on, whose table is that of Linux 5.8. */
    private static final Set<String> NEWER_THAN_2_5_0 =
            Set.of(("close_range process_madvise epoll_pwait2 mount_setattr quotactl_fd landlock_create_ruleset"
                            + " landlock_add_rule landlock_restrict_self memfd_secret process_mrelease futex_waitv"
                            + " set_mempolicy_home_node cachestat fchmodat2 map_shadow_stack futex_wake futex_wait"
                            + " futex_requeue statmount listmount lsm_get_self_attr lsm_set_self_attr lsm_list_modules"
                            + " mseal setxattrat getxattrat listxattrat removexattrat uretprobe sync_file_range2")
                    .split(" ", -1));

    /** Each rule takes at least one of a filter's 4,096 instructions on each of up to three ABIs. */
    private static final int MAX_RULES_PER_CALL = 1024;

    /** Past these, a call's cases are not told apart; Podman's profile has 3 for one call. */
    private static final int MAX_OPEN_QUESTIONS = 6;

    /** What it costs to build a rule into one case's tree, against the cost of placing it. */
    private static final int STEPS_PER_CASE = 10;

    record Compiled(CallTable table, List<String> warnings) {}

    /** One rule of an entry, as it lands on one number of one ABI. */
    private record Placed(Entry entry, String name, Rule rule, boolean doubtful) {}

    private final Profile profile;
    private final Optional<Set<Capability>> bounding;
    private final boolean anyLibrary;
    private final Budget budget;
    private final Set<String> warnings = new LinkedHashSet<>();

    private ProfileCompiler(Profile profile, Optional<Set<Capability>> bounding, boolean anyLibrary, Budget budget) {
        this.profile = profile;
        this.budget = budget;
        this.bounding = bounding;
        this.anyLibrary = anyLibrary;
    }

    /**
     * @param bounding absent if it may be any set
     * @param anyLibrary whether libseccomp may be as old as 2.5.0
     */
    static Compiled compile(Profile profile, Optional<Set<Capability>> bounding, boolean anyLibrary, Budget budget)
            throws PolicyException {
        return new ProfileCompiler(profile, bounding, anyLibrary, budget).compile();
    }

    private Compiled compile() throws PolicyException {
        List<Entry> entries = profile.entries().stream()
                .filter(entry -> bounding.map(entry::appliesWith).orElse(true))
                .toList();
        entries.forEach(this::review);
        Map<Abi, Map<Integer, Decision>> calls = new EnumMap<>(Abi.class);
        for (Abi abi : profile.abis()) {
            Map<Integer, Decision> decisions = new TreeMap<>();
            for (Map.Entry<Integer, List<Placed>> call : place(abi, entries).entrySet()) {
                decisions.put(call.getKey(), decide(abi, call.getValue()));
            }
            calls.put(abi, decisions);
        }
        return new Compiled(new CallTable(profile.defaultAction(), calls), List.copyOf(warnings));
    }

    private void review(Entry entry) {
        if (repeatsAnIndex(entry)) {
            warn(
                    entry,
                    "an argument index repeats, so the runtime makes each condition a rule of its own: any one of them is enough");
        }
        if (entry.conditions().size() > Profile.CRUN_CONDITIONS) {
            warn(entry, "crun before September 2026 reads only the first six conditions; split the entry");
        }
        boolean denies = !entry.action().mayRun() && profile.defaultAction().mayRun();
        for (String name : entry.names()) {
            if (!Abi.isSyscall(name)
                    && Arrays.stream(Abi.values()).noneMatch(abi -> FORMER.containsKey(abi + ":" + name))) {
                warn(entry, "the runtime skips " + Text.quote(name) + ", which is no system call that we know");
            } else if (denies && NEWER_THAN_2_6.contains(name)) {
                warn(
                        entry,
                        "libseccomp 2.6.0 does not know " + name
                                + " and would leave it allowed, so it counts as allowed");
            } else if (denies && NEWER_THAN_2_5_0.contains(name)) {
                warn(entry, "an older libseccomp does not know " + name + " and leaves it allowed, as a verdict does");
            }
        }
    }

    private static boolean repeatsAnIndex(Entry entry) {
        return entry.conditions().stream().map(Condition::index).distinct().count()
                < entry.conditions().size();
    }

    private Map<Integer, List<Placed>> place(Abi abi, List<Entry> entries) throws PolicyException {
        Map<Integer, List<Placed>> calls = new TreeMap<>();
        for (Entry entry : entries) {
            List<List<Condition>> alternatives = repeatsAnIndex(entry)
                    ? entry.conditions().stream().map(List::of).toList()
                    : List.of(entry.conditions());
            for (String name : entry.names()) {
                for (List<Condition> conditions : alternatives) {
                    add(calls, abi, entry, name, name, conditions);
                    for (Multiplexed call : abi == Abi.I386 ? Multiplexed.ALL : List.<Multiplexed>of()) {
                        // The selector replaces the first argument's test. The other tests stay, to no purpose.
                        if (call.syscall().equals(name)) {
                            add(
                                    calls,
                                    abi,
                                    entry,
                                    name,
                                    call.multiplexer(),
                                    Stream.concat(
                                                    Stream.of(Condition.equalTo(0, call.selector())),
                                                    conditions.stream().filter(condition -> condition.index() != 0))
                                            .toList());
                        }
                    }
                }
            }
        }
        return calls;
    }

    private void add(
            Map<Integer, List<Placed>> calls, Abi abi, Entry entry, String name, String via, List<Condition> conditions)
            throws PolicyException {
        budget.spend(1, profile.source());
        Integer number = abi.syscalls().getOrDefault(via, FORMER.get(abi + ":" + via));
        if (number == null) {
            return;
        }
        long width = isWide(abi) ? -1L : Condition.LOW_HALF;
        List<Condition> effective = conditions.stream()
                .map(c -> new Condition(c.index(), c.mask() & width, c.comparison(), c.value() & width))
                .filter(condition -> condition.mask() != 0)
                .sorted(Comparator.comparingInt(Condition::index))
                .toList();
        List<Placed> rules = calls.computeIfAbsent(number, n -> new ArrayList<>());
        boolean mayBeUnknown = anyLibrary ? mayBeUnknown(name) : NEWER_THAN_2_6.contains(name);
        rules.add(new Placed(entry, name, new Rule(entry.action(), effective), entry.doubtful() || mayBeUnknown));
        if (rules.size() > MAX_RULES_PER_CALL) {
            throw entry.source()
                    .error(via + " has more than " + MAX_RULES_PER_CALL + " rules, which is the limit for one call");
        }
    }

    /** Whether some libseccomp that a verdict holds for leaves this call to the default action. */
    static boolean mayBeUnknown(String name) {
        return NEWER_THAN_2_6.contains(name) || NEWER_THAN_2_5_0.contains(name);
    }

    private static boolean isWide(Abi abi) {
        return abi == abi.arch().nativeAbi();
    }

    private Decision decide(Abi abi, List<Placed> placed) throws PolicyException {
        Placed first = placed.get(0);
        if (placed.size() == 1
                && first.rule().conditions().isEmpty()
                && !first.doubtful()
                && !first.entry().isGated()) {
            return new Decision.Result(first.rule().action());
        }
        List<Capability> open = bounding.isPresent()
                ? List.of()
                : placed.stream()
                        .flatMap(item -> Stream.concat(item.entry().needs().stream(), item.entry().unless().stream()))
                        .distinct()
                        .toList();
        if (open.size() > MAX_OPEN_QUESTIONS) {
            return weakest(placed);
        }
        budget.spend((1L << open.size()) * placed.size() * STEPS_PER_CASE, profile.source());
        Set<List<Placed>> cases = new LinkedHashSet<>();
        for (int subset = 0; subset < 1 << open.size(); subset++) {
            int bits = subset;
            Set<Capability> held = bounding.orElse(IntStream.range(0, open.size())
                    .filter(i -> (bits >> i & 1) == 1)
                    .mapToObj(open::get)
                    .collect(Collectors.toSet()));
            List<Placed> applying = placed.stream()
                    .filter(item -> item.entry().appliesWith(held))
                    .toList();
            cases.add(applying);
            cases.add(applying.stream().filter(item -> !item.doubtful()).toList());
        }
        List<Decision> decisions =
                cases.stream().map(rules -> decideCase(abi, rules)).distinct().toList();
        // Combining multiplies a decision's size by the number of actions, once for each case that has tests.
        long conditional =
                decisions.stream().filter(Decision.Test.class::isInstance).count();
        long actions =
                1 + placed.stream().map(item -> item.rule().action()).distinct().count();
        if (conditional > 1 && conditional * actions * placed.size() > CallTable.MAX_COMBINED_TESTS) {
            return weakest(placed);
        }
        return decisions.stream().reduce(Decision::orWeaker).orElseThrow();
    }

    private Decision decideCase(Abi abi, List<Placed> placed) {
        List<Placed> kept = placed.stream()
                .filter(item -> !item.rule().action().equals(profile.defaultAction()))
                .toList();
        if (kept.stream()
                .anyMatch(item ->
                        item.rule().action().mayRun() != profile.defaultAction().mayRun())) {
            placed.stream()
                    .filter(item -> item.rule().action().equals(profile.defaultAction()))
                    .forEach(
                            item -> warn(
                                    item.entry(),
                                    "the runtime drops the rule for " + item.name()
                                            + ", since its action is the default; it makes no exception to the other rules that cover this call"));
        }
        Optional<Placed> unconditional =
                kept.stream().filter(item -> item.rule().conditions().isEmpty()).findFirst();
        if (unconditional.isPresent()) {
            Placed winner = unconditional.get();
            for (Placed loser : kept) {
                // To deny a multiplexer while its calls stay allowed directly is what an author means.
                boolean meant = !loser.name().equals(winner.name())
                        && !winner.rule().action().mayRun();
                if (!meant
                        && loser.rule().action().mayRun()
                                != winner.rule().action().mayRun()) {
                    warn(
                            loser.entry(),
                            "this rule for " + loser.name() + " has no effect"
                                    + (loser.name().equals(winner.name()) ? "" : " on i386 " + winner.name())
                                    + ": libseccomp keeps the first rule without conditions, which gives "
                                    + winner.rule().action());
                }
            }
            return new Decision.Result(winner.rule().action());
        }
        List<Rule> rules = kept.stream().map(Placed::rule).distinct().toList();
        Optional<String> fault =
                Miscompilation.of(rules, isWide(abi)).map(why -> "libseccomp may compile them wrongly (" + why + ")");
        Optional<Decision> decision =
                fault.isPresent() ? Optional.empty() : RuleTree.compile(rules, isWide(abi), profile.defaultAction());
        if (decision.isEmpty()) {
            Placed last = kept.get(kept.size() - 1);
            warn(
                    last.entry(),
                    "the rules for " + last.name() + " count as giving their weakest action for all arguments, since "
                            + fault.orElse("libseccomp refuses them as conflicting")
                            + "; for an exact result, read the real filter with --pid");
        }
        return decision.orElseGet(() -> weakest(kept));
    }

    private Decision weakest(List<Placed> placed) {
        return new Decision.Result(Stream.concat(
                        Stream.of(profile.defaultAction()),
                        placed.stream().map(item -> item.rule().action()))
                .max(Comparator.comparingInt(Action::rank))
                .orElseThrow());
    }

    private void warn(Entry entry, String message) {
        warnings.add(entry.source().place() + ": " + message);
    }
}
