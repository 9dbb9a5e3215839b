package dev.joulebox.sandbox.probe;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.SyscallCall;
import java.util.List;

/** What one kernel did with the calls that a stack was predicted to refuse. */
public record ProbeResult(String kernel, Arch arch, List<Observation> observations) {
    /** The {@code probeVersion} of {@link #toJson}. */
    public static final int VERSION = 1;

    /** It prints in lower case, with hyphens. */
    public enum Status {
        /** The kernel refused the call, and in the predicted way. */
        CONFIRMED,
        DISAGREES,
        /** This machine cannot make the call. */
        NOT_PROBED;

        @Override
        public String toString() {
            return Text.word(this);
        }
    }

    public record Observation(SyscallCall call, Action predicted, Status status, String observed) {}

    public ProbeResult {
        observations = List.copyOf(observations);
    }

    public List<Observation> with(Status status) {
        return observations.stream().filter(each -> each.status() == status).toList();
    }

    public boolean agrees() {
        return with(Status.DISAGREES).isEmpty();
    }

    public String summary() {
        return with(Status.CONFIRMED).size() + " refusals confirmed, "
                + with(Status.DISAGREES).size() + " in disagreement and "
                + with(Status.NOT_PROBED).size() + " not probed, on Linux " + kernel + " (" + arch + ")";
    }

    /** The stored form, for the policy of this revision. */
    public ObjectNode toJson(String subject, String policyRevision, String stage) {
        ObjectNode root = JsonNodeFactory.instance
                .objectNode()
                .put("probeVersion", VERSION)
                .put("subject", subject)
                .put("policyRevision", policyRevision)
                .put("stage", stage)
                .put("kernel", kernel)
                .put("arch", arch.toString())
                .put("agrees", agrees());
        ArrayNode calls = root.putArray("calls");
        observations.forEach(each -> calls.addObject()
                .put("call", each.call().toString())
                .put("predicted", each.predicted().toString())
                .put("observed", each.observed())
                .put("status", each.status().toString()));
        return root;
    }
}
