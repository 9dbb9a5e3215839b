package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.joulebox.playd.Settings;
import dev.joulebox.playd.Tuned;
import dev.joulebox.playd.replica.Peering;
import dev.joulebox.playd.replica.PeersFile;
import dev.joulebox.testing.Needs;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TlsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "genrsa -traditional 2048",
                "genrsa 2048",
                "ecparam -name prime256v1 -genkey",
                "genpkey -algorithm ed25519"
            })
    void readsKeysAsOpensslWritesThem(String generate) throws Exception {
        TlsFiles files = make("a", generate);
        assertThat(files.load().isKeyEntry("playd")).isTrue();
        Path both = Files.writeString(
                folder.resolve("both.pem"),
                "\ufeff"
                        + (Files.readString(files.key()) + Files.readString(files.certificate()))
                                .replace("\n", "\r\n"));
        assertThat(new TlsFiles(both, both).load().isKeyEntry("playd")).isTrue();
    }

    @Test
    void saysWhatIsWrongWithTheFiles() throws Exception {
        TlsFiles one = make("one", "ecparam -name prime256v1 -genkey");
        TlsFiles two = make("two", "ecparam -name prime256v1 -genkey");
        openssl("pkey -in one.key -aes128 -passout pass:secret -out locked.key");
        Map.of(
                        new TlsFiles(one.certificate(), two.key()), "two.key: it is not the key of",
                        new TlsFiles(one.key(), one.certificate()), "one.key: it has no certificate",
                        new TlsFiles(one.certificate(), one.certificate()), "one.crt: it has no private key",
                        new TlsFiles(one.certificate(), folder.resolve("locked.key")), "passphrase")
                .forEach((files, cause) ->
                        assertThatIOException().isThrownBy(files::load).withMessageContaining(cause));
    }

    @Test
    void servesHttpsAndTakesUpARenewedCertificate() throws Exception {
        TlsFiles files = make("live", "ecparam -name prime256v1 -genkey");
        HttpAccess access = new HttpAccess(
                Token.of(Client.TOKEN, "test"),
                Origins.of(List.of("HTTPS://App.example:443/")),
                Optional.of(files),
                Optional.empty());
        HttpLimits limits = new HttpLimits(16, Duration.ofSeconds(3));
        try (Served served = Served.start(Settings.in(folder.resolve("state")), limits, access)) {
            HttpApi api = served.api();
            assertThat(api.uri()).hasScheme("https");
            Client first = trusting(files, api.uri());
            assertThat(first.sh(first.session(), "sleep 4; echo patient")).isEqualTo("patient\n");
            String ping = "{'jsonrpc':'2.0','id':1,'method':'ping'}";
            first.mcp(ping, "Origin", "https://app.example").is(200);
            first.mcp(ping, "Origin", "http://app.example").is(403);
            Client plain = new Client(URI.create("http://" + api.uri().getAuthority()), Client.TOKEN);
            assertThatIOException().isThrownBy(() -> plain.get("/livez"));

            Client before = trusting(files, api.uri());
            Files.writeString(files.key(), "half written");
            Thread.sleep(1100);
            before.get("/livez").is(200);
            make("live", "genrsa 2048");
            Thread.sleep(1100);
            trusting(files, api.uri()).get("/livez").is(200);
        }
    }

    @Test
    void replicasSpeakTlsAndTrustOnlyWhatTheyAreGiven() throws Exception {
        TlsFiles files = make("live", "ecparam -name prime256v1 -genkey");
        Path trusted = Files.copy(make("other", "genrsa 2048").certificate(), folder.resolve("ca.crt"));
        Path peers = Files.writeString(folder.resolve("peers"), "");
        String before;
        try (Served single = Served.start(Settings.in(folder.resolve("b")))) {
            before = single.client().session();
        }
        Peering peering = new Peering(
                new PeersFile(peers, true),
                "a-secret-of-two-replicas",
                new PeerClient(Optional.of(trusted), Duration.ofMinutes(1)),
                Duration.ofMinutes(1),
                16);
        HttpAccess access = new HttpAccess(
                Token.of(Client.TOKEN, "test"),
                Origins.of(List.of()),
                Optional.of(files),
                Optional.of(Token.of("a-secret-of-two-replicas", "test")));
        HttpLimits limits = new HttpLimits(16, Duration.ofMinutes(1));
        try (Served a = Served.start(Tuned.replica(folder.resolve("a"), "a"), limits, access, Optional.of(peering));
                Served b =
                        Served.start(Tuned.replica(folder.resolve("b"), "b"), limits, access, Optional.of(peering))) {
            Files.writeString(peers, "a " + a.api().uri() + "\nb " + b.api().uri());
            Thread.sleep(300);
            Client client = trusting(files, a.api().uri());
            assertThat(client.get(before).refused(503)).contains("b did not answer");
            Files.copy(files.certificate(), trusted, StandardCopyOption.REPLACE_EXISTING);
            Eventually.holds(
                    "an id that names no replica is found",
                    () -> client.get(before).status() == 200);
            client.write(before, "f", new byte[1 << 20]).is(204);
            assertThat(client.sh(before, "wc -c < f")).isEqualTo("1048576\n");
        }
    }

    private static Client trusting(TlsFiles files, URI server) throws Exception {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(files.load());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return new Client(
                server, Client.TOKEN, Client.http().sslContext(context).build());
    }

    private TlsFiles make(String name, String generate) throws Exception {
        openssl(generate.replaceFirst(" ", " -out " + name + ".key "));
        openssl("req -x509 -subj /CN=playd -addext subjectAltName=IP:127.0.0.1 -key " + name + ".key -out " + name
                + ".crt");
        return new TlsFiles(folder.resolve(name + ".crt"), folder.resolve(name + ".key"));
    }

    private void openssl(String arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(arguments.split(" ")));
        command.add(0, Needs.program("openssl").toString());
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
    }
}
