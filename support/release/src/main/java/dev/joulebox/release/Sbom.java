package dev.joulebox.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** The archive's bill of materials, in CycloneDX 1.6. */
final class Sbom {
    private static final String PRODUCT = "joulebox";

    private Sbom() {}

    static String of(List<Component> components, String version, Instant time) throws IOException {
        ObjectNode bom = JsonNodeFactory.instance.objectNode();
        ArrayNode entries = bom.arrayNode();
        for (Component component : components) {
            describe(component, entries.addObject());
        }
        bom.put("bomFormat", "CycloneDX")
                .put("specVersion", "1.6")
                .put(
                        "serialNumber",
                        "urn:uuid:" + UUID.nameUUIDFromBytes(entries.toString().getBytes(UTF_8)))
                .put("version", 1);
        ObjectNode product =
                bom.putObject("metadata").put("timestamp", time.toString()).putObject("component");
        product.put("type", "application")
                .put("bom-ref", PRODUCT)
                .put("name", PRODUCT)
                .put("version", version);
        licences(product, List.of("Apache-2.0"));
        bom.set("components", entries);

        List<String> shipped = components.stream().map(Component::key).toList();
        ArrayNode graph = bom.putArray("dependencies");
        ArrayNode direct = graph.addObject().put("ref", PRODUCT).putArray("dependsOn");
        for (Component component : components) {
            ArrayNode needs = graph.addObject().put("ref", component.key()).putArray("dependsOn");
            component.needs().stream().filter(shipped::contains).forEach(needs::add);
            if (components.stream().noneMatch(other -> other.needs().contains(component.key()))) {
                direct.add(component.key());
            }
        }
        return bom.toPrettyString() + "\n";
    }

    private static void describe(Component component, ObjectNode entry) throws IOException {
        entry.put("type", "library").put("bom-ref", component.key()).put("name", component.name());
        if (!component.group().isEmpty()) {
            entry.put("group", component.group())
                    .put("version", component.version())
                    .put(
                            "purl",
                            "pkg:maven/%s/%s@%s".formatted(component.group(), component.name(), component.version()));
        }
        if (!component.embedded()) {
            entry.putArray("hashes")
                    .addObject()
                    .put("alg", "SHA-256")
                    .put("content", Release.sha256(Files.readAllBytes(component.jar())));
        }
        licences(entry, component.licences());
        component.copyright().ifPresent(line -> entry.put("copyright", line));
        entry.putObject("evidence")
                .putArray("occurrences")
                .addObject()
                .put("location", "lib/" + component.jar().getFileName());
    }

    private static void licences(ObjectNode entry, List<String> ids) {
        ArrayNode licences = entry.putArray("licenses");
        ids.forEach(id -> licences.addObject().putObject("license").put("id", id));
    }
}
