package dev.joulebox.golang;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** For {@code bin/check}: provisions Go and shellcheck, and prints Go's root, Go's build cache and shellcheck's path. */
final class Linters {
    private static final String SHELLCHECK = "0.11.0";

    private Linters() {}

    public static void main(String[] arguments) {
        try {
            GoToolchain go = GoToolchain.provision(System.getenv(), System.err);
            Path shellcheck = shellcheck(System.getenv(), System.err);
            System.out.println(go.root());
            System.out.println(go.run(GoArch.host(), go.root(), List.of("env", "GOCACHE")));
            System.out.println(shellcheck);
        } catch (IOException e) {
            System.err.println("check: " + e.getMessage());
            System.exit(1);
        }
    }

    static Path shellcheck(Map<String, String> environment, PrintStream progress) throws IOException {
        List<Path> installed = Commands.onPath("shellcheck", environment);
        if (!installed.isEmpty()) {
            return installed.get(0);
        }
        Path entry = Xdg.cache(environment).resolve("shellcheck-" + SHELLCHECK);
        CacheFolders.ensure(entry, scratch -> {
            Conda conda = Conda.clients(environment).stream()
                    .findFirst()
                    .orElseThrow(() -> new SetupException(
                            "shellcheck is needed. Install it (apt-get install shellcheck), or install micromamba."));
            progress.println("Installing shellcheck " + SHELLCHECK + " from conda-forge (once)");
            return conda.install("shellcheck=" + SHELLCHECK, scratch);
        });
        return entry.resolve("bin/shellcheck");
    }
}
