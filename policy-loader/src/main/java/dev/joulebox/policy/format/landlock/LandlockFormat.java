package dev.joulebox.policy.format.landlock;

import dev.joulebox.plumbing.Io;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.document.ParsedFile;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import dev.joulebox.policy.format.PolicySource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A landlockconfig file, or a folder's {@code *.toml} files as one layer. */
public final class LandlockFormat extends PolicyFormat {
    public LandlockFormat() {
        super("landlock", "a landlockconfig file", "path_?beneath", "handled_?access", "allowed_?access");
    }

    @Override
    public Optional<PolicySource> recognise(PolicyFile file) throws PolicyException {
        return file.root()
                .filter(LandlockConfig::recognises)
                .map(root -> file.source(PolicySource.Kind.EXACT, (options, warnings) -> bundle(List.of(root))));
    }

    @Override
    public List<Path> gather(Path folder, String subject, List<Path> files, PolicySource.Sink sink)
            throws PolicyException {
        List<Path> taken = new ArrayList<>();
        List<Node> layer = new ArrayList<>();
        long bytes = 0;
        for (Path file : files) {
            if (PolicyFile.endsWith(file, ".toml") && addToLayer(file, layer)) {
                taken.add(file);
                bytes += file.toFile().length();
                if (bytes > ParsedFile.MAX_TOML) {
                    throw new PolicyException(folder + ": its TOML files are together larger than the limit of 1 MiB");
                }
            }
        }
        if (!layer.isEmpty()) {
            sink.accept(new PolicySource(folder, subject, (options, warnings) -> {
                if (layer.size() > 1) {
                    warnings.add(folder + ": the files compose into one Landlock layer, which is weaker than a layer"
                            + " for each; for layers, use --with");
                }
                return bundle(layer);
            }));
        }
        return taken;
    }

    /** False if the file is no landlockconfig TOML, and so is left to be read by itself. */
    private static boolean addToLayer(Path file, List<Node> layer) throws PolicyException {
        Node root;
        try {
            root = ParsedFile.toml(file.toString(), Io.text(InputFile.bytes(file)));
        } catch (PolicyException e) {
            return false;
        }
        // A file with no rules still takes part: it handles no right, and so neither does the layer.
        return (LandlockConfig.recognises(root) || List.of("abi").containsAll(root.keys())) && layer.add(root);
    }

    private static Bundle bundle(List<Node> layer) throws PolicyException {
        return Bundle.of(FilterStack.EMPTY).withLandlock(LandlockConfig.read(layer));
    }
}
