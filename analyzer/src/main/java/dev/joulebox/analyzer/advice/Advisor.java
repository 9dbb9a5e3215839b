package dev.joulebox.analyzer.advice;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Funnel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Ranks changes. A kernel has thousands of options and each figure takes an assessment, so estimates choose which
 * changes are assessed. Every figure that is given comes from an assessment.
 */
public final class Advisor {
    /** How many changes a report's summary gives. */
    private static final int BEST = 3;

    private static final int MAX_STEPS = 5;
    private static final int TRIALS_FOR_A_CHOICE = 12;
    private static final int TRIALS_OF_A_KIND = 15;
    private static final int DISRUPTIVE_TRIALS_OF_A_KIND = 5;

    private record Tried(Candidate candidate, Suggestion result) {}

    private static final Comparator<Tried> BEST_FIRST = Comparator.comparing(
                    (Tried tried) -> tried.candidate().disruptive())
            .thenComparing(tried -> tried.result().gain(), Comparator.reverseOrder())
            .thenComparing(tried -> tried.candidate().kind());

    private Advisor() {}

    /** The first few of {@link #advise}'s changes that are not disruptive, at a small part of the cost. */
    public static List<Suggestion> best(Assessment assessment) {
        Situation situation = new Situation(assessment);
        return results(choose(situation, BEST));
    }

    /** With {@code all}, every change that may close something is assessed. */
    public static Advice advise(Assessment assessment, boolean all) {
        Situation situation = new Situation(assessment);
        Map<List<Object>, Integer> spent = new HashMap<>();
        List<Tried> tried = new ArrayList<>();
        int untried = 0;
        for (Candidate candidate : situation.candidates()) {
            int quota = candidate.disruptive() ? DISRUPTIVE_TRIALS_OF_A_KIND : TRIALS_OF_A_KIND;
            if (all || spent.merge(List.of(candidate.kind(), candidate.disruptive()), 1, Integer::sum) <= quota) {
                situation.assess(candidate).ifPresent(result -> tried.add(new Tried(candidate, result)));
            } else {
                untried++;
            }
        }
        tried.sort(BEST_FIRST);
        return new Advice(assessment, results(tried), untried, plan(situation, tried));
    }

    /** Takes the best change that is not disruptive, and looks again. */
    private static List<Advice.Step> plan(Situation start, List<Tried> ranked) {
        List<Advice.Step> steps = new ArrayList<>();
        Situation state = start;
        List<Tried> next = ranked;
        while (!next.isEmpty() && !next.get(0).candidate().disruptive() && (steps.isEmpty() || isUrgent(next.get(0)))) {
            state = state.after(next.get(0).candidate());
            Funnel left = new Funnel(state.assessment());
            steps.add(new Advice.Step(next.get(0).result(), left.built(), left.exposed()));
            next = steps.size() == MAX_STEPS ? List.of() : choose(state, 1);
        }
        return steps;
    }

    private static boolean isUrgent(Tried tried) {
        Gain gain = tried.result().gain();
        return gain.exposed() + gain.exploited() > 0;
    }

    /** Assesses the most promising until none that is left promises more than the last of those wanted. */
    private static List<Tried> choose(Situation situation, int wanted) {
        List<Tried> found = new ArrayList<>();
        for (Candidate candidate : situation.candidates().stream()
                .filter(each -> !each.disruptive() && !each.estimate().equals(Gain.NONE))
                .limit(TRIALS_FOR_A_CHOICE)
                .toList()) {
            if (found.size() >= wanted && !mayBeat(candidate, found.get(wanted - 1))) {
                break;
            }
            situation.assess(candidate).ifPresent(result -> found.add(new Tried(candidate, result)));
            found.sort(BEST_FIRST);
        }
        return found.subList(0, Math.min(wanted, found.size()));
    }

    private static boolean mayBeat(Candidate candidate, Tried other) {
        return candidate.estimate().compareTo(other.result().gain()) > 0;
    }

    private static List<Suggestion> results(List<Tried> tried) {
        return tried.stream().map(Tried::result).toList();
    }
}
