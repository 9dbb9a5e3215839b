package dev.joulebox.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** Finds what each shipped jar is, from Maven's dependency tree, its POM and the jar itself. */
final class Inventory {
    private static final Pattern LEGAL_FILE =
            Pattern.compile("(?i)(META-INF/.*|[^/]*)(LICENSE|NOTICE)[^/]*(?<!\\.class)");

    private final Release release;
    private final JsonNode supplement;
    private final Map<String, JsonNode> byJarName = new HashMap<>();
    private final Map<String, SortedSet<String>> edges = new HashMap<>();

    Inventory(Release release) throws IOException {
        this.release = release;
        supplement = new YAMLMapper()
                .readTree(release.checkout()
                        .resolve("support/release/third-party.yaml")
                        .toFile());
        index(new ObjectMapper()
                .readTree(release.target().resolve("dependencies.json").toFile()));
    }

    private void index(JsonNode node) {
        byJarName.put(
                node.path("artifactId").asText() + "-" + node.path("version").asText() + ".jar", node);
        for (JsonNode child : node.path("children")) {
            edges.computeIfAbsent(key(node), key -> new TreeSet<>()).add(key(child));
            index(child);
        }
    }

    private static String key(JsonNode node) {
        return node.path("groupId").asText() + ":" + node.path("artifactId").asText();
    }

    List<Component> of(List<Path> jars) throws IOException {
        List<Component> components = new ArrayList<>();
        for (Path jar : jars) {
            JsonNode node = byJarName.get(jar.getFileName().toString());
            if (node == null) {
                throw new IOException(jar + " is not in Maven's dependency tree");
            }
            SortedSet<String> needs = new TreeSet<>(edges.getOrDefault(key(node), new TreeSet<>()));
            for (JsonNode embedded : supplement.path("embedded")) {
                if (embedded.path("inside").equals(node.path("artifactId"))) {
                    Component inner = embedded(embedded, jar);
                    components.add(inner);
                    needs.add(inner.key());
                }
            }
            components.add(library(node, jar, List.copyOf(needs)));
        }
        components.sort(Comparator.comparing(Component::key));
        return components;
    }

    private Component library(JsonNode node, Path jar, List<String> needs) throws IOException {
        String group = node.path("groupId").asText();
        String name = node.path("artifactId").asText();
        String version = node.path("version").asText();
        String licence = group.equals(Component.OUR_GROUP)
                ? "Apache-2.0"
                : Licences.choose(key(node), declaredLicences(group, name, version));
        Optional<String> copyright =
                Optional.ofNullable(supplement.path("copyrights").path(group).textValue());
        SortedMap<String, String> legalFiles = legalFiles(jar);
        if (Licences.needsCopyright(licence)
                && copyright.isEmpty()
                && legalFiles.values().stream().noneMatch(text -> text.contains("Copyright"))) {
            throw new IOException(
                    key(node) + " is under " + licence + ": add its copyright line to release/third-party.yaml");
        }
        return new Component(group, name, version, jar, false, List.of(licence), copyright, legalFiles, needs);
    }

    private Component embedded(JsonNode entry, Path jar) throws IOException {
        String name = entry.path("name").asText();
        String version = "";
        if (entry.has("versionFrom")) {
            version = pom(release.checkout().resolve(entry.path("versionFrom").asText()))
                    .expectFirst("artifactId:containsOwn(" + name + ") + version")
                    .text();
        }
        List<String> licences = new ArrayList<>();
        entry.path("licences").forEach(id -> licences.add(id.asText()));
        Optional<String> copyright = Optional.of(entry.path("copyright").asText());
        return new Component(
                entry.path("group").asText(),
                name,
                version,
                jar,
                true,
                licences,
                copyright,
                new TreeMap<>(),
                List.of());
    }

    /** Names and addresses. A POM that names no licence inherits its parent's. */
    private List<String> declaredLicences(String group, String name, String version) throws IOException {
        Document pom = pom(release.repository()
                .resolve(Path.of(group.replace('.', '/'), name, version, name + "-" + version + ".pom")));
        List<String> names =
                pom.select("project > licenses > license > :is(name, url)").eachText();
        Element parent = pom.selectFirst("project > parent");
        if (!names.isEmpty() || parent == null) {
            return names;
        }
        return declaredLicences(
                parent.select("groupId").text(),
                parent.select("artifactId").text(),
                parent.select("version").text());
    }

    private static Document pom(Path file) throws IOException {
        return Jsoup.parse(new String(Files.readAllBytes(file), UTF_8), Parser.xmlParser());
    }

    private static SortedMap<String, String> legalFiles(Path jar) throws IOException {
        SortedMap<String, String> files = new TreeMap<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                if (LEGAL_FILE.matcher(entry.getName()).matches()
                        && !entry.getName().endsWith(".json")) {
                    files.put(
                            entry.getName(),
                            new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
                }
            }
        }
        return files;
    }
}
