package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joulebox.playd.api.ClientJson;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A client of a playd that a test started. Every exchange is held to the OpenAPI document. */
public final class Client {
    public static final String TOKEN = "a-token-for-these-tests";

    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final HttpClient PLAIN = http().build();

    private final URI base;
    private final String token;
    private final HttpClient http;
    private final Set<String> succeeded = ConcurrentHashMap.newKeySet();

    public Client(URI base, String token) {
        this(base, token, PLAIN);
    }

    Client(URI base, String token, HttpClient http) {
        assertThat(base.getHost()).isEqualTo("127.0.0.1");
        this.base = base;
        this.token = token;
        this.http = http;
    }

    static HttpClient.Builder http() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY);
    }

    public record Reply(HttpResponse<byte[]> response) {
        public int status() {
            return response.statusCode();
        }

        public Reply is(int expected) {
            assertThat(status())
                    .as("%s answered %s", response.request(), text())
                    .isEqualTo(expected);
            return this;
        }

        public JsonNode json() {
            return ClientJson.parse(response.body());
        }

        public String text() {
            return new String(response.body(), UTF_8);
        }

        public String header(String name) {
            return response.headers().firstValue(name).orElseThrow();
        }

        /** The message of an error with this status. */
        public String refused(int expected) {
            return is(expected).json().requiredAt("/error/message").asText();
        }
    }

    /** A streamed run, read as it goes. */
    public record Stream(String path, InputStream body, BufferedReader lines) implements AutoCloseable {
        /** The next event that is no heartbeat. */
        public JsonNode next() throws IOException {
            JsonNode event;
            do {
                event = MAPPER.readTree(lines.readLine());
                Contract.validate(ClientJson.object().put("$ref", "#/components/schemas/Event"), event);
            } while (event.get("event").asText().equals("heartbeat"));
            return event;
        }

        public String data() throws IOException {
            return next().required("data").asText();
        }

        public String ending() throws IOException {
            return next().requiredAt("/run/ending").asText();
        }

        @Override
        public void close() throws IOException {
            body.close();
        }
    }

    public Reply send(String method, String path, byte[] body, String... headers)
            throws IOException, InterruptedException {
        HttpResponse<byte[]> response =
                http.send(request(method, path, body, headers), HttpResponse.BodyHandlers.ofByteArray());
        String operation = Contract.check(response, body);
        if (response.statusCode() < 300) {
            succeeded.add(operation);
        }
        return new Reply(response);
    }

    public Reply get(String path) throws IOException, InterruptedException {
        return send("GET", path, new byte[0]);
    }

    public Reply delete(String path) throws IOException, InterruptedException {
        return send("DELETE", path, new byte[0]);
    }

    public Reply post(String path, Map<String, ?> body) throws IOException, InterruptedException {
        return send("POST", path, MAPPER.writeValueAsBytes(body));
    }

    /** Returns the new session's path. */
    public String session() throws IOException, InterruptedException {
        return post("/v1/sessions", Map.of()).is(201).header("Location");
    }

    public JsonNode run(String session, Map<String, ?> request) throws IOException, InterruptedException {
        return post(session + "/runs", request).is(200).json();
    }

    /** The output of a command that must succeed. */
    public String sh(String session, String command) throws IOException, InterruptedException {
        JsonNode result = run(session, Map.of("command", command));
        assertThat(result.requiredAt("/run/exitStatus").asInt())
                .as("%s", result)
                .isZero();
        return result.get("stdout").asText();
    }

    public Reply write(String session, String file, byte[] content) throws IOException, InterruptedException {
        return send("PUT", session + "/file?path=" + URLEncoder.encode(file, UTF_8), content);
    }

    public Reply read(String session, String file) throws IOException, InterruptedException {
        return get(session + "/file?path=" + URLEncoder.encode(file, UTF_8));
    }

    /** Returns the run's path. */
    public String detach(String session, String command) throws IOException, InterruptedException {
        return post(session + "/runs", Map.of("command", command, "detach", true))
                .is(202)
                .header("Location");
    }

    /** The same server, with a new token for one session. */
    public Client confinedTo(String session) throws IOException, InterruptedException {
        return new Client(
                base,
                post(session + "/token", Map.of()).is(201).json().get("token").asText());
    }

    public URI base() {
        return base;
    }

    public String token() {
        return token;
    }

    /** One message for /mcp, written with single quotes. */
    public Reply mcp(String message, String... headers) throws IOException, InterruptedException {
        return send("POST", "/mcp", message.replace('\'', '"').getBytes(UTF_8), headers);
    }

    /** The reply to a call of a tool. */
    public JsonNode tool(String name, Map<String, ?> arguments) throws IOException, InterruptedException {
        Map<String, ?> parameters = Map.of("name", name, "arguments", arguments);
        return post("/mcp", Map.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", parameters))
                .is(200)
                .json();
    }

    /** Returns after the started event. */
    public Stream stream(String session, Map<String, ?> request) throws IOException, InterruptedException {
        HttpResponse<InputStream> response = http.send(
                request("POST", session + "/runs", MAPPER.writeValueAsBytes(request), "Accept", "application/x-ndjson"),
                HttpResponse.BodyHandlers.ofInputStream());
        assertThat(response.statusCode()).isEqualTo(200);
        Stream stream = new Stream(
                response.headers().firstValue("Location").orElseThrow(),
                response.body(),
                new BufferedReader(new InputStreamReader(response.body(), UTF_8)));
        assertThat(stream.path())
                .isEqualTo(session + "/runs/" + stream.next().required("id").asText());
        return stream;
    }

    Set<String> succeededOperations() {
        return succeeded;
    }

    private HttpRequest request(String method, String path, byte[] body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(base.resolve(path))
                .timeout(Duration.ofMinutes(3))
                .header("Authorization", "Bearer " + token)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        return (headers.length == 0 ? request : request.headers(headers)).build();
    }
}
