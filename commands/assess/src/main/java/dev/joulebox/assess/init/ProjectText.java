package dev.joulebox.assess.init;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.joulebox.plumbing.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A first project file, with comments that say what to change. */
public final class ProjectText {
    public static final String BASELINE = "joulebox-baseline.json";
    public static final List<String> RULES = List.of("exposed", "widened", "kev", "incomplete-data");

    private static final int MAX_REASON = 200;

    private static final Map<String, String> COMMENTS = Map.of(
            "kernel", """
            The kernel that you deploy on, as `uname -r` prints it. Change it when you upgrade: the baseline still serves.
            Stating `arch` and `config` (the kernel's .config) leaves out the CVEs in code that it does not build.""",
            "host", """
            The machines that you deploy on. Describe each with `joulebox-assess host --output FILE`, and again after
            an upgrade. With no machine at hand, put `kernel: 6.18.56` here instead.""",
            "program", "Go and Python programs. Each is compiled, and judged by the policy that it gets.",
            "policy", "Policies of other sandboxes. Every file of a folder is judged, also one that is added later.");

    private static final String GATE = """

            # What fails a release:
            #   exposed          a CVE is open on the kernel, and a subject can reach it or nothing says that it cannot
            #   widened          a policy admits something that the baseline's did not
            #   kev              a CVE is open on the kernel, and known to be exploited
            #   incomplete-data  the records are partial or old: run `joulebox-assess sync`
            fail-on: [%2$s]

            # What is accepted so far. Only what is new or worse fails. To accept more, run this and review the diff:
            #   joulebox-assess gate --write-baseline %1$s
            baseline: %1$s

            # No baseline accepts a CVE that is both exposed and known to be exploited. That takes a waiver, such as:
            #   - {cve: CVE-2026-43499, subject: "*", reason: The upgrade is under way, owner: platform, expires: YYYY-MM-DD}
            # waivers: joulebox-waivers.yaml
            """;

    private ProjectText() {}

    /** The options are by key, each with its values. */
    public static String of(Map<String, List<String>> options, Map<Path, String> leftOut) {
        StringBuilder text = new StringBuilder("""
                # The options of `joulebox-assess` and its gate. Paths are relative to this file, and the command line wins.
                projectVersion: 1
                """);
        options.forEach((key, values) -> {
            text.append('\n');
            COMMENTS.getOrDefault(key, "").lines().forEach(line -> text.append("# " + line + "\n"));
            boolean isList = values.size() > 1 || key.equals("program") || key.equals("policy");
            text.append(key + ":");
            values.forEach(value -> text.append(isList ? "\n  - " : " ").append(scalar(value)));
            text.append('\n');
        });
        if (!options.containsKey("program") && !options.containsKey("policy")) {
            text.append("""

                    # No program or policy was found, so the gate judges Joulebox's own reference programs and shell. Name yours:
                    # program: [job.go]
                    # policy: [seccomp.json]
                    """);
        }
        if (!leftOut.isEmpty()) {
            text.append("\n# These are not judged. Mend each that you deploy, and add it above.\n");
            leftOut.forEach((path, why) -> text.append("#   " + reason(path, why) + "\n"));
        }
        return text + GATE.formatted(BASELINE, String.join(", ", RULES));
    }

    /** On one line. */
    public static String reason(Path path, String why) {
        String first = why.lines().findFirst().orElse("");
        return Text.printable(
                (first.startsWith(path.toString()) ? "" : path + ": ") + Text.shortened(first, MAX_REASON));
    }

    private static String scalar(String value) {
        return value.matches("(?i)(?!null$)[\\w./][\\w./+-]*")
                ? value
                : TextNode.valueOf(value).toString();
    }
}
