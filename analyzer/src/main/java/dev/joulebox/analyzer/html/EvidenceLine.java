package dev.joulebox.analyzer.html;

import dev.joulebox.analyzer.Evidence;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.report.EvidenceTree;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/**
 * A line of a verdict's evidence, for a page.
 *
 * @param tag a term's status, or the layer or kind of the fact that follows
 */
public record EvidenceLine(int depth, boolean term, String tag, String text) {
    /** Deeper lines are indented no further, so that they still fit a phone. */
    private static final int MAX_DEPTH = 5;

    /** The direct evidence, then each indirect route; or for an unreviewed CVE, each way into its areas. */
    public static List<EvidenceLine> of(Verdict verdict) {
        return of(verdict, new IdentityHashMap<>());
    }

    /** @param known the trees made so far. Thousands of verdicts share a few hundred pieces of evidence */
    static List<EvidenceLine> of(Verdict verdict, IdentityHashMap<Evidence, List<EvidenceLine>> known) {
        Function<Evidence, List<EvidenceLine>> nested =
                evidence -> known.computeIfAbsent(evidence, EvidenceLine::tree).stream()
                        .map(line ->
                                new EvidenceLine(Math.min(line.depth + 1, MAX_DEPTH), line.term, line.tag, line.text))
                        .toList();
        List<EvidenceLine> lines = new ArrayList<>();
        verdict.evidence().ifPresent(evidence -> lines.addAll(known.computeIfAbsent(evidence, EvidenceLine::tree)));
        for (Verdict.Route route : verdict.routes()) {
            lines.add(new EvidenceLine(0, false, "other route", route.description()));
            lines.addAll(nested.apply(route.evidence()));
        }
        for (Verdict.Route entry : verdict.areaEntries()) {
            lines.add(new EvidenceLine(0, false, "way in", entry.description()));
            lines.addAll(nested.apply(entry.evidence()));
        }
        return lines;
    }

    private static List<EvidenceLine> tree(Evidence evidence) {
        EvidenceTree tree = new EvidenceTree(false);
        tree.add(evidence);
        List<EvidenceLine> lines = new ArrayList<>();
        for (EvidenceTree.Line line : tree.lines()) {
            String tag = line.lead().strip();
            boolean term = tag.startsWith("[");
            int depth = line.lead().indexOf(tag) / 2 - (term ? 1 : 2);
            lines.add(new EvidenceLine(Math.min(depth, MAX_DEPTH), term, tag.replaceAll("[\\[\\]]", ""), line.text()));
        }
        return lines;
    }
}
