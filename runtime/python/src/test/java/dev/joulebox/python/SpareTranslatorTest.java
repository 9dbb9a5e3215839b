package dev.joulebox.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import dev.joulebox.toolchain.RejectedException;
import dev.joulebox.toolchain.spare.ReadySpares;
import dev.joulebox.toolchain.spare.Spares;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A translator that was started ahead sees what a new one would. */
class SpareTranslatorTest {
    private static final String SCRIPT = "import helper, given\nprint(helper.WORD, given.WORD)\n";

    @TempDir
    Path temporary;

    private GuestCompiler go;
    private PythonCompiler eager;
    private Spares.Keeping keeping;
    private Path home;

    @BeforeEach
    void startOneAhead() throws Exception {
        go = GuestCompiler.provision(System.getenv(), System.err);
        eager = new PythonCompiler(go, System.err);
        keeping = go.spares().keep();
        home = homeWith("home", "at first");
        assertThat(eager.translate(in(home, SCRIPT))).contains("at first");
        assertThat(ReadySpares.count(go.spares())).isOne();
    }

    @AfterEach
    void stop() {
        keeping.close();
    }

    @Test
    void itReadsTheFilesAsTheyAreWhenItIsAsked() throws Exception {
        Files.writeString(home.resolve("helper.py"), "WORD = 'since then'\n");

        assertThat(eager.translate(in(home, SCRIPT)))
                .contains("since then", "in memory")
                .isEqualTo(Guests.PYTHON.translate(in(home, SCRIPT)));
    }

    @Test
    void itServesNoOtherHomeNotEvenAtTheSamePath() throws Exception {
        assertThat(eager.translate(in(homeWith("other", "another's"), SCRIPT))).doesNotContain("at first");

        Files.move(home, temporary.resolve("moved"));
        homeWith("home", "in its place");

        assertThat(eager.translate(in(home, SCRIPT))).contains("in its place").doesNotContain("at first");
    }

    @Test
    void itRefusesAsANewOneDoes() {
        assertThatThrownBy(() -> eager.translate(in(home, "import subprocess\n")))
                .isInstanceOf(RejectedException.class)
                .hasMessageStartingWith("job.py:1:1: module 'subprocess' is not supported");
    }

    @Test
    void aProgramThatSparesBuildIsTheOneThatIsBuiltWithout() throws Exception {
        int abi = go.sandbox().landlockAbi();
        eager.compile(in(home, "print('" + UUID.randomUUID() + "')"), Sandbox.hostArch(), abi, Guests.OPTIONS);
        assertThat(ReadySpares.count(go.spares()))
                .as("a translator, three for tools, and a linker")
                .isEqualTo(5);
        PythonSource source = in(home, SCRIPT + "unused = '" + UUID.randomUUID() + "'\n");

        Guest built = eager.compile(source, Sandbox.hostArch(), abi, Guests.OPTIONS);

        assertThat(Guests.run(built, "").out()).isEqualTo("at first in memory\n");
        Files.delete(built.binary());
        assertThat(Guests.compile(source).bundle()).isEqualTo(built.bundle());
    }

    private Path homeWith(String name, String word) throws Exception {
        Path folder = Files.createDirectory(temporary.resolve(name));
        Files.writeString(folder.resolve("helper.py"), "WORD = \"" + word + "\"\n");
        return folder;
    }

    private static PythonSource in(Path home, String script) {
        var how = new PythonSource.Invocation(
                Guest.HOME, List.of(new PythonSource.Shown(home, Guest.HOME)), Map.of(), List.of());
        Map<String, byte[]> given = Map.of("given.py", "WORD = 'in memory'\n".getBytes(UTF_8));
        return PythonSource.of("job.py", "job.py", script.getBytes(UTF_8), given, how);
    }
}
