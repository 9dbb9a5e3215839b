package dev.joulebox.golang;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** For {@code bin/check}: provisions Go and the linters, and prints Go's root and build cache, and their paths. */
final class Linters {
    private static final String SHELLCHECK = "0.11.0";
    private static final String RUFF = "0.16.9";

    private Linters() {}

    public static void main(String[] arguments) {
        try {
            GoToolchain go = GoToolchain.provision(System.getenv(), System.err);
            Path shellcheck = shellcheck(System.getenv(), System.err);
            System.out.println(go.root());
            System.out.println(go.run(GoArch.host(), go.root(), List.of("env", "GOCACHE")));
            System.out.println(shellcheck);
            System.out.println(linter("ruff", RUFF, "pipx install ruff", System.getenv(), System.err));
        } catch (IOException e) {
            System.err.println("check: " + e.getMessage());
            System.exit(1);
        }
    }

    static Path shellcheck(Map<String, String> environment, PrintStream progress) throws IOException {
        return linter("shellcheck", SHELLCHECK, "apt-get install shellcheck", environment, progress);
    }

    private static Path linter(
            String name, String version, String install, Map<String, String> environment, PrintStream progress)
            throws IOException {
        List<Path> installed = Subprocesses.onPath(name, environment);
        if (!installed.isEmpty()) {
            return installed.get(0);
        }
        Path entry = Xdg.cache(environment).resolve(name + "-" + version);
        CacheFolders.ensure(entry, scratch -> {
            Conda conda = Conda.clients(environment).stream()
                    .findFirst()
                    .orElseThrow(() -> new SetupException(
                            name + " is needed. Install it (" + install + "), or install micromamba."));
            progress.println("Installing " + name + " " + version + " from conda-forge (once)");
            return conda.install(name + "=" + version, scratch);
        });
        return entry.resolve("bin/" + name);
    }
}
