package dev.joulebox.policy.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Condition;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Instruction.Op;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.RandomFilters;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.engine.PolicyDiff.Relation;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyDiffTest {
    private static Bundle dup(Action action, Condition... conditions) throws PolicyException {
        return Bundle.of(FilterStack.of(List.of(FilterBuilder.withDefault(Action.errno(1))
                .rule(Abi.X86_64, "dup", action, conditions)
                .build())));
    }

    @Test
    void oneMoreArgumentValueIsWiderWithItsWitness() throws PolicyException {
        PolicyDiff diff =
                PolicyDiff.of(dup(Action.ALLOW, Condition.equalTo(0, 1)), dup(Action.ALLOW, Condition.intEquals(0, 1)));
        assertThat(diff.relation()).isEqualTo(Relation.WIDER);
        assertThat(diff.changes()).singleElement().hasToString("seccomp: x86_64 dup 0x100000001: ERRNO(1) -> ALLOW");
    }

    @Test
    void aNewEarlyStageCannotHideAWidening() throws PolicyException {
        Bundle one = dup(Action.ALLOW);
        Bundle two = Bundle.of(List.of(new Bundle.Stage("start", List.of()), one.lastStage()));
        assertThat(PolicyDiff.of(one, two).widenings())
                .isNotEmpty()
                .allMatch(change -> change.description().startsWith("stage start: "));
    }

    @Test
    void actionsCompareByWhatTheyLetRun() throws PolicyException {
        assertThat(PolicyDiff.of(dup(Action.errno(2)), dup(Action.KILL_PROCESS)).relation())
                .isEqualTo(Relation.SAME_REACH);
        assertThat(PolicyDiff.of(dup(Action.errno(4095)), dup(Action.errno(5000)))
                        .relation())
                .isEqualTo(Relation.EQUIVALENT);
        assertThat(PolicyDiff.of(dup(Action.errno(2)), dup(Action.trace(0))).relation())
                .isEqualTo(Relation.WIDER);
        assertThat(PolicyDiff.of(dup(Action.LOG), dup(Action.USER_NOTIF)).relation())
                .isEqualTo(Relation.NARROWER);
    }

    @Test
    void everyCallThatTheInterpreterSeesWidenIsReported() throws PolicyException {
        RandomFilters random = new RandomFilters(1);
        List<Op> ops = List.of(Op.JEQ, Op.JGT, Op.JSET, Op.AND, Op.RET_K, Op.ADD, Op.TAX);
        int widened = 0;
        for (int round = 0; round < 60; round++) {
            FilterStack a = random.stack(ops);
            FilterStack b = random.stack(ops);
            List<Change> widenings = PolicyDiff.of(Bundle.of(a), Bundle.of(b)).widenings();
            for (int i = 0; i < 30; i++) {
                SyscallCall call = random.call();
                if (!a.run(call).mayRun() && b.run(call).mayRun()) {
                    widened++;
                    assertThat(widenings)
                            .anyMatch(
                                    change -> change.description().matches(call.abi() + " " + call.name() + "[ :].*"));
                }
            }
        }
        assertThat(widened).isPositive();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /srv/one                 | /srv/two                            | EQUIVALENT   |
            "capabilities": []       | "capabilities": ["CAP_BPF"]         | WIDER        | capabilities: gains CAP_BPF
            "capabilities": [],      | ' '                                 | WIDER        | capabilities: stated -> unknown
            "net",                   | ' '                                 | WIDER        | namespaces: shares the host's namespace: net
            true                     | false                               | WIDER        | noNewPrivileges: true -> false
            "noexec", "nosuid"]      | "nosuid"]                           | WIDER        | mounts: /home is no longer noexec
            "content": "home"        | "content": "etc"                    | INCOMPARABLE | mounts: /home: bind of home -> bind of etc
            "mounts": [              | "mounts": [{"target": "/a", "type": "proc"}, | EQUIVALENT |
            "home/tmp"}              | "home/tmp"}, {"target": "/a", "type": "proc"} | WIDER | mounts: /a: no mount -> proc
            size=4k                  | size=8k                             | UNDECIDED    | mounts: /: options size=4k -> size=8k
            "path": "/home"          | "path": "/home/a"                   | NARROWER     | landlock: loses write_file, read_file beneath /home
            "paths": [               | "paths": [{"path": "/home/a", "access": ["read_file"]}, | EQUIVALENT |
            "execute", "ioctl_dev"   | "execute"                           | WIDER        | landlock: gains ioctl_dev beneath /
            "port": 80               | "port": 81                          | INCOMPARABLE | landlock: loses bind_tcp on port 80
            ["signal"]               | []                                  | WIDER        | landlock: gains signal beyond the domain
            "fd": 2, "kind": "pipe"  | "fd": 2                             | WIDER        | descriptors: descriptor 2: pipe -> any kind
            64}                      | 32}                                 | NARROWER     | limits: openFiles: 64 -> 32
            "playd"                  | "other"                             | INCOMPARABLE | brokers: can talk to other
            "tasks": 1               | "tasks": 2                          | WIDER        | tasks: 1 -> 2
            """)
    void coversEverySection(String from, String to, Relation relation, String first) throws Exception {
        String text = Files.readString(Repository.fixture("policies/bundle-v1.json"));
        assertThat(text).contains(from);
        PolicyDiff diff = PolicyDiff.of(
                BundleJson.read("a", text.getBytes(UTF_8)),
                BundleJson.read("b", text.replace(from, to).getBytes(UTF_8)));
        assertThat(diff.relation()).isEqualTo(relation);
        assertThat(diff.changes().stream().map(Change::toString).findFirst().orElse(null))
                .isEqualTo(first);
    }

    @Test
    void whatAReadingCannotTellIsSetAsideOnlyBetweenAFileAndAProcess() {
        Bundle file = Bundle.of(FilterStack.EMPTY).withMounts(List.of(Mount.bind("/", "rootfs")));
        Bundle live = file.withMounts(List.of(Mount.of("/", "ext4").withContent(Mount.EXISTING)));
        Map<UnaryOperator<Bundle>, UnaryOperator<Bundle>> losses = Map.of(
                bundle -> bundle.withDevices(Set.of("/dev/null")),
                bundle -> bundle,
                bundle -> bundle.withDescriptors(List.of(Descriptor.of(0, Descriptor.Kind.NULL))),
                bundle -> bundle.withDescriptors(List.of(Descriptor.of(0, Descriptor.Kind.DEVICE))),
                bundle -> bundle.withDescriptors(List.of(Descriptor.of(1, Descriptor.Kind.JOURNAL))),
                bundle -> bundle.withDescriptors(List.of(Descriptor.of(1, Descriptor.Kind.SOCKET))));
        losses.forEach((before, after) -> {
            assertThat(PolicyDiff.of(before.apply(file), after.apply(live)).widened())
                    .isFalse();
            assertThat(PolicyDiff.of(before.apply(live), after.apply(live)).widened())
                    .isTrue();
            assertThat(PolicyDiff.of(before.apply(file), after.apply(file)).widened())
                    .isTrue();
            assertThat(PolicyDiff.strict(before.apply(file), after.apply(live), Optional.empty(), 1)
                            .widened())
                    .isTrue();
        });
    }
}
