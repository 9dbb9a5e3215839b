package dev.joulebox.policy.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.plumbing.Digests;
import dev.joulebox.plumbing.Io;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.document.ParsedFile;
import dev.joulebox.policy.document.Trees;
import dev.joulebox.policy.format.bundle.BundleFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collection;
import java.util.function.BiConsumer;

/** The stored form of a {@link Bundle}, and its revision. */
public final class BundleJson {
    private static final JsonFactory JSON = new JsonFactory();

    private BundleJson() {}

    public static Bundle read(Path file) throws PolicyException {
        return read(file.toString(), InputFile.bytes(file));
    }

    /** Reads a bundle's bytes; {@code name} stands for the file in errors. */
    public static Bundle read(String name, byte[] json) throws PolicyException {
        return BundleFormat.parse(ParsedFile.json(name, Io.text(json)));
    }

    /** Reads a bundle that another document embeds; {@code name} says where, in errors. */
    public static Bundle fromTree(String name, JsonNode tree) throws PolicyException {
        return BundleFormat.parse(ParsedFile.of(name, tree));
    }

    /** Indented, in a fixed order, and ending in a newline. */
    public static String write(Bundle bundle) {
        return print(bundle, false) + "\n";
    }

    /** The {@link Bundle#portable} part, with sorted keys and no white space. */
    public static String canonical(Bundle bundle) {
        return print(bundle.portable(), true);
    }

    /** {@code sha256:} and the hash of the {@link #canonical} form in UTF-8. */
    public static String revision(Bundle bundle) {
        return Digests.of(canonical(bundle));
    }

    public static ObjectNode toTree(Bundle bundle) {
        ObjectNode root = JsonNodeFactory.instance.objectNode().put("bundleVersion", BundleFormat.versionOf(bundle));
        bundle.arch().ifPresent(arch -> root.put("arch", arch.toString()));
        bundle.program()
                .ifPresent(program -> root.putObject("program")
                        .put("sha256", program.sha256())
                        .put("toolchain", program.toolchain()));
        objects(root, "stages", bundle.stages(), (node, stage) -> {
            ArrayNode filters = node.put("name", stage.name()).putArray("seccomp");
            stage.seccomp().forEach(filter -> filters.add(Base64.getEncoder().encodeToString(filter.bytes())));
        });
        bundle.namespaces().ifPresent(set -> names(root, "namespaces", set));
        bundle.capabilities().ifPresent(set -> names(root, "capabilities", set));
        bundle.noNewPrivileges().ifPresent(value -> root.put("noNewPrivileges", value));
        bundle.mounts().ifPresent(list -> objects(root, "mounts", list, BundleJson::mount));
        bundle.devices().ifPresent(set -> names(root, "devices", set));
        bundle.landlock()
                .ifPresent(landlock -> objects(
                        root.putObject("landlock").put("abi", landlock.abi()),
                        "layers",
                        landlock.layers(),
                        BundleJson::layer));
        bundle.descriptors()
                .ifPresent(list -> objects(root, "descriptors", list, (node, descriptor) -> {
                    node.put("fd", descriptor.fd());
                    descriptor.kind().ifPresent(kind -> node.put("kind", kind.toString()));
                }));
        bundle.limits().ifPresent(limits -> limits.forEach(root.putObject("limits")::put));
        bundle.brokers()
                .ifPresent(list -> objects(
                        root,
                        "brokers",
                        list,
                        (node, broker) -> node.put("name", broker.name()).put("description", broker.description())));
        bundle.tasks().ifPresent(tasks -> root.put("tasks", tasks));
        return root;
    }

    private static void mount(ObjectNode node, Mount mount) {
        node.put("target", mount.target()).put("type", mount.type());
        mount.content().ifPresent(value -> node.put("content", value));
        mount.source().ifPresent(value -> node.put("source", value));
        mount.link().ifPresent(value -> node.put("link", value));
        names(node, "flags", mount.flags());
        mount.options().ifPresent(value -> node.put("options", value));
    }

    private static void layer(ObjectNode node, Landlock.Layer layer) {
        names(node, "handledFs", LandlockRight.kind(layer.handled(), LandlockRight.Kind.FS));
        names(node, "handledNet", LandlockRight.kind(layer.handled(), LandlockRight.Kind.NET));
        names(node, "scoped", LandlockRight.kind(layer.handled(), LandlockRight.Kind.SCOPE));
        objects(
                node,
                "paths",
                layer.paths(),
                (item, rule) -> names(item.put("path", rule.path()), "access", rule.access()));
        objects(
                node,
                "ports",
                layer.ports(),
                (item, rule) -> names(item.put("port", rule.port()), "access", rule.access()));
    }

    private static <T> void objects(
            ObjectNode parent, String key, Collection<T> items, BiConsumer<ObjectNode, T> fill) {
        ArrayNode array = parent.putArray(key);
        items.forEach(item -> fill.accept(array.addObject(), item));
    }

    private static void names(ObjectNode parent, String key, Collection<?> values) {
        values.stream().map(Object::toString).sorted().forEach(parent.putArray(key)::add);
    }

    private static String print(Bundle bundle, boolean canonical) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(text)) {
            Trees.write(toTree(bundle), canonical ? out : out.setPrettyPrinter(indenting()), canonical);
        } catch (IOException e) {
            throw new IllegalStateException("a tree of strings and numbers always prints", e);
        }
        return text.toString();
    }

    private static DefaultPrettyPrinter indenting() {
        return new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                        .withArrayEmptySeparator("")
                        .withObjectEmptySeparator(""))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"))
                .withArrayIndenter(new DefaultIndenter("  ", "\n"));
    }
}
