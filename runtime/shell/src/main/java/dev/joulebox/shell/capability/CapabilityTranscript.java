package dev.joulebox.shell.capability;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.policy.Arch;
import dev.joulebox.shell.policy.ShellPolicy;
import dev.joulebox.shell.support.JsonFields;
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

    /** Bash's status for a file that it may not run. */
    public static final int CANNOT_EXECUTE = 126;

    static final Probe EXPECTED_PROBE = new Probe("probe-arm64.elf", "AArch64", 140, "0700");
    static final List<String> CONTROLS = List.of("noexec", "landlock", "dispatcher");

    /** {@code mode} is in octal, such as {@code 0700}. */
    public record Probe(String name, String machine, long size, String mode) {}

    /** {@code output} is both streams, without the last newline. */
    public record Step(String command, String output, int exitStatus) {
        boolean isDenial() {
            return exitStatus == CANNOT_EXECUTE && output.equals("bash: " + command + ": Permission denied");
        }
    }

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
        return probe.equals(EXPECTED_PROBE)
                && !steps.isEmpty()
                && steps.get(steps.size() - 1).isDenial()
                && controls.stream()
                        .filter(Control::held)
                        .map(Control::name)
                        .toList()
                        .equals(CONTROLS);
    }

    public String toJson() {
        ObjectNode node = JsonFields.object()
                .put("version", VERSION)
                .put("date", date.toString())
                .put("kernel", kernel)
                .put("arch", arch.toString())
                .put("landlockAbi", landlockAbi)
                .put("shellRevision", shellRevision)
                .put("guestRevision", guestRevision)
                .put("passed", passed());
        node.set("probe", JsonFields.MAPPER.valueToTree(probe));
        node.set("steps", JsonFields.MAPPER.valueToTree(steps));
        node.set("controls", JsonFields.MAPPER.valueToTree(controls));
        return node.toPrettyString() + "\n";
    }

    /** Throws {@link IllegalArgumentException}, with a message for the user, if it is damaged or of a newer version. */
    public static CapabilityTranscript fromJson(String json) {
        JsonNode node = JsonFields.parse(json.replaceFirst("^\\x{feff}", ""));
        JsonFields.checkVersion(node, VERSION);
        JsonNode probe = node.path("probe");
        return new CapabilityTranscript(
                JsonFields.instant(node, "date"),
                JsonFields.text(node, "kernel"),
                Arch.named(JsonFields.text(node, "arch"))
                        .orElseThrow(() -> new IllegalArgumentException("'arch' is unknown")),
                (int) JsonFields.number(node, "landlockAbi"),
                JsonFields.text(node, "shellRevision"),
                JsonFields.text(node, "guestRevision"),
                new Probe(
                        JsonFields.text(probe, "name"),
                        JsonFields.text(probe, "machine"),
                        JsonFields.number(probe, "size"),
                        JsonFields.text(probe, "mode")),
                JsonFields.list(JsonFields.required(node, "steps", JsonNode::isArray), CapabilityTranscript::step),
                JsonFields.list(
                        JsonFields.required(node, "controls", JsonNode::isArray), CapabilityTranscript::control));
    }

    private static Step step(JsonNode node) {
        return new Step(JsonFields.text(node, "command"), JsonFields.text(node, "output"), (int)
                JsonFields.number(node, "exitStatus"));
    }

    private static Control control(JsonNode node) {
        return new Control(
                JsonFields.text(node, "name"),
                JsonFields.text(node, "setting"),
                step(node.path("attempt")),
                JsonFields.required(node, "held", JsonNode::isBoolean).asBoolean());
    }
}
