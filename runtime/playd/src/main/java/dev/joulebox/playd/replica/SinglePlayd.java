package dev.joulebox.playd.replica;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.api.Authority;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.limits.OverloadException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** A playd without peers. */
public record SinglePlayd(Operations operations) implements Deployment {
    @Override
    public Optional<Replicas> replicas() {
        return Optional.empty();
    }

    @Override
    public JsonNode createSession(Authority client, Fields fields) throws IOException, OverloadException {
        return operations.createSession(client, fields);
    }

    @Override
    public JsonNode forkSession(Authority client, String id, Fields fields) throws IOException, OverloadException {
        return operations.forkSession(client, id, fields);
    }

    @Override
    public JsonNode importSession(Authority client, InputStream export, Fields fields)
            throws IOException, OverloadException {
        return operations.importSession(client, export, fields, id -> {});
    }

    @Override
    public JsonNode listSessions(Authority client, Fields fields) {
        return operations.listSessions(client, fields);
    }

    @Override
    public JsonNode listReplicas(Authority client) {
        client.requireServer("list the replicas");
        ObjectNode json = ClientJson.object();
        json.putArray("replicas");
        return json;
    }

    @Override
    public JsonNode setDraining(Authority client, String name, boolean draining, Fields fields) {
        client.requireServer("drain a replica");
        throw ProblemDetail.NOT_FOUND.because("this playd has no replicas; see --peers");
    }

    @Override
    public JsonNode bundles(Authority client) throws IOException {
        return operations.bundles(client);
    }

    @Override
    public JsonNode pruneBundles(Authority client, Fields fields) throws IOException {
        return ClientJson.object().put("deleted", operations.pruneBundles(client, fields));
    }

    @Override
    public void close() {}
}
