package dev.joulebox.toolchain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.golang.EmbeddedSources;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.Overlay;
import dev.joulebox.golang.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OverlayTest {
    @TempDir
    Path temporary;

    /** These are the packages that hold files of ours. The runtime converts integers to pointers by its nature. */
    @ParameterizedTest
    @EnumSource(GoArch.class)
    void passesGoVet(GoArch arch) throws IOException {
        GoToolchain overlaid = new GuestLibrary(Guests.go(), System.err).overlaid();
        List<String> vet = List.of("vet", "-trimpath", "-unsafeptr=false");
        List<String> packages = List.of(
                "internal/guest", "internal/poll", "internal/templatefiles/...", "os", "runtime", "syscall", "time");

        String findings = overlaid.run(
                arch,
                overlaid.root().resolve("src"),
                Stream.concat(vet.stream(), packages.stream()).toList());

        assertThat(findings).isEmpty();
    }

    @Test
    void aToolchainWhoseAnchorHasMovedFailsClearly() throws IOException {
        Path root = temporary.resolve("go");
        Files.createDirectories(root.resolve("src/runtime"));
        Files.writeString(root.resolve("src/runtime/proc.go"), "package runtime\n");
        GoToolchain changed = new GoToolchain(root, "go1.26.99", temporary, temporary);
        EmbeddedSources overlay = EmbeddedSources.of(GuestLibrary.class, GuestLibrary.OVERLAY);

        assertThatThrownBy(() -> Overlay.write(changed, overlay, temporary.resolve("overlaid")))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(
                        "does not fit go1.26.99",
                        "src/runtime/proc.go must hold \"const haveSysmon",
                        "JOULEBOX_GOROOT");
    }
}
