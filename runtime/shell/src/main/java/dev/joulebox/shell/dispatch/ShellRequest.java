package dev.joulebox.shell.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.shell.policy.HomePaths;
import dev.joulebox.shell.support.Excerpts;
import dev.joulebox.shell.support.JsonFields;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a process of the shell asks of the dispatcher. Any of them can write one, so nothing in it is believed: its paths
 * are used only inside sandboxes, and its descriptors are those of the process that sent it.
 *
 * @param packages for each argument that names some
 * @param script how to show the Python program, whose text is the source with the empty name
 * @param file where that program is, or "" if it is no file
 * @param options the interpreter's, as {@link dev.joulebox.python.PythonSource.Invocation} has them
 */
record ShellRequest(
        String command,
        List<String> arguments,
        String directory,
        Map<String, String> environment,
        List<Integer> descriptors,
        Map<String, List<GoPackage>> packages,
        String script,
        String file,
        List<String> options,
        Map<String, byte[]> sources) {
    record GoPackage(String folder, String name, List<String> files, boolean hasTests) {}

    /** Throws {@link IllegalArgumentException} for a malformed one. */
    static ShellRequest parse(String text) {
        JsonNode node = JsonFields.parse(text);
        Map<String, String> environment = new HashMap<>();
        for (String variable : JsonFields.list(node.path("environment"), JsonNode::asText)) {
            int end = variable.indexOf('=');
            if (end > 0) {
                environment.putIfAbsent(variable.substring(0, end), variable.substring(end + 1));
            }
        }
        Map<String, List<GoPackage>> packages = new HashMap<>();
        node.path("packages")
                .properties()
                .forEach(
                        each -> packages.put(each.getKey(), JsonFields.list(each.getValue(), ShellRequest::goPackage)));
        Map<String, byte[]> sources = new HashMap<>();
        node.path("sources")
                .properties()
                .forEach(each -> sources.put(
                        each.getKey(),
                        Base64.getDecoder().decode(each.getValue().asText())));
        return new ShellRequest(
                JsonFields.text(node, "command"),
                JsonFields.list(node.path("arguments"), JsonNode::asText),
                HomePaths.resolve("/", JsonFields.text(node, "directory")),
                environment,
                JsonFields.list(JsonFields.required(node, "descriptors", list -> list.size() == 3), JsonNode::asInt),
                packages,
                node.path("script").asText(),
                node.path("file").asText(),
                JsonFields.list(node.path("options"), JsonNode::asText),
                sources);
    }

    private static GoPackage goPackage(JsonNode node) {
        return new GoPackage(
                HomePaths.resolve("/", JsonFields.text(node, "folder")),
                Excerpts.line(JsonFields.text(node, "name")),
                JsonFields.list(node.path("files"), JsonNode::asText),
                node.path("tests").asBoolean());
    }

    /** For the log. */
    String line() {
        return (command + " " + String.join(" ", arguments)).strip();
    }
}
