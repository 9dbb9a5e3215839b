package dev.joulebox.playd.replica;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.Authority;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.session.Departure;
import dev.joulebox.playd.session.Moves;
import dev.joulebox.playd.session.Supervisor;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** What this replica answers from its own state. None of it waits on a peer, so no question can come round again. */
public final class LocalReplica {
    private static final String SERVING = "serving";

    private final Operations operations;
    private final Supervisor supervisor;
    private final Peers peers;
    private final Drain drain;

    LocalReplica(Operations operations, Peers peers) {
        this.operations = operations;
        this.supervisor = operations.supervisor();
        this.peers = peers;
        this.drain = new Drain(operations, peers, this::rollCall);
    }

    static boolean isServing(JsonNode status) {
        return status.path("state").asText().equals(SERVING);
    }

    /** It also names the moves from here that are not settled. */
    public ObjectNode status() throws IOException {
        ObjectNode json = ClientJson.object()
                .put("name", peers.self())
                .put("state", !supervisor.isDraining() ? SERVING : drain.isComplete() ? "drained" : "draining")
                .put("sessions", supervisor.held().size())
                .put("room", operations.isServing() ? supervisor.room() : 0);
        drain.problems().forEach(json.putArray("problems")::add);
        peers.names().forEach(json.putArray("peers")::add);
        ArrayNode moves = json.putArray("moves");
        for (Departure departure : supervisor.moves().departures()) {
            departure.promise().ifPresent(promise -> moves.add(promise.move()));
        }
        return json;
    }

    /** Whether it has a session. It also says whether the token with a digest opens it. */
    public ObjectNode presence(String id, Optional<String> tokenDigest) throws IOException {
        Moves.Presence presence = supervisor.moves().presence(id);
        boolean opens = tokenDigest.isEmpty()
                || supervisor
                        .find(id)
                        .map(session -> session.isOpenedBy(tokenDigest.get()))
                        .orElse(true);
        return status().put("presence", presence.name()).put("opens", opens);
    }

    public ObjectNode sessions(Fields fields) throws IOException {
        JsonNode list = operations.listSessions(Authority.SERVER, fields).path("sessions");
        return status().set("list", list);
    }

    public ObjectNode bundleNames() throws IOException {
        ObjectNode json = status();
        supervisor.store().bundles().names().forEach(json.putArray("bundles")::add);
        return json;
    }

    public ObjectNode prune(Authority client, Fields fields) throws IOException {
        int deleted = operations.pruneBundles(client, fields);
        return status().put("deleted", deleted);
    }

    /** Of an order to drain. */
    public static Optional<Duration> grace(Fields fields) {
        long seconds = fields.number("graceSeconds", 0, Duration.ofDays(30).toSeconds(), -1);
        fields.rejectOthers();
        return seconds < 0 ? Optional.empty() : Optional.of(Duration.ofSeconds(seconds));
    }

    public ObjectNode setDraining(boolean draining, Optional<Duration> grace) throws IOException {
        drain.order(draining, grace);
        return status();
    }

    RollCall rollCall() throws IOException {
        return new RollCall(peers, PeerRequest.get("/status"), status());
    }

    Drain drain() {
        return drain;
    }
}
