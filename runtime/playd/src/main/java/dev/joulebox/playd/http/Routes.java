package dev.joulebox.playd.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.OutputQuery;
import dev.joulebox.playd.api.Views;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.mcp.McpService;
import dev.joulebox.playd.replica.Deployment;
import dev.joulebox.playd.session.Session;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jetty.http.pathmap.UriTemplatePathSpec;

/** The table of routes. A test holds it to openapi.yaml. */
final class Routes {
    static final String MCP = "/mcp";

    /** The only paths that need no token. They are served however busy playd is. */
    static final Set<String> PROBES = Set.of("/livez", "/readyz");

    private static final String TEXT = "text/plain";
    private static final String TAR = "application/x-tar";
    private static final String SESSION = "/v1/sessions/{session}";
    private static final String RUN = SESSION + "/runs/{run}";
    private static final String DRAIN = "/v1/replicas/{replica}/drain";
    private static final int RUNS_LISTED = 100;

    /** One operation of the OpenAPI document, with the names of its query parameters. */
    record Route(String operation, String method, UriTemplatePathSpec path, List<String> query, Action action) {
        List<String> ids(String requested) {
            return Stream.of(path.getVariables())
                    .map(path.getPathParams(requested)::get)
                    .toList();
        }

        /** The one that it works in, if any. */
        Optional<String> session(String requested) {
            return Optional.ofNullable(path.getPathParams(requested).get("session"));
        }
    }

    interface Action {
        /** The ids are the path's varying segments, in order. */
        void perform(Exchange exchange, List<String> ids, Fields query) throws IOException, OverloadException;
    }

    private final Operations operations;
    private final Deployment deployment;
    private final Metrics metrics;
    private final McpService mcp;

    Routes(Operations operations, Deployment deployment, Metrics metrics) {
        this.deployment = deployment;
        this.operations = operations;
        this.metrics = metrics;
        this.mcp = new McpService(operations, deployment);
    }

    List<Route> all() {
        return List.of(
                route("getLiveness", "GET", "/livez", (x, ids, query) -> x.respond(200, TEXT, "ok\n")),
                route("getReadiness", "GET", "/readyz", this::readiness),
                route(
                        "getOpenApi",
                        "GET",
                        "/openapi.json",
                        (x, ids, query) -> x.respond(200, Exchange.JSON, document())),
                route(
                        "getHealth",
                        "GET",
                        "/health",
                        (x, ids, query) -> x.respond(200, operations.health(x.authority()))),
                route("getMetrics", "GET", "/metrics", this::metrics),
                route("callMcp", "POST", MCP, (x, ids, query) -> new McpResponse(x).serve(mcp)),
                route("createSession", "POST", "/v1/sessions", this::createSession),
                route("listSessions", "GET", "/v1/sessions", this::listSessions, "label"),
                route("importSession", "POST", "/v1/import", this::importSession, "ttlSeconds", "keepId"),
                route("listReplicas", "GET", "/v1/replicas", this::listReplicas),
                route("drainReplica", "POST", DRAIN, this::setDraining),
                route("resumeReplica", "DELETE", DRAIN, this::setDraining),
                route("getBundles", "GET", "/v1/bundles", this::getBundles),
                route("pruneBundles", "DELETE", "/v1/bundles", this::pruneBundles, "unusedSeconds"),
                route("getSession", "GET", SESSION, this::getSession),
                route("deleteSession", "DELETE", SESSION, this::deleteSession),
                route("extendSession", "POST", SESSION + "/extend", this::extendSession),
                route("forkSession", "POST", SESSION + "/fork", this::forkSession),
                route("exportSession", "GET", SESSION + "/export", this::exportSession),
                route("issueToken", "POST", SESSION + "/token", this::issueToken),
                route("revokeToken", "DELETE", SESSION + "/token", this::revokeToken),
                route("run", "POST", SESSION + "/runs", this::run),
                route("listRuns", "GET", SESSION + "/runs", this::listRuns, "limit"),
                route("getRun", "GET", RUN, this::getRun),
                route(
                        "readOutput",
                        "GET",
                        RUN + "/output",
                        this::readOutput,
                        "stdoutOffset",
                        "stderrOffset",
                        "maxOutputBytes",
                        "waitSeconds",
                        "until"),
                route("addInput", "POST", RUN + "/stdin", this::addInput, "close"),
                route("cancelRun", "POST", RUN + "/cancel", this::cancelRun),
                route("getRunBundle", "GET", RUN + "/bundle", this::getRunBundle),
                route("getBundle", "GET", SESSION + "/bundles/{revision}", this::getBundle),
                route("listFiles", "GET", SESSION + "/files", this::listFiles, "path"),
                route("readFile", "GET", SESSION + "/file", this::readFile, "path"),
                route("writeFile", "PUT", SESSION + "/file", this::writeFile, "path"),
                route("deleteFile", "DELETE", SESSION + "/file", this::deleteFile, "path", "recursive"),
                route("moveFile", "POST", SESSION + "/move", this::moveFile),
                route("readArchive", "GET", SESSION + "/archive", this::readArchive, "path"),
                route("writeArchive", "PUT", SESSION + "/archive", this::writeArchive, "path"));
    }

    static Route route(String operation, String method, String path, Action action, String... query) {
        return new Route(operation, method, new UriTemplatePathSpec(path), List.of(query), action);
    }

    private static String document() throws IOException {
        try (InputStream in = Objects.requireNonNull(Routes.class.getResourceAsStream("openapi.yaml"))) {
            return new YAMLMapper().readTree(in).toPrettyString() + "\n";
        }
    }

    private Session session(Exchange x, List<String> ids) {
        return operations.session(x.authority(), ids.get(0));
    }

    private static void created(Exchange x, JsonNode session) throws IOException {
        x.setHeader("Location", "/v1/sessions/" + session.path("id").asText());
        x.respond(201, session);
    }

    private void readiness(Exchange x, List<String> ids, Fields query) throws IOException {
        operations.requireServing();
        x.respond(200, TEXT, "ok\n");
    }

    private void metrics(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(200, Metrics.TYPE, metrics.render(operations.statistics(x.authority()), operations.settings()));
    }

    private void createSession(Exchange x, List<String> ids, Fields query) throws IOException, OverloadException {
        created(x, deployment.createSession(x.authority(), x.fields()));
    }

    private void listSessions(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(200, deployment.listSessions(x.authority(), query));
    }

    private void importSession(Exchange x, List<String> ids, Fields query) throws IOException, OverloadException {
        x.limitBody(operations.settings().limits().archiveBytes());
        created(x, deployment.importSession(x.authority(), x.body(), query));
    }

    private void listReplicas(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(200, deployment.listReplicas(x.authority()));
    }

    private void setDraining(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(
                200,
                deployment.setDraining(x.authority(), ids.get(0), x.method().equals("POST"), x.fields()));
    }

    private void getBundles(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(200, deployment.bundles(x.authority()));
    }

    private void pruneBundles(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(200, deployment.pruneBundles(x.authority(), query));
    }

    private void getSession(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(200, operations.view(session(x, ids).info()));
    }

    private void deleteSession(Exchange x, List<String> ids, Fields query) throws IOException {
        operations.deleteSession(x.authority(), ids.get(0));
        x.respondEmpty(204);
    }

    private void extendSession(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(200, operations.extendSession(x.authority(), ids.get(0), x.fields()));
    }

    private void forkSession(Exchange x, List<String> ids, Fields query) throws IOException, OverloadException {
        created(x, deployment.forkSession(x.authority(), ids.get(0), x.fields()));
    }

    private void exportSession(Exchange x, List<String> ids, Fields query) throws IOException, OverloadException {
        operations.exportSession(x.authority(), ids.get(0), x.download(TAR));
    }

    private void issueToken(Exchange x, List<String> ids, Fields query) throws IOException {
        x.fields().rejectOthers();
        x.respond(201, operations.issueToken(x.authority(), ids.get(0)));
    }

    private void revokeToken(Exchange x, List<String> ids, Fields query) throws IOException {
        operations.revokeToken(x.authority(), ids.get(0));
        x.respondEmpty(204);
    }

    private void run(Exchange x, List<String> ids, Fields query) throws IOException, OverloadException {
        new RunResponse(x).serve(operations.runs(), session(x, ids));
    }

    private void listRuns(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(200, operations.runs().list(session(x, ids), query, RUNS_LISTED));
    }

    private void getRun(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(200, Views.run(operations.runs().ended(session(x, ids), ids.get(1))));
    }

    private void readOutput(Exchange x, List<String> ids, Fields query) throws IOException {
        OutputQuery asked = new OutputQuery(query, RunResponse.CAPTURED_BYTES);
        OutputQuery.Reading reading = operations.runs().read(session(x, ids), ids.get(1), asked, () -> false);
        x.respond(200, reading.toJson(asked.mostBytes()));
    }

    private void addInput(Exchange x, List<String> ids, Fields query) throws IOException {
        operations.runs().active(session(x, ids), ids.get(1)).addInput(x.bytes(), query.flag("close"));
        x.respondEmpty(204);
    }

    private void cancelRun(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(200, operations.runs().cancel(session(x, ids), ids.get(1)));
    }

    private void getRunBundle(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(200, Exchange.JSON, operations.bundleOfRun(session(x, ids), ids.get(1)));
    }

    private void getBundle(Exchange x, List<String> ids, Fields query) throws IOException {
        x.respond(200, Exchange.JSON, operations.bundle(x.authority(), session(x, ids), ids.get(1)));
    }

    private void listFiles(Exchange x, List<String> ids, Fields query) throws IOException, OverloadException {
        x.respond(200, Views.files(session(x, ids).listFiles(query.text("path").orElse("."))));
    }

    private void readFile(Exchange x, List<String> ids, Fields query) throws IOException, OverloadException {
        session(x, ids).readFile(query.required("path"), x.download("application/octet-stream"));
    }

    private void writeFile(Exchange x, List<String> ids, Fields query) throws IOException, OverloadException {
        x.limitBody(operations.settings().limits().diskBytes());
        session(x, ids).writeFile(query.required("path"), x.body());
        x.respondEmpty(204);
    }

    private void deleteFile(Exchange x, List<String> ids, Fields query) throws IOException, OverloadException {
        session(x, ids).deleteFile(query.required("path"), query.flag("recursive"));
        x.respondEmpty(204);
    }

    private void moveFile(Exchange x, List<String> ids, Fields query) throws IOException, OverloadException {
        Session session = session(x, ids);
        Fields fields = x.fields();
        String from = fields.required("from");
        String to = fields.required("to");
        boolean overwrite = fields.flag("overwrite");
        fields.rejectOthers();
        session.moveFile(from, to, overwrite);
        x.respondEmpty(204);
    }

    private void readArchive(Exchange x, List<String> ids, Fields query) throws IOException, OverloadException {
        session(x, ids).readArchive(query.text("path").orElse("."), x.download(TAR));
    }

    private void writeArchive(Exchange x, List<String> ids, Fields query) throws IOException, OverloadException {
        x.limitBody(operations.settings().limits().archiveBytes());
        session(x, ids).writeArchive(query.text("path").orElse("."), x.body());
        x.respondEmpty(204);
    }
}
