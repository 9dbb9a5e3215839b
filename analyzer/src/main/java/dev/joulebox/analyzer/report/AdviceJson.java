package dev.joulebox.analyzer.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Funnel;
import dev.joulebox.analyzer.advice.Advice;
import dev.joulebox.analyzer.advice.Measure;
import dev.joulebox.analyzer.advice.Suggestion;
import java.util.List;

/** {@code advise --format json}, as {@code docs/schemas/advice.schema.json} describes it. */
public final class AdviceJson {
    private static final int VERSION = 1;

    private AdviceJson() {}

    /** One for each group of hosts that are alike. */
    public static ObjectNode of(List<Advice> groups) {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("schemaVersion", VERSION);
        if (groups.size() == 1) {
            write(groups.get(0), root);
        } else {
            ArrayNode each = root.putArray("groups");
            groups.forEach(advice -> write(advice, each.addObject()));
        }
        return root;
    }

    private static void write(Advice advice, ObjectNode node) {
        Assessment assessment = advice.assessment();
        Funnel funnel = new Funnel(assessment);
        node.put("kernel", assessment.host().kernel().toString());
        strings(node, "hosts", assessment.host().names());
        strings(node, "incomplete", assessment.incomplete());
        node.put("open", funnel.built()).put("exposed", funnel.exposed());
        ArrayNode changes = node.putArray("changes");
        advice.changes().forEach(change -> write(change, changes.addObject()));
        node.put("untried", advice.untried());
        ArrayNode plan = node.putArray("plan");
        for (Advice.Step step : advice.plan()) {
            ObjectNode entry = plan.addObject();
            write(step.change(), entry);
            entry.putObject("left").put("open", step.open()).put("exposed", step.exposed());
        }
    }

    private static void write(Suggestion change, ObjectNode node) {
        Measure measure = change.measure();
        node.put("kind", measure.kind().toString()).put("what", measure.what());
        measure.subject().ifPresent(subject -> node.put("subject", subject.name()));
        node.put("title", measure.title())
                .put("exposed", change.gain().exposed())
                .put("knownExploited", change.gain().exploited())
                .put("disruptive", measure.risk().disruptive())
                .put("mayBreak", measure.risk().mayBreak());
        measure.paste()
                .ifPresent(paste ->
                        node.putObject("paste").put("where", paste.where()).put("text", paste.text()));
        strings(node, "neededBy", measure.neededBy());
        strings(node, "closes", change.closes());
        strings(node, "opens", change.opens());
    }

    private static void strings(ObjectNode node, String key, List<?> items) {
        ArrayNode array = node.putArray(key);
        items.forEach(item -> array.add(item.toString()));
    }
}
