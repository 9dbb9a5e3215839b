package dev.joulebox.playd.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.store.BundleShelf;
import dev.joulebox.playd.store.Store;
import dev.joulebox.plumbing.AtomicFiles;
import dev.joulebox.plumbing.Quantities;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code playd bundles}. */
@Command(
        name = "bundles",
        description = "Fetch the bundles that ran, from all replicas, for joulebox-assess --policy DIR.",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        usageHelpWidth = 110)
final class BundlesCommand implements Errand {
    @Parameters(paramLabel = "DIR", description = "Where to put them. What is there already stays.")
    private Path folder = Path.of("");

    @Mixin
    private Remote remote = new Remote();

    @Option(
            names = "--prune",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description =
                    "Once they are in DIR, have playd delete those unused for so long that no session's runs name.")
    private @Nullable Long unused;

    @Override
    public void run(PlaydMain.Console console) throws IOException {
        Remote.Api api = remote.connect(console.environment());
        JsonNode all = api.call("GET", "/v1/bundles");
        JsonNode bundles = all.path("bundles");
        if (!bundles.isObject()
                || !bundles.propertyStream().map(Map.Entry::getKey).allMatch(BundleShelf::isName)) {
            throw new IOException("the answer is not playd's list of bundles");
        }
        try (AtomicFiles files = new AtomicFiles()) {
            files.makeFolder(folder);
            for (Map.Entry<String, JsonNode> bundle : bundles.properties()) {
                files.add(
                        folder.resolve(bundle.getKey()),
                        AtomicFiles.Kind.PLAIN,
                        AtomicFiles.Content.of(bundle.getValue().toPrettyString() + "\n"));
            }
            files.commit();
        }
        List<String> replicas = JsonFields.list(all.path("replicas"), JsonNode::asText);
        console.err()
                .println("playd: bundles written to " + folder + ": " + bundles.size()
                        + (replicas.isEmpty() ? "" : ", from " + String.join(", ", replicas)));
        if (unused != null) {
            Store.flush(folder);
            JsonNode pruned = api.call("DELETE", "/v1/bundles?unusedSeconds=" + (unused + 999) / 1000);
            console.err().println("playd: bundles pruned: " + pruned.path("deleted"));
        }
    }
}
