package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The three libraries keep what docs/api.txt and docs/libraries.md promise. */
class LibrariesTest {
    private static final Map<String, String> MODULES = Map.of(
            "cve-corpus", "dev.joulebox.corpus",
            "policy-loader", "dev.joulebox.policy",
            "analyzer", "dev.joulebox.analyzer");
    private static final Path DOCS = Repository.root().resolve("docs");

    @Test
    void everySupportedSignatureStillExists() throws Exception {
        for (Map.Entry<String, List<String>> type : api().entrySet()) {
            assertThat(signatures(Class.forName(type.getKey()))).containsAll(type.getValue());
        }
    }

    @Test
    void theApiMentionsNoInternalTypeAndTheManualNamesEachOfItsTypes() throws IOException {
        Map<String, List<String>> api = api();
        String manual = Files.readString(DOCS.resolve("libraries.md"));
        assertThat(api).isNotEmpty();
        api.forEach((type, signatures) -> {
            assertThat(manual).contains("`" + type.replaceFirst(".*\\.", "").replace('$', '.') + "`");
            assertThat(Pattern.compile("(\\w+\\.)+[\\w$]+")
                            .matcher(String.join("\n", signatures))
                            .results()
                            .map(MatchResult::group))
                    .allMatch(api::containsKey, "is a supported type");
        });
    }

    @Test
    void eachJarHasAModuleNameAndEachPackageSaysWhetherItIsSupported() throws IOException {
        List<String> supported = api().keySet().stream()
                .map(type -> type.substring(0, type.lastIndexOf('.')))
                .toList();
        for (Map.Entry<String, String> library : MODULES.entrySet()) {
            Path jar = Shipped.FOLDER.resolve(
                    "lib/joulebox-" + library.getKey() + "-" + Shipped.RELEASE.version() + ".jar");
            ModuleDescriptor module =
                    ModuleFinder.of(jar).find(library.getValue()).orElseThrow().descriptor();
            for (String name : module.packages()) {
                assertThat(Repository.root()
                                .resolve(Path.of(
                                        library.getKey(),
                                        "src/main/java",
                                        name.replace('.', '/'),
                                        "package-info.java")))
                        .content()
                        .contains(supported.contains(name) ? "Supported:" : "Internal:");
            }
        }
    }

    @Test
    void theManualsExampleRunsAgainstTheJarsAndPrintsItsSample(@TempDir Path folder) throws IOException {
        Markdown manual = Markdown.read(DOCS.resolve("libraries.md"));
        String source = manual.blocks("java").get(0);
        assertThat(Pattern.compile("import (dev\\..*);")
                        .matcher(source)
                        .results()
                        .map(line -> line.group(1)))
                .isSubsetOf(api().keySet());
        Path example = Files.writeString(folder.resolve("Example.java"), source);
        String java = Path.of(System.getProperty("java.home"), "bin/java").toString();

        assertThat(Output.of(Shipped.FOLDER, java, "-XX:TieredStopAtLevel=1", "-cp", "lib/*", example.toString())
                        .succeeded())
                .isEqualTo(manual.blocks("").get(0));
    }

    /** Each type's lines, of which the first declares it. */
    private static Map<String, List<String>> api() throws IOException {
        Map<String, List<String>> api = new TreeMap<>();
        List<String> lines = new ArrayList<>();
        for (String line : Files.readAllLines(DOCS.resolve("api.txt"))) {
            if (line.startsWith("public ")) {
                lines = new ArrayList<>();
                api.put(line.replaceFirst(".*? (dev\\.\\S+).*", "$1"), lines);
            }
            if (!line.isBlank() && !line.startsWith("#")) {
                lines.add(line.strip());
            }
        }
        return api;
    }

    private static List<String> signatures(Class<?> type) {
        String parent = Exception.class.isAssignableFrom(type)
                ? " extends " + type.getSuperclass().getName()
                : "";
        return Stream.of(
                        Stream.of(type.toGenericString().replaceAll("(abstract|final|sealed) ", "") + parent),
                        Stream.of(type.getConstructors()).map(each -> each.toGenericString()),
                        Stream.of(type.getMethods()).map(Method::toGenericString),
                        Stream.of(type.getFields()).map(Field::toGenericString))
                .flatMap(each -> each)
                .map(line -> line.replaceAll("\\bjava\\.([a-z]+\\.)+", "").replace(type.getName() + ".", ""))
                .toList();
    }
}
