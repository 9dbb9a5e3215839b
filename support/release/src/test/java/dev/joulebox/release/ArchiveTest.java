package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cyclonedx.Version;
import org.cyclonedx.parsers.JsonParser;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
    private static final Path SBOM = Shipped.FOLDER.resolve("sbom.cdx.json");

    @TempDir
    Path folder;

    @Test
    void itIsTheSameFromJarsInAnotherPlaceAndOrder() throws IOException {
        List<Path> jars = new ArrayList<>(Shipped.files("lib"));
        Collections.reverse(jars);
        Shipped.RELEASE.write(jars, folder.resolve("again.tar.gz"));

        assertThat(Files.mismatch(folder.resolve("again.tar.gz"), Shipped.ARCHIVE))
                .isEqualTo(-1);
        Output.of(Shipped.RELEASE.target(), "sha256sum", "-c", Shipped.ARCHIVE + ".sha256")
                .succeeded();
    }

    @Test
    void itShipsTheJarsThatACheckoutRunsAndNoOther() throws IOException {
        assertThat(Shipped.files("lib").stream().map(jar -> jar.getFileName().toString()))
                .containsExactlyInAnyOrder(Repository.root()
                        .resolve("support/dist/target/lib")
                        .toFile()
                        .list())
                .noneMatch(name -> name.matches("junit.*|.*(test-support|release|bench).*"));
    }

    @Test
    void itShipsTheExamplesAndNotWhatEarlierReleasesStored() {
        assertThat(Shipped.FOLDER.resolve("fixtures/hello.go")).exists();
        assertThat(Shipped.FOLDER.resolve("fixtures/released")).doesNotExist();
    }

    @Test
    void theSbomIsValidAndHasTheHashOfEveryJarAndPack() throws IOException {
        assertThat(new JsonParser().validate(SBOM.toFile(), Version.VERSION_16)).isEmpty();

        JsonNode bom = new ObjectMapper().readTree(SBOM.toFile());
        Map<Path, String> hashes = new HashMap<>();
        for (JsonNode component : bom.path("components")) {
            if (component.has("hashes")) {
                hashes.put(
                        Shipped.FOLDER.resolve(
                                component.at("/evidence/occurrences/0/location").asText()),
                        component.at("/hashes/0/content").asText());
            }
        }
        List<Path> files = new ArrayList<>(Shipped.files("lib"));
        files.addAll(Shipped.files(Release.PREBUILT));
        assertThat(hashes).containsOnlyKeys(files);
        for (Path file : files) {
            assertThat(file).hasDigest("SHA-256", hashes.get(file));
        }
        assertThat(bom.findValuesAsText("purl"))
                .contains("pkg:golang/stdlib@" + Shipped.RELEASE.go().version().substring("go".length()));
        List<String> references = bom.findValuesAsText("bom-ref");
        assertThat(bom.findValuesAsText("ref")).containsExactlyInAnyOrderElementsOf(references);
        List<String> needed = new ArrayList<>(List.of("joulebox"));
        bom.findValues("dependsOn").forEach(list -> list.forEach(each -> needed.add(each.asText())));
        assertThat(needed).hasSameElementsAs(references);
    }

    @Test
    void theNoticesNameEveryJarOfOthersWithItsLicencesText() throws IOException {
        String notices = Files.readString(Shipped.FOLDER.resolve("THIRD-PARTY-NOTICES.txt"));
        for (Path jar : Shipped.files("lib")) {
            if (!jar.getFileName().toString().startsWith("joulebox-")) {
                assertThat(notices).contains("In: lib/" + jar.getFileName() + "\n");
            }
        }
        for (String licence : new ObjectMapper().readTree(SBOM.toFile()).findValuesAsText("id")) {
            assertThat(licence).doesNotContain("GPL");
            assertThat(notices).contains(ThirdParty.text(licence));
        }
        assertThat(notices)
                .contains(
                        "Apache Commons Compress\nCopyright",
                        "Tongfei Chen",
                        "libffi",
                        "The Go Authors",
                        "org.graalvm.python:python-language 2");
        assertThat(Shipped.FOLDER.resolve("LICENSE"))
                .hasDigest("SHA-256", "cfc7749b96f63bd31c3c42b5c471bf756814053e847c10f3eb003417bc523d30");
    }

    @Test
    void theSbomNamesTheParserThatIsPinnedAndTheLicenceThatIsTaken() throws IOException {
        String version = Jsoup.parse(Repository.root().resolve("runtime/python/pom.xml"), null, "", Parser.xmlParser())
                .expectFirst("artifactId:containsOwn(python-language) + version")
                .text();
        Map<String, JsonNode> components = new HashMap<>();
        new ObjectMapper()
                .readTree(SBOM.toFile())
                .path("components")
                .forEach(each -> components.put(each.path("name").asText(), each));
        assertThat(components.get("python-language").path("version").asText()).isEqualTo(version);
        assertThat(components.get("python-language").path("purl").asText()).endsWith("@" + version);
        assertThat(components.get("jna").path("licenses").findValuesAsText("id"))
                .containsExactly("Apache-2.0");
    }

    /** This module's own POM, as if it shipped JUnit, which is under the EPL. */
    @Test
    void aLicenceThatIsNotAllowedStopsTheBuild() throws IOException {
        Path module = Repository.root().resolve("support/release");
        Files.writeString(
                folder.resolve("pom.xml"),
                Files.readString(module.resolve("pom.xml"))
                        .replace("${project.basedir}", module.toString())
                        .replace(
                                "../../pom.xml",
                                folder.relativize(Repository.root().resolve("pom.xml"))
                                        .toString())
                        .replaceFirst("(?s)<dependencies>.*?</dependencies>", """
                                <dependencies><dependency>
                                  <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter-api</artifactId>
                                </dependency></dependencies>"""));
        Output build = Output.of(
                folder,
                Needs.program("mvn").toString(),
                "-B",
                "-o",
                "-Dmaven.repo.local=" + System.getProperty("joulebox.maven.repository"),
                "prepare-package");
        assertThat(build.out()).contains("BUILD FAILURE", "forbidden licenses", "Eclipse Public License");
    }

    @Test
    void aBillOfOtherJarsStopsTheBuild() throws IOException {
        Path jar = Files.writeString(folder.resolve("changed.jar"), "other bytes");
        assertThatThrownBy(() -> new ThirdParty(Shipped.RELEASE, List.of(jar))).hasMessageContaining("out of date");
    }

    @Test
    void systemdAcceptsTheUnit() throws IOException {
        String analyze = Needs.program("systemd-analyze").toString();
        String unit = Files.readString(Shipped.FOLDER.resolve("share/systemd/playd.service"));
        Files.writeString(
                folder.resolve("playd.service"),
                unit.replace("ExecStart=/opt/joulebox/bin/playd", "ExecStart=\"" + Shipped.FOLDER + "/bin/playd\""));

        Output verdict = Output.of(folder, analyze, "verify", "./playd.service");
        assertThat(verdict.succeeded() + verdict.err()).doesNotContain("playd.service");
    }
}
