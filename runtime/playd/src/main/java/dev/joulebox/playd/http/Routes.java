package dev.joulebox.playd.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.Sink;
import dev.joulebox.playd.api.Views;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.session.Session;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.jetty.http.pathmap.UriTemplatePathSpec;

/** The table of routes. A test holds it to openapi.yaml. */
final class Routes {
    private static final String SESSION = "/v1/sessions/{session}";
    private static final String RUN = SESSION + "/runs/{run}";
    private static final int RUNS_LISTED = 100;

    /** One operation of the OpenAPI document, with the names of its query parameters. */
    record Route(String operation, String method, UriTemplatePathSpec path, List<String> query, Action action) {
        List<String> ids(String requested) {
            return Stream.of(path.getVariables())
                    .map(path.getPathParams(requested)::get)
                    .toList();
        }
    }

    interface Action {
        /** The ids are the path's varying segments, in order. */
        void perform(Exchange exchange, List<String> ids, Fields query) throws IOException, OverloadException;
    }

    private final Operations operations;
    private final Metrics metrics;

    Routes(Operations operations, Metrics metrics) {
        this.operations = operations;
        this.metrics = metrics;
    }

    List<Route> all() {
        return List.of(
                route(
                        "getOpenApi",
                        "GET",
                        "/openapi.json",
                        (x, ids, query) -> x.respond(200, Exchange.JSON, document())),
                route("getHealth", "GET", "/health", (x, ids, query) -> x.respond(200, operations.health())),
                route(
                        "getMetrics",
                        "GET",
                        "/metrics",
                        (x, ids, query) -> x.respond(200, Metrics.TYPE, metrics.render(operations.supervisor()))),
                route("createSession", "POST", "/v1/sessions", (x, ids, query) -> createSession(x)),
                route(
                        "listSessions",
                        "GET",
                        "/v1/sessions",
                        (x, ids, query) -> x.respond(200, operations.listSessions())),
                route(
                        "getSession",
                        "GET",
                        SESSION,
                        (x, ids, query) ->
                                x.respond(200, Views.session(session(ids).info()))),
                route("deleteSession", "DELETE", SESSION, (x, ids, query) -> deleteSession(x, ids.get(0))),
                route(
                        "extendSession",
                        "POST",
                        SESSION + "/extend",
                        (x, ids, query) -> x.respond(200, operations.extendSession(session(ids), x.fields()))),
                route(
                        "run",
                        "POST",
                        SESSION + "/runs",
                        (x, ids, query) -> new RunResponse(x).serve(operations, session(ids))),
                route(
                        "listRuns",
                        "GET",
                        SESSION + "/runs",
                        (x, ids, query) -> x.respond(200, operations.listRuns(session(ids), query, RUNS_LISTED)),
                        "limit"),
                route(
                        "getRun",
                        "GET",
                        RUN,
                        (x, ids, query) -> x.respond(200, Views.run(operations.endedRun(session(ids), ids.get(1))))),
                route("addInput", "POST", RUN + "/stdin", this::addInput, "close"),
                route(
                        "cancelRun",
                        "POST",
                        RUN + "/cancel",
                        (x, ids, query) -> x.respond(200, operations.cancelRun(session(ids), ids.get(1)))),
                route(
                        "getRunBundle",
                        "GET",
                        RUN + "/bundle",
                        (x, ids, query) ->
                                x.respond(200, Exchange.JSON, operations.bundleOfRun(session(ids), ids.get(1)))),
                route(
                        "getBundle",
                        "GET",
                        SESSION + "/bundles/{revision}",
                        (x, ids, query) -> x.respond(200, Exchange.JSON, operations.bundle(session(ids), ids.get(1)))),
                route("listFiles", "GET", SESSION + "/files", this::listFiles, "path"),
                route("readFile", "GET", SESSION + "/file", this::readFile, "path"),
                route("writeFile", "PUT", SESSION + "/file", this::writeFile, "path"));
    }

    private static Route route(String operation, String method, String path, Action action, String... query) {
        return new Route(operation, method, new UriTemplatePathSpec(path), List.of(query), action);
    }

    private static String document() throws IOException {
        try (InputStream in = Objects.requireNonNull(Routes.class.getResourceAsStream("openapi.yaml"))) {
            return new YAMLMapper().readTree(in).toPrettyString() + "\n";
        }
    }

    private Session session(List<String> ids) {
        return operations.session(ids.get(0));
    }

    private void createSession(Exchange exchange) throws IOException, OverloadException {
        ObjectNode session = operations.createSession(exchange.fields());
        exchange.setHeader("Location", "/v1/sessions/" + session.path("id").asText());
        exchange.respond(201, session);
    }

    private void deleteSession(Exchange exchange, String id) throws IOException {
        operations.deleteSession(id);
        exchange.respondEmpty();
    }

    private void addInput(Exchange exchange, List<String> ids, Fields query) throws IOException {
        operations.activeRun(session(ids), ids.get(1)).addInput(exchange.bytes(), query.flag("close"));
        exchange.respondEmpty();
    }

    private void listFiles(Exchange exchange, List<String> ids, Fields query) throws IOException, OverloadException {
        exchange.respond(
                200, Views.files(session(ids).listFiles(query.text("path").orElse("."))));
    }

    private void readFile(Exchange exchange, List<String> ids, Fields query) throws IOException, OverloadException {
        // The response begins with the first byte, so that a refusal can still have its own status.
        Sink download = new Sink() {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (!exchange.hasBegun()) {
                    exchange.begin("application/octet-stream");
                }
                exchange.write(bytes, offset, length);
            }
        };
        session(ids).readFile(query.required("path"), download);
        download.write(new byte[0], 0, 0);
    }

    private void writeFile(Exchange exchange, List<String> ids, Fields query) throws IOException, OverloadException {
        exchange.limitBody(operations.supervisor().settings().limits().diskBytes());
        session(ids).writeFile(query.required("path"), exchange.body());
        exchange.respondEmpty();
    }
}
