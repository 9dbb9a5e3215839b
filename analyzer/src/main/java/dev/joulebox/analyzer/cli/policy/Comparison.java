package dev.joulebox.analyzer.cli.policy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.policy.engine.Change;
import dev.joulebox.policy.engine.Change.Direction;
import dev.joulebox.policy.engine.PolicyDiff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The result of {@code policy diff}, and its two forms.
 *
 * @param verdicts present when a kernel was named
 */
record Comparison(Subject first, Subject second, PolicyDiff diff, Optional<List<VerdictChange>> verdicts) {
    private static final int SHOWN = 40;

    void write(Terminal out, boolean all) {
        out.title(second.name() + " "
                + switch (diff.relation()) {
                    case EQUIVALENT -> "is equivalent to " + first.name();
                    case SAME_REACH -> "allows the same as " + first.name() + ", with some other actions";
                    case NARROWER -> "is narrower than " + first.name();
                    case WIDER -> "is wider than " + first.name();
                    case INCOMPARABLE -> "is wider than " + first.name() + " in some ways, and narrower in others";
                    case UNDECIDED -> "may be wider than " + first.name() + ": some differences could not be decided";
                });
        section(out, Direction.WIDER, "Allows more", all);
        section(out, Direction.UNDECIDED, "Undecided", all);
        section(out, Direction.NARROWER, "Allows less", all);
        section(out, Direction.CHANGED, "Other actions", all);
        verdicts.ifPresent(changes -> verdicts(out, changes));
    }

    private void section(Terminal out, Direction direction, String heading, boolean all) {
        // The other sections' few changes go before the calls, so that a long list of calls never hides them.
        List<Change> changes = diff.changes().stream()
                .filter(change -> change.direction() == direction)
                .sorted(Comparator.comparing(change -> change.area().equals("seccomp")))
                .toList();
        if (changes.isEmpty()) {
            return;
        }
        out.heading(heading + " (" + Terminal.number(changes.size()) + ")");
        changes.stream().limit(all ? changes.size() : SHOWN).forEach(change -> out.line("  " + change));
        if (!all && changes.size() > SHOWN) {
            out.text("and " + Terminal.number(changes.size() - SHOWN) + " more; --all lists them");
        }
    }

    private static void verdicts(Terminal out, List<VerdictChange> changes) {
        out.heading(
                changes.isEmpty()
                        ? "No CVE's verdict changes"
                        : "Verdicts that change (" + Terminal.number(changes.size()) + ")");
        List<List<String>> rows = new ArrayList<>(List.of(List.of("CVE", "Host", "Before", "After", "Title")));
        for (VerdictChange change : changes) {
            boolean direct = change.before().direct() != change.after().direct();
            rows.add(List.of(
                    change.finding().id().toString(),
                    change.finding().host().status().label(),
                    direct
                            ? change.before().direct().toString()
                            : "indirect " + change.before().indirect(),
                    direct
                            ? change.after().direct().toString()
                            : "indirect " + change.after().indirect(),
                    Terminal.shorten(change.finding().title(), 56)));
        }
        if (!changes.isEmpty()) {
            out.table(rows);
        }
    }

    ObjectNode json() {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("schemaVersion", PolicyCommand.SCHEMA_VERSION);
        root.putObject("before").put("name", first.name()).put("policyRevision", first.policyRevision());
        root.putObject("after").put("name", second.name()).put("policyRevision", second.policyRevision());
        ArrayNode changes = root.put("relation", diff.relation().toString())
                .put("widened", diff.widened())
                .putArray("changes");
        for (Change change : diff.changes()) {
            ObjectNode node = changes.addObject()
                    .put("area", change.area())
                    .put("direction", change.direction().toString())
                    .put("description", change.description());
            change.witness().ifPresent(call -> node.put("witness", call.toString()));
        }
        verdicts.ifPresent(list -> {
            ArrayNode array = root.putArray("verdicts");
            for (VerdictChange change : list) {
                ObjectNode node = array.addObject()
                        .put("cve", change.finding().id().toString())
                        .put("host", change.finding().host().status().label());
                verdict(node.putObject("before"), change.before());
                verdict(node.putObject("after"), change.after());
            }
        });
        return root;
    }

    private static void verdict(ObjectNode node, Verdict verdict) {
        node.put("classification", verdict.classification().toString())
                .put("direct", verdict.direct().toString())
                .put("indirect", verdict.indirect().toString());
    }
}
