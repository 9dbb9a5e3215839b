package dev.joulebox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joulebox.bench.Comparison.Pair;
import dev.joulebox.bench.Comparison.Work;
import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rows that send new source to a playd of their own, on a free loopback port, and wait for its output. */
final class Playd {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern LISTENING = Pattern.compile("listening on (http://\\S+)");
    private static final String GO = "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println(\"TEXT\") }\n";
    private static final int ROUNDS = 21;
    private static final Duration IDLE = Duration.ofMillis(250);

    private final Workbench bench;
    private final String token;
    private final Process server;
    private final URI address;

    /** Replicas share the token, and derive that of their peers from it. */
    Playd(Workbench bench, String token, String... flags) throws IOException {
        this.token = token;
        this.bench = bench;
        Path script = bench.checkout.resolve("bin/playd");
        if (!Files.isExecutable(script)) {
            throw new Workbench.Missing("bin/playd");
        }
        ProcessBuilder command = bench.command(
                        Stream.concat(Stream.of(script, "--listen", "127.0.0.1:0"), Stream.of(flags))
                                .toArray())
                .redirectErrorStream(true);
        command.environment().put("PLAYD_TOKEN", token);
        command.environment().put("PLAYD_PEER_TOKEN", "peer-" + token);
        server = command.start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::destroy));
        address = awaitAddress(server.inputReader(UTF_8));
    }

    URI address() {
        return address;
    }

    /** The path of a new one. */
    String session() throws IOException {
        return "/v1/sessions/" + post("/v1/sessions", Map.of()).path("id").asText();
    }

    JsonNode get(String path) throws IOException {
        return answer(connect(path));
    }

    Pair go() throws IOException {
        return new Pair(run("go", GO), goRun(), ROUNDS, 1);
    }

    Pair python() throws IOException {
        return new Pair(run("python", "print(\"TEXT\")\n"), goRun(), ROUNDS, 1);
    }

    void stop() {
        server.toHandle().destroy();
        server.onExit().join();
    }

    /** Each program prints a text of its own, so no cache holds it. */
    private Work run(String language, String template) throws IOException {
        String runs = session() + "/runs";
        return new Work() {
            @Override
            public void run() throws IOException {
                String text = "hello " + UUID.randomUUID();
                JsonNode result = post(runs, Map.of("language", language, "source", template.replace("TEXT", text)));
                if (!result.path("stdout").asText().equals(text + "\n")) {
                    throw new IOException("playd answered " + result);
                }
            }

            @Override
            public void settle() {
                awaitIdle();
            }
        };
    }

    /** After an answer, playd makes the next build's sandboxes. */
    private void awaitIdle() {
        for (long before = -1, now = ticks(); now != before; now = ticks()) {
            before = now;
            LockSupport.parkNanos(IDLE.toNanos());
        }
    }

    private long ticks() {
        long ticks = 0;
        for (ProcessHandle process : Stream.concat(Stream.of(server.toHandle()), server.descendants())
                .toList()) {
            try {
                ticks += Comparison.times(process).stream()
                        .mapToLong(Long::longValue)
                        .sum();
            } catch (IOException ended) {
                // Its time is now its parent's.
            }
        }
        return ticks;
    }

    private Work goRun() throws IOException {
        GoToolchain go = bench.go();
        return () -> {
            String text = "hello " + UUID.randomUUID();
            Files.writeString(bench.scratch.resolve("hello.go"), GO.replace("TEXT", text));
            Workbench.run(
                    go.command(GoArch.host(), List.of("run", "hello.go")).directory(bench.scratch.toFile()), text);
        };
    }

    private HttpURLConnection connect(String path) throws IOException {
        HttpURLConnection http =
                (HttpURLConnection) address.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
        http.setRequestProperty("Authorization", "Bearer " + token);
        http.setRequestProperty("Content-Type", "application/json");
        http.setRequestProperty("Accept", "application/json");
        return http;
    }

    private JsonNode post(String path, Map<String, String> body) throws IOException {
        HttpURLConnection http = connect(path);
        http.setDoOutput(true);
        try (OutputStream out = http.getOutputStream()) {
            out.write(JSON.writeValueAsBytes(body));
        }
        return answer(http);
    }

    private static JsonNode answer(HttpURLConnection http) throws IOException {
        try (InputStream in = http.getInputStream()) {
            return JSON.readTree(in.readAllBytes());
        }
    }

    private static URI awaitAddress(BufferedReader log) throws IOException {
        StringBuilder said = new StringBuilder();
        for (String line = log.readLine(); line != null; line = log.readLine()) {
            Matcher listening = LISTENING.matcher(line);
            if (listening.find()) {
                Thread drain = new Thread(() -> discard(log));
                drain.setDaemon(true);
                drain.start();
                return URI.create(listening.group(1));
            }
            said.append('\n').append(line);
        }
        throw new IOException("playd did not start:" + said);
    }

    private static void discard(BufferedReader log) {
        try {
            log.transferTo(Writer.nullWriter());
        } catch (IOException e) {
            // The stream is closed when playd ends.
        }
    }
}
