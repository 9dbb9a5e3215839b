package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.testing.Repository;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * A case is a txtar file in {@code testdata/}. It begins with comments and {@code key: words} lines (target, args, env,
 * deny, memory in MiB, tests; and to expect: status, syscalls, kind). Its files are the program's, but for
 * {@code stdin} and the expected {@code stdout}, {@code stderr} (a part of it) and {@code diagnostics}.
 */
class CasesTest {
    private static final Path CASES = Repository.root().resolve("runtime/toolchain/src/test/resources/testdata");
    private static final List<String> NOT_SOURCE = List.of("stdin", "stdout", "stderr", "diagnostics");

    @TempDir
    Path temporary;

    private record Case(String name, Map<String, String> settings, Map<String, String> files) {
        static Case read(Path file) throws IOException {
            Map<String, String> settings = new HashMap<>();
            Map<String, String> files = new HashMap<>();
            String current = null;
            for (String line : Files.readAllLines(file)) {
                if (line.startsWith("-- ") && line.endsWith(" --")) {
                    current = line.substring(3, line.length() - 3);
                    files.put(current, "");
                } else if (current != null) {
                    files.merge(current, line + "\n", String::concat);
                } else if (!line.startsWith("#") && !line.isBlank()) {
                    String[] parts = line.split(":", 2);
                    settings.merge(parts[0], parts[1].strip(), (first, more) -> first + " " + more);
                }
            }
            return new Case(file.getFileName().toString(), settings, files);
        }

        List<String> words(String key, String... otherwise) {
            return Arrays.asList(settings.containsKey(key) ? settings.get(key).split(" ", -1) : otherwise);
        }

        String text(String file) {
            return files.getOrDefault(file, "");
        }
    }

    private interface Check {
        void of(Case example) throws Exception;
    }

    @TestFactory
    Stream<DynamicTest> runs() throws IOException {
        return each("runs", example -> {
            Guest guest = build(example);
            Map<String, String> environment = example.words("env").stream()
                    .map(variable -> variable.split("=", 2))
                    .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));
            Guests.Ran ran = Guests.run(
                    guest,
                    Files.createTempDirectory(temporary, "home"),
                    new ByteArrayInputStream(example.text("stdin").getBytes(UTF_8)),
                    environment,
                    example.words("args"));

            String about = example.name() + ": " + ran.outcome() + "\n" + ran.err();
            assertThat(ran.out()).as(about).isEqualTo(example.text("stdout"));
            assertThat(ran.err()).as(about).contains(example.text("stderr").strip());
            assertThat(ran.status())
                    .as(about)
                    .hasToString(example.words("status", "0").get(0));
            assertThat(Guests.syscalls(guest)).as(example.name()).isEqualTo(example.words("syscalls"));
        });
    }

    @TestFactory
    Stream<DynamicTest> rejected() throws IOException {
        return each(
                "rejected",
                example -> assertThatThrownBy(() -> build(example), example.name())
                        .isInstanceOfSatisfying(RejectedException.class, e -> {
                            assertThat(e.getMessage() + "\n").as(example.name()).isEqualTo(example.text("diagnostics"));
                            assertThat(e.kind())
                                    .hasToString(
                                            example.words("kind", "REFUSED").get(0));
                        }));
    }

    private Guest build(Case example) throws Exception {
        Path root = Files.createTempDirectory(temporary, "source");
        for (Map.Entry<String, String> file : example.files().entrySet()) {
            if (!NOT_SOURCE.contains(file.getKey())) {
                Files.createDirectories(root.resolve(file.getKey()).getParent());
                Files.writeString(root.resolve(file.getKey()), file.getValue());
            }
        }
        BuildOptions options = Guests.QUICK
                .withTests(example.settings().containsKey("tests"))
                .withMemoryBytes(Long.parseLong(example.words("memory", "512").get(0)) << 20)
                .withDenied(example.words("deny").stream()
                        .map(name -> Feature.named(name).orElseThrow())
                        .collect(Collectors.toSet()));
        return Guests.build(GoSource.within(root, ".", example.words("target", ".")), options);
    }

    private static Stream<DynamicTest> each(String folder, Check check) throws IOException {
        try (Stream<Path> files = Files.list(CASES.resolve(folder))) {
            return files.sorted().toList().stream()
                    .map(file ->
                            DynamicTest.dynamicTest(file.getFileName().toString(), () -> check.of(Case.read(file))));
        }
    }
}
