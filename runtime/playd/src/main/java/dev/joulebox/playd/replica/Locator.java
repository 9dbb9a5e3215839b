package dev.joulebox.playd.replica;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.session.Ids;
import dev.joulebox.playd.session.Moves;
import dev.joulebox.plumbing.Digests;
import dev.joulebox.plumbing.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Finds the replica that has a session. Only that replica's disk knows: an id names the first to ask, and if it is not
 * there, all are asked. What is remembered of the answers is a hint, which the replica checks at each request.
 */
final class Locator {
    private static final int MOST_HINTS = 10_000;
    private static final Duration FIRST_GUESS = Duration.ofMillis(500);
    private static final long MOVING_POLL_MILLIS = 100;

    private record Key(String id, Optional<String> tokenDigest) {}

    private final Peers peers;
    private final LocalReplica local;
    private final Map<Key, String> hints = Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Key, String> eldest) {
            return size() > MOST_HINTS;
        }
    });

    Locator(Peers peers, LocalReplica local) {
        this.peers = peers;
        this.local = local;
    }

    /** The peer that had the session, and at which the token opened it, when it was last found. */
    Optional<Peer> hint(String id, Optional<String> token) {
        return Optional.ofNullable(hints.get(new Key(id, token.map(Digests::of))))
                .flatMap(peers::find);
    }

    void forget(String id, Optional<String> token) {
        hints.remove(new Key(id, token.map(Digests::of)));
    }

    /**
     * Empty if the session is here. It waits a while for one that is moving.
     *
     * @throws ApiException not-found only if all replicas deny the session, or its own denies the token
     */
    Optional<Peer> find(String id, Optional<String> token) throws IOException {
        if (!Ids.isValid(id)) {
            throw Operations.noSession(id);
        }
        Key key = new Key(id, token.map(Digests::of));
        Optional<Peer> likely = hint(id, token).or(() -> Ids.replicaOf(id).flatMap(peers::find));
        forget(id, token);
        JsonNode holder = likely.isPresent() ? guess(likely.get(), key) : MissingNode.getInstance();
        if (!isHere(holder)) {
            holder = search(key);
        }
        String name = holder.path("name").asText();
        if (!holder.path("opens").asBoolean()) {
            throw Operations.noSession(id);
        } else if (name.equals(peers.self())) {
            return Optional.empty();
        }
        hints.put(key, name);
        return Optional.of(peers.get(name));
    }

    /** For an import that keeps its id, which this replica has claimed. */
    void requireUnused(String id) throws IOException {
        boolean again = true;
        for (int round = 0; round < 2 && again; round++) {
            RollCall roll = new RollCall(peers, question(new Key(id, Optional.empty())), local.status())
                    .await(peers.patience());
            if (roll.answers().values().stream().anyMatch(answer -> isHere(answer) || isMoving(answer))) {
                throw ProblemDetail.CONFLICT.because("there is a session '" + id + "' already");
            }
            again = roll.requireAll("tell whether the id '" + id + "' is free").sawDraining();
        }
    }

    private JsonNode guess(Peer peer, Key key) throws IOException {
        try {
            return Peers.THREADS
                    .submit(() -> peer.ask(question(key)))
                    .get(FIRST_GUESS.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        } catch (ExecutionException | TimeoutException e) {
            return MissingNode.getInstance();
        }
    }

    private JsonNode search(Key key) throws IOException {
        long deadline = System.nanoTime() + peers.patience().toNanos();
        boolean missed = false;
        while (true) {
            RollCall roll = new RollCall(peers, question(key), local.presence(key.id(), key.tokenDigest()))
                    .await(peers.patience(), Locator::isHere);
            Optional<JsonNode> holder =
                    roll.answers().values().stream().filter(Locator::isHere).findAny();
            if (holder.isPresent()) {
                return holder.get();
            } else if (roll.answers().values().stream().anyMatch(Locator::isMoving)) {
                pause(key.id(), deadline);
                missed = false;
            } else if (!roll.requireAll("reach the session '" + key.id() + "'").sawDraining() || missed) {
                throw Operations.noSession(key.id());
            } else {
                missed = true;
            }
        }
    }

    private static void pause(String id, long deadline) throws IOException {
        if (System.nanoTime() - deadline > 0) {
            throw ProblemDetail.UNAVAILABLE.because("the session '" + id + "' is moving to another replica");
        }
        try {
            Thread.sleep(MOVING_POLL_MILLIS);
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
    }

    private static PeerRequest question(Key key) {
        return PeerRequest.get("/sessions/" + key.id()
                + key.tokenDigest().map(digest -> "?tokenDigest=" + digest).orElse(""));
    }

    private static boolean isHere(JsonNode answer) {
        return answer.path("presence").asText().equals(Moves.Presence.HERE.name());
    }

    private static boolean isMoving(JsonNode answer) {
        return answer.path("presence").asText().equals(Moves.Presence.MOVING.name());
    }
}
