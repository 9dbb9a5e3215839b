package dev.joulebox.analyzer.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Classifier;
import dev.joulebox.analyzer.Direct;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.PolicyVocabulary;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.corpus.review.ReviewReader;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.io.LoadedPolicy;
import dev.joulebox.policy.io.PolicyReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Making any input worse never turns a failing gate into a passing one, nor reachable into blocked. */
class WorseInputsTest {
    private static final List<String> CALLS =
            List.of("bpf", "keyctl", "ptrace", "futex", "openat", "socket", "clone", "unshare", "io_uring_setup");
    private static final List<String> LEAVES = List.of(
            "{interface: io-uring}",
            "{interface: ip-socket}",
            "{interface: pi-futex, operation: FUTEX_LOCK_PI}",
            "{capability: CAP_BPF}",
            "{secondTask: inside}",
            "{descriptor: socket}",
            "{host: a fact}");
    private static final List<String> CONDITIONS = List.of(
            "",
            "",
            ", \"includes\": {\"arches\": [\"arm64\"]}",
            ", \"includes\": {\"arches\": [\"amd64\"]}",
            ", \"includes\": {\"caps\": [\"CAP_SYS_ADMIN\"]}",
            ", \"excludes\": {\"caps\": [\"CAP_BPF\"]}");

    private enum Fact {
        ARCH,
        CONFIG,
        RUNTIME,
        CAPS,
        DESCRIPTORS,
        TASKS
    }

    /** A made-up CVE and its review. Each of {@code needs} must be met. */
    private static final class Flaw {
        List<String> needs = new ArrayList<>();
        List<String> routes = new ArrayList<>();
        String place = "";
        boolean everyRoute = true;
        boolean confirmed = true;

        String review(int number) {
            return """
                    reviewVersion: 1
                    cve: CVE-2099-%d
                    review: {by: %s, date: 2026-08-21}
                    sources: [https://example.org/flaw]
                    versions: {asOf: 2026-08-21, ranges: [{introduced: "6.1", fixed: never}]}
                    trigger: {summary: made up, reasoning: It is made up., routes: %s, requires: {allOf: %s}%s}
                    %s
                    """.formatted(
                            1000 + number,
                            confirmed ? "platform" : "model-labelled",
                            everyRoute ? "every" : "one-known",
                            needs,
                            routes.isEmpty() ? "" : ", otherRoutes: " + routes,
                            place);
        }
    }

    private final Random random = new Random(13);
    private final List<String> entries = new ArrayList<>();
    private final List<Flaw> flaws = new ArrayList<>();
    private final Set<Fact> stated = EnumSet.noneOf(Fact.class);
    private Arch arch;
    private ContainerRuntime runtime;
    private ReviewReader reader;

    @TempDir
    Path folder;

    @Test
    void noStepForTheWorseHelps() throws Exception {
        reader = new ReviewReader(new Prerequisites(new PolicyVocabulary()));
        int turnedToFailure = 0;
        int stayedFailed = 0;
        for (int round = 0; round < 40; round++) {
            begin();
            Assessment before = assess();
            Set<Rule> rules = rules();
            Gate gate = new Gate(
                    rules, random.nextBoolean() ? Optional.of(baseline(before, rules)) : Optional.empty(), List.of());
            boolean passed = passes(gate, before);
            for (int step = 0; step < 8; step++) {
                String what = "round " + round + ", step " + step + ": " + worsen();
                Assessment after = assess();
                requireNoVerdictImproved(before, after, what);
                boolean passes = passes(gate, after);
                assertThat(passes && !passed).as(what).isFalse();
                turnedToFailure += passed && !passes ? 1 : 0;
                stayedFailed += passed ? 0 : 1;
                before = after;
                passed = passes;
            }
        }
        assertThat(turnedToFailure).isGreaterThan(10);
        assertThat(stayedFailed).isGreaterThan(100);
    }

    private static void requireNoVerdictImproved(Assessment before, Assessment after, String what) {
        for (Finding then : before.open()) {
            Finding now = after.find(then.id()).orElseThrow();
            Verdict was = then.verdict(before.subjects().get(0));
            Verdict is = now.verdict(after.subjects().get(0));
            assertThat(now.isOpen()).as(what).isTrue();
            assertThat(is.classification()).as(what).isGreaterThanOrEqualTo(was.classification());
            assertThat(was.direct() == Direct.REACHABLE && is.direct() != Direct.REACHABLE)
                    .as(what)
                    .isFalse();
            assertThat(is.openRoutes()).as(what).containsAll(was.openRoutes());
        }
    }

    private void begin() {
        entries.clear();
        entries.addAll(List.of(entry(), entry()));
        flaws.clear();
        flaws.addAll(List.of(flaw(), flaw(), flaw()));
        stated.addAll(List.of(Fact.values()));
        arch = pick(List.of(Arch.values()));
        runtime = pick(List.of(ContainerRuntime.values()));
    }

    private String worsen() {
        Flaw flaw = pick(flaws);
        switch (random.nextInt(10)) {
            case 0, 1 -> entries.add(entry());
            case 2, 3, 4 -> stated.remove(pick(List.of(Fact.values())));
            case 5 -> flaws.add(flaw());
            case 6 -> flaw.needs.set(0, "{anyOf: [" + flaw.needs.get(0) + ", " + leaf() + "]}");
            case 7 -> flaw.routes.add("{route: way " + flaw.routes.size() + ", requires: " + leaf() + "}");
            case 8 -> flaw.needs.subList(1, flaw.needs.size()).clear();
            default -> {
                flaw.place = random.nextBoolean() ? "" : flaw.place;
                flaw.everyRoute &= random.nextBoolean();
                flaw.confirmed &= random.nextBoolean();
            }
        }
        return stated + " " + arch + " " + runtime + " " + entries + "\n" + flaw.review(flaws.indexOf(flaw));
    }

    private Assessment assess() throws Exception {
        Host host = new Host(
                KernelRelease.parse("6.18.20"),
                when(Fact.ARCH, arch),
                when(Fact.CONFIG, KernelConfig.parse("config", "# CONFIG_A is not set")));
        Path profile = Files.writeString(
                folder.resolve("app.json"), "{\"defaultAction\": \"SCMP_ACT_ERRNO\", \"syscalls\": " + entries + "}");
        ReadOptions options = new ReadOptions(
                host.arch(),
                Optional.empty(),
                when(Fact.CAPS, Set.of()),
                when(Fact.DESCRIPTORS, List.of()),
                when(Fact.TASKS, 1),
                Optional.empty(),
                when(Fact.RUNTIME, runtime),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                false);
        List<Review> read = new ArrayList<>();
        for (Flaw flaw : flaws) {
            read.add(reader.read("made-up.yaml", flaw.review(read.size())));
        }
        Reviews reviews = Reviews.NONE.with(read);
        LoadedPolicy policy = PolicyReader.read(profile, options);
        return Classifier.assess(
                        Corpus.merge(reviews.records(), List.of(), Optional.empty()),
                        reviews,
                        List.of(Subject.of("app", Role.GUEST, policy.bundle()).withRuntimes(policy.byRuntime())),
                        host,
                        Cases.TODAY)
                .within(new Scope(List.of(), List.of(), options.runtime(), Map.of()));
    }

    private Baseline baseline(Assessment assessment, Set<Rule> rules) throws Exception {
        Path file = folder.resolve("baseline.json");
        try (Writer out = Files.newBufferedWriter(file)) {
            JsonReport.write(new Report(assessment, Optional.empty(), Instant.EPOCH), out);
        }
        if (random.nextBoolean()) {
            Gate accepting = new Gate(rules, Optional.empty(), List.of()).accepting(List.of(assessment), "");
            Files.writeString(file, accepting.baseline().orElseThrow().text());
        }
        Baseline baseline = Baseline.read(file);
        assertThat(passes(new Gate(rules, Optional.of(baseline), List.of()), assessment))
                .as("against its own baseline")
                .isTrue();
        return baseline;
    }

    private static boolean passes(Gate gate, Assessment assessment) {
        try {
            return gate.judge(List.of(assessment)).get(0).passed();
        } catch (CorpusException refused) {
            return false;
        }
    }

    private Set<Rule> rules() {
        List<Rule> rules = new ArrayList<>(List.of(
                Rule.DIRECT_REACHABLE,
                Rule.INDIRECT_OPEN,
                Rule.UNREVIEWED,
                Rule.EXPOSED,
                Rule.WIDENED,
                Rule.UNCONFIRMED));
        Collections.shuffle(rules, random);
        return Set.copyOf(rules.subList(0, 1 + random.nextInt(rules.size())));
    }

    private Flaw flaw() {
        Flaw flaw = new Flaw();
        flaw.needs.addAll(List.of(leaf(), leaf()));
        flaw.place = pick(List.of("", "", "config: [CONFIG_A]", "architectures: [aarch64]", "architectures: [x86_64]"));
        return flaw;
    }

    private String entry() {
        return "{\"names\": [\"" + pick(CALLS) + "\"], \"action\": \"SCMP_ACT_ALLOW\"" + pick(CONDITIONS) + "}";
    }

    private String leaf() {
        return random.nextBoolean() ? pick(LEAVES) : "{syscall: " + pick(CALLS) + "}";
    }

    private <T> Optional<T> when(Fact fact, T value) {
        return stated.contains(fact) ? Optional.of(value) : Optional.empty();
    }

    private <T> T pick(List<T> values) {
        return values.get(random.nextInt(values.size()));
    }
}
