package dev.joulebox.golang;

import dev.joulebox.plumbing.Proxies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A conda client, used with conda-forge alone whatever channels its user has configured. */
record Conda(Path client, Map<String, String> environment) {
    /** The clients on {@code PATH}, fastest first. */
    static List<Conda> clients(Map<String, String> environment) {
        return Stream.of("micromamba", "mamba", "conda")
                .flatMap(name -> Subprocesses.onPath(name, environment).stream().limit(1))
                .map(client -> new Conda(client, environment))
                .toList();
    }

    /** Installs a package into a new prefix below {@code scratch}, and returns that prefix. */
    Path install(String specification, Path scratch) throws IOException {
        Path prefix = scratch.resolve("prefix");
        List<String> words = List.of(
                client.toString(),
                "create",
                "--yes",
                "--quiet",
                "--prefix",
                prefix.toString(),
                "--override-channels",
                "--channel",
                "conda-forge",
                specification);
        Subprocesses.run(
                Subprocesses.command(words, Proxies.of(environment).exported()).directory(scratch.toFile()));
        return prefix;
    }
}
