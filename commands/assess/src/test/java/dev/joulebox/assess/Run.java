package dev.joulebox.assess;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.joulebox.assess.options.Invocation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** One run of joulebox-assess, in this process. */
public record Run(int status, String out, String err) {
    public static Run of(Object... args) {
        return with(Map.of(), false, args);
    }

    public static Run with(Map<String, String> variables, boolean terminal, Object... args) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.matches("NO_COLOR|TERM|SOURCE_DATE_EPOCH|JOULEBOX_DEBUG"));
        environment.putAll(variables);
        StringWriter out = new StringWriter();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = AssessMain.run(
                Stream.of(args).map(Object::toString).toList(),
                new Invocation(
                        InputStream.nullInputStream(),
                        new PrintWriter(out),
                        new PrintStream(err, true, UTF_8),
                        environment,
                        terminal,
                        false));
        return new Run(status, out.toString(), err.toString(UTF_8));
    }

    public Run exits(int expected) {
        assertThat(status).as("status; stdout:%n%.3000s%nstderr:%n%s", out, err).isEqualTo(expected);
        return this;
    }

    /** Standard output on one line, so that a phrase matches wherever it was wrapped. */
    public String words() {
        return out.replaceAll("\\s+", " ");
    }

    public JsonNode json() {
        try {
            return new JsonMapper().readTree(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public JsonNode finding(String cve) {
        return json().path("findings")
                .valueStream()
                .filter(finding -> finding.path("cve").asText().equals(cve))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no finding for " + cve));
    }
}
