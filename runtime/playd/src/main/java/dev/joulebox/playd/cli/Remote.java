package dev.joulebox.playd.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.golang.Xdg;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.http.PeerClient;
import dev.joulebox.playd.http.Token;
import dev.joulebox.plumbing.Text;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A running playd, as the operator's commands reach it. */
final class Remote {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The address of playd, or of any replica (default: ${DEFAULT-VALUE}).")
    private String url = "http://" + ListenAddress.DEFAULT;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "The server's token (default: PLAYD_TOKEN, or else that of the default state folder).")
    private @Nullable Path tokenFile;

    @Option(names = "--ca", paramLabel = "FILE", description = "PEM certificates by which to trust an https URL.")
    private @Nullable Path authorities;

    /** A call of the API. A refusal, or no answer, is an {@link ApiException}. */
    interface Api {
        JsonNode call(String method, String path, JsonNode body) throws IOException;

        default JsonNode call(String method, String path) throws IOException {
            return call(method, path, ClientJson.object());
        }
    }

    Api connect(Map<String, String> environment) throws IOException {
        String base = (url.contains("://") ? url : "http://" + url).replaceFirst("/+$", "");
        if (!base.matches("(?i)https?://[^\\s?#]+") || URI.create(base).getHost() == null) {
            throw new IllegalArgumentException("--url: " + Text.quote(url) + " is not an http or https address");
        }
        Optional<String> given = Token.given(Optional.ofNullable(tokenFile), environment, Daemon.TOKEN_VARIABLE);
        Path usual = Xdg.data(environment).resolve("playd/token");
        if (given.isEmpty() && !Files.exists(usual)) {
            throw new IllegalArgumentException("give the server's token with --token-file or PLAYD_TOKEN");
        }
        String token = given.isPresent() ? given.get() : Token.secretIn(usual);
        HttpClient http = new PeerClient(Optional.ofNullable(authorities), Duration.ofSeconds(10)).get();
        return (method, path, body) -> send(
                http,
                HttpRequest.newBuilder(URI.create(base + path))
                        .timeout(PATIENCE)
                        .header("Authorization", "Bearer " + token)
                        .method(
                                method,
                                HttpRequest.BodyPublishers.ofString(method.equals("POST") ? body.toString() : ""))
                        .build());
    }

    private JsonNode send(HttpClient http, HttpRequest request) throws IOException {
        HttpResponse<byte[]> response;
        try {
            response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        } catch (SSLHandshakeException e) {
            throw new IOException(url + ": " + e.getMessage() + "; see --ca", e);
        } catch (IOException e) {
            throw ProblemDetail.UNAVAILABLE.because(
                    url + " does not answer: " + Objects.requireNonNullElse(e.getMessage(), "no connection"));
        }
        JsonNode json;
        try {
            json = JsonFields.parse(new String(response.body(), UTF_8));
        } catch (IllegalArgumentException e) {
            throw ProblemDetail.UNAVAILABLE.because(url + " answered " + response.statusCode() + ", and not as playd");
        }
        if (response.statusCode() != 200) {
            throw ApiException.of(json);
        }
        return json;
    }
}
