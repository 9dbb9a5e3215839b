package dev.joulebox.plumbing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.plumbing.AtomicFiles.Content;
import dev.joulebox.plumbing.AtomicFiles.Kind;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
    private static final Content BREAKS_OFF = out -> {
        out.write('x');
        throw new IOException("No space left on device");
    };

    @TempDir
    Path folder;

    @Test
    void aFailureKeepsEveryOldFileAndLeavesNoNewOneOrFolder() throws IOException {
        Path old = Files.writeString(folder.resolve("old"), "kept");
        Path deep = folder.resolve("a/b/new");
        try (AtomicFiles files = new AtomicFiles()) {
            files.add(old, Kind.PLAIN, Content.of("replaced"));
            assertThatThrownBy(() -> files.add(deep, Kind.NEW, BREAKS_OFF))
                    .hasMessage("cannot write " + deep + ": No space left on device");
        }
        assertThat(folder.toFile().list()).containsExactly("old");
        assertThat(old).hasContent("kept");
    }

    @Test
    void aFileKeepsItsPermissionsAndALinkToItStaysOne() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("file"));

        AtomicFiles.write(link, Kind.PLAIN, Content.of("new"));

        assertThat(file).hasContent("new");
        assertThat(link).isSymbolicLink();
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-rw----"));
    }

    @Test
    void eachKindOfNewFileHasItsPermissions() throws IOException {
        for (Kind kind : Kind.values()) {
            AtomicFiles.write(folder.resolve(kind.name()), kind, Content.of(""));
            assertThat(Files.isExecutable(folder.resolve(kind.name()))).isEqualTo(kind == Kind.EXECUTABLE);
        }
        assertThat(Files.getPosixFilePermissions(folder.resolve("PLAIN")))
                .isEqualTo(Files.getPosixFilePermissions(Files.createFile(folder.resolve("usual"))));
        assertThat(Files.getPosixFilePermissions(folder.resolve("PRIVATE")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void aNewFileDoesNotReplaceOneThatCameMeanwhile() throws IOException {
        Path file = folder.resolve("file");
        assertThatThrownBy(() -> AtomicFiles.write(file, Kind.NEW, out -> Files.writeString(file, "theirs")))
                .isInstanceOf(FileAlreadyExistsException.class);
        assertThat(file).hasContent("theirs");
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @Test
    void aDeviceIsWrittenInPlace() {
        Path full = Path.of("/dev/full");
        Needs.that(Files.exists(full), "/dev/full");
        assertThatThrownBy(() -> AtomicFiles.write(full, Kind.PLAIN, Content.of("x")))
                .hasMessageStartingWith("cannot write /dev/full: ");
    }

    @Test
    void aDescriptorThatWasOpenedToAppendKeepsWhatItsFileHad() throws Exception {
        Needs.that(Files.isDirectory(Path.of("/proc/self/fd")), "/proc");
        Path log = Files.writeString(folder.resolve("log"), "earlier\n");
        Process holder = new ProcessBuilder(Needs.program("cat").toString())
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        try {
            Path descriptor = Path.of("/proc/" + holder.pid() + "/fd/1");
            assertThat(Places.areOneFile(descriptor, log)).isTrue();
            AtomicFiles.write(descriptor, Kind.PLAIN, Content.of("later\n"));
        } finally {
            holder.destroy();
        }
        assertThat(log).hasContent("earlier\nlater\n");
    }

    @Test
    void aPlaceIsFoundThroughLinksAsTheKernelFindsIt() throws IOException {
        Path inner = Files.createDirectories(folder.resolve("a/b"));
        Files.createSymbolicLink(folder.resolve("short"), inner);
        Path dangling = Files.createSymbolicLink(folder.resolve("dangling"), Path.of("short/../new"));
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));

        assertThat(Places.areOneFile(dangling, folder.resolve("a/new"))).isTrue();
        assertThat(Places.areOneFile(dangling, folder.resolve("new"))).isFalse();
        assertThat(Places.areOneFile(Path.of("/dev/null"), Path.of("/dev/null")))
                .isFalse();
        assertThatThrownBy(() -> AtomicFiles.write(loop, Kind.PLAIN, Content.of("")))
                .hasMessageContaining("too many levels");
    }
}
