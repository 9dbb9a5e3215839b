package dev.joulebox.analyzer.export;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.exc.StreamReadException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.github.packageurl.PackageURL;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.text.TextInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A CycloneDX SBOM in JSON, as far as a BOM-Link to one of its components needs. */
final class Sbom {
    private static final int MAX_BYTES = 256 << 20;
    private static final Pattern SERIAL = Pattern.compile("urn:uuid:[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    private record Root(
            @Nullable String bomFormat,
            @Nullable String serialNumber,
            @Nullable Integer version,
            @Nullable List<@Nullable Part> components) {}

    private record Part(
            @JsonProperty("bom-ref") @Nullable String ref,
            @Nullable String purl,
            @Nullable List<@Nullable Part> components) {}

    private record Linked(PackageURL purl, String link) {}

    private final List<Linked> components = new ArrayList<>();

    private Sbom() {}

    static Sbom read(Path file) throws CorpusException {
        Root root;
        try {
            root = JsonMapper.builder()
                    .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .build()
                    .readValue(TextInput.read(file, MAX_BYTES), Root.class);
        } catch (JacksonException e) {
            JsonLocation at = e.getLocation();
            throw new CorpusException(
                    file.toString(),
                    at == null ? "" : "line " + at.getLineNr(),
                    "not a CycloneDX SBOM in JSON: "
                            + (e instanceof StreamReadException
                                    ? e.getOriginalMessage()
                                    : "a value is missing or of the wrong kind"));
        }
        if (root == null || !"CycloneDX".equals(root.bomFormat())) {
            throw new CorpusException(file.toString(), "", "not a CycloneDX SBOM: its bomFormat does not say so");
        }
        String serial = Objects.requireNonNullElse(root.serialNumber(), "");
        if (!SERIAL.matcher(serial).matches()) {
            throw new CorpusException(
                    file.toString(),
                    "serialNumber",
                    "a link into an SBOM needs one, as urn:uuid: and a lower-case UUID");
        }
        Sbom sbom = new Sbom();
        sbom.add(
                root.components(),
                serial.replace("urn:uuid:", "urn:cdx:") + "/" + Objects.requireNonNullElse(root.version(), 1) + "#");
        return sbom;
    }

    private void add(@Nullable List<@Nullable Part> parts, String prefix) {
        if (parts == null) {
            return;
        }
        for (Part part : parts) {
            if (part == null) {
                continue;
            }
            if (part.ref() != null && part.purl() != null) {
                String link = prefix + Identifiers.encode(part.ref());
                VexProduct.purl(part.purl()).ifPresent(purl -> components.add(new Linked(purl, link)));
            }
            add(part.components(), prefix);
        }
    }

    /** To each component that the product names, as OpenVEX matches: what the product leaves out may be anything. */
    List<String> links(String product) {
        PackageURL wanted = VexProduct.purl(product).orElseThrow();
        return components.stream()
                .filter(component -> names(wanted, component.purl()))
                .map(Linked::link)
                .distinct()
                .toList();
    }

    private static boolean names(PackageURL wanted, PackageURL found) {
        return wanted.getType().equals(found.getType())
                && Objects.equals(wanted.getNamespace(), found.getNamespace())
                && wanted.getName().equals(found.getName())
                && (wanted.getVersion() == null || wanted.getVersion().equals(found.getVersion()))
                && qualifiers(found).entrySet().containsAll(qualifiers(wanted).entrySet());
    }

    private static Map<String, String> qualifiers(PackageURL purl) {
        return Objects.requireNonNullElse(purl.getQualifiers(), Map.of());
    }
}
