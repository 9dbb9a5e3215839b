package dev.joulebox.policy.format.docker;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import dev.joulebox.policy.format.PolicySource;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What {@code docker inspect} or {@code podman inspect} prints of some containers. */
public final class InspectFormat extends PolicyFormat {
    private static final int MAX_CONTAINERS = 5000;

    public InspectFormat() {
        super("inspect", "the output of docker inspect or podman inspect", "\"HostConfig\"");
    }

    @Override
    public Optional<Policies> recognise(PolicyFile file) throws PolicyException {
        return file.root()
                .filter(root -> isContainer(root.value())
                        || (root.value().isArray() && root.value().valueStream().anyMatch(InspectFormat::isContainer)))
                .map(root -> sink -> read(file.path, root, sink));
    }

    private static boolean isContainer(JsonNode object) {
        return object.has("HostConfig");
    }

    private static void read(Path file, Node root, PolicySource.Sink sink) throws PolicyException {
        ProfileFiles profiles = new ProfileFiles(file, sink.options().seccompRoot());
        List<Node> items = root.value().isArray() ? root.atMost(MAX_CONTAINERS).list(node -> node) : List.of(root);
        Set<String> joined = items.stream()
                .map(item -> item.value().at("/HostConfig/PidMode").asText())
                .filter(mode -> mode.startsWith("container:"))
                .map(mode -> mode.replaceFirst("container:/?", ""))
                .collect(Collectors.toSet());
        for (Node item : items) {
            String place = InputFile.withoutName(file, item.place());
            if (!isContainer(item.value())) {
                boolean image = item.value().has("RepoTags");
                sink.skip(file, place + ": this is " + (image ? "an image" : "not a container"), !image);
            } else if (item.value().path("Platform").asText().equals("windows")) {
                sink.skip(file, place + ": this container is for Windows", false);
            } else {
                String name = Text.printable(item.get("Name").text().replaceFirst("^/", ""));
                if (sink.wants(name)) {
                    sink.accept(new InspectedContainer(item, joined).source(name, file, profiles, sink.options()));
                }
            }
        }
    }
}
