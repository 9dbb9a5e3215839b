package dev.joulebox.playd.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.playd.cli.PlaydProcess;
import dev.joulebox.playd.http.Client;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs agent.mjs, with the packages that .ci/run installs from the lock file beside it. */
class TypeScriptSdkTest {
    @TempDir
    Path folder;

    @Test
    void agentsDoOrdinaryWorkOverStdioAndHttp() throws Exception {
        work(Map.of());
    }

    @Test
    @Tag("opt-in")
    void andLoseNothingToTheClientsTimeout() throws Exception {
        work(Map.of("PATIENT", "yes"));
    }

    private void work(Map<String, String> variables) throws Exception {
        Stream.of("sqlite3", "zip", "unzip", "file").forEach(Needs::program);
        Path cache = Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache"));
        Path packages = cache.resolve("joulebox-ci/mcp-client/node_modules");
        Needs.that(Files.isDirectory(packages), "the TypeScript MCP SDK in " + packages + ", where .ci/run puts it");
        Path script = Files.copy(
                Repository.root().resolve("runtime/playd/src/test/mcp-client/agent.mjs"), folder.resolve("agent.mjs"));
        Path link = Files.createSymbolicLink(folder.resolve("node_modules"), packages);
        Path log = folder.resolve("agent.log");

        try (PlaydProcess playd = PlaydProcess.start(folder)) {
            Client host = playd.client();
            List<String> command = new ArrayList<>(List.of(
                    Needs.program("node").toString(), script.toString(), host.base() + "/mcp", folder.toString()));
            command.addAll(PlaydProcess.command("--mcp"));
            ProcessBuilder builder =
                    new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
            builder.environment().putAll(variables);
            builder.environment().put("TOKEN", host.token());
            builder.environment()
                    .put("SESSION_TOKEN", host.confinedTo(host.session()).token());
            Process node = builder.start();
            try {
                node.waitFor(20, TimeUnit.MINUTES);
                assertThat(Files.readString(log))
                        .contains(
                                "stdio 2025-11-25: done",
                                "stdio 2026-07-28: done",
                                "http 2025-11-25: done",
                                "http 2026-07-28: done")
                        .doesNotContain("internal error");
                assertThat(node.exitValue()).isZero();
            } finally {
                node.descendants().forEach(ProcessHandle::destroyForcibly);
                node.destroyForcibly();
                Files.delete(link);
            }
        }
    }
}
