package dev.joulebox.cli;

import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.TrustedProgram;
import dev.joulebox.policy.Arch;
import dev.joulebox.python.library.PythonLibrary;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.probe.Prober;
import dev.joulebox.shell.Shell;
import dev.joulebox.toolchain.LibraryPacks;
import dev.joulebox.toolchain.Standby;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;

/** Fills the prebuilt layer with all that depends on no program and on no machine. It starts no sandbox. */
public final class Prebuild {
    static final List<TrustedProgram> PROGRAMS = List.of(
            new TrustedProgram(Sandbox.class, "launcher"),
            Rerun.PROGRAM,
            new TrustedProgram(Prober.class, "prober"),
            new TrustedProgram(LibraryPacks.class, "apicheck"),
            Standby.PROGRAM,
            new TrustedProgram(Shell.class, "client"),
            new TrustedProgram(Shell.class, "helper"));

    private Prebuild() {}

    /**
     * Adds to the layer of {@code go} what it lacks. The same sources and Go give the same bytes.
     *
     * @param all the whole of both libraries, and not only what the simplest programs need
     */
    public static void fill(GoToolchain go, Arch arch, boolean all, PrintStream progress) throws IOException {
        for (TrustedProgram program : PROGRAMS) {
            program.prebuild(go, arch == Arch.X86_64 ? GoArch.AMD64 : GoArch.ARM64, progress);
        }
        PythonLibrary python = new PythonLibrary(go);
        new LibraryPacks(go, arch, progress).write(all, python.support(), python.prebuild(all));
    }
}
