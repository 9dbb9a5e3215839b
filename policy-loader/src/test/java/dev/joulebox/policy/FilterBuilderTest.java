package dev.joulebox.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Condition.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FilterBuilderTest {
    private static final long[] EDGES = {0, 1, 2, 0xffffffffL, 1L << 32, (1L << 32) + 1, 0xff00, Long.MIN_VALUE, -1};

    private record Rule(Abi abi, String name, Action action, List<Condition> conditions) {
        boolean matches(SyscallCall call) {
            return abi == call.abi()
                    && name.equals(call.name())
                    && conditions.stream().allMatch(c -> c.holds(call.args().get(c.index())));
        }
    }

    @Test
    void firstMatchingRuleDecidesEvenAcrossLongJumps() throws PolicyException {
        Random random = new Random(1);
        for (int round = 0; round < 30; round++) {
            FilterBuilder builder = FilterBuilder.withDefault(Action.errno(1));
            List<Rule> rules = new ArrayList<>();
            for (int i = 0; i < 1 + round * 10; i++) {
                Abi abi = List.of(Abi.values()).get(random.nextInt(5));
                String name = List.copyOf(abi.syscalls().keySet()).get(random.nextInt(40));
                List<Condition> conditions = Stream.generate(() -> new Condition(
                                random.nextInt(2),
                                edge(random),
                                List.of(Comparison.values()).get(random.nextInt(6)),
                                edge(random)))
                        .limit(random.nextInt(3))
                        .toList();
                Rule rule = new Rule(abi, name, Action.errno(random.nextInt(50)), conditions);
                rules.add(rule);
                builder.rule(abi, name, rule.action(), conditions.toArray(Condition[]::new));
            }
            BpfProgram filter = BpfProgram.fromBytes(builder.build().bytes());
            for (int i = 0; i < 500; i++) {
                Rule near = rules.get(random.nextInt(rules.size()));
                SyscallCall call = SyscallCall.of(near.abi(), near.name(), edge(random), edge(random));
                assertThat(filter.run(call))
                        .as("%s", call)
                        .isEqualTo(rules.stream()
                                .filter(rule -> rule.matches(call))
                                .map(Rule::action)
                                .findFirst()
                                .orElse(Action.errno(1)));
            }
        }
    }

    @Test
    void killsEveryAbiThatWasNotMentioned() throws PolicyException {
        BpfProgram filter =
                FilterBuilder.withDefault(Action.ALLOW).abi(Abi.X86_64).build();
        for (Abi abi : Abi.values()) {
            assertThat(filter.run(SyscallCall.of(abi, "write")))
                    .isEqualTo(abi == Abi.X86_64 ? Action.ALLOW : Action.KILL_PROCESS);
        }
    }

    private static long edge(Random random) {
        return EDGES[random.nextInt(EDGES.length)];
    }
}
