package dev.joulebox.assess.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.joulebox.assess.Run;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every feed's address is the test's own server on the loopback interface. */
class SyncCommandTest {
    @TempDir
    Path folder;

    private HttpServer server;
    private String origin;

    @BeforeEach
    void serveFixtures() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                Path file =
                        Repository.fixture("records" + exchange.getRequestURI().getPath());
                exchange.getResponseHeaders().set("Last-Modified", "Fri, 21 Aug 2026 12:00:00 GMT");
                if (!Files.isRegularFile(file)) {
                    exchange.sendResponseHeaders(404, -1);
                } else if (exchange.getRequestHeaders().containsKey("If-Modified-Since")) {
                    exchange.sendResponseHeaders(304, -1);
                } else {
                    exchange.sendResponseHeaders(200, Files.size(file));
                    Files.copy(file, exchange.getResponseBody());
                }
            }
        });
        server.start();
        origin = "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void oneFeedsFailureLeavesTheOthersSyncedAndExitsWith3() {
        Run run = sync().exits(3);
        assertThat(run.err())
                .contains("kernel was not synced", "/absent.tar.gz: the server answered 404", "--kernel-url");
        assertThat(run.words()).contains("kev: imported from " + origin + "/kev.csv", "3 scores");
    }

    @Test
    void aKernelMirrorKeepsPlainSyncFromThePublisherOfTheOlderCves() {
        // Were it not skipped, the request would end at the test's own server, as the proxy.
        Run skipped = sync("--proxy", origin, "--retries", "0");
        assertThat(skipped.words()).contains("pre-cna: skipped", "--pre-cna-url", "sync pre-cna");
        assertThat(skipped.err()).doesNotContain("pre-cna");
        assertThat(sync("pre-cna", "--pre-cna-url", origin + "/absent/")
                        .exits(3)
                        .err())
                .contains("pre-cna was not synced", origin + "/absent/");
    }

    @Test
    void downloadsAgainOnlyWhenForced() {
        sync("epss").exits(0);
        assertThat(sync("epss").exits(0).out()).startsWith("epss: unchanged").doesNotContain("kev");
        assertThat(sync("epss", "--force").exits(0).out()).startsWith("epss: imported");
    }

    @Test
    void anOptionOverridesItsVariable() {
        assertThat(sync("kev", "--kev-url", origin + "/epss.csv").exits(3).err())
                .contains("holds no KEV entries");
    }

    @Test
    void refusesBadOptionsBeforeAnyDownload() {
        assertThat(sync("--epss-url", "file:///scores.csv").exits(2).err()).contains("--epss-url", "https://");
        assertThat(sync("--timeout", "0").exits(2).err()).contains("--timeout");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void plainSyncFetchesTheDistributionOfTheProjectsKernelAndNoOther() throws IOException {
        Path project = Files.writeString(folder.resolve("joulebox.yaml"), "kernel: 6.12.27+deb13-amd64\n");
        // Were it not skipped, the request would end at the test's own server, as the proxy.
        assertThat(sync("--project", project.toString(), "--proxy", origin, "--retries", "0")
                        .words())
                .contains("debian: skipped", "--mirror debian=URL")
                .doesNotContain("ubuntu", "rhel");
        assertThat(sync("--project", project.toString(), "--mirror", "debian=" + origin + "/debian-tracker.json")
                        .words())
                .contains("debian: imported", "Debian's tracker");
        Run report = Run.of(
                "--project",
                project,
                "--db",
                folder.resolve("store.db"),
                "--format=json",
                "--policy",
                Files.writeString(folder.resolve("app.json"), "{\"defaultAction\": \"SCMP_ACT_ALLOW\"}"));
        assertThat(report.finding("CVE-2026-900001").path("host").asText()).isEqualTo("patched");
        assertThat(sync("--mirror", origin).exits(2).err()).contains("FEED=URL");
    }

    private Run sync(String... options) {
        Map<String, String> environment = Map.of(
                "JOULEBOX_KERNEL_URL", origin + "/absent.tar.gz",
                "JOULEBOX_KEV_URL", origin + "/absent.csv " + origin + "/kev.csv",
                "JOULEBOX_EPSS_URL", origin + "/epss.csv",
                "XDG_CACHE_HOME", folder.resolve("cache").toString(),
                "no_proxy", "*");
        Stream<String> command =
                Stream.of("sync", "--db", folder.resolve("store.db").toString());
        return Run.with(
                environment, false, Stream.concat(command, Stream.of(options)).toArray());
    }
}
