package dev.joulebox.playd.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ActiveRun;
import dev.joulebox.playd.api.CapturedOutput;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.api.RunOrder;
import dev.joulebox.playd.api.Views;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.session.Session;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;

/** Carries out the tools that tools.yaml describes. */
final class Tools {
    /** Answers go into a model's context, so they are short unless the call asks for more. */
    private static final int OUTPUT_BYTES = 16 << 10;

    private static final int FILE_BYTES = 64 << 10;
    private static final int MAX_FILE_BYTES = 4 << 20;
    private static final int RUNS_LISTED = 10;

    /** A run that ends badly is still an answer; {@code failed} is for a call that was not carried out. */
    record Answer(JsonNode json, boolean failed) {}

    private final Operations operations;

    Tools(Operations operations) {
        this.operations = operations;
    }

    /** Works on a thread of its own, whose number the transport bounds. Cancelling the call cancels its run. */
    Mono<Answer> call(String name, JsonNode arguments) {
        return Mono.create(sink -> {
            Thread worker = new Thread(
                    () -> sink.success(answer(name, arguments, run -> sink.onCancel(run::cancel))), "playd-mcp");
            worker.setDaemon(true);
            worker.start();
        });
    }

    private Answer answer(String name, JsonNode arguments, Consumer<ActiveRun> started) {
        try {
            operations.requireServing();
            return new Answer(perform(name, new Fields(arguments), started), false);
        } catch (IOException | OverloadException | RuntimeException e) {
            return new Answer(operations.explain(e).toJson(), true);
        }
    }

    // The SDK has held the arguments to the tool's schema, which admits no unknown field.
    private JsonNode perform(String name, Fields fields, Consumer<ActiveRun> started)
            throws IOException, OverloadException {
        return switch (name) {
            case "get_status" -> operations.health();
            case "create_session" -> operations.createSession(fields);
            case "list_sessions" -> operations.listSessions();
            case "extend_session" -> operations.extendSession(session(fields), fields);
            case "delete_session" -> deleteSession(fields.required("session"));
            case "run_command", "run_source" -> run(session(fields), fields, started);
            case "list_runs" -> operations.listRuns(session(fields), fields, RUNS_LISTED);
            case "cancel_run" -> operations.cancelRun(session(fields), fields.required("run"));
            case "get_bundle" -> bundle(session(fields), fields);
            case "list_files" ->
                Views.files(session(fields).listFiles(fields.text("path").orElse(".")));
            case "read_file" -> readFile(session(fields), fields);
            case "write_file" -> writeFile(session(fields), fields);
            default -> throw new IllegalStateException("tools.yaml describes a tool that does not exist: " + name);
        };
    }

    private Session session(Fields fields) {
        return operations.session(fields.required("session"));
    }

    private ObjectNode deleteSession(String id) throws IOException {
        operations.deleteSession(id);
        return ClientJson.object().put("deleted", id);
    }

    private ObjectNode run(Session session, Fields fields, Consumer<ActiveRun> started)
            throws IOException, OverloadException {
        CapturedOutput output = new CapturedOutput(fields, OUTPUT_BYTES);
        ActiveRun run = operations.start(session, new RunOrder(fields), output.out(), output.err());
        started.accept(run);
        return output.result(run.result().join());
    }

    private JsonNode bundle(Session session, Fields fields) throws IOException {
        Optional<String> run = fields.text("run");
        Optional<String> revision = fields.text("policyRevision");
        if (run.isPresent() == revision.isPresent()) {
            throw ProblemDetail.BAD_REQUEST.because("give either 'run' or 'policyRevision'");
        }
        String bundle = run.isPresent()
                ? operations.bundleOfRun(session, run.get())
                : operations.bundle(session, revision.orElseThrow());
        return ClientJson.parse(bundle.getBytes(UTF_8));
    }

    private static ObjectNode readFile(Session session, Fields fields) throws IOException, OverloadException {
        FileWindow window = new FileWindow(fields.number("offset", 0, 1L << 50, 0), (int)
                fields.number("maxBytes", 4, MAX_FILE_BYTES, FILE_BYTES));
        session.readFile(fields.required("path"), window);
        return window.toJson();
    }

    private static ObjectNode writeFile(Session session, Fields fields) throws IOException, OverloadException {
        String path = fields.required("path");
        byte[] content = fields.bytes("content").orElseThrow(() -> Fields.missing("content"));
        session.writeFile(path, new ByteArrayInputStream(content));
        return ClientJson.object().put("path", path).put("size", content.length);
    }
}
