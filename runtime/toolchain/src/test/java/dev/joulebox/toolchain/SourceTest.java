package dev.joulebox.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.testing.Needs;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceTest {
    @TempDir
    Path folder;

    private static Guest build(GoSource source) throws Exception {
        return Guests.build(source, Guests.QUICK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void filesWithAByteOrderMarkAndCrlfBuild(String encoding) throws Exception {
        Charset charset = Charset.forName(encoding);
        String text = """
                \ufeff//go:build linux

                package main
                import _ "embed"
                //go:embed data
                var data string
                func main() { print(data, `é
                `) }
                """;
        Path file = Files.writeString(folder.resolve("main.go"), text.replace("\n", "\r\n"), charset);
        Files.writeString(folder.resolve("data"), "embedded ");

        assertThat(Guests.run(build(GoSource.of(file)), folder).err()).isEqualTo("embedded é\n");

        Files.writeString(folder.resolve("go.mod"), "\ufeffmodule app\r\n\r\ngo 1.26\r\n", charset);

        assertThat(Guests.run(build(GoSource.of(folder)), folder).err()).isEqualTo("embedded é\n");
    }

    @Test
    void linesThatEndInCarriageReturnsAloneBuild() throws Exception {
        Guest guest = Guests.build("// A comment.\rpackage main\rfunc main() { print(1) }\r");

        assertThat(Guests.run(guest, folder).err()).isEqualTo("1");
    }

    @Test
    void errorsNameTheFileAsTheUserDid() throws Exception {
        Path file = Files.writeString(folder.resolve("my job.GO"), "package main\nfunc main() { missing() }\n");
        Path relative = Path.of("").toAbsolutePath().relativize(file);

        assertThatThrownBy(() -> build(GoSource.of(file))).hasMessage(file + ":2:15: undefined: missing");
        assertThatThrownBy(() -> build(GoSource.of(relative))).hasMessage(relative + ":2:15: undefined: missing");
    }

    @Test
    void whatIsNoProgramIsRefusedByName() throws Exception {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "");

        assertThatThrownBy(() -> GoSource.of(folder.resolve("gone.go"))).hasMessageEndingWith("no such file or folder");
        assertThatThrownBy(() -> GoSource.of(notes)).hasMessageContaining("notes.txt: not a .go file");
        assertThatThrownBy(() -> build(GoSource.of(folder))).hasMessageStartingWith(folder + ": no Go files");
        assertThatThrownBy(() -> GoSource.within(folder, ".", List.of("../x.go")))
                .isInstanceOf(RejectedException.class);
    }

    @Test
    void aLinkOutOfTheFolderLeadsNowhere() throws Exception {
        Path outside = Files.writeString(folder.resolve("outside.go"), "package main\nfunc main() {}\n");
        Path home = Files.createDirectory(folder.resolve("home"));
        Files.createSymbolicLink(home.resolve("main.go"), outside);

        assertThatThrownBy(() -> build(GoSource.within(home, ".", List.of("main.go"))))
                .isInstanceOf(RejectedException.class)
                .hasMessageStartingWith("main.go: a symbolic link that leads nowhere, or out of the program's folder");
    }

    @Test
    void aFifoDoesNotHoldTheBuild() throws Exception {
        String mkfifo = Needs.program("mkfifo").toString();
        assertThat(new ProcessBuilder(mkfifo, folder + "/main.go").start().waitFor())
                .isZero();

        assertThatThrownBy(() -> build(GoSource.within(folder, ".", List.of("."))))
                .hasMessage("main.go: not a regular file");
    }

    @Test
    void diagnosticsCannotSteerATerminal() {
        GoSource source = Guests.source("package main\n//line \u001b[2Jgone.go:1\nfunc main() { missing() }\n");

        assertThatThrownBy(() -> build(source)).hasMessage("?[2Jgone.go:1: undefined: missing");
    }

    @Test
    void nestingPastTheParsersLimitIsADiagnostic() {
        GoSource source = Guests.source("package main\nvar x = " + "(".repeat(150_000) + "1" + ")".repeat(150_000));

        assertThatThrownBy(() -> build(source))
                .isInstanceOf(RejectedException.class)
                .hasMessageMatching("main.go:2:\\d+: exceeded max nesting depth");
    }
}
