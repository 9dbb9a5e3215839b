package dev.joulebox.analyzer;

import dev.joulebox.corpus.prerequisite.Term;

/** Holds any term against one subject's policy, as classification would. It makes no finding. */
public final class PolicyCheck {
    private final SubjectJudge judge;

    public PolicyCheck(Subject subject, Host host) {
        judge = new SubjectJudge(subject, host);
    }

    public Evidence.Reach reach(Term term) {
        return judge.evaluate(term).reach();
    }
}
