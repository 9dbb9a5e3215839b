package dev.joulebox.playd.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.playd.Settings;
import dev.joulebox.playd.http.Client;
import dev.joulebox.playd.http.Eventually;
import dev.joulebox.playd.session.Supervisor;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class MainTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final Map<String, String> environment = new HashMap<>(System.getenv());
    private final CompletableFuture<Runnable> signal = new CompletableFuture<>();

    @TempDir
    Path folder;

    private interface Visit {
        void with(URI uri) throws Exception;
    }

    @BeforeEach
    void isolate() {
        environment.put("XDG_DATA_HOME", folder.toString());
        environment.remove("PLAYD_TOKEN");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --listen nowhere              | not an address
            --listen 70000                | not an address
            --memory lots                 | not a size
            --memory 1m                   | between 64 MiB
            --max-runs 0                  | above zero
            --ttl 2d --max-ttl 1h         | at most
            --tls-key key.pem             | together
            --tls-cert a --tls-key b      | only with --listen
            --listen 0 --allow-origin *   | not an origin
            --token=hidden-hidden-hidden  | PLAYD_TOKEN
            --token hidden-hidden-hidden  | PLAYD_TOKEN
            """)
    void badUsageSaysWhy(String line, String cause) {
        assertThat(run(("--mcp " + line).split(" ", -1))).isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains(cause).doesNotContain("hidden", "Exception");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"playd-scratch/token", "runs.jsonl", "runs.jsonl.1", "sessions/one/files/home/token"})
    void aTokenFileThatPlaydWouldChangeIsRefused(String name) throws Exception {
        Path token = folder.resolve(name);
        Files.createDirectories(token.getParent());
        Files.writeString(token, Client.TOKEN);
        Path link = Files.createSymbolicLink(folder.resolve("link"), token);

        assertThat(run("--listen=0", "--state=" + folder, "--token-file=" + link))
                .isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("among the files that playd writes");
        assertThat(token).hasContent(Client.TOKEN);
    }

    @Test
    void helpStatesTheRealDefaults() {
        assertThat(run("--help")).isZero();
        assertThat(out.toString(UTF_8).replaceAll("\\s+", " "))
                .contains("127.0.0.1:7470", ": 24h)", ": 30d)", ": 2m)", ": 1h)", ": 1GiB)", ": 16MiB)");
        DaemonOptions stated = CommandLine.populateCommand(
                new DaemonOptions(),
                "--ttl 24h --max-ttl 30d --timeout 2m --max-timeout 1h --memory 1GiB --disk 1GiB --max-output 16MiB"
                        .split(" ", -1));
        assertThat(stated.settings(folder)).isEqualTo(Settings.in(folder));
    }

    @Test
    void anAddressWithoutAHostIsLoopback() throws Exception {
        InetSocketAddress usual = new InetSocketAddress(InetAddress.getAllByName("127.0.0.1")[0], 7470);
        assertThat(new DaemonOptions().address()).contains(usual);
        for (String text : new String[] {"7470", ":7470", "http://127.0.0.1:7470/"}) {
            assertThat(new ListenAddress().convert(text)).isEqualTo(usual);
        }
        assertThat(new ListenAddress().convert("[::1]:80"))
                .isEqualTo(new InetSocketAddress(InetAddress.getAllByName("::1")[0], 80));
    }

    @Test
    void takesTheTokenFromTheEnvironmentAndKeepsItFromSessions() throws Exception {
        environment.put("PLAYD_TOKEN", Client.TOKEN);
        serve(
                uri -> {
                    Client client = new Client(uri, Client.TOKEN);
                    assertThat(client.sh(client.session(), "env"))
                            .contains("HOME=")
                            .doesNotContain(Client.TOKEN);
                    assertThat(client.get("/health").json().get("limits").toString())
                            .contains(
                                    "\"sessions\":3,",
                                    "\"diskBytes\":5242880,",
                                    "\"timeoutSeconds\":90,\"maxTimeoutSeconds\":90,");
                },
                "--listen=0",
                "--max-sessions=3",
                "--disk=5MiB",
                "--max-timeout=1m30s");
        assertThat(folder.resolve("joulebox/playd/token")).doesNotExist();
        assertThat(out.size()).isZero();
    }

    @Test
    void aTokenFileComesFirstHoweverItWasSaved() throws Exception {
        environment.put("PLAYD_TOKEN", "the-other-token-of-this-test");
        Path file = Files.writeString(folder.resolve("secret"), Client.TOKEN + "\r\n", UTF_16);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        serve(
                uri -> {
                    new Client(uri, Client.TOKEN).get("/health").is(200);
                    new Client(uri, environment.get("PLAYD_TOKEN"))
                            .get("/health")
                            .is(401);
                },
                "--listen=0",
                "--token-file=" + file);
        assertThat(err.toString(UTF_8)).contains("other users can read");
    }

    @Test
    void doesNotStartWithoutAUsableTokenOrAddress() throws Exception {
        environment.put("PLAYD_TOKEN", "");
        assertThat(run("--listen=0")).isEqualTo(1);
        assertThat(run("--listen=0", "--token-file=" + folder + "/absent")).isEqualTo(1);
        environment.remove("PLAYD_TOKEN");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            assertThat(run("--listen=" + taken.getLocalPort())).isEqualTo(1);
        }
        assertThat(err.toString(UTF_8))
                .contains("PLAYD_TOKEN: a token is", "absent: no such file", "cannot listen on 127.0.0.1");
    }

    @Test
    void onlyAnMcpServerWithNoFolderOfItsOwnTakesTheNext() throws Exception {
        try (Supervisor first = Supervisor.open(
                Settings.in(folder.resolve("joulebox/playd")), environment, new PrintStream(err, true, UTF_8))) {
            assertThat(run("--mcp")).isZero();
            assertThat(folder.resolve("joulebox/playd-2/sessions")).isDirectory();
            assertThat(err.toString(UTF_8)).doesNotContain("listening");
            assertThat(run("--mcp", "--state=" + first.settings().dataFolder())).isEqualTo(1);
            assertThat(run("--listen=0")).isEqualTo(1);
            assertThat(err.toString(UTF_8)).contains("another playd");
        }
    }

    private int run(String... arguments) {
        return PlaydMain.run(
                new PlaydMain.Console(
                        InputStream.nullInputStream(),
                        out,
                        new PrintStream(err, true, UTF_8),
                        environment,
                        signal::complete),
                arguments);
    }

    private void serve(Visit visit, String... arguments) throws Exception {
        CompletableFuture<Integer> status =
                CompletableFuture.supplyAsync(() -> run(arguments), task -> new Thread(task).start());
        try {
            Eventually.holds(
                    "playd listens",
                    10,
                    () -> status.isDone() || err.toString(UTF_8).matches("(?s).*listening on \\S+\n"));
            assertThat(status).as("%s", err).isNotDone();
            visit.with(URI.create(
                    err.toString(UTF_8).replaceFirst("(?s).*listening on ", "").strip()));
        } finally {
            signal.getNow(() -> {}).run();
        }
        assertThat(status.get(2, TimeUnit.MINUTES)).isZero();
    }
}
