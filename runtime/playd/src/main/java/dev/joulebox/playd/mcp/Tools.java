package dev.joulebox.playd.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ActiveRun;
import dev.joulebox.playd.api.Authority;
import dev.joulebox.playd.api.CapturedOutput;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.OutputQuery;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.api.RunOperations;
import dev.joulebox.playd.api.RunOrder;
import dev.joulebox.playd.api.Views;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.replica.Deployment;
import dev.joulebox.playd.run.RunRecord;
import dev.joulebox.playd.session.FileEntry;
import dev.joulebox.playd.session.Session;
import dev.joulebox.plumbing.Digests;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;

/** Carries out the tools that tools.yaml describes. */
final class Tools {
    /** Answers go into a model's context, so they are short unless the call asks for more. */
    private static final int OUTPUT_BYTES = 16 << 10;

    private static final int RUNS_LISTED = 10;

    private interface Archiver {
        void write(OutputStream to) throws IOException, OverloadException;
    }

    private final Operations operations;
    private final Deployment deployment;

    Tools(Operations operations, Deployment deployment) {
        this.deployment = deployment;
        this.operations = operations;
    }

    /** Returns the result when the work is done. The SDK has held the arguments to the tool's schema. */
    ObjectNode call(McpCall call) {
        if (call.failure().isPresent()) {
            return ToolResults.failure(call.failure().get());
        }
        try {
            operations.requireServing();
            call.doing(call.tool() + " is in progress");
            Fields fields = new Fields(call.arguments());
            String session =
                    fields.text("session").or(call.authority()::session).orElse("");
            return onServer(call, session, fields);
        } catch (IOException | OverloadException | RuntimeException e) {
            return ToolResults.failure(operations.explain(e));
        }
    }

    private ObjectNode onServer(McpCall call, String id, Fields fields) throws IOException, OverloadException {
        Authority client = call.authority();
        return switch (call.tool()) {
            case "get_status" -> ToolResults.of(operations.health(client));
            case "list_sessions" -> ToolResults.whole(deployment.listSessions(client, fields));
            case "create_session" -> ToolResults.of(deployment.createSession(client, fields));
            case "fork_session" -> ToolResults.of(deployment.forkSession(client, id, fields));
            case "export_session" ->
                archive(uri(id, "/export"), fields, to -> operations.exportSession(client, id, to));
            case "import_session" -> ToolResults.of(deployment.importSession(client, upload(fields), fields));
            case "extend_session" -> ToolResults.of(operations.extendSession(client, id, fields));
            case "delete_session" -> {
                operations.deleteSession(client, id);
                yield said("deleted", id);
            }
            case "issue_token" -> ToolResults.of(operations.issueToken(client, id));
            case "revoke_token" -> {
                operations.revokeToken(client, id);
                yield said("revoked", id);
            }
            case "get_bundle" -> bundle(client, id, fields);
            default -> onRuns(call, operations.session(client, id), fields);
        };
    }

    private ObjectNode onRuns(McpCall call, Session session, Fields fields) throws IOException, OverloadException {
        RunOperations runs = operations.runs();
        return switch (call.tool()) {
            case "run_command", "run_source" -> run(call, session, fields);
            case "list_runs" -> ToolResults.whole(runs.list(session, fields, RUNS_LISTED));
            case "cancel_run" -> ToolResults.of(runs.cancel(session, fields.required("run")));
            case "read_output" -> {
                Optional<String> run = fields.text("run");
                OutputQuery query = new OutputQuery(fields, OUTPUT_BYTES);
                OutputQuery.Reading reading = runs.read(
                        session, run.isPresent() ? run.get() : runs.newest(session), query, call::isCancelled);
                yield ToolResults.fitting(query.mostBytes(), most -> ToolResults.of(reading.toJson(most)));
            }
            case "write_input" -> {
                byte[] input = fields.bytes("stdin").orElse(new byte[0]);
                runs.active(session, fields.required("run")).addInput(input, fields.flag("close"));
                yield ToolResults.of(ClientJson.object().put("size", input.length));
            }
            default -> onFiles(call.tool(), session, fields);
        };
    }

    private static ObjectNode onFiles(String tool, Session session, Fields fields)
            throws IOException, OverloadException {
        String path = fields.text("path").orElse(".");
        String query = "?path=" + URLEncoder.encode(path, UTF_8);
        return switch (tool) {
            case "list_files" -> listing(session.listFiles(path), fields);
            case "read_file" -> {
                FileWindow window = new FileWindow(fields);
                session.readFile(path, window);
                yield window.asFile(uri(session.id(), "/file" + query));
            }
            case "write_file" -> {
                byte[] content = fields.bytes("content").orElseThrow(() -> Fields.missing("content"));
                session.writeFile(path, new ByteArrayInputStream(content));
                yield ToolResults.of(ClientJson.object().put("path", path).put("size", content.length));
            }
            case "delete_file" -> {
                session.deleteFile(path, fields.flag("recursive"));
                yield said("deleted", path);
            }
            case "move_file" -> {
                session.moveFile(fields.required("from"), fields.required("to"), fields.flag("overwrite"));
                yield said("path", fields.required("to"));
            }
            case "read_archive" ->
                archive(uri(session.id(), "/archive" + query), fields, to -> session.readArchive(path, to));
            case "write_archive" -> {
                session.writeArchive(path, upload(fields));
                yield said("path", path);
            }
            default -> throw new IllegalStateException("tools.yaml describes a tool that does not exist: " + tool);
        };
    }

    private ObjectNode run(McpCall call, Session session, Fields fields) throws IOException, OverloadException {
        RunOrder order = new RunOrder(fields);
        if (order.isDetached()) {
            return ToolResults.of(operations.runs().detach(session, order));
        }
        CapturedOutput output = new CapturedOutput(fields, OUTPUT_BYTES);
        ActiveRun run = operations.runs().start(session, order, output.out(), output.err());
        call.onCancel(run::cancel);
        call.doing("run " + run.id() + " is in progress");
        RunRecord record = run.result().join();
        return ToolResults.fitting(output.mostBytes(), most -> ToolResults.of(output.result(record, most)));
    }

    private ObjectNode bundle(Authority client, String id, Fields fields) throws IOException {
        Session session = operations.session(client, id);
        Optional<String> run = fields.text("run");
        Optional<String> revision = fields.text("policyRevision");
        if (run.isPresent() == revision.isPresent()) {
            throw ProblemDetail.BAD_REQUEST.because("give either 'run' or 'policyRevision'");
        }
        String bundle = run.isPresent()
                ? operations.bundleOfRun(session, run.get())
                : operations.bundle(client, session, revision.orElseThrow());
        return ToolResults.of(ClientJson.parse(bundle.getBytes(UTF_8)));
    }

    private static ObjectNode listing(List<FileEntry> entries, Fields fields) {
        int from = (int) Math.min(entries.size(), fields.number("offset", 0, 1L << 50, 0));
        return ToolResults.fitting(entries.size() - from, count -> {
            ObjectNode json = Views.files(entries.subList(from, from + count));
            return ToolResults.of(from + count < entries.size() ? json.put("nextOffset", from + count) : json);
        });
    }

    private static ObjectNode archive(String uri, Fields fields, Archiver archiver)
            throws IOException, OverloadException {
        FileWindow window = new FileWindow(fields);
        MessageDigest digest = Digests.sha256();
        try (OutputStream compressed = new GZIPOutputStream(new DigestOutputStream(window, digest))) {
            archiver.write(compressed);
        }
        return window.asArchive(uri, Digests.name(digest));
    }

    private static InputStream upload(Fields fields) {
        return new ByteArrayInputStream(fields.bytes("content").orElseThrow(() -> Fields.missing("contentBase64")));
    }

    /** It names a resource by its path in the HTTP API. */
    private static String uri(String session, String rest) {
        return "playd:/v1/sessions/" + session + rest;
    }

    private static ObjectNode said(String key, String value) {
        return ToolResults.of(ClientJson.object().put(key, value));
    }
}
