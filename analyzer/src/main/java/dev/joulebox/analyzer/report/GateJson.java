package dev.joulebox.analyzer.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.gate.Waiver;
import java.util.Collection;

/** The {@code gate} key of a JSON report. */
final class GateJson {
    private GateJson() {}

    static ObjectNode of(GateResult gate) {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("passed", gate.passed());
        strings(root, "rules", gate.rules());
        gate.baseline().ifPresent(file -> root.put("baseline", file));
        strings(root, "nothingToJudge", gate.nothingToJudge());
        strings(root, "incomplete", gate.incomplete());
        ArrayNode widened = root.putArray("widened");
        for (GateResult.Widening widening : gate.widenings()) {
            ObjectNode node =
                    widened.addObject().put("subject", widening.subject().name());
            widening.against().ifPresent(name -> node.put("against", name));
            strings(node, "gains", widening.gains());
        }
        ArrayNode breaches = root.putArray("breaches");
        for (GateResult.Breach breach : gate.breaches()) {
            ObjectNode node = breaches.addObject()
                    .put("cve", breach.finding().id().toString())
                    .put("subject", breach.subject().name())
                    .put("state", breach.state().toString());
            strings(node, "rules", breach.rules());
            if (breach.exploited()) {
                node.put("exploited", true);
            }
            if (breach.state() == GateResult.State.FAILS) {
                strings(node, "remedies", breach.remedies());
            }
            breach.waiver().ifPresent(waiver -> waiver(node.putObject("waiver"), waiver));
        }
        ArrayNode idle = root.putArray("idleWaivers");
        gate.idleWaivers().forEach(each -> waiver(idle.addObject().put("state", each.state()), each.waiver()));
        ArrayNode overAYear = root.putArray("longWaivers");
        gate.longWaivers().forEach(each -> waiver(overAYear.addObject(), each));
        strings(root, "notes", gate.notes());
        return root;
    }

    private static void waiver(ObjectNode node, Waiver waiver) {
        waiver.cve().ifPresent(id -> node.put("cve", id.toString()));
        waiver.area().ifPresent(name -> node.put("area", name));
        node.put("subject", waiver.subject())
                .put("reason", waiver.reason())
                .put("owner", waiver.owner())
                .put("expires", waiver.expires().toString());
        waiver.policyRevision().ifPresent(revision -> node.put("policyRevision", revision));
    }

    private static void strings(ObjectNode node, String key, Collection<?> values) {
        ArrayNode array = node.putArray(key);
        values.forEach(value -> array.add(value.toString()));
    }
}
