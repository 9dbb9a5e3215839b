package dev.joulebox.golang;

import java.util.Locale;
import java.util.Optional;

/** The architectures that Joulebox builds for, as Go names them. */
public enum GoArch {
    AMD64,
    ARM64;

    /** Takes Go's name or the kernel's. */
    public static Optional<GoArch> named(String name) {
        return switch (name) {
            case "amd64", "x86_64" -> Optional.of(AMD64);
            case "arm64", "aarch64" -> Optional.of(ARM64);
            default -> Optional.empty();
        };
    }

    public static GoArch host() throws SetupException {
        String name = System.getProperty("os.arch");
        return named(name)
                .orElseThrow(() -> new SetupException("programs run on x86-64 and AArch64 only, and this is " + name));
    }

    /** The value of {@code GOARCH}. */
    public String goName() {
        return name().toLowerCase(Locale.ROOT);
    }
}
