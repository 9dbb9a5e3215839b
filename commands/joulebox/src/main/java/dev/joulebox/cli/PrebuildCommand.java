package dev.joulebox.cli;

import dev.joulebox.golang.GoToolchain;
import dev.joulebox.policy.Arch;
import dev.joulebox.python.PythonCompiler;
import dev.joulebox.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "prebuild",
        description = "Compile Joulebox's own programs and libraries into lib/prebuilt, so that no first use has to.")
final class PrebuildCommand implements Callable<Integer> {
    @ParentCommand
    private JouleboxMain main;

    @Option(names = "--core", description = "Of the libraries, only what the simplest programs need.")
    private boolean core;

    @Option(
            names = "--arch",
            paramLabel = "ARCH",
            converter = TargetOptions.ArchName.class,
            description = "x86_64 or aarch64 (default: this machine's).")
    private @Nullable Arch arch;

    @Override
    public Integer call() throws IOException {
        Console console = main.console();
        GoToolchain go = GoToolchain.provision(console.environment(), console.err());
        checkWritable(go.prebuilt());
        Arch target = arch != null ? arch : Sandbox.hostArch();
        Prebuild.fill(go, target, !core, console.err());
        if (target == Sandbox.hostArch()) {
            PythonCompiler.prebuildTranslator(go, console.err());
        }
        console.print(go.prebuilt() + " is ready for " + target + " and " + go.version() + ".\n");
        return 0;
    }

    private static void checkWritable(Path layer) throws IOException {
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(layer), ".", ""));
        } catch (FileSystemException e) {
            throw new IOException("cannot write to " + layer + ". Run this as the owner of the installation.", e);
        }
    }
}
