package dev.joulebox.python;

import dev.joulebox.policy.Arch;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The compiler of each language that a guest can be written in. Threads may share one. */
public final class Compilers {
    private final GuestCompiler go;
    private final PrintStream progress;
    private @Nullable PythonCompiler python;

    /** Finds or installs Go. {@code progress} hears of the slow steps of a first use. */
    public Compilers(Map<String, String> environment, PrintStream progress) throws IOException {
        this.go = GuestCompiler.provision(environment, progress);
        this.progress = progress;
    }

    public GuestCompiler go() {
        return go;
    }

    /** Its first use translates Python's library. */
    public synchronized PythonCompiler python() throws IOException {
        if (python == null) {
            python = new PythonCompiler(go, progress);
        }
        return python;
    }

    /** Compiles a {@code .py} file, a {@code .go} file or the folder of a Go package. */
    public Guest compile(Path program, Arch arch, int landlockAbi, BuildOptions options)
            throws RejectedException, IOException {
        if (PythonSource.isPython(program)) {
            PythonSource source = PythonSource.of(program);
            return python().compile(source, arch, landlockAbi, options);
        }
        return go.compile(program, arch, landlockAbi, options);
    }
}
