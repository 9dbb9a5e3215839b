package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinksTest {
    @Test
    void everyRelativeLinkAndAnchorResolves() throws IOException {
        List<Path> pages;
        try (Stream<Path> top = Files.list(Repository.root());
                Stream<Path> docs = Files.walk(Repository.root().resolve("docs"))) {
            pages = Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
        assertThat(pages)
                .contains(
                        Repository.root().resolve("README.md"),
                        Repository.root().resolve("docs/install.md"));
        assertThat(broken(pages)).isEmpty();
    }

    @Test
    void aMissingFileOrHeadingIsSeen(@TempDir Path folder) throws IOException {
        Path page = Files.writeString(folder.resolve("a.md"), """
                # The `gate`'s rules
                [1](#the-gates-rules) [2](a.md#gone) [3](gone.md) [4](https://example.org) `x[5](y)`
                """);
        assertThat(broken(List.of(page))).containsExactly("a.md: a.md#gone", "a.md: gone.md");
    }

    private static List<String> broken(List<Path> pages) throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (String link : Markdown.read(page).relativeLinks()) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length == 2
                                && !Markdown.read(target).anchors().contains(parts[1]))) {
                    broken.add(page.getFileName() + ": " + link);
                }
            }
        }
        return broken;
    }
}
