package dev.joulebox.policy.format.docker;

import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.container.Attachments;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The definitions of one Compose service, merged as Compose does: a later value replaces, and a later list adds. */
record ServiceLayers(List<Layer> layers) {
    /** @param reach how many of the layers before it its tags apply to. Those of an extended service stop at its own bases */
    record Layer(Path file, Node node, int reach) {}

    static boolean resets(Node value) {
        return value.tag().equals("reset");
    }

    static boolean replaces(Node value) {
        return resets(value) || value.tag().equals("override");
    }

    Layer top() {
        return layers.get(layers.size() - 1);
    }

    /** Each value of the key that still counts, in order. */
    List<Node> all(String key) throws PolicyException {
        NavigableMap<Integer, Node> values = new TreeMap<>();
        for (int i = 0; i < layers.size(); i++) {
            Layer layer = layers.get(i);
            Node value = layer.node().child(key);
            if (layer.node().keys().contains(key) && replaces(value)) {
                values.tailMap(i - layer.reach()).clear();
            }
            if (layer.node().find(key).isPresent() && !resets(value)) {
                values.put(i, value);
            }
        }
        return List.copyOf(values.values());
    }

    Optional<Node> last(String key) throws PolicyException {
        return all(key).stream().reduce((earlier, later) -> later);
    }

    List<Node> items(String key) throws PolicyException {
        List<Node> items = new ArrayList<>();
        for (Node list : all(key)) {
            list.atMost(Attachments.MAX_ITEMS).list(item -> item).stream()
                    .filter(item -> !resets(item))
                    .forEach(items::add);
            if (items.size() > Attachments.MAX_ITEMS) {
                throw list.error("the list has more than " + Attachments.MAX_ITEMS + " items, which is the limit");
            }
        }
        return items;
    }

    /** Of a value in one of the layers. */
    Origin.Place place(Node value) {
        Path file = layers.stream()
                .filter(layer -> layer.node().document().equals(value.document()))
                .findFirst()
                .orElse(top())
                .file();
        return new Origin.Place(file, value.line());
    }
}
