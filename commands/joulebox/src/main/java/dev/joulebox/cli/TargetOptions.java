package dev.joulebox.cli;

import dev.joulebox.policy.Arch;
import dev.joulebox.python.Compilers;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.toolchain.BuildOptions;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The kernel that a guest is built for, when that need not be this one. */
final class TargetOptions {
    @Option(
            names = "--arch",
            paramLabel = "ARCH",
            converter = ArchName.class,
            description = "x86_64 or aarch64 (default: this machine's).")
    private @Nullable Arch arch;

    @Option(
            names = "--landlock-abi",
            paramLabel = "N",
            converter = LandlockAbi.class,
            description = "The Landlock ABI that the bundle requires (default: this kernel's, 7 at most).")
    private @Nullable Integer landlockAbi;

    Guest compile(Console console, Path program, BuildOptions options) throws RejectedException, IOException {
        return compile(console, program, Optional.empty(), Map.of(), options);
    }

    Guest compile(
            Console console, Path program, Optional<Path> home, Map<String, String> variables, BuildOptions options)
            throws RejectedException, IOException {
        Compilers compilers = console.compilers();
        int abi = landlockAbi != null ? landlockAbi : compilers.go().sandbox().landlockAbi();
        return compilers.compile(program, home, variables, arch != null ? arch : Sandbox.hostArch(), abi, options);
    }

    static final class ArchName implements ITypeConverter<Arch> {
        @Override
        public Arch convert(String name) {
            return Arch.named(name)
                    .orElseThrow(() -> new TypeConversionException("'" + name + "' is not x86_64 or aarch64"));
        }
    }

    static final class LandlockAbi implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("\\d{1,2}") || Integer.parseInt(text) > Confinement.MAX_LANDLOCK_ABI) {
                throw new TypeConversionException("'" + text + "' is not 0 to " + Confinement.MAX_LANDLOCK_ABI);
            }
            return Integer.valueOf(text);
        }
    }
}
