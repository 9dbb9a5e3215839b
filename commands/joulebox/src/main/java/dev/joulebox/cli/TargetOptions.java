package dev.joulebox.cli;

import dev.joulebox.policy.Arch;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.sandbox.Sandbox;
import java.io.IOException;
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

    Arch arch() throws IOException {
        return arch != null ? arch : Sandbox.hostArch();
    }

    int landlockAbi(Sandbox host) throws IOException {
        return landlockAbi != null ? landlockAbi : host.landlockAbi();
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
