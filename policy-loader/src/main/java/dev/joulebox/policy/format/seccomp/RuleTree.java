package dev.joulebox.policy.format.seccomp;

import dev.joulebox.policy.Action;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Condition.Comparison;
import dev.joulebox.policy.Decision;
import dev.joulebox.policy.Instruction.Op;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What libseccomp makes of one call's conditional rules. It is not first-match: each rule becomes a chain of tests on
 * 32-bit words, chains that begin alike share their nodes, and the nodes of a level are tried in a fixed order. The
 * first action that is reached decides. This holds for the rules that {@link Miscompilation} passes.
 */
final class RuleTree {
    /** An action for the arguments that meet all the conditions, which are sorted by argument. */
    record Rule(Action action, List<Condition> conditions) {}

    private record Test(int index, boolean upper, int mask, Op op, int value) {}

    /** One side of a test: an action, or a deeper level; with neither, the next node of the level is tried. */
    private static final class Branch {
        Optional<Action> action = Optional.empty();
        List<TestNode> level = new ArrayList<>();

        boolean onlyGives(Action expected) {
            return action.stream().allMatch(expected::equals)
                    && level.stream()
                            .allMatch(node ->
                                    node.yes().onlyGives(expected) && node.no().onlyGives(expected));
        }
    }

    private record TestNode(Test test, Condition origin, Branch yes, Branch no) {
        TestNode(Test test, Condition origin) {
            this(test, origin, new Branch(), new Branch());
        }

        /** Later arguments first; then equality, upper bounds from the least, and lower bounds from the greatest. */
        boolean goesBefore(TestNode other) {
            int order = Comparator.<TestNode>comparingInt(node -> node.test.index())
                    .thenComparing(node -> node.test.upper())
                    .thenComparingInt(TestNode::strength)
                    .compare(this, other);
            int values = Integer.compareUnsigned(test.value(), other.test.value());
            return order != 0 ? order > 0 : strength() == 2 ? values < 0 : values > 0;
        }

        private int strength() {
            return switch (origin.comparison()) {
                case EQ, NE -> 3;
                case LT, LE -> 2;
                case GT, GE -> 1;
            };
        }
    }

    private RuleTree() {}

    /** Empty if libseccomp refuses the rules, because two of them give different actions to one branch. */
    static Optional<Decision> compile(List<Rule> rules, boolean wide, Action otherwise) {
        Branch root = new Branch();
        for (Rule rule : rules) {
            if (!merge(root, chain(rule, 0, wide))) {
                return Optional.empty();
            }
        }
        return Optional.of(decision(root, new Decision.Result(otherwise)));
    }

    private static Branch chain(Rule rule, int from, boolean wide) {
        Branch branch = new Branch();
        if (from == rule.conditions().size()) {
            branch.action = Optional.of(rule.action());
            return branch;
        }
        Condition condition = rule.conditions().get(from);
        Comparison comparison = condition.comparison();
        boolean positive = comparison == Comparison.EQ || comparison == Comparison.GT || comparison == Comparison.GE;
        Op op = switch (comparison) {
            case EQ, NE -> Op.JEQ;
            case GT, LE -> Op.JGT;
            case GE, LT -> Op.JGE;
        };
        TestNode top = new TestNode(half(condition, false, op), condition);
        merge(positive ? top.yes() : top.no(), chain(rule, from + 1, wide));
        if (wide) {
            TestNode low = top;
            top = new TestNode(half(condition, true, Op.JEQ), condition);
            top.yes().level.add(low);
            if (!positive) {
                merge(top.no(), chain(rule, from + 1, true));
            }
            if (op != Op.JEQ) {
                TestNode equal = top;
                top = new TestNode(half(condition, true, Op.JGT), condition);
                top.no().level.add(equal);
                if (positive) {
                    merge(top.yes(), chain(rule, from + 1, true));
                }
            }
        }
        branch.level.add(top);
        return branch;
    }

    private static Test half(Condition condition, boolean upper, Op op) {
        int shift = upper ? 32 : 0;
        return new Test(
                condition.index(), upper, (int) (condition.mask() >>> shift), op, (int) (condition.value() >>> shift));
    }

    /** Adds one rule's branch. The shorter of two chains wins, and an action in place stays. */
    private static boolean merge(Branch into, Branch added) {
        if (into.action.isPresent()) {
            return true;
        }
        if (added.action.isPresent()) {
            boolean agrees = into.onlyGives(added.action.get());
            into.action = added.action;
            into.level = new ArrayList<>();
            return agrees;
        }
        return added.level.isEmpty() || insert(into.level, added.level.get(0));
    }

    private static boolean insert(List<TestNode> level, TestNode added) {
        for (int i = 0; i < level.size(); i++) {
            TestNode present = level.get(i);
            if (present.test().equals(added.test())) {
                // Two lower bounds share the test of the upper half, and the greater bound supplies its action.
                if (added.test().upper()
                        && clash(present.yes(), added.yes())
                        && Long.compareUnsigned(
                                        added.origin().value(), present.origin().value())
                                > 0) {
                    present.yes().action = added.yes().action;
                }
                boolean last = isLeaf(present) || isLeaf(added);
                return !(last && (clash(present.yes(), added.yes()) || clash(present.no(), added.no())))
                        && merge(present.yes(), added.yes())
                        && merge(present.no(), added.no());
            }
            if (added.goesBefore(present)) {
                level.add(i, added);
                return true;
            }
        }
        return level.add(added);
    }

    private static boolean isLeaf(TestNode node) {
        return node.yes().level.isEmpty() && node.no().level.isEmpty();
    }

    private static boolean clash(Branch a, Branch b) {
        return a.action.isPresent() && b.action.isPresent() && !a.action.equals(b.action);
    }

    private static Decision decision(Branch branch, Decision otherwise) {
        if (branch.action.isPresent()) {
            return new Decision.Result(branch.action.get());
        }
        Decision next = otherwise;
        for (int i = branch.level.size() - 1; i >= 0; i--) {
            TestNode node = branch.level.get(i);
            Test test = node.test();
            Decision yes = decision(node.yes(), next);
            int offset = 16 + 8 * test.index() + (test.upper() ? 4 : 0);
            next = test.mask() == 0
                    ? yes
                    : new Decision.Test(offset, test.mask(), test.op(), test.value(), yes, decision(node.no(), next));
        }
        return next;
    }
}
