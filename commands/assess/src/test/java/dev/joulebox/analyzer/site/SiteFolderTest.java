package dev.joulebox.analyzer.site;

import static dev.joulebox.analyzer.site.Sites.folderWith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteFolderTest {
    @TempDir
    Path folder;

    @Test
    void aFolderOfSomeoneElsesIsRefused() throws Exception {
        folderWith(folder, "index.html", "mine");
        assertThatThrownBy(() -> SiteFolder.at(folder)).hasMessageContaining("is not a site of Joulebox's");
        assertThatThrownBy(() -> SiteFolder.at(folder.resolve("index.html"))).hasMessageContaining("needs a folder");
        assertThat(Sites.read(folder)).isEqualTo(Map.of("index.html", "mine"));
    }

    @Test
    void onlyOurOwnFilesAreReplacedOrRemoved() throws Exception {
        SiteFolder.at(folder).publish(Map.of("index.html", "old", "cases/a.html", "old"));
        folderWith(folder, "CNAME", "mine");
        folderWith(folder.resolve("cases"), "b.html", "mine");
        SiteFolder.at(folder).publish(Map.of("index.html", "new"));
        Map<String, String> after = Sites.read(folder);
        assertThat(after)
                .containsOnlyKeys(".joulebox-site", "CNAME", "cases/b.html", "index.html")
                .containsEntry("index.html", "new");

        assertThatThrownBy(() -> SiteFolder.at(folder).publish(Map.of("index.html", "newer", "cases/b.html", "ours")))
                .hasMessageContaining("b.html: it is in the way");
        assertThat(Sites.read(folder)).isEqualTo(after);
    }

    @Test
    void aFailureHalfwayIsUndone() throws Exception {
        SiteFolder.at(folder).publish(Map.of("a.html", "old", "gone.html", "old"));
        folderWith(folder, "data", "a file where a folder must go");
        Map<String, String> before = Sites.read(folder);
        assertThatThrownBy(() ->
                        SiteFolder.at(folder).publish(new TreeMap<>(Map.of("a.html", "new", "data/x.json", "new"))))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("cannot write");
        assertThat(Sites.read(folder)).isEqualTo(before);
    }

    @Test
    void neitherAManifestNorALinkLeadsOutOfTheFolder(@TempDir Path elsewhere) throws Exception {
        folderWith(elsewhere, "a.html", "mine");
        Files.createSymbolicLink(folder.resolve("cases"), elsewhere);
        folderWith(folder, ".joulebox-site", "joulebox site 1\ncases/a.html\n");
        assertThatThrownBy(() -> SiteFolder.at(folder).publish(Map.of())).hasMessageContaining("its folder is a link");
        folderWith(folder, ".joulebox-site", "joulebox site 1\n../a.html\n");
        assertThatThrownBy(() -> SiteFolder.at(folder)).hasMessageContaining("line 2: no site has such a file");
        folderWith(folder, ".joulebox-site", "joulebox site 2\n");
        assertThatThrownBy(() -> SiteFolder.at(folder)).hasMessageContaining("from a newer Joulebox");
        assertThat(elsewhere.resolve("a.html")).hasContent("mine");
    }
}
