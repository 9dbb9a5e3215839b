package dev.joulebox.golang;

import dev.joulebox.golang.Checksums.Depth;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A Go 1.26 tree, which is only ever read.
 *
 * @param root its {@code GOROOT}
 * @param version such as {@code go1.26.3}
 * @param cache Joulebox's cache folder, which takes everything that the toolchain writes
 * @param prebuilt the folder of {@link Pack}s, which is looked in before anything is built. It need not exist
 */
public record GoToolchain(Path root, String version, Path cache, Path prebuilt) {
    /** Finds Go, or installs it into the cache and tells {@code progress} so. */
    public static GoToolchain provision(Map<String, String> environment, PrintStream progress) throws IOException {
        return new GoProvisioner(environment).provision(GoArchive.official(GoArch.host()), progress);
    }

    /** Finds Go, and installs nothing. */
    public static Optional<GoToolchain> find(Map<String, String> environment) throws IOException {
        return new GoProvisioner(environment).find();
    }

    public GoToolchain withPrebuilt(Path layer) {
        return new GoToolchain(root, version, cache, layer);
    }

    /** If Joulebox installed this Go, repairs those of the chosen files that are damaged. Any other Go is the user's. */
    public void check(Depth depth, Predicate<String> chosen) throws IOException {
        GoProvisioner.check(cache, depth, chosen);
    }

    Path buildCache() {
        return cache.resolve("go/build");
    }

    /** A program such as {@code compile} or {@code link}. */
    public Path tool(String name) throws SetupException {
        return root.resolve("pkg/tool/linux_" + GoArch.host().goName()).resolve(name);
    }

    /** A {@code go} command that builds for Linux, uses no network, and that none of the user's settings reach. */
    public ProcessBuilder command(GoArch arch, List<String> arguments) {
        List<String> words = new ArrayList<>();
        words.add(root.resolve("bin/go").toString());
        words.addAll(arguments);
        Path state = cache.resolve("go");
        Map<String, String> variables = new HashMap<>();
        variables.put("GOROOT", root.toString());
        variables.put("GOOS", "linux");
        variables.put("GOARCH", arch.goName());
        variables.put("CGO_ENABLED", "0");
        variables.put("GOENV", "off");
        variables.put("GOWORK", "off");
        variables.put("GOPROXY", "off");
        variables.put("GOTOOLCHAIN", "local");
        variables.put("GOCACHE", buildCache().toString());
        // Go refuses to overlay files below GOMODCACHE, where a toolchain that Go itself downloaded lies.
        // With a module cache of our own, such a toolchain serves like any other.
        variables.put("GOPATH", state.resolve("path").toString());
        variables.put("GOMODCACHE", state.resolve("path/mod").toString());
        // With no HOME there is no configuration folder, and so Go collects no telemetry and starts no uploader.
        variables.put("TMPDIR", System.getProperty("java.io.tmpdir"));
        return Subprocesses.command(words, variables);
    }

    /** Runs {@link #command} in a folder. Returns what it printed, or throws with the end of that. */
    public String run(GoArch arch, Path folder, List<String> arguments) throws IOException {
        return Subprocesses.run(command(arch, arguments).directory(folder.toFile()));
    }
}
