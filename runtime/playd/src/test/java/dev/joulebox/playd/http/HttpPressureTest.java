package dev.joulebox.playd.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.joulebox.playd.Settings;
import dev.joulebox.playd.Tuned;
import dev.joulebox.plumbing.Threads;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpPressureTest {
    private static final Map<String, String> SLEEP = Map.of("command", "sleep 600");

    @TempDir
    Path state;

    @Test
    void sessionsAndRunsPastTheLimitGet429() throws Exception {
        try (Served served = Served.start(Tuned.capacity(state, 1, 1))) {
            Client client = served.client();
            String session = client.session();
            assertThat(client.post("/v1/sessions", Map.of()).is(429).header("Retry-After"))
                    .isEqualTo("1");
            try (Client.Stream run = client.stream(session, SLEEP)) {
                assertThat(client.post(session + "/runs", SLEEP).is(429).header("Retry-After"))
                        .isEqualTo("1");
                client.post(run.path() + "/cancel", Map.of()).is(200);
            }
            assertThat(client.sh(session, "echo again")).isEqualTo("again\n");
        }
    }

    @Test
    void requestsPastTheLimitGet429() throws Exception {
        try (Served served = Served.start(Settings.in(state), new HttpLimits(2, Duration.ofMinutes(2)))) {
            Client client = served.client();
            try (Socket first = served.begin("POST /v1/sessions", "{", 2);
                    Socket second = served.begin("POST /v1/sessions", "{", 2)) {
                Eventually.holds("both are being served", () -> served.api().requestsInProgress() == 2);
                assertThat(client.get("/health").is(429).header("Retry-After")).isEqualTo("1");
                client.get("/livez").is(200);
                client.get("/readyz").is(200);
                first.getOutputStream().write('}');
                second.getOutputStream().write('}');
                Eventually.holds(
                        "there is room again",
                        () -> client.get("/health").json().path("sessions").asInt() == 2);
            }
        }
    }

    @Test
    void aStoppingServerIsAliveAndNotReady() throws Exception {
        try (Served served = Served.start(Settings.in(state));
                Socket lingering = served.begin("POST /v1/sessions", "{", 2)) {
            Eventually.holds("it is being served", () -> served.api().requestsInProgress() == 1);
            Thread closing = Threads.start("close", served.api()::close);
            Eventually.holds(
                    "it is not ready", () -> served.raw("GET /readyz", "").startsWith("HTTP/1.1 503"));
            assertThat(served.raw("GET /livez", "")).startsWith("HTTP/1.1 200");
            lingering.getOutputStream().write('}');
            closing.join();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aByteNowAndThenBuysNothing(boolean inBody) throws Exception {
        try (Served served = Served.start(Settings.in(state), new HttpLimits(16, Duration.ofSeconds(2)));
                Socket socket = inBody
                        ? served.begin("POST /v1/sessions", "{", 10_000)
                        : served.connect("GET /health HTTP/1.1\r\nX-Padding: ")) {
            assertThatIOException().isThrownBy(() -> {
                for (int i = 0; i < 600; i++) {
                    socket.getOutputStream().write(' ');
                    Thread.sleep(100);
                }
            });
        }
    }

    @Test
    void slowClientsAreDroppedAndSlowRunsAreNot() throws Exception {
        Settings settings = Tuned.in(state, Tuned.output(1L << 30));
        try (Served served = Served.start(settings, new HttpLimits(16, Duration.ofSeconds(3)))) {
            Client client = served.client();
            String session = client.session();
            String endless = "{\"command\": \"yes\", \"stream\": true}";
            try (Socket headers = served.connect("GET /health HTTP/1.1\r\nAutho");
                    Socket body = served.begin("POST /v1/sessions", "{", 2);
                    Socket reader = served.begin("POST " + session + "/runs", endless, endless.length())) {
                assertThat(client.sh(client.session(), "sleep 4; echo patient")).isEqualTo("patient\n");
                assertThat(headers.getInputStream().read()).isEqualTo(-1);
                assertThat(body.getInputStream().read()).isEqualTo(-1);
                Eventually.holds(
                        "the run that nobody reads is cancelled",
                        () -> client.get(session + "/runs")
                                .json()
                                .at("/runs/0/ending")
                                .asText()
                                .equals("cancelled"));
                assertThat(reader.getInputStream().read()).isEqualTo('H');
            }
        }
    }
}
