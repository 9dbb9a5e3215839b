package dev.joulebox.policy.io;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.jna.Memory;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Gives random overlapping rules to the system's libseccomp, and proves its filter equivalent to our reading wherever
 * that claims to be exact. The properties {@code libseccomp} and {@code rounds} choose another build and a longer run.
 */
class LibseccompAgreementTest {
    /** In the order of {@code enum scmp_compare}, from 1. */
    private static final List<String> OPS = List.of("NE", "LT", "LE", "EQ", "GE", "GT", "MASKED_EQ");

    private static final List<Long> VALUES = List.of(1L, 2L, 3L, 4L, 5L, 6L, 7L, (1L << 32) + 1);

    private record Comparison(int index, String op, long value, long valueTwo) {}

    private record Rule(String name, Action action, List<Comparison> conditions) {}

    private final Random random = new Random(1);

    @Test
    void overlappingRulesMeanWhatLibseccompMakesOfThem(@TempDir Path folder) throws Exception {
        NativeLibrary library = library();
        int rounds = Integer.getInteger("rounds", 300);
        int exact = 0;
        List<String> disagreements = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            List<Rule> rules = rules();
            LoadedPolicy ours = PolicyReader.read(
                    Files.writeString(folder.resolve("profile.json"), profile(rules)),
                    ReadOptions.NONE.withNominal(true));
            // The library can loop for ever on some of the rules that we decline to read exactly.
            if (ours.warnings().stream().noneMatch(warning -> warning.contains("weakest action"))
                    && export(library, rules, folder.resolve("real.bpf"))) {
                Bundle real = PolicyReader.read(folder.resolve("real.bpf")).bundle();
                PolicyDiff.of(Bundle.of(ours.bundle().stack()), real).changes().stream()
                        .limit(1)
                        .forEach(change -> disagreements.add(rules + " " + change));
                exact++;
            }
        }
        assertThat(disagreements).isEmpty();
        assertThat(exact).isGreaterThan(rounds / 2);
    }

    private static NativeLibrary library() {
        try {
            return NativeLibrary.getInstance(System.getProperty("libseccomp", "libseccomp.so.2"));
        } catch (UnsatisfiedLinkError e) {
            Needs.that(false, "libseccomp.so.2");
            throw e;
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private List<Rule> rules() {
        List<String> ops = pick(List.of(OPS, OPS, List.of("EQ", "NE"), List.of("EQ", "EQ", "EQ", "MASKED_EQ")));
        List<String> names = pick(List.of(List.of("ioctl"), List.of("ioctl"), List.of("socket", "bind", "shmat")));
        List<Rule> rules = new ArrayList<>();
        for (int left = 1 + random.nextInt(5); left > 0; left--) {
            List<Integer> indexes = new ArrayList<>(List.of(0, 1, 2));
            Collections.shuffle(indexes, random);
            List<Integer> chosen =
                    indexes.subList(0, random.nextInt(25) == 0 ? 0 : pick(List.of(1, 1, 1, 2, 2, 3))).stream()
                            .sorted()
                            .toList();
            List<Comparison> conditions = new ArrayList<>();
            for (int index : chosen) {
                boolean free = conditions.size() == chosen.size() - 1 || random.nextInt(8) == 0;
                conditions.add(new Comparison(index, free ? pick(ops) : "EQ", pick(VALUES), random.nextInt(3)));
            }
            rules.add(new Rule(pick(names), pick(List.of(Action.ALLOW, Action.errno(1))), conditions));
        }
        return rules;
    }

    private static String compat() {
        return Arch.host().orElseThrow() == Arch.X86_64 ? "x86" : "arm";
    }

    private static String profile(List<Rule> rules) {
        ObjectNode profile = JsonNodeFactory.instance
                .objectNode()
                .put("defaultAction", "SCMP_ACT_ERRNO")
                .put("defaultErrnoRet", 38);
        profile.putArray("architectures").add("SCMP_ARCH_" + compat());
        ArrayNode entries = profile.putArray("syscalls");
        for (Rule rule : rules) {
            ArrayNode args = entries.addObject()
                    .put("name", rule.name())
                    .put("action", "SCMP_ACT_" + rule.action().kind())
                    .putArray("args");
            rule.conditions()
                    .forEach(c -> args.addObject()
                            .put("index", c.index())
                            .put("op", "SCMP_CMP_" + c.op())
                            .put("value", c.value())
                            .put("valueTwo", c.valueTwo()));
        }
        return profile.toString();
    }

    /** False if the library refuses the rules, so that no container would start. */
    private static boolean export(NativeLibrary library, List<Rule> rules, Path file) {
        Pointer filter = library.getFunction("seccomp_init")
                .invokePointer(new Object[] {Action.errno(38).value()});
        assertThat(call(library, "seccomp_arch_add", filter, call(library, "seccomp_arch_resolve_name", compat())))
                .isZero();
        boolean accepted = rules.stream().allMatch(rule -> add(library, filter, rule));
        if (accepted) {
            NativeLibrary c = NativeLibrary.getInstance("c");
            int fd = call(c, "creat", file.toString(), 0x180);
            assertThat(call(library, "seccomp_export_bpf", filter, fd)).isZero();
            call(c, "close", fd);
        }
        call(library, "seccomp_release", filter);
        return accepted;
    }

    private static boolean add(NativeLibrary library, Pointer filter, Rule rule) {
        try (Memory array = new Memory(24 * 6)) {
            long at = 0;
            for (Comparison condition : rule.conditions()) {
                array.write(at, new int[] {condition.index(), OPS.indexOf(condition.op()) + 1}, 0, 2);
                array.write(at + 8, new long[] {condition.value(), condition.valueTwo()}, 0, 2);
                at += 24;
            }
            int number = call(library, "seccomp_syscall_resolve_name", rule.name());
            return call(
                            library,
                            "seccomp_rule_add_array",
                            filter,
                            rule.action().value(),
                            number,
                            rule.conditions().size(),
                            array)
                    == 0;
        }
    }

    private static int call(NativeLibrary library, String function, Object... arguments) {
        return library.getFunction(function).invokeInt(arguments);
    }
}
