package dev.joulebox.cli;

import dev.joulebox.plumbing.AtomicFiles;
import dev.joulebox.plumbing.Places;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.python.PythonSource;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(name = "build", description = "Compile a program to a static executable that holds its own filter.")
final class BuildCommand implements Callable<Integer> {
    private static final byte[] ELF = {0x7f, 'E', 'L', 'F'};

    @ParentCommand
    private JouleboxMain main;

    @Spec
    private CommandSpec spec;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where to write it (default: the program's name, in the current folder).")
    private @Nullable Path output;

    @Option(names = "--bundle", paramLabel = "FILE", description = "Also write its policy bundle.")
    private @Nullable Path bundle;

    @Option(names = "--emit-go", description = "Print the Go that a .py file is translated to, and build nothing.")
    private boolean emitGo;

    @Mixin
    private TargetOptions target;

    @Mixin
    private GuestOptions policy;

    @Parameters(paramLabel = "PROGRAM", description = Programs.DESCRIPTION)
    private Path program;

    @Override
    public Integer call() throws IOException, RejectedException {
        if (emitGo) {
            return printTranslation();
        }
        Path binary = output != null ? output : Path.of(Programs.nameOf(program));
        Programs.protect(spec, program, "--output " + binary, binary);
        checkReplaceable(binary, ELF, "an executable", "--output");
        if (bundle != null) {
            Programs.protect(spec, program, "--bundle " + bundle, bundle);
            if (Places.areOneFile(bundle, binary)) {
                throw new ParameterException(
                        spec.commandLine(),
                        "--bundle " + bundle + " is also where the executable goes; name another file");
            }
            checkReplaceable(bundle, new byte[] {'{'}, "a bundle", "--bundle");
        }
        Guest guest = target.compile(main.console(), program, policy.options());

        try (AtomicFiles files = new AtomicFiles()) {
            files.add(binary, AtomicFiles.Kind.EXECUTABLE, out -> Files.copy(guest.binary(), out));
            if (bundle != null) {
                files.add(bundle, AtomicFiles.Kind.PLAIN, AtomicFiles.Content.of(BundleJson.write(guest.bundle())));
            }
            files.commit();
        }
        return 0;
    }

    private int printTranslation() throws IOException, RejectedException {
        if (!PythonSource.isPython(program) || output != null || bundle != null) {
            throw new ParameterException(
                    spec.commandLine(), "--emit-go takes a .py file and prints to standard output; it writes no file");
        }

        main.console().print(main.console().compilers().translate(program));
        return 0;
    }

    /** A slip of the hand must not overwrite the source, or anything else that this command did not write. */
    private void checkReplaceable(Path file, byte[] start, String kind, String flag) throws IOException {
        boolean other = Files.isDirectory(file);
        if (Files.isRegularFile(file) && Files.size(file) > 0) {
            try (InputStream in = Files.newInputStream(file)) {
                other = !Arrays.equals(in.readNBytes(start.length), start);
            }
        }
        if (other) {
            throw new ParameterException(
                    spec.commandLine(), file + " exists and is not " + kind + "; name another file with " + flag);
        }
    }
}
