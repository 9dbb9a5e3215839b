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
    void theSbomIsValidAndHasEveryJarsHash() throws IOException {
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
        assertThat(hashes).containsOnlyKeys(Shipped.files("lib"));
        for (Path jar : Shipped.files("lib")) {
            assertThat(jar).hasDigest("SHA-256", hashes.get(jar));
        }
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
            assertThat(notices).contains(Licences.text(licence));
        }
        assertThat(notices)
                .contains(
                        "Apache Commons Compress\nCopyright",
                        "Tongfei Chen",
                        "libffi",
                        "org.graalvm.python:python-language 2");
        assertThat(Shipped.FOLDER.resolve("LICENSE"))
                .hasDigest("SHA-256", "cfc7749b96f63bd31c3c42b5c471bf756814053e847c10f3eb003417bc523d30");
    }

    @Test
    void aLicenceThatIsNotAllowedStopsTheBuild() throws IOException {
        assertThat(Licences.choose("a:b", List.of("LGPL-2.1-or-later", "Apache-2.0")))
                .isEqualTo("Apache-2.0");
        for (List<String> offered : List.of(List.of("GPL-2.0"), List.of("MIT or nothing"), List.<String>of())) {
            assertThatThrownBy(() -> Licences.choose("a:b", offered)).hasMessageStartingWith("a:b is under " + offered);
        }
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
