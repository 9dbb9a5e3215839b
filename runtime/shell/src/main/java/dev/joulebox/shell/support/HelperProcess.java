package dev.joulebox.shell.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.plumbing.Threads;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One process of the Go helper, and the lines of JSON to and from it. */
public final class HelperProcess implements AutoCloseable {
    public interface Listener {
        void hear(String event, JsonNode details);

        /** Called once, last, unless the helper was closed. */
        void failed(String detail);
    }

    private final Process process;
    private final Thread reader;
    private volatile boolean closed;

    public HelperProcess(Path executable, List<String> arguments, Listener listener) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(executable.toString()), arguments.stream())
                .toList());
        builder.environment().clear();
        this.process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        this.reader = Threads.start("helper", () -> read(listener));
    }

    /** An order to a helper that has failed is lost, and the listener hears of the failure. */
    public synchronized void send(JsonNode order) {
        try {
            process.getOutputStream().write((order + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            process.destroyForcibly();
        }
    }

    @Override
    public void close() {
        closed = true;
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            process.destroyForcibly();
        }
        process.onExit().join();
        Threads.join(reader);
    }

    private void read(Listener listener) {
        String failure = "it ended early";
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                JsonNode details = JsonFields.MAPPER.readTree(line);
                String event = details.path("event").asText();
                if (event.equals("failed")) {
                    failure = details.path("detail").asText();
                } else {
                    listener.hear(event, details);
                }
            }
        } catch (IOException e) {
            failure = String.valueOf(e.getMessage());
        } finally {
            if (!closed) {
                listener.failed("the supervisor's helper failed: " + failure);
            }
        }
    }
}
