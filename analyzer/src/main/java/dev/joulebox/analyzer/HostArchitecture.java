package dev.joulebox.analyzer;

import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.policy.Arch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds a host's architecture in what was said of it. All that speak must agree, and name one of ours. */
final class HostArchitecture {
    /** As RPM, Debian and Raspberry Pi OS put them in a release. */
    private static final Pattern IN_RELEASE = Pattern.compile(
            "(?i)(?<![a-z0-9])(x86[_-]64|amd64|aarch64|arm64"
                    + "|i[3-6]86|686(?=-pae)|(?<=\\d-)(?:rt-)?686$|armv\\d\\w*|armmp|armhf|armel|lpae|(?<=rpi-)v[67]l?|v7l?(?=\\+$)"
                    + "|ppc(?:64\\w*)?|powerpc\\w*|s390x?|riscv\\d*|loong(?:arch)?64|mips\\w*|sparc64|parisc\\d*|m68k)(?![a-z0-9])");

    /** The option that each architecture's Kconfig sets, and the name that a message gives it. */
    private static final Map<String, String> IN_CONFIG = new TreeMap<>(Map.of(
            "CONFIG_X86_64", "x86_64",
            "CONFIG_ARM64", "aarch64",
            "CONFIG_X86_32", "i386",
            "CONFIG_ARM", "arm",
            "CONFIG_PPC", "powerpc",
            "CONFIG_RISCV", "riscv",
            "CONFIG_S390", "s390",
            "CONFIG_LOONGARCH", "loongarch",
            "CONFIG_MIPS", "mips",
            "CONFIG_UML", "um"));

    /** {@code source} is a phrase that the name completes. */
    private record Statement(String source, String name) {
        @Override
        public String toString() {
            return source + " " + name;
        }
    }

    private HostArchitecture() {}

    static Optional<Arch> of(KernelRelease kernel, Optional<Arch> stated, Optional<KernelConfig> config) {
        List<Statement> statements = new ArrayList<>();
        stated.ifPresent(arch -> statements.add(new Statement("--arch says", arch.toString())));
        IN_RELEASE
                .matcher(kernel.toString())
                .results()
                .forEach(word -> statements.add(new Statement(kernel + " is a kernel for", word.group())));
        config.ifPresent(file -> statements.addAll(in(file)));
        for (Statement statement : statements) {
            Statement first = statements.get(0);
            if (Arch.named(statement.name()).isEmpty()) {
                throw new IllegalArgumentException(statement + ", and only x86_64 and aarch64 can be assessed");
            } else if (!Arch.named(statement.name()).equals(Arch.named(first.name()))) {
                throw new IllegalArgumentException(statement + ", another architecture: " + first);
            }
        }
        return statements.stream().findFirst().flatMap(statement -> Arch.named(statement.name()));
    }

    private static List<Statement> in(KernelConfig file) {
        List<Statement> statements = new ArrayList<>();
        String source = file.file() + ": this is a config for";
        IN_CONFIG.forEach((option, name) -> {
            if (file.isOn(option)) {
                statements.add(new Statement(source, name));
            }
        });
        for (KernelConfig.Header header : file.headers()) {
            // One folder serves both widths of x86, and a 32-bit kernel's file sets CONFIG_X86_32.
            statements.add(new Statement(source, header.arch().equalsIgnoreCase("x86") ? "x86_64" : header.arch()));
        }
        return statements;
    }
}
