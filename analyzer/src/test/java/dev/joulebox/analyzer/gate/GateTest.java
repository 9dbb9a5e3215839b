package dev.joulebox.analyzer.gate;

import static dev.joulebox.analyzer.Policies.allowing;
import static dev.joulebox.analyzer.Policies.confined;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Classifier;
import dev.joulebox.analyzer.Direct;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.review.Reviews;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GateTest {
    private static final List<String> CALLS = List.of("bpf", "keyctl", "ptrace", "mremap", "prctl");

    private static boolean passes(Reviews reviews, List<Subject> subjects) {
        Corpus corpus = Corpus.merge(reviews.records(), List.of(), Optional.empty());
        return new Gate(Set.of(Rule.DIRECT_REACHABLE), Optional.empty(), List.of())
                .judge(Classifier.assess(corpus, reviews, subjects, Host.of("6.18.20"), Cases.TODAY))
                .passed();
    }

    @Test
    void anEmptyCorpusOrNoSubjectNeverPasses() throws Exception {
        Reviews reviews = Cases.reviews(Cases.review("{syscall: bpf}"));
        List<Subject> guest = List.of(Subject.of("app", Role.GUEST, confined(allowing())));
        assertThat(passes(reviews, guest)).isTrue();
        assertThat(passes(Reviews.NONE, guest)).isFalse();
        assertThat(passes(reviews, List.of())).isFalse();
        assertThat(passes(reviews, List.of(Subject.of("tool", Role.TRUSTED, confined(allowing())))))
                .isFalse();
    }

    @Test
    void theSyscallsToGiveUpAreAsFewAsAnyThatWork() throws Exception {
        Random random = new Random(6);
        int cuts = 0;
        for (int round = 0; round < 60; round++) {
            String review = Cases.review(term(random, 3));
            Verdict verdict = Cases.verdict(review, confined(allowing(CALLS.toArray(String[]::new))));
            if (verdict.direct() != Direct.REACHABLE) {
                continue;
            }
            List<List<String>> working = new ArrayList<>();
            for (int bits = 0; bits < 1 << CALLS.size(); bits++) {
                int denied = bits;
                List<String> cut = CALLS.stream()
                        .filter(call -> (denied >> CALLS.indexOf(call) & 1) != 0)
                        .sorted()
                        .toList();
                String[] kept =
                        CALLS.stream().filter(call -> !cut.contains(call)).toArray(String[]::new);
                if (Cases.verdict(review, confined(allowing(kept))).direct() != Direct.REACHABLE) {
                    working.add(cut);
                }
            }
            Optional<List<String>> advised = SyscallCut.smallest(
                            List.of(verdict.evidence().orElseThrow()))
                    .map(List::copyOf);
            assertThat(advised.map(List::size))
                    .as(review)
                    .isEqualTo(working.stream().map(List::size).min(Integer::compare));
            advised.ifPresent(cut -> assertThat(working).contains(cut));
            cuts += advised.isPresent() ? 1 : 0;
        }
        assertThat(cuts).isGreaterThan(20);
    }

    private static String term(Random random, int depth) {
        int kind = random.nextInt(12);
        if (depth > 0 && kind < 10) {
            return "{" + (kind < 4 ? "allOf" : "anyOf") + ": [" + term(random, depth - 1) + ", "
                    + term(random, depth - 1) + "]}";
        }
        return kind == 0 ? "{host: a fact}" : "{syscall: " + CALLS.get(random.nextInt(CALLS.size())) + "}";
    }
}
