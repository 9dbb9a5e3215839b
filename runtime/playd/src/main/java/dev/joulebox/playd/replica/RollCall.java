package dev.joulebox.playd.replica;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** One question put to all replicas at once, and the answers so far. Each answer also has its replica's status. */
final class RollCall {
    private record Answer(String replica, Optional<JsonNode> json) {}

    private final String self;
    private final Map<String, JsonNode> answers = new TreeMap<>();
    private final BlockingQueue<Answer> arriving = new LinkedBlockingQueue<>();
    private final long began = System.nanoTime();
    private int awaited;

    /** This replica's own answer is given. */
    RollCall(Peers peers, PeerRequest question, JsonNode own) {
        self = peers.self();
        answers.put(self, own);
        for (Peer peer : peers.others()) {
            awaited++;
            Peers.THREADS.execute(() -> {
                Optional<JsonNode> json = Optional.empty();
                try {
                    json = Optional.of(peer.ask(question));
                } catch (ApiException e) {
                    // It will be among the unanswered.
                } finally {
                    arriving.add(new Answer(peer.name(), json));
                }
            });
        }
    }

    /** Waits until all have answered or failed, or an answer is enough, or the roll call has lasted so long. */
    RollCall await(Duration longest, Predicate<JsonNode> enough) throws IOException {
        try {
            while (awaited > 0 && answers.values().stream().noneMatch(enough)) {
                Answer next = arriving.poll(longest.toNanos() - (System.nanoTime() - began), TimeUnit.NANOSECONDS);
                if (next == null) {
                    break;
                }
                awaited--;
                next.json().ifPresent(json -> answers.put(next.replica(), json));
            }
            return this;
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
    }

    RollCall await(Duration longest) throws IOException {
        return await(longest, answer -> false);
    }

    /** By replica. */
    Map<String, JsonNode> answers() {
        return answers;
    }

    /**
     * The replicas that any answer lists and that gave none. Peers files change at different times, so this one's may lack
     * some. A file without its own replica may lack any, and so that replica counts as unanswered.
     */
    List<String> unanswered() {
        Set<String> names = new TreeSet<>();
        answers.values().forEach(answer -> names.addAll(listedBy(answer)));
        names.removeAll(answers.keySet());
        if (!listedBy(Objects.requireNonNull(answers.get(self))).contains(self)) {
            names.add(self);
        }
        return List.copyOf(names);
    }

    /** The deed completes "cannot". */
    RollCall requireAll(String deed) {
        if (!unanswered().isEmpty()) {
            throw ProblemDetail.UNAVAILABLE.because("cannot " + deed + ": " + String.join(", ", unanswered())
                    + " did not answer, or is not in the peers file of " + self);
        }
        return this;
    }

    /** If so, a session may have gone from a replica that answered late to one that answered early. */
    boolean sawDraining() {
        return answers.values().stream().anyMatch(answer -> !LocalReplica.isServing(answer));
    }

    /** Those that take sessions and that every replica could forward to, with the most room first, and then this one. */
    List<String> serving() {
        return answers.entrySet().stream()
                .filter(entry -> LocalReplica.isServing(entry.getValue()))
                .filter(entry -> answers.values().stream()
                        .allMatch(answer -> listedBy(answer).contains(entry.getKey())))
                .sorted(Comparator.comparingInt((Map.Entry<String, JsonNode> entry) ->
                                -entry.getValue().path("room").asInt())
                        .thenComparing(entry -> !entry.getKey().equals(self)))
                .map(Map.Entry::getKey)
                .toList();
    }

    List<String> withRoom() {
        return serving().stream()
                .filter(name ->
                        Objects.requireNonNull(answers.get(name)).path("room").asInt() > 0)
                .toList();
    }

    private static List<String> listedBy(JsonNode answer) {
        return JsonFields.list(answer.path("peers"), JsonNode::asText);
    }
}
