package dev.joulebox.policy.format.docker;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import dev.joulebox.policy.format.PolicySource;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A Compose file, with the override that Compose merges into it. */
public final class ComposeFormat extends PolicyFormat {
    public ComposeFormat() {
        super("compose", "a Compose file", "(?m:^services:[ \\t]*\\r?\\n\\s+[\\w#])");
    }

    @Override
    public Optional<Policies> recognise(PolicyFile file) throws PolicyException {
        boolean named = PolicyFile.name(file.path).contains("compose");
        return file.root()
                .filter(root -> {
                    JsonNode services = root.value().path("services");
                    return named
                            ? services.isObject() || root.value().has("include")
                            : services.isObject()
                                    && services.valueStream()
                                            .anyMatch(service -> service.has("image")
                                                    || service.has("build")
                                                    || service.has("extends"));
                })
                .map(root -> sink -> new ComposeProject(sink).read(file.path, root));
    }

    /** An override is read with the file that it overrides. */
    @Override
    public List<Path> gather(Path folder, String subject, List<Path> files, PolicySource.Sink sink) {
        return files.stream()
                .flatMap(file -> ComposeProject.overrideOf(file).stream())
                .distinct()
                .toList();
    }
}
