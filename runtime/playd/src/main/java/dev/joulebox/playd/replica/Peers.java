package dev.joulebox.playd.replica;

import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.plumbing.Threads;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The other replicas, as the peers file has them now. A file that no longer loads changes nothing. Thread-safe. */
final class Peers {
    static final ExecutorService THREADS = Executors.newCachedThreadPool(Threads.named("peer"));
    private static final long CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final String self;
    private final Peering peering;
    private final Consumer<String> log;
    private Map<String, URI> listed = Map.of();
    private Map<String, Peer> others = Map.of();
    private String complaint = "";
    private long checked = System.nanoTime();

    Peers(String self, Peering peering, Consumer<String> log) throws IOException {
        this.self = self;
        this.peering = peering;
        this.log = log;
        adopt(peering.file.read());
    }

    String self() {
        return self;
    }

    Duration patience() {
        return peering.patience;
    }

    /** All that are listed, which should include this one. */
    synchronized Set<String> names() {
        refresh();
        return listed.keySet();
    }

    synchronized List<Peer> others() {
        refresh();
        return List.copyOf(others.values());
    }

    synchronized Optional<Peer> find(String name) {
        refresh();
        return Optional.ofNullable(others.get(name));
    }

    Peer get(String name) {
        return find(name)
                .orElseThrow(() -> ProblemDetail.UNAVAILABLE.because(
                        "the replica " + name + " is not in the peers file of " + self));
    }

    private void refresh() {
        if (System.nanoTime() - checked < CHECK_NANOS) {
            return;
        }
        checked = System.nanoTime();
        try {
            Map<String, URI> now = peering.file.read();
            complaint = "";
            if (!now.equals(listed)) {
                adopt(now);
            }
        } catch (IOException e) {
            if (!complaint.equals(e.toString())) {
                log.accept("warning: the peers stay as they were: " + e.getMessage());
            }
            complaint = e.toString();
        }
    }

    private void adopt(Map<String, URI> now) {
        Map<String, Peer> next = new TreeMap<>();
        now.forEach((name, address) -> {
            Peer known = others.get(name);
            if (!name.equals(self)) {
                next.put(
                        name,
                        known != null && known.address().equals(address)
                                ? known
                                : new Peer(name, address, peering, log));
            }
        });
        listed = now;
        others = next;
        log.accept(
                now.containsKey(self)
                        ? "the replicas are " + String.join(", ", now.keySet())
                        : "warning: " + peering.file.file() + " does not list " + self
                                + ", which takes no sessions until it does");
    }
}
