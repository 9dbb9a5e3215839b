package dev.joulebox.cli;

import static dev.joulebox.cli.Ran.joulebox;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

class OverwritesTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeAProgram() throws IOException {
        Files.writeString(folder.resolve("go.mod"), "module job\ngo 1.26\n");
        Files.writeString(folder.resolve("main.go"), """
                package main
                import "embed"
                //go:embed "my settings.json" all:data/*
                var files embed.FS
                func main() {}
                """);
        Files.writeString(folder.resolve("my settings.json"), "{}");
        Files.writeString(Files.createDirectories(folder.resolve("data/deep")).resolve("tool"), "\177ELF");
        Files.createFile(folder.resolve("data/empty.py"));
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my settings.json"));
    }

    @ParameterizedTest
    @CsvSource({"--bundle, my settings.json", "--bundle, link", "--output, data/deep/tool", "--output, data/empty.py"})
    void aFileOfTheProgramIsNotReplacedThoughItLooksLikeAnOutput(String option, String name) throws IOException {
        byte[] before = Files.readAllBytes(folder.resolve(name));
        Ran ran = joulebox("build", option, folder.resolve(name), folder.resolve("main.go"));
        assertThat(ran.status()).isEqualTo(JouleboxMain.FAILED);
        assertThat(ran.err()).contains("would overwrite a file of the program");
        assertThat(folder.resolve(name)).hasBinaryContent(before);
    }

    @Test
    void theBundleDoesNotReplaceTheExecutable() {
        Ran ran = joulebox("build", "-o", folder.resolve("job"), "--bundle", folder.resolve("./job"), folder);
        assertThat(ran.status()).isEqualTo(JouleboxMain.FAILED);
        assertThat(folder.resolve("job")).doesNotExist();
    }

    @Test
    void earlierOutputsBesideTheProgramAreReplacedBothOrNeither() throws IOException {
        Path job = Files.writeString(folder.resolve("job"), "\177ELF");
        Path bundle = Files.writeString(folder.resolve("job.json"), "{}");

        assertThat(joulebox("build", "-o", job, "--bundle", "/dev/full", folder).status())
                .isEqualTo(JouleboxMain.FAILED);
        assertThat(job).hasContent("\177ELF");

        assertThat(joulebox("build", "-o", job, "--bundle", bundle, folder)).isEqualTo(new Ran(0, "", ""));
        assertThat(job).isExecutable();
        assertThat(bundle).content().contains("stages");
    }

    /** A home is the guest's to change, and the capability test reads nothing. A new path needs a check of its own. */
    @Test
    void noOtherOptionNamesAFile() {
        assertThat(Stream.of(JouleboxMain.class.getAnnotation(Command.class).subcommands())
                        .map(CommandSpec::forAnnotatedObject)
                        .flatMap(command -> command.options().stream()
                                .filter(option -> option.auxiliaryTypes()[0] == Path.class)
                                .map(option -> command.name() + " " + option.longestName()))
                        .filter(name -> !name.endsWith(" --home")))
                .containsExactlyInAnyOrder("build --output", "build --bundle", "capability-test --output");
    }
}
