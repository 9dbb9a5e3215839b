package dev.joulebox.analyzer.report;

import dev.joulebox.analyzer.Evidence;
import dev.joulebox.corpus.prerequisite.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Evidence as an indented tree, in the terms that the review wrote. Under each interface stand the facts that decide
 * it; with {@code all}, its every door does, once.
 */
public final class EvidenceTree {
    /** {@code lead} holds the indentation and the status; {@code text} may be wrapped after it. */
    public record Line(String lead, String text) {}

    private final boolean all;
    private final List<Line> lines = new ArrayList<>();
    private final Set<Evidence> shown = Collections.newSetFromMap(new IdentityHashMap<>());

    public EvidenceTree(boolean all) {
        this.all = all;
    }

    public void add(Evidence evidence) {
        add(evidence, "  ");
    }

    void note(String lead, String text) {
        lines.add(new Line("  " + lead, text));
    }

    public List<Line> lines() {
        return List.copyOf(lines);
    }

    private void add(Evidence evidence, String indent) {
        String lead = indent + "[" + status(evidence) + "] ";
        boolean named = evidence.term() instanceof Term.Named;
        if (evidence.parts().isEmpty()) {
            lines.add(new Line(lead, evidence.label() + ": " + facts(evidence)));
        } else if (named && !all) {
            lines.add(new Line(lead, evidence.label()));
            deciding(evidence, indent + "    ");
        } else if (named && !shown.add(evidence)) {
            lines.add(new Line(lead, evidence.label() + " (as above)"));
        } else {
            // A name and the list that it stands for share a line.
            Evidence first = evidence.parts().get(0);
            boolean joined = named && (first.term() instanceof Term.AllOf || first.term() instanceof Term.AnyOf);
            lines.add(new Line(lead, evidence.label() + (joined ? ": " + first.label() : "")));
            (joined ? first : evidence).parts().forEach(part -> add(part, indent + "  "));
        }
    }

    private void deciding(Evidence evidence, String indent) {
        if (!evidence.isExcluded()) {
            evidence.decidingLeaves()
                    .forEach(leaf -> lines.add(new Line(indent + "by ", leaf.label() + ": " + facts(leaf))));
            return;
        }
        List<Evidence> leaves = evidence.decidingLeaves();
        for (String layer : evidence.layers()) {
            Map<String, List<String>> callsByReason = new LinkedHashMap<>();
            for (Evidence leaf : leaves) {
                for (Evidence.Fact fact : leaf.facts()) {
                    if (fact.layer().orElse("").equals(layer)) {
                        List<String> calls = callsByReason.computeIfAbsent(fact.reason(), key -> new ArrayList<>());
                        if (leaf.term() instanceof Term.Call && !calls.contains(leaf.label())) {
                            calls.add(leaf.label());
                        }
                    }
                }
            }
            lines.add(new Line(
                    indent + String.format("%-12s ", layer),
                    callsByReason.entrySet().stream()
                            .map(reason -> reason.getKey()
                                    + (reason.getValue().isEmpty() ? "" : ": " + widest(reason.getValue())))
                            .collect(Collectors.joining("; "))));
        }
    }

    /** A call that is refused whatever its arguments needs no mention with some. */
    private static String widest(List<String> calls) {
        return calls.stream()
                .filter(call -> !call.contains("(") || !calls.contains(call.substring(0, call.indexOf('('))))
                .collect(Collectors.joining(", "));
    }

    private static String status(Evidence evidence) {
        return switch (evidence.reach()) {
            case EXCLUDED -> "excluded";
            case OUTSIDE -> "outside";
            case ASSUMED -> "unknown";
            case POSSIBLE -> "possible";
        };
    }

    private static String facts(Evidence leaf) {
        return leaf.facts().stream()
                .map(fact -> fact.reason()
                        + fact.layer().map(layer -> " [" + layer + "]").orElse(""))
                .collect(Collectors.joining("; "));
    }
}
