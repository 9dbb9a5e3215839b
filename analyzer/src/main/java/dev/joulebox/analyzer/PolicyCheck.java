package dev.joulebox.analyzer;

import dev.joulebox.corpus.prerequisite.Term;

/** Holds any term against one subject's policy, as classification would. It makes no finding. */
public final class PolicyCheck {
    private final TermEvaluator evaluator;

    public PolicyCheck(Subject subject, Host host) {
        evaluator = new TermEvaluator(new PolicyQuestions(subject.bundle(), host));
    }

    public Evidence.Reach reach(Term term) {
        return evaluator.evaluate(term).reach();
    }
}
