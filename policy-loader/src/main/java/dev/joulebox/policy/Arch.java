package dev.joulebox.policy;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A kernel's architecture. It prints as its name in bundles and flags. */
public enum Arch {
    X86_64,
    AARCH64;

    /** Also takes the names that Go, Docker and Java use. */
    public static Optional<Arch> named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "x86_64", "x86-64", "amd64" -> Optional.of(X86_64);
            case "aarch64", "arm64" -> Optional.of(AARCH64);
            default -> Optional.empty();
        };
    }

    /** This machine's architecture, if it is one of ours. */
    public static Optional<Arch> host() {
        return named(System.getProperty("os.arch", ""));
    }

    public Abi nativeAbi() {
        return abis().get(0);
    }

    /** Every way into a kernel of this architecture, the native one first. */
    public List<Abi> abis() {
        return switch (this) {
            case X86_64 -> List.of(Abi.X86_64, Abi.I386, Abi.X32);
            case AARCH64 -> List.of(Abi.AARCH64, Abi.ARM);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
