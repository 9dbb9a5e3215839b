package dev.joulebox.playd.replica;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.session.Departure;
import dev.joulebox.playd.session.Moves;
import dev.joulebox.playd.session.Session;
import dev.joulebox.playd.session.Supervisor;
import dev.joulebox.playd.store.BundleShelf;
import dev.joulebox.playd.store.MoveRecord;
import dev.joulebox.plumbing.Text;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Empties a replica that is marked as draining, and settles the moves that a failure left open. One thread does it all, a
 * session at a time. {@link Moves} has the steps of a move.
 */
final class Drain implements AutoCloseable {
    private static final Duration USUAL_GRACE = Duration.ofSeconds(30);
    private static final Duration TICK = Duration.ofMillis(500);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);

    interface Asker {
        RollCall rollCall() throws IOException;
    }

    /** An attempt freezes its session, so one that keeps failing is made ever more rarely. */
    private record Setback(String cause, Instant retry, Duration pause) {}

    private final Operations operations;
    private final Supervisor supervisor;
    private final Moves moves;
    private final Peers peers;
    private final Asker asker;
    private final ScheduledExecutorService worker = Executors.newSingleThreadScheduledExecutor(Threads.named("drain"));
    private final Map<String, Setback> setbacks = new ConcurrentHashMap<>();
    private volatile Set<String> handedOver = Set.of();
    private volatile List<String> problems = List.of();
    private volatile Instant graceEnds = Instant.now().plus(USUAL_GRACE);

    Drain(Operations operations, Peers peers, Asker asker) {
        this.operations = operations;
        this.supervisor = operations.supervisor();
        this.moves = supervisor.moves();
        this.peers = peers;
        this.asker = asker;
    }

    void start() {
        if (supervisor.isDraining()) {
            operations.report("this replica was told to drain, and takes no sessions until 'playd resume'");
        }
        Future<?> unused = worker.scheduleWithFixedDelay(this::tick, 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** The grace is how long runs may go on before they are cancelled. */
    void order(boolean draining, Optional<Duration> grace) throws IOException {
        graceEnds = Instant.now().plus(grace.orElse(USUAL_GRACE));
        setbacks.clear();
        problems = List.of();
        if (draining != supervisor.isDraining()) {
            handedOver = Set.of();
            supervisor.setDraining(draining);
            operations.report(draining ? "draining" : "taking sessions again");
        }
    }

    /** Whether nothing would be lost or stranded if this replica and its folder went now. */
    boolean isComplete() throws IOException {
        // In this order: what leaves the first cannot come back, and leaves its bundles and its receipt to the others.
        return supervisor.isEmpty()
                && handedOver.containsAll(supervisor.store().bundles().names())
                && awaitedReceipts().isEmpty();
    }

    List<String> problems() {
        return problems;
    }

    /** A move in progress is cut by the supervisor's end, and settled after the next start. */
    @Override
    public void close() {
        worker.shutdown();
    }

    private void tick() {
        List<String> found = new ArrayList<>();
        attempt(found, "staged copies", moves::dropStale);
        for (Departure departure : moves.departures()) {
            attempt(found, "session " + departure.id(), () -> settle(departure));
        }
        for (MoveRecord receipt : attemptReceipts(found)) {
            attempt(
                    supervisor.isDraining() ? found : new ArrayList<>(),
                    "session " + receipt.session(),
                    () -> confirm(receipt));
        }
        if (supervisor.isDraining()) {
            attempt(found, "the drain", () -> empty(found));
        }
        found.stream().filter(problem -> !problems.contains(problem)).forEach(operations::report);
        problems = List.copyOf(found);
    }

    private interface Step {
        void take() throws IOException, OverloadException;
    }

    private void attempt(List<String> found, String subject, Step step) {
        try {
            if (operations.isServing()) {
                step.take();
            }
        } catch (IOException | OverloadException | RuntimeException e) {
            found.add(subject + ": " + causeOf(e));
        }
    }

    private List<MoveRecord> attemptReceipts(List<String> found) {
        List<MoveRecord> receipts = new ArrayList<>();
        attempt(found, "receipts", () -> receipts.addAll(awaitedReceipts()));
        return receipts;
    }

    /** A source that is no longer listed will not ask. */
    private List<MoveRecord> awaitedReceipts() throws IOException {
        return moves.receipts().stream()
                .filter(receipt -> peers.find(receipt.peer()).isPresent())
                .toList();
    }

    private void confirm(MoveRecord receipt) throws IOException {
        JsonNode source = peers.get(receipt.peer()).ask(PeerRequest.get("/status"));
        if (!JsonFields.list(source.required("moves"), JsonNode::asText).contains(receipt.move())) {
            moves.forget(receipt);
        }
    }

    private void empty(List<String> found) throws IOException {
        // Each pass takes the idle ones, so a busy session goes between two of its runs.
        for (Session session : supervisor.list()) {
            boolean cancel = Instant.now().isAfter(graceEnds);
            Setback last = setbacks.get(session.id());
            if (!supervisor.isDraining() || !operations.isServing()) {
                return;
            } else if (last != null && Instant.now().isBefore(last.retry())) {
                found.add("session " + session.id() + ": " + last.cause());
            } else if (cancel || session.info().activeRuns() == 0) {
                Peer target = target(RollCall::withRoom, "no other replica has room for a session");
                try {
                    move(session, target, cancel);
                } catch (IOException | OverloadException | RuntimeException e) {
                    Duration pause = last == null
                            ? TICK
                            : Collections.min(List.of(last.pause().multipliedBy(2), LONGEST_PAUSE));
                    setbacks.put(
                            session.id(), new Setback(causeOf(e), Instant.now().plus(pause), pause));
                    found.add("session " + session.id() + ": " + causeOf(e));
                }
            }
        }
        if (supervisor.held().isEmpty()) {
            if (!handedOver.containsAll(supervisor.store().bundles().names())) {
                handOver(target(RollCall::serving, "no other replica can take the bundles"));
            }
            supervisor
                    .damaged()
                    .forEach(id -> found.add("session " + id + ": it is damaged; mend or remove its folder"));
        }
    }

    private Peer target(Function<RollCall, List<String>> fit, String otherwise) throws IOException {
        RollCall roll = asker.rollCall().await(Placement.HASTE);
        if (fit.apply(roll).isEmpty()) {
            roll.await(peers.patience());
        }
        return fit.apply(roll).stream()
                .flatMap(name -> peers.find(name).stream())
                .findFirst()
                .orElseThrow(() -> ProblemDetail.OVERLOADED.because(otherwise));
    }

    private void move(Session session, Peer target, boolean cancel) throws IOException, OverloadException {
        Optional<Departure> frozen = moves.freeze(session, cancel);
        if (frozen.isEmpty()) {
            return;
        }
        Departure departure = frozen.get();
        String move = Moves.newName();
        try {
            // So that the bundles of its runs are there when the session is.
            handOver(target);
            target.order(PeerRequest.of("PUT", route(move, departure.id()), departure::export));
            departure.promise(move, target.name());
        } finally {
            settle(departure);
        }
    }

    private void settle(Departure departure) throws IOException, OverloadException {
        Optional<MoveRecord> promise = departure.promise();
        if (promise.isEmpty()) {
            departure.stay();
            return;
        }
        String target = promise.get().peer();
        JsonNode answer = peers.get(target)
                .ask(PeerRequest.of("POST", route(promise.get().move(), departure.id()), ClientJson.object()));
        if (JsonFields.required(answer, "committed", JsonNode::isBoolean).asBoolean()) {
            departure.leave();
            operations.report("session " + departure.id() + " has moved to " + target);
        } else {
            departure.stay();
        }
    }

    private String route(String move, String session) {
        return "/moves/" + move + "?session=" + session + "&from=" + peers.self();
    }

    /** This replica keeps its own copies. */
    private void handOver(Peer target) throws IOException {
        BundleShelf shelf = supervisor.store().bundles();
        List<String> names = shelf.names();
        JsonNode status = target.ask(PeerRequest.get("/bundles"));
        Set<String> known = Set.copyOf(JsonFields.list(status.path("bundles"), JsonNode::asText));
        for (String name : names) {
            if (!known.contains(name)) {
                target.ask(PeerRequest.of("PUT", "/bundles/" + name, shelf.read(name)));
            }
        }
        // One that has begun to drain meanwhile may have handed its own over already.
        if (!LocalReplica.isServing(target.ask(PeerRequest.get("/status")))) {
            throw ProblemDetail.UNAVAILABLE.because("the replica " + target.name() + " is draining too");
        }
        handedOver = Set.copyOf(names);
    }

    /** It is for the operator, who may see the host's paths. */
    private static String causeOf(Exception e) {
        return Text.printable(Objects.requireNonNullElse(e.getMessage(), e.toString()));
    }
}
