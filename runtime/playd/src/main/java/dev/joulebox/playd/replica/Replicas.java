package dev.joulebox.playd.replica;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.Authority;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.plumbing.Text;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Future;

/** This playd as one of several. Thread-safe. */
public final class Replicas implements Deployment {
    private final Operations operations;
    private final Peers peers;
    private final LocalReplica local;
    private final Locator locator;
    private final Placement placement;

    /** Reads the peers file, and begins to settle any move that was cut short. */
    public Replicas(Operations operations, Peering peering) throws IOException {
        this.operations = operations;
        peers = new Peers(operations.settings().replica().orElseThrow(), peering, operations::report);
        local = new LocalReplica(operations, peers);
        locator = new Locator(peers, local);
        placement = new Placement(operations, peers, local, locator);
        local.drain().start();
    }

    public String name() {
        return peers.self();
    }

    public LocalReplica local() {
        return local;
    }

    /** For a peer that has chosen this replica. */
    public JsonNode importHere(InputStream export, Fields fields) throws IOException, OverloadException {
        return placement.restoreHere(export, fields);
    }

    public boolean has(String session) {
        return operations.supervisor().find(session).isPresent();
    }

    /** Whether a session's token was good when it was last seen. Only the session's replica can say that it still is. */
    public boolean knows(String session, String token) {
        return locator.hint(session, Optional.of(token)).isPresent();
    }

    /** Asks the replicas whether a token opens its session, and waits if that is moving. */
    public boolean opens(String session, String token) throws IOException {
        try {
            Optional<Peer> unused = locator.find(session, Optional.of(token));
            return true;
        } catch (ApiException e) {
            if (e.problem() == ProblemDetail.NOT_FOUND) {
                return false;
            }
            throw uncheckedToken();
        }
    }

    /** Anyone can make a token up, so the cause, which names replicas, is not for this client. */
    public static ApiException uncheckedToken() {
        return ProblemDetail.UNAVAILABLE.because("this token cannot be checked just now; try again");
    }

    /**
     * Sends a client's request, with the client's own credentials, to the replica that has its session. Empty if that
     * turns out to be this one.
     *
     * @param token the session's, if that is what the client has
     */
    public Optional<PeerCall> forward(String session, Optional<String> token, PeerRequest request)
            throws IOException, OverloadException {
        // A body that cannot be sent twice goes only where the session has just been seen.
        boolean repeatable = request.body() instanceof PeerRequest.Whole;
        Optional<Peer> hint = repeatable ? locator.hint(session, token) : Optional.empty();
        for (int attempt = 0; attempt < (repeatable ? 3 : 1); attempt++) {
            boolean hinted = attempt == 0 && hint.isPresent();
            Optional<Peer> peer = hinted ? hint : locator.find(session, token);
            if (peer.isEmpty()) {
                return Optional.empty();
            }
            try {
                PeerCall call = peer.get().open(request.forSession(session));
                if (call.status() == ProblemDetail.UNAUTHORIZED.httpStatus()) {
                    locator.forget(session, token);
                }
                if (call.status() != Peering.MISDIRECTED) {
                    return Optional.of(call);
                }
                call.close();
            } catch (ApiException e) {
                // The replica of an old hint may have been drained and stopped since.
                if (!hinted || e.problem() != ProblemDetail.UNAVAILABLE) {
                    locator.forget(session, token);
                    throw e;
                }
            }
        }
        throw ProblemDetail.UNAVAILABLE.because("the session '" + session + "' is moving to another replica");
    }

    /** Sends a request to every other replica, and waits for none. */
    public void broadcast(PeerRequest request) {
        peers.others().forEach(peer -> notify(peer, request));
    }

    public void notify(Peer peer, PeerRequest request) {
        Future<?> unused = Peers.THREADS.submit(() -> peer.ask(request));
    }

    @Override
    public Optional<Replicas> replicas() {
        return Optional.of(this);
    }

    @Override
    public JsonNode createSession(Authority client, Fields fields) throws IOException, OverloadException {
        client.requireServer("create one");
        return placement.create(fields);
    }

    @Override
    public JsonNode forkSession(Authority client, String id, Fields fields) throws IOException, OverloadException {
        client.requireServer("fork one");
        return placement.fork(id, fields);
    }

    @Override
    public JsonNode importSession(Authority client, InputStream export, Fields fields)
            throws IOException, OverloadException {
        client.requireServer("import one");
        return placement.restore(export, fields);
    }

    @Override
    public JsonNode listSessions(Authority client, Fields fields) throws IOException {
        if (client.session().isPresent()) {
            return operations.listSessions(client, fields);
        }
        PeerRequest question = PeerRequest.of("POST", "/list", fields.json());
        Map<String, JsonNode> byId = new HashMap<>();
        RollCall roll;
        int rounds = 0;
        do {
            roll = new RollCall(peers, question, local.sessions(fields)).await(peers.patience());
            for (JsonNode answer : roll.answers().values()) {
                answer.path("list")
                        .forEach(session -> byId.put(session.path("id").asText(), session));
            }
        } while (roll.sawDraining() && ++rounds < 2);
        ObjectNode json = ClientJson.object();
        byId.values().stream()
                .sorted(Comparator.comparing((JsonNode session) -> JsonFields.instant(session, "created"))
                        .thenComparing(session -> session.path("id").asText()))
                .forEach(json.putArray("sessions")::add);
        roll.unanswered().forEach(json.putArray("unanswered")::add);
        return json;
    }

    @Override
    public JsonNode listReplicas(Authority client) throws IOException {
        client.requireServer("list the replicas");
        RollCall roll = local.rollCall().await(peers.patience());
        Map<String, JsonNode> all = new TreeMap<>();
        roll.unanswered()
                .forEach(name ->
                        all.put(name, ClientJson.object().put("name", name).put("state", "unreachable")));
        roll.answers().forEach((name, status) -> all.put(name, view(status)));
        ObjectNode json = ClientJson.object();
        json.putArray("replicas").addAll(all.values());
        return json;
    }

    @Override
    public JsonNode setDraining(Authority client, String name, boolean draining, Fields fields) throws IOException {
        client.requireServer("drain a replica");
        Optional<Duration> grace = LocalReplica.grace(fields);
        if (name.equals(peers.self())) {
            return view(local.setDraining(draining, grace));
        }
        Peer peer = peers.find(name)
                .orElseThrow(() -> ProblemDetail.NOT_FOUND.because(
                        "there is no replica " + Text.quote(name) + " in the peers file of " + peers.self()));
        return view(peer.ask(PeerRequest.of(draining ? "POST" : "DELETE", "/drain", fields.json())));
    }

    @Override
    public JsonNode bundles(Authority client) throws IOException {
        client.requireServer("read every bundle");
        RollCall roll = new RollCall(peers, PeerRequest.get("/bundles"), local.bundleNames())
                .await(peers.patience())
                .requireAll("give all bundles");
        ObjectNode json = operations.bundles(client);
        ObjectNode bundles = json.withObjectProperty("bundles");
        roll.answers().forEach((replica, answer) -> {
            json.withArrayProperty("replicas").add(replica);
            for (String name : JsonFields.list(answer.path("bundles"), JsonNode::asText)) {
                if (!replica.equals(peers.self()) && !bundles.has(name)) {
                    bundles.set(name, peers.get(replica).ask(PeerRequest.get("/bundles/" + name)));
                }
            }
        });
        return json;
    }

    @Override
    public JsonNode pruneBundles(Authority client, Fields fields) throws IOException {
        RollCall roll = new RollCall(
                        peers, PeerRequest.of("POST", "/prune", fields.json()), local.prune(client, fields))
                .await(peers.patience())
                .requireAll("prune the bundles of all replicas");
        int deleted = roll.answers().values().stream()
                .mapToInt(answer -> answer.path("deleted").asInt())
                .sum();
        return ClientJson.object().put("deleted", deleted);
    }

    @Override
    public void close() {
        local.drain().close();
    }

    private static JsonNode view(JsonNode status) {
        return ((ObjectNode) status).retain("name", "state", "sessions", "room", "problems");
    }
}
