package dev.joulebox.playd.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.api.Authority;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.replica.LocalReplica;
import dev.joulebox.playd.replica.Peering;
import dev.joulebox.playd.replica.PeersFile;
import dev.joulebox.playd.replica.Replicas;
import dev.joulebox.playd.session.Ids;
import dev.joulebox.playd.session.Supervisor;
import dev.joulebox.playd.store.MoveRecord;
import dev.joulebox.plumbing.Text;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The routes that only a replica may call. They are no part of the API. None passes its request on. */
final class PeerRoutes {
    private interface Answer {
        JsonNode to(Exchange exchange, List<String> ids, Fields query) throws IOException, OverloadException;
    }

    private PeerRoutes() {}

    static List<Routes.Route> of(Operations operations, Replicas replicas) {
        LocalReplica local = replicas.local();
        Supervisor supervisor = operations.supervisor();
        return List.of(
                route("GET", "/ping", (x, ids, query) -> ClientJson.object()),
                route("GET", "/status", (x, ids, query) -> local.status()),
                route(
                        "GET",
                        "/sessions/{id}",
                        (x, ids, query) -> local.presence(ids.get(0), query.text("tokenDigest")),
                        "tokenDigest"),
                route("POST", "/list", (x, ids, query) -> local.sessions(x.fields())),
                route("POST", "/sessions", (x, ids, query) -> {
                    operations.requireServing();
                    return operations.createSession(Authority.SERVER, x.fields());
                }),
                route(
                        "POST",
                        "/import",
                        (x, ids, query) -> replicas.importHere(x.body(), query),
                        "ttlSeconds",
                        "keepId"),
                route(
                        "PUT",
                        "/moves/{move}",
                        (x, ids, query) -> {
                            supervisor.moves().stage(move(ids, query), x.body());
                            return ClientJson.object();
                        },
                        "session",
                        "from"),
                route(
                        "POST",
                        "/moves/{move}",
                        (x, ids, query) -> ClientJson.object()
                                .put("committed", supervisor.moves().commit(move(ids, query))),
                        "session",
                        "from"),
                route("POST", "/drain", (x, ids, query) -> local.setDraining(true, LocalReplica.grace(x.fields()))),
                route("DELETE", "/drain", (x, ids, query) -> local.setDraining(false, Optional.empty())),
                route("GET", "/bundles", (x, ids, query) -> local.bundleNames()),
                route(
                        "GET",
                        "/bundles/{name}",
                        (x, ids, query) -> supervisor.store().bundles().read(ids.get(0))),
                route("PUT", "/bundles/{name}", (x, ids, query) -> {
                    supervisor.store().bundles().accept(ids.get(0), x.fields().json());
                    return ClientJson.object();
                }),
                route("POST", "/prune", (x, ids, query) -> local.prune(Authority.SERVER, x.fields())));
    }

    private static MoveRecord move(List<String> ids, Fields query) {
        String session = query.required("session");
        if (!Ids.isValid(session)) {
            throw new IllegalArgumentException(Text.quote(session) + " cannot be the id of a session");
        }
        return new MoveRecord(ids.get(0), session, PeersFile.name(query.required("from")));
    }

    private static Routes.Route route(String method, String path, Answer answer, String... query) {
        return Routes.route(
                "peer",
                method,
                Peering.ROUTES + path,
                (x, ids, given) -> x.respond(200, answer.to(x, ids, given)),
                query);
    }
}
