package dev.joulebox.analyzer.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.policy.format.Origin;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Where a SARIF result stands.
 *
 * @param uri relative to the working folder, which in CI is the checkout, if the file lies there
 * @param line absent where the whole file is the policy
 */
record SarifLocation(URI uri, OptionalInt line) {
    /** A subject with no file gets a name of its own. */
    static SarifLocation of(Subject subject) {
        return subject.origin()
                .place()
                .map(SarifLocation::of)
                .orElseGet(() -> new SarifLocation(
                        uri(subject.source().orElse(Path.of("joulebox", Identifiers.encode(subject.name())))),
                        OptionalInt.empty()));
    }

    static SarifLocation of(Origin.Place place) {
        return new SarifLocation(uri(place.file()), OptionalInt.of(place.line()));
    }

    /**
     * GitHub matches alerts by {@code primaryLocationLineHash} alone. Its upload action computes that for a line of the
     * checkout, and warns once for each result that brings another. Everywhere else it is ours to give.
     */
    void addTo(ObjectNode result, String subject, String fingerprint) {
        ObjectNode location = result.putArray("locations").addObject();
        ObjectNode physical = location.putObject("physicalLocation");
        // In a relative reference, a colon before any slash would read as the end of a scheme.
        physical.putObject("artifactLocation")
                .put(
                        "uri",
                        uri.isAbsolute()
                                ? uri.toASCIIString()
                                : uri.toASCIIString().replace(":", "%3A"));
        line.ifPresent(number -> physical.putObject("region").put("startLine", number));
        location.putArray("logicalLocations").addObject().put("name", subject);
        ObjectNode fingerprints = result.putObject("partialFingerprints").put("joulebox/v1", fingerprint);
        if (line.isEmpty() || uri.isAbsolute()) {
            fingerprints.put("primaryLocationLineHash", fingerprint + ":1");
        }
    }

    private static URI uri(Path file) {
        Path here = Path.of("").toAbsolutePath();
        return here.toUri().relativize(firstFile(here.resolve(file).normalize()).toUri());
    }

    /** An alert must stand in a file, and a module or a stack of filters is a folder. */
    private static Path firstFile(Path path) {
        if (!Files.isDirectory(path)) {
            return path;
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file -> file.toString().matches("(?s).*[.](go|py|bpf)"))
                    .min(Comparator.naturalOrder())
                    .orElse(path);
        } catch (IOException e) {
            return path;
        }
    }
}
