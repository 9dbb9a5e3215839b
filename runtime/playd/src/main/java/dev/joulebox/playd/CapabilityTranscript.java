package dev.joulebox.playd;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.policy.Arch;
import java.time.Instant;
import java.util.List;

/**
 * What one capability test saw. It names no path of the host.
 *
 * @param kernel its release, as {@code uname -r} prints it
 * @param shellRevision that of {@link ShellPolicy#interactive}, under which the steps ran
 * @param probe the file that the guest wrote, as the supervisor found it
 * @param controls each tried alone, on an executable for the host's architecture
 */
public record CapabilityTranscript(
        Instant date,
        String kernel,
        Arch arch,
        int landlockAbi,
        String shellRevision,
        String guestRevision,
        Probe probe,
        List<Step> steps,
        List<Control> controls) {
    public static final int VERSION = 1;

    /** {@code mode} is in octal, such as {@code 0700}. */
    public record Probe(String name, String machine, long size, String mode) {}

    /** {@code output} is both streams, without the last newline. */
    public record Step(String command, String output, int exitStatus) {}

    /**
     * One control, tried alone.
     *
     * @param name {@code noexec}, {@code landlock} or {@code dispatcher}
     * @param setting what was in force, in a sentence
     */
    public record Control(String name, String setting, Step attempt, boolean held) {}

    public CapabilityTranscript {
        steps = List.copyOf(steps);
        controls = List.copyOf(controls);
    }

    /** Whether the guest wrote the probe, the shell refused it, and each control held alone. */
    public boolean passed() {
        return probe.equals(CapabilityTest.EXPECTED_PROBE)
                && !steps.isEmpty()
                && CapabilityTest.isDenial(steps.get(steps.size() - 1))
                && controls.stream()
                        .filter(Control::held)
                        .map(Control::name)
                        .toList()
                        .equals(CapabilityTest.CONTROLS);
    }

    public String toJson() {
        ObjectNode node = Json.object()
                .put("version", VERSION)
                .put("date", date.toString())
                .put("kernel", kernel)
                .put("arch", arch.toString())
                .put("landlockAbi", landlockAbi)
                .put("shellRevision", shellRevision)
                .put("guestRevision", guestRevision)
                .put("passed", passed());
        node.set("probe", Json.MAPPER.valueToTree(probe));
        node.set("steps", Json.MAPPER.valueToTree(steps));
        node.set("controls", Json.MAPPER.valueToTree(controls));
        return node.toPrettyString() + "\n";
    }

    /** Throws {@link IllegalArgumentException}, with a message for the user, if it is damaged or of a newer version. */
    public static CapabilityTranscript fromJson(String json) {
        JsonNode node = Json.parse(json.replaceFirst("^\\x{feff}", ""));
        Json.checkVersion(node, VERSION);
        JsonNode probe = node.path("probe");
        return new CapabilityTranscript(
                Json.instant(node, "date"),
                Json.text(node, "kernel"),
                Arch.named(Json.text(node, "arch"))
                        .orElseThrow(() -> new IllegalArgumentException("'arch' is unknown")),
                (int) Json.number(node, "landlockAbi"),
                Json.text(node, "shellRevision"),
                Json.text(node, "guestRevision"),
                new Probe(
                        Json.text(probe, "name"),
                        Json.text(probe, "machine"),
                        Json.number(probe, "size"),
                        Json.text(probe, "mode")),
                Json.list(Json.required(node, "steps", JsonNode::isArray), CapabilityTranscript::step),
                Json.list(Json.required(node, "controls", JsonNode::isArray), CapabilityTranscript::control));
    }

    private static Step step(JsonNode node) {
        return new Step(Json.text(node, "command"), Json.text(node, "output"), (int) Json.number(node, "exitStatus"));
    }

    private static Control control(JsonNode node) {
        return new Control(
                Json.text(node, "name"),
                Json.text(node, "setting"),
                step(node.path("attempt")),
                Json.required(node, "held", JsonNode::isBoolean).asBoolean());
    }
}
