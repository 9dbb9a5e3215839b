package dev.joulebox.release;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What Helm makes of the chart, for the release "playd" in the namespace "agents". */
record Chart(String text, List<JsonNode> objects) {
    static final Path FOLDER = Repository.root().resolve("support/kubernetes/playd");

    /** Each setting is as for {@code --set}. */
    static Chart with(String... settings) throws IOException {
        String text = helm(List.of("template", "playd"), settings).succeeded();
        List<JsonNode> objects = new YAMLMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(text)
                .readAll();
        return new Chart(text, objects);
    }

    static Output helm(List<String> verb, String... settings) throws IOException {
        List<String> words = new ArrayList<>(List.of(Needs.program("helm").toString()));
        words.addAll(verb);
        words.addAll(List.of(".", "--namespace=agents", "--kube-version=1.34.0", "--set=image.repository=joulebox"));
        for (String setting : settings) {
            words.add("--set=" + setting);
        }
        return Output.of(new ProcessBuilder(words).directory(FOLDER.toFile()));
    }

    List<JsonNode> all(String kind) {
        return objects.stream()
                .filter(object -> object.path("kind").asText().equals(kind))
                .toList();
    }

    JsonNode get(String kind, String name) {
        return all(kind).stream()
                .filter(object -> object.at("/metadata/name").asText().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + kind + " " + name));
    }

    JsonNode replica() {
        return get("StatefulSet", "playd").at("/spec/template");
    }

    /** The spec of every pod, hooks and tests included. */
    List<JsonNode> pods() {
        return objects.stream()
                .flatMap(object -> object.findParents("containers").stream())
                .toList();
    }

    /** The command of an object's first container. */
    static List<String> command(JsonNode object) {
        List<String> words = new ArrayList<>();
        object.findValue("containers").get(0).path("command").forEach(word -> words.add(word.asText()));
        return words;
    }
}
