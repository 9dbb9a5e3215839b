package dev.joulebox.analyzer.policy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Verdict;
import dev.joulebox.analyzer.Version;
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
 * @param reading present when a policy has several
 * @param verdicts present when a kernel was named
 */
public record PolicyComparison(
        Subject first,
        Subject second,
        PolicyDiff diff,
        Optional<NominalReading> reading,
        List<OtherReading> others,
        Optional<List<VerdictChange>> verdicts) {
    private static final int SHOWN = 40;

    /** Whether the second policy is, or may be, wider under any reading. */
    public boolean widened() {
        return diff.widened() || !others.isEmpty();
    }

    public void write(Terminal out, boolean all) {
        out.title(second.name() + " "
                + switch (diff.relation()) {
                    case EQUIVALENT -> "is equivalent to " + first.name();
                    case SAME_REACH -> "allows the same as " + first.name() + ", with some other actions";
                    case NARROWER -> "is narrower than " + first.name();
                    case WIDER -> "is wider than " + first.name();
                    case INCOMPARABLE -> "is wider than " + first.name() + " in some ways, and narrower in others";
                    case UNDECIDED -> "may be wider than " + first.name() + ": some differences could not be decided";
                });
        reading.ifPresent(name -> out.text(
                "Read as " + name + "." + (!diff.widened() && widened() ? " Under another reading it is wider." : "")));
        if (reading.isEmpty() && !diff.widened() && widened()) {
            out.text("Under one version of systemd it is wider.");
        }
        section(out, Direction.WIDER, "Allows more", all);
        for (OtherReading other : others) {
            out.heading("Allows more under the " + other.name() + " reading ("
                    + Terminal.number(other.widenings().size()) + ")");
            list(out, other.widenings(), all ? other.widenings().size() : SHOWN);
        }
        section(out, Direction.UNDECIDED, "Undecided", all);
        section(out, Direction.NARROWER, "Allows less", all);
        section(out, Direction.CHANGED, "Other actions", all);
        verdicts.ifPresent(changes -> verdicts(out, changes));
    }

    private void section(Terminal out, Direction direction, String heading, boolean all) {
        List<Change> changes = diff.changes().stream()
                .filter(change -> change.direction() == direction)
                .toList();
        if (!changes.isEmpty()) {
            out.heading(heading + " (" + Terminal.number(changes.size()) + ")");
            list(out, changes, all ? changes.size() : SHOWN);
        }
    }

    static void list(Terminal out, List<Change> changes, int limit) {
        // The other sections' few changes go before the calls, so that a long list of calls never hides them.
        changes.stream()
                .sorted(Comparator.comparing(change -> change.area().equals("seccomp")))
                .limit(limit)
                .forEach(change -> out.line("  " + change));
        if (changes.size() > limit) {
            out.text("and " + Terminal.number(changes.size() - limit) + " more; --all lists them");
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

    public ObjectNode json() {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("schemaVersion", Version.JSON_SCHEMA);
        root.putObject("before").put("name", first.name()).put("policyRevision", first.policyRevision());
        root.putObject("after").put("name", second.name()).put("policyRevision", second.policyRevision());
        ArrayNode changes = root.put("relation", diff.relation().toString())
                .put("widened", widened())
                .putArray("changes");
        diff.changes().forEach(change -> change(changes.addObject(), change));
        reading.ifPresent(name -> root.put("reading", name.toString()));
        if (reading.isPresent() || !others.isEmpty()) {
            ArrayNode array = root.putArray("otherReadings");
            for (OtherReading other : others) {
                ArrayNode more = array.addObject().put("reading", other.name()).putArray("changes");
                other.widenings().forEach(change -> change(more.addObject(), change));
            }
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

    static void change(ObjectNode node, Change change) {
        node.put("area", change.area())
                .put("direction", change.direction().toString())
                .put("description", change.description());
        change.witness().ifPresent(call -> node.put("witness", call.toString()));
    }

    private static void verdict(ObjectNode node, Verdict verdict) {
        node.put("classification", verdict.classification().toString())
                .put("direct", verdict.direct().toString())
                .put("indirect", verdict.indirect().toString());
    }
}
