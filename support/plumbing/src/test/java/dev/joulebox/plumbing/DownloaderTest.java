package dev.joulebox.plumbing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every download here is from the test's own TLS server, on the loopback interface. */
class DownloaderTest {
    private static final SSLSocketFactory USUAL_TRUST = HttpsURLConnection.getDefaultSSLSocketFactory();
    private static final List<String> HEADERS = new CopyOnWriteArrayList<>();
    private static HttpsServer server;
    private static SSLContext tls;

    @TempDir
    Path folder;

    @BeforeAll
    static void start(@TempDir Path keys) throws Exception {
        Path file = keys.resolve("keys.p12");
        List<String> command = new ArrayList<>(
                List.of(System.getProperty("java.home") + "/bin/keytool", "-keystore", file.toString()));
        command.addAll(List.of(
                "-genkeypair -keyalg EC -storepass invented -dname CN=test -ext san=ip:127.0.0.1".split(" ", -1)));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(file.toFile(), "invented".toCharArray());
        KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
        own.init(store, "invented".toCharArray());
        TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
        trusted.init(store);
        tls = SSLContext.getInstance("TLS");
        tls.init(own.getKeyManagers(), trusted.getTrustManagers(), null);

        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getRequestHeaders().forEach((name, values) -> HEADERS.add(name));
                String path = exchange.getRequestURI().getPath();
                exchange.getResponseHeaders().set("Connection", "close");
                exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"test\"");
                exchange.getResponseHeaders()
                        .set(
                                "Location",
                                "http://127.0.0.1:" + server.getAddress().getPort());
                exchange.sendResponseHeaders(Integer.parseInt(path.substring(1)), 0);
                exchange.getResponseBody().write("the file".getBytes(UTF_8));
            }
        });
        server.start();
    }

    @BeforeEach
    void trust() {
        HEADERS.clear();
        HttpsURLConnection.setDefaultSSLSocketFactory(tls.getSocketFactory());
    }

    @AfterAll
    static void stop() {
        server.stop(0);
        HttpsURLConnection.setDefaultSSLSocketFactory(USUAL_TRUST);
    }

    private String fetch(int status, Map<String, String> environment, long limit) throws Exception {
        Path file = folder.resolve("file");
        Address address =
                Address.parse("https://127.0.0.1:" + server.getAddress().getPort() + "/" + status);
        Downloader downloader = new Downloader(Proxies.of(environment), Duration.ofSeconds(60), limit);
        new Retries(2, Duration.ZERO)
                .run(
                        () -> downloader.fetch(address, Downloader.Edition.NONE, file, (bytes, total) -> {}),
                        failure -> {});
        return Files.readString(file);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "https_proxy | http://me:secret | me:secret",
                "HTTPS_PROXY | me:secret | me:secret",
                "https_proxy | http://CORP%5Cme:p%40ss%3A+%20%25 | CORP\\me:p@ss:+ %",
                "https_proxy | http://me:p@s/s#100% | me:p@s/s#100%",
                "https_proxy | http://me:p%C3%A4%E2%82%AC | me:p\u00e4\u20ac"
            })
    void aTunnelGetsTheProxysPasswordAndTheServerDoesNot(String variable, String written, String meant)
            throws Exception {
        try (TunnelProxy proxy = new TunnelProxy(meant, server.getAddress().getPort())) {
            Map<String, String> environment = Map.of(variable, written + "@" + proxy.authority());
            assertThat(fetch(200, environment, 100)).isEqualTo("the file");
            assertThat(proxy.logins).containsExactly(meant);
            assertThatThrownBy(() -> fetch(401, environment, 100)).hasMessage("the server answered 401");
            assertThat(HEADERS)
                    .isNotEmpty()
                    .noneMatch(name -> name.toLowerCase(Locale.ROOT).contains("authorization"));
        }
    }

    @Test
    void aWrongPasswordIsTriedOnceAndNotShown() throws Exception {
        try (TunnelProxy proxy = new TunnelProxy("me:right", server.getAddress().getPort())) {
            assertThatThrownBy(() -> fetch(200, Map.of("https_proxy", "me:mistaken@" + proxy.authority()), 100))
                    .hasMessageContaining("the proxy answered 407")
                    .hasMessageNotContaining("mistaken");
            assertThat(proxy.logins).containsExactly("me:mistaken");
        }
    }

    @Test
    void refusesADowngradeAnOversizedReplyAndAnUnknownCertificate() {
        assertThatThrownBy(() -> fetch(302, Map.of(), 100)).hasMessageContaining("from https to plain http");
        assertThatThrownBy(() -> fetch(200, Map.of(), 4)).hasMessageContaining("limit of 4 bytes");
        HttpsURLConnection.setDefaultSSLSocketFactory(USUAL_TRUST);
        assertThatThrownBy(() -> fetch(200, Map.of(), 100)).hasMessageContaining("trust store");
    }

    @Test
    void aBusyServerIsAskedAgain() {
        assertThatThrownBy(() -> fetch(503, Map.of(), 100)).hasMessage("the server answered 503");
        assertThat(HEADERS).filteredOn("Host"::equals).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "* | a.invalid | true", "x, .A.invalid | b.a.invalid | true", "*.a.invalid | a.invalid | true",
                "a.invalid | ba.invalid | false", "a.invalid:443 | a.invalid | true",
                        "a.invalid:80 | a.invalid | false",
                "192.0.2.0/25 | 192.0.2.127 | true", "192.0.2.0/25 | 192.0.2.128 | false", "::1 | [::1] | true"
            })
    void choosesNoProxyForAnExemptHost(String exempt, String host, boolean direct) throws FetchFailure {
        Proxies proxies = Proxies.of(Map.of("https_proxy", "my_proxy.invalid:3128", "NO_PROXY", exempt));
        assertThat(proxies.to(Address.parse("https://" + host + "/")).isEmpty()).isEqualTo(direct);
    }

    @Test
    void aProxyThatIsNotHttpIsRefusedWithoutItsPassword() {
        assertThatThrownBy(() -> fetch(200, Map.of("https_proxy", "socks5://me:secret@proxy.invalid"), 100))
                .hasMessageStartingWith("https_proxy: ")
                .hasMessageNotContaining("secret");
    }
}
