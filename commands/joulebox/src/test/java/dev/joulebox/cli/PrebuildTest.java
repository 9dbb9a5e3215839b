package dev.joulebox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.TrustedProgram;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PrebuildTest {
    @Test
    void everyGoCommandOfOursIsBuiltAhead() throws IOException {
        // The spare linker is a set of edits to Go's, and so has no main.go.
        List<String> commands = new ArrayList<>(List.of("standby"));
        for (String top : List.of("runtime", "commands")) {
            try (Stream<Path> modules = Files.list(Repository.root().resolve(top))) {
                for (Path module : modules.toList()) {
                    commands.addAll(commandsIn(module.resolve("src/main/go")));
                }
            }
        }

        assertThat(Prebuild.PROGRAMS).extracting(TrustedProgram::name).containsExactlyInAnyOrderElementsOf(commands);
    }

    private static List<String> commandsIn(Path sources) throws IOException {
        try (Stream<Path> all = Files.exists(sources) ? Files.walk(sources) : Stream.empty()) {
            return all.filter(each -> Files.exists(each.resolve("go.mod")) && Files.exists(each.resolve("main.go")))
                    .map(each -> each.getFileName().toString())
                    .toList();
        }
    }
}
