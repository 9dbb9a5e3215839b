package dev.joulebox.python;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PythonSourceTest {
    @Test
    void onlyModulesAndPackagesAreCopiedFromTheRootFolder(@TempDir Path root, @TempDir Path copy) throws IOException {
        List<String> modules = List.of("job.py", "util/__init__.py", "util/deep/a.py");
        for (String name : Stream.concat(modules.stream(), Stream.of("notes.txt", "usr/b.py"))
                .toList()) {
            Files.createDirectories(root.resolve(name).getParent());
            Files.writeString(root.resolve(name), name);
        }
        PythonSource.copyModules(root, copy, false);
        try (Stream<Path> files = Files.walk(copy)) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> copy.relativize(file).toString()))
                    .containsExactlyInAnyOrderElementsOf(modules);
        }
    }
}
