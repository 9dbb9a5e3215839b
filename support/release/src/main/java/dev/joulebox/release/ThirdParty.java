package dev.joulebox.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.joulebox.golang.GoToolchain;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.cyclonedx.util.LicenseResolver;

/** Adds to the plugins' reports what no POM tells: the jars' own notices, third-party.yaml, and the prebuilt layer. */
final class ThirdParty {
    private static final Pattern LEGAL_FILE =
            Pattern.compile("(?i)(META-INF/.*|[^/]*)(LICENSE|NOTICE)[^/]*(?<!\\.class|\\.json)");
    private static final String RULE = "\n" + "=".repeat(100) + "\n";

    private final ObjectMapper json = new ObjectMapper();
    private final JsonNode bom;
    private final JsonNode supplement;
    private final StringBuilder notices = new StringBuilder();
    private final SortedSet<String> licences = new TreeSet<>();
    private final Map<String, String> firstUse = new HashMap<>();

    ThirdParty(Release release, List<Path> jars) throws IOException {
        Path report = release.target().resolve("bom.json");
        if (!Files.exists(report)) {
            throw new IOException(report + " is missing: the CycloneDX plugin does not run under --offline");
        }
        bom = json.readTree(report.toFile());
        supplement = new YAMLMapper()
                .readTree(release.checkout()
                        .resolve("support/release/third-party.yaml")
                        .toFile());
        notices.append(supplement.required("introduction").asText());
        describeProduct(release);
        JsonNode offers =
                json.readTree(release.target().resolve("licences.json").toFile());
        for (Path jar :
                jars.stream().sorted(Comparator.comparing(Path::getFileName)).toList()) {
            ObjectNode library = find("components", "/hashes", Release.sha256(Files.readAllBytes(jar)));
            library.withArrayProperty("hashes")
                    .removeIf(hash -> !hash.path("alg").asText().equals("SHA-256"));
            List<String> offered = offers.required(key(library))
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList();
            // A POM's licences are alternatives, and the licence plugin has seen to it that one is allowed.
            String licence = release.licences().stream()
                    .filter(offered::contains)
                    .findFirst()
                    .orElseThrow();
            library.putArray("licenses").addObject().putObject("license").put("id", licence);
            JsonNode copyright =
                    supplement.path("copyrights").get(library.path("group").asText());
            if (copyright != null) {
                library.set("copyright", copyright);
            }
            add(library, "lib/" + jar.getFileName());
            if (!addLegalFiles(library, jar) && copyright == null && licence.matches("MIT|BSD-.*")) {
                throw new IOException(key(library) + " is under " + licence
                        + ": add its copyright line to support/release/third-party.yaml");
            }
            for (JsonNode inner :
                    supplement.path("embedded").path(library.path("name").asText())) {
                embed((ObjectNode) inner, library, jar);
            }
        }
        describePrebuilt(release.go());
        for (String licence : licences) {
            notices.append(RULE + "Licence text: " + licence + "\n\n" + text(licence));
        }
    }

    String sbom() {
        return bom.toPrettyString() + "\n";
    }

    String notices() {
        return notices.toString();
    }

    /** SPDX's text, which the CycloneDX library carries. */
    static String text(String licence) throws IOException {
        try (InputStream in = LicenseResolver.class.getResourceAsStream("/licenses/" + licence + ".txt")) {
            return new String(
                    Objects.requireNonNull(in, licence + " is no SPDX licence").readAllBytes(), UTF_8);
        }
    }

    /** The plugin describes this module, whose one dependency stands for the product. */
    private void describeProduct(Release release) throws IOException {
        ObjectNode product = bom.withObject("/metadata")
                .put("timestamp", release.time().toString())
                .withObject("/component");
        ObjectNode self = find("dependencies", "/ref", product.path("bom-ref").asText());
        JsonNode dist = self.at("/dependsOn/0");
        self.put("ref", "joulebox")
                .set("dependsOn", find("dependencies", "/ref", dist.asText()).get("dependsOn"));
        product.retain("type", "version", "licenses").put("bom-ref", "joulebox").put("name", "joulebox");
        bom.withArrayProperty("dependencies").removeIf(each -> each.path("ref").equals(dist));
        bom.withArrayProperty("components")
                .removeIf(each -> each.path("bom-ref").equals(dist));
    }

    private void embed(ObjectNode inner, JsonNode outer, Path jar) throws IOException {
        String reference = key(inner);
        bom.withArrayProperty("components").add(inner.put("type", "library").put("bom-ref", reference));
        bom.withArrayProperty("dependencies").addObject().put("ref", reference).putArray("dependsOn");
        needs(outer.path("bom-ref").asText()).add(reference);
        add(inner, "lib/" + jar.getFileName());
    }

    /** Each pack is ours, and has others' code compiled into it. */
    private void describePrebuilt(GoToolchain go) throws IOException {
        List<Path> packs;
        try (Stream<Path> files = Files.list(go.prebuilt())) {
            packs = files.sorted().toList();
        }
        List<String> ofGo =
                new ArrayList<>(List.of(addOfGo("stdlib", go.version().substring("go".length()))));
        for (String name : List.of("LICENSE", "PATENTS")) {
            // Distributions keep these elsewhere. The licence's text is among those at the end.
            if (Files.exists(go.root().resolve(name))) {
                notices.append(
                        "\n--- " + name + "\n" + Files.readString(go.root().resolve(name)));
            }
        }
        for (String line : Files.readAllLines(go.root().resolve("src/vendor/modules.txt"))) {
            String[] words = line.split(" ", -1);
            if (words[0].equals("#")) {
                ofGo.add(addOfGo(words[1], words[2]));
            }
        }
        for (Path pack : packs) {
            String name = pack.getFileName().toString();
            ObjectNode component = newComponent("file", name).put("group", "dev.joulebox");
            component
                    .putArray("hashes")
                    .addObject()
                    .put("alg", "SHA-256")
                    .put("content", Release.sha256(Files.readAllBytes(pack)));
            add(component, Release.PREBUILT + "/" + name);
            needs("joulebox").add(name);
            ofGo.forEach(needs(name)::add);
            if (name.contains("python")) {
                supplement.required("compiled-python").forEach(needs(name)::add);
            }
        }
    }

    /** Go's standard library, or a module that it carries. Returns its reference. */
    private String addOfGo(String name, String version) {
        ObjectNode component = newComponent("library", name)
                .put("version", version)
                .put("purl", "pkg:golang/" + name + "@" + version)
                .setAll((ObjectNode) supplement.required("go"));
        add(component, Release.PREBUILT);
        return name;
    }

    private ObjectNode newComponent(String type, String name) {
        bom.withArrayProperty("dependencies").addObject().put("ref", name).putArray("dependsOn");
        return bom.withArrayProperty("components")
                .addObject()
                .put("type", type)
                .put("bom-ref", name)
                .put("name", name);
    }

    private ArrayNode needs(String reference) throws IOException {
        return find("dependencies", "/ref", reference).withArrayProperty("dependsOn");
    }

    private void add(ObjectNode component, String location) {
        component.withArray("/evidence/occurrences").addObject().put("location", location);
        if (!component.path("group").asText().equals("dev.joulebox")) {
            List<String> ids = component.path("licenses").findValuesAsText("id");
            licences.addAll(ids);
            notices.append(RULE
                            + (key(component) + " " + component.path("version").asText()).strip())
                    .append("\nIn: " + location + "\nLicence: " + String.join(" AND ", ids) + "\n");
            component.optional("copyright").ifPresent(line -> notices.append(line.asText() + "\n"));
        }
    }

    /** Returns whether any of them has a copyright line. */
    private boolean addLegalFiles(JsonNode library, Path jar) throws IOException {
        boolean copyright = false;
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : zip.stream()
                    .filter(each -> LEGAL_FILE.matcher(each.getName()).matches())
                    .toList()) {
                String body = new String(zip.getInputStream(entry).readAllBytes(), UTF_8)
                        .replace("\r\n", "\n")
                        .stripTrailing();
                String earlier = firstUse.putIfAbsent(body, entry.getName() + " of " + key(library));
                notices.append("\n--- " + entry.getName() + "\n")
                        .append(earlier == null ? body + "\n" : "The same as " + earlier + ", above.\n");
                copyright |= body.contains("Copyright");
            }
        }
        return copyright;
    }

    /** The entry of a list that has this text at, or below, the pointer. */
    private ObjectNode find(String list, String pointer, String text) throws IOException {
        return (ObjectNode) bom.path(list)
                .valueStream()
                .filter(each -> each.at(pointer).toString().contains('"' + text + '"'))
                .findFirst()
                .orElseThrow(() -> new IOException("bom.json is out of date, with no " + text + " among its " + list
                        + ": the CycloneDX plugin does not run under --offline"));
    }

    private static String key(JsonNode component) {
        return (component.has("group") ? component.get("group").asText() + ":" : "")
                + component.path("name").asText();
    }
}
