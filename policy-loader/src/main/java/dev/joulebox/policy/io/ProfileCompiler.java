package dev.joulebox.policy.io;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.BpfProgram;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Decision;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Multiplexed;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.io.Profile.Entry;
import dev.joulebox.policy.io.RuleTree.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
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
 * Makes the filter that runc and libseccomp would make of a profile, without runc's stub, which only turns some
 * refusals into {@code ENOSYS}. Where the input leaves open which entries apply, each call gets the weakest action that
 * any case would give it.
 */
final class ProfileCompiler {
    private static final Map<String, Integer> FORMER = NumberTable.load("former-syscalls.txt");

    /** A runtime drops these names unless its libseccomp is newer than 2.6.0. */
    private static final Set<String> NEWER_THAN_2_6 =
            Set.of("file_getattr", "file_setattr", "listns", "open_tree_attr", "rseq_slice_yield", "uprobe");

    private static final Set<String> NEWER_THAN_2_5_4 =
            Set.of("getxattrat", "listmount", "listxattrat", "mseal", "removexattrat", "setxattrat", "statmount");

    /** Each rule takes at least one of a filter's 4,096 instructions on each of up to three ABIs. */
    private static final int MAX_RULES_PER_CALL = 1024;

    /** Past these, a call's cases are not told apart; Podman's profile has 3 for one call. */
    private static final int MAX_OPEN_QUESTIONS = 6;

    private static final int MAX_COMBINED_TESTS = 1024;

    /** One rule of an entry, as it lands on one number of one ABI. */
    private record Placed(Entry entry, String name, Rule rule, boolean doubtful) {}

    private final Profile profile;
    private final Optional<Set<Capability>> bounding;
    private final Set<String> warnings = new LinkedHashSet<>();

    private ProfileCompiler(Profile profile, Optional<Set<Capability>> bounding) {
        this.profile = profile;
        this.bounding = bounding;
    }

    static BpfProgram compile(Profile profile, ReadOptions options, List<String> warnings) throws PolicyException {
        Optional<Set<Capability>> bounding = options.capabilities();
        if (bounding.isEmpty() && profile.entries().stream().anyMatch(Entry::isGated)) {
            if (options.assumeDefaultCapabilities()) {
                bounding = Optional.of(ReadOptions.DOCKER_CAPABILITIES);
                warnings.add(profile.source().place()
                        + ": some rules depend on capabilities, and Docker's default set is assumed ("
                        + ReadOptions.DOCKER_CAPABILITIES.stream()
                                .map(Capability::name)
                                .sorted()
                                .collect(Collectors.joining(", "))
                        + "); state yours with --caps. An assessment assumes no set");
            } else {
                warnings.add(
                        profile.source().place()
                                + ": some rules depend on capabilities, which are unknown, so whatever any set"
                                + " would allow counts as allowed; state yours with --caps (--caps docker for Docker's default)");
            }
        }
        ProfileCompiler compiler = new ProfileCompiler(profile, bounding);
        BpfProgram filter = compiler.compile();
        warnings.addAll(compiler.warnings);
        return filter;
    }

    private BpfProgram compile() throws PolicyException {
        List<Entry> entries = profile.entries().stream()
                .filter(entry -> bounding.map(entry::appliesWith).orElse(true))
                .toList();
        entries.forEach(this::review);
        FilterBuilder builder =
                FilterBuilder.withDefault(profile.defaultAction()).otherAbis(Action.KILL_THREAD);
        for (Abi abi : profile.abis()) {
            builder.abi(abi);
            for (Map.Entry<Integer, List<Placed>> call : place(abi, entries).entrySet()) {
                builder.decide(abi, call.getKey(), decide(abi, call.getValue()));
            }
        }
        try {
            return builder.build();
        } catch (PolicyException e) {
            throw profile.source().error("the profile is too large: " + e.getMessage());
        }
    }

    private void review(Entry entry) {
        if (repeatsAnIndex(entry)) {
            warn(
                    entry,
                    "an argument index repeats, so the runtime makes each condition a rule of its own: any one of them is enough");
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
            } else if (denies && NEWER_THAN_2_5_4.contains(name)) {
                warn(entry, name + " is denied only if the runtime's libseccomp is newer than 2.5.4");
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
        rules.add(new Placed(
                entry, name, new Rule(entry.action(), effective), entry.doubtful() || NEWER_THAN_2_6.contains(name)));
        if (rules.size() > MAX_RULES_PER_CALL) {
            throw entry.source()
                    .error(via + " has more than " + MAX_RULES_PER_CALL + " rules, which is the limit for one call");
        }
    }

    private static boolean isWide(Abi abi) {
        return abi == abi.arch().nativeAbi();
    }

    private Decision decide(Abi abi, List<Placed> placed) {
        List<Capability> open = bounding.isPresent()
                ? List.of()
                : placed.stream()
                        .flatMap(item -> Stream.concat(item.entry().needs().stream(), item.entry().unless().stream()))
                        .distinct()
                        .toList();
        if (open.size() > MAX_OPEN_QUESTIONS) {
            return weakest(placed);
        }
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
        if (conditional > 1 && conditional * actions * placed.size() > MAX_COMBINED_TESTS) {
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
