package dev.joulebox.analyzer;

import dev.joulebox.analyzer.Evidence.Fact;
import dev.joulebox.analyzer.Evidence.Reach;
import dev.joulebox.corpus.prerequisite.Term;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Holds prerequisites against one policy. Reviews share their interfaces, so each is evaluated once. */
final class TermEvaluator {
    private final PolicyQuestions policy;
    private final IdentityHashMap<Term, Evidence> known = new IdentityHashMap<>();

    TermEvaluator(PolicyQuestions policy) {
        this.policy = policy;
    }

    synchronized Evidence evaluate(Term term) {
        Evidence evidence = known.get(term);
        if (evidence == null) {
            evidence = compute(term);
            known.put(term, evidence);
        }
        return evidence;
    }

    private Evidence compute(Term term) {
        if (term instanceof Term.AllOf all) {
            return Evidence.allOf(term, each(all.terms()));
        } else if (term instanceof Term.AnyOf any) {
            return Evidence.anyOf(term, each(any.terms()));
        } else if (term instanceof Term.InTurn all) {
            List<Evidence> parts = new ArrayList<>();
            for (int i = 0;
                    i < all.terms().size() && (i == 0 || !parts.get(i - 1).isExcluded());
                    i++) {
                parts.add(evaluate(all.terms().get(i)));
            }
            return Evidence.allOf(new Term.AllOf(all.terms()), parts);
        } else if (term instanceof Term.Named named) {
            return Evidence.allOf(term, each(List.of(named.meaning())));
        } else if (term instanceof Term.OrBypass whole) {
            Evidence needed = evaluate(whole.needed());
            return needed.isExcluded() && !evaluate(whole.bypass()).isExcluded()
                    ? compute(new Term.AnyOf(List.of(whole.needed(), whole.bypass())))
                    : needed;
        } else if (term instanceof Term.HostFact host) {
            return beyondPolicy(term, Reach.ASSUMED, "a fact of the host, taken as true", List.of(host.fact()));
        } else if (term instanceof Term.Outside) {
            return beyondPolicy(term, Reach.OUTSIDE, "no call of the guest's is involved", List.of());
        } else if (term instanceof Term.Always) {
            return beyondPolicy(term, Reach.POSSIBLE, "no policy can forbid it", List.of());
        }
        List<Fact> facts = policy.ask(term);
        boolean excluded = true;
        for (Fact fact : facts) {
            excluded &= fact.layer().isPresent();
        }
        return new Evidence(term, excluded ? Reach.EXCLUDED : Reach.POSSIBLE, List.of(), facts);
    }

    private List<Evidence> each(List<Term> terms) {
        return new AbstractList<>() {
            @Override
            public Evidence get(int index) {
                return evaluate(terms.get(index));
            }

            @Override
            public int size() {
                return terms.size();
            }
        };
    }

    private static Evidence beyondPolicy(Term term, Reach reach, String reason, List<String> unknown) {
        return new Evidence(
                term, reach, List.of(), List.of(new Fact(Optional.empty(), reason, Optional.empty(), unknown)));
    }
}
