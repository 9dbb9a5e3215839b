package dev.joulebox.python;

import dev.joulebox.policy.Arch;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.GuestCompiler;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The compiler of each language that a guest can be written in. Threads may share one. */
public final class Compilers {
    private final GuestCompiler go;
    private final PrintStream progress;
    private final Map<String, String> environment;
    private @Nullable PythonCompiler python;

    /** Finds or installs Go. {@code progress} hears of the slow steps of a first use. */
    public Compilers(Map<String, String> environment, PrintStream progress) throws IOException {
        this.go = GuestCompiler.provision(environment, progress);
        this.progress = progress;
        this.environment = Map.copyOf(environment);
    }

    public GuestCompiler go() {
        return go;
    }

    public synchronized PythonCompiler python() throws IOException {
        if (python == null) {
            python = new PythonCompiler(go, progress);
        }
        return python;
    }

    /** Gives the Go for a {@code .py} file. */
    public String translate(Path program) throws RejectedException, IOException {
        PythonSource source = PythonSource.of(program, Optional.empty(), environment);
        return python().translate(source);
    }

    /** Compiles a {@code .py} file, a {@code .go} file or the folder of a Go package. */
    public Guest compile(Path program, Arch arch, int landlockAbi, BuildOptions options)
            throws RejectedException, IOException {
        return compile(program, Optional.empty(), Map.of(), arch, landlockAbi, options);
    }

    /** The same, for a run with this home and these variables, which bear on where Python looks for modules. */
    public Guest compile(
            Path program,
            Optional<Path> home,
            Map<String, String> variables,
            Arch arch,
            int landlockAbi,
            BuildOptions options)
            throws RejectedException, IOException {
        if (PythonSource.isPython(program)) {
            var all = new HashMap<>(environment);
            all.putAll(variables);
            return python().compile(PythonSource.of(program, home, all), arch, landlockAbi, options);
        }
        return go.compile(program, arch, landlockAbi, options);
    }
}
