package dev.joulebox.policy.format.seccomp;

import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Condition.Comparison;
import dev.joulebox.policy.format.seccomp.RuleTree.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The combinations of rules for which libseccomp, up to 2.6.0 at least, can emit a filter that allows what no rule
 * allows. What it emits for them depends on the version, so no reading of the profile can be trusted to deny.
 */
final class Miscompilation {
    private record Operand(int index, int lowValue) {}

    private Miscompilation() {}

    /** The reason, if one call's conditional rules are such a combination. */
    static Optional<String> of(List<Rule> rules, boolean wide) {
        List<Condition> all =
                rules.stream().flatMap(rule -> rule.conditions().stream()).toList();
        if (rules.size() < 2 || all.stream().allMatch(condition -> condition.comparison() == Comparison.EQ)) {
            return Optional.empty();
        }
        Map<Operand, List<Condition>> prefixes = new HashMap<>();
        for (Rule rule : rules) {
            List<Condition> conditions = rule.conditions();
            for (int i = 0; i < conditions.size(); i++) {
                Condition condition = conditions.get(i);
                if (i < conditions.size() - 1 && condition.comparison() != Comparison.EQ) {
                    return Optional.of("an inequality is followed by a test of a later argument");
                }
                List<Condition> prefix = conditions.subList(0, i);
                if (!prefixes.computeIfAbsent(new Operand(condition.index(), (int) condition.value()), key -> prefix)
                        .equals(prefix)) {
                    return Optional.of("two rules compare with the same value after different tests");
                }
            }
        }
        for (Condition range : all) {
            if (wide
                    && range.comparison() != Comparison.EQ
                    && range.comparison() != Comparison.NE
                    && all.stream()
                            .anyMatch(other ->
                                    other.index() == range.index() && other.value() >>> 32 != range.value() >>> 32)) {
                return Optional.of("a range is mixed with a value whose upper 32 bits differ");
            }
        }
        return Optional.empty();
    }
}
