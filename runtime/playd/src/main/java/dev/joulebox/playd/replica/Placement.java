package dev.joulebox.playd.replica;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.Authority;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.session.NewSession;
import dev.joulebox.playd.session.Session;
import dev.joulebox.playd.store.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Makes each new session on the replica that has the most room. */
final class Placement {
    /** A replica that takes longer to say how much room it has is passed over, if another has some. */
    static final Duration HASTE = Duration.ofSeconds(1);

    private static final Set<ProblemDetail> TRY_ANOTHER =
            Set.of(ProblemDetail.OVERLOADED, ProblemDetail.SHUTTING_DOWN, ProblemDetail.UNAVAILABLE);

    private interface Here {
        JsonNode make() throws IOException, OverloadException;
    }

    private final Operations operations;
    private final Peers peers;
    private final LocalReplica local;
    private final Locator locator;

    Placement(Operations operations, Peers peers, LocalReplica local, Locator locator) {
        this.operations = operations;
        this.peers = peers;
        this.local = local;
        this.locator = locator;
    }

    JsonNode create(Fields fields) throws IOException, OverloadException {
        return first(
                candidates(),
                () -> operations.createSession(Authority.SERVER, fields),
                PeerRequest.of("POST", "/sessions", fields.json()));
    }

    /** A copy on the same replica is the cheapest. */
    JsonNode fork(String id, Fields fields) throws IOException, OverloadException {
        Session source = operations.session(Authority.SERVER, id);
        NewSession order = Operations.order(fields);
        Here here = () -> operations.forkSession(Authority.SERVER, id, fields);
        if (operations.supervisor().room() > 0) {
            return here.make();
        }
        return first(candidates(), here, PeerRequest.of("POST", importing(order.ttl(), false), (PeerRequest.Body)
                out -> operations.supervisor().maker().exportFork(source, order, out)));
    }

    /** The export can be read only once, so only one replica is tried. */
    JsonNode restore(InputStream export, Fields fields) throws IOException, OverloadException {
        String route = importing(fields.seconds("ttlSeconds"), fields.flag("keepId"));
        return first(
                candidates().subList(0, 1),
                () -> restoreHere(export, fields),
                PeerRequest.of("POST", route, (PeerRequest.Body) out ->
                        Spool.copy(export, out, operations.settings().limits().archiveBytes())));
    }

    JsonNode restoreHere(InputStream export, Fields fields) throws IOException, OverloadException {
        return operations.importSession(Authority.SERVER, export, fields, locator::requireUnused);
    }

    private static String importing(Optional<Duration> ttl, boolean keepId) {
        return "/import?keepId=" + keepId
                + ttl.map(time -> "&ttlSeconds=" + time.plusMillis(999).toSeconds())
                        .orElse("");
    }

    private List<String> candidates() throws IOException {
        RollCall roll = local.rollCall().await(HASTE);
        if (roll.withRoom().isEmpty() && roll.await(peers.patience()).withRoom().isEmpty()) {
            roll.requireAll("find a replica with room");
            throw ProblemDetail.OVERLOADED.because(
                    "every replica has its limit of sessions, is draining, or is not yet in all peers files");
        }
        return roll.withRoom();
    }

    private JsonNode first(List<String> names, Here here, PeerRequest there) throws IOException, OverloadException {
        for (int i = 0; ; i++) {
            boolean last = i == names.size() - 1;
            try {
                return names.get(i).equals(peers.self())
                        ? here.make()
                        : peers.get(names.get(i)).order(there);
            } catch (OverloadException e) {
                if (last) {
                    throw e;
                }
            } catch (ApiException e) {
                if (last || !TRY_ANOTHER.contains(e.problem())) {
                    throw e;
                }
            }
        }
    }
}
