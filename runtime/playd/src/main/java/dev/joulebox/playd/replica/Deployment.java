package dev.joulebox.playd.replica;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.api.Authority;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.limits.OverloadException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** The operations that concern all of playd, whether that is one process or several replicas. */
public interface Deployment extends AutoCloseable {
    /** Empty for a single playd. */
    Optional<Replicas> replicas();

    JsonNode createSession(Authority client, Fields fields) throws IOException, OverloadException;

    /** The source must be a session of this process. */
    JsonNode forkSession(Authority client, String id, Fields fields) throws IOException, OverloadException;

    JsonNode importSession(Authority client, InputStream export, Fields fields) throws IOException, OverloadException;

    JsonNode listSessions(Authority client, Fields fields) throws IOException;

    JsonNode listReplicas(Authority client) throws IOException;

    JsonNode setDraining(Authority client, String name, boolean draining, Fields fields) throws IOException;

    /** Every bundle that ran, or a failure: never a part of them. */
    JsonNode bundles(Authority client) throws IOException;

    JsonNode pruneBundles(Authority client, Fields fields) throws IOException;

    @Override
    void close();
}
