package dev.joulebox.playd.http;

import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.Authority;
import dev.joulebox.playd.api.Fields;
import dev.joulebox.playd.api.Operations;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.replica.Deployment;
import dev.joulebox.playd.replica.Peering;
import dev.joulebox.playd.replica.Replicas;
import dev.joulebox.playd.session.Ids;
import dev.joulebox.playd.session.Moves;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Checks a request's tokens, finds it a place, and has it served: by a route, or by the replica of its session.
 *
 * <p>A request from a peer is never passed on, and has no more rights in a session than the client's token that it bears.
 * Requests that wait on peers have places apart, so a peer that hangs takes none from this replica's own sessions.
 */
final class Dispatch {
    /** What a session's token may ask at once, beside its runs and as many file operations. */
    private static final int SPARE_REQUESTS = 8;

    /** For a token's turn. It keeps a connection no longer than an idle client can. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    /** With the server's token, these operations may wait on peers. */
    private static final Set<String> CONSULTING = Set.of(
            "callMcp",
            "createSession",
            "listSessions",
            "importSession",
            "listReplicas",
            "drainReplica",
            "resumeReplica",
            "getBundles",
            "pruneBundles");

    /** What has become of one request so far. */
    static final class Visit {
        String operation = "none";

        /** How much of its body may be read and dropped after the answer. That keeps a thread waiting. */
        long discardable;

        private boolean overdue;
        private Runnable leave = () -> {};

        private void enter(RequestRoom room, Optional<String> session) {
            leave();
            leave = room.enter(session);
        }

        void leave() {
            leave.run();
            leave = () -> {};
        }
    }

    private final Operations operations;
    private final Optional<Replicas> replicas;
    private final HttpAccess access;
    private final List<Routes.Route> routes;
    private final List<Routes.Route> peerRoutes;
    private final RequestRoom room;
    private final RequestRoom relaying;

    /**
     * For tokens of other replicas' sessions, until those have vouched for them. Anyone can make one up, and a good one
     * looks no different. So they wait their turn, where a full room would refuse them all.
     */
    private final Turns strangers;

    Dispatch(Operations operations, Deployment deployment, HttpAccess access, HttpLimits limits, Metrics metrics) {
        this.operations = operations;
        this.replicas = deployment.replicas();
        this.access = access;
        routes = new Routes(operations, deployment, metrics).all();
        peerRoutes = replicas.map(all -> PeerRoutes.of(operations, all)).orElse(List.of());
        int share = 2 * operations.settings().limits().concurrentRuns() + SPARE_REQUESTS;
        room = new RequestRoom(limits.requests(), share);
        relaying = new RequestRoom(limits.relayed(), share);
        strangers = new Turns(Math.max(1, limits.requests() / 2));
    }

    /** Begins the request's visit: at once, unless its token has to wait to be checked. */
    void receive(Exchange exchange, Executor threads, Consumer<Visit> serve) {
        Visit visit = new Visit();
        if (!isStranger(exchange)) {
            serve.accept(visit);
            return;
        }
        strangers.take(threads, (waited, leave) -> {
            visit.leave = leave;
            visit.overdue = waited.compareTo(LONGEST_WAIT) > 0;
            serve.accept(visit);
        });
    }

    private boolean isStranger(Exchange exchange) {
        Optional<String> token = Token.borne(exchange.headers("Authorization"));
        Optional<String> session = token.flatMap(Ids::claimedBy);
        return replicas.isPresent()
                && session.isPresent()
                && exchange.headers(Peering.TOKEN).isEmpty()
                && !Routes.PROBES.contains(exchange.path())
                && !replicas.get().has(session.get())
                && !replicas.get().knows(session.get(), token.orElseThrow());
    }

    void serve(Exchange exchange, Visit visit) throws IOException, OverloadException {
        String path = exchange.path();
        if (isFromPeer(exchange, visit)) {
            if (path.startsWith(Peering.ROUTES + "/")) {
                perform(find(peerRoutes, exchange, visit), exchange);
                return;
            } else if (!exchange.headers(Peering.SESSION).stream().allMatch(replicas.orElseThrow()::has)) {
                exchange.respondEmpty(Peering.MISDIRECTED);
                return;
            }
        }
        if (exchange.method().equals("GET") && Routes.PROBES.contains(path)) {
            exchange.setKeepAlive(false);
            perform(find(routes, exchange, visit), exchange);
            return;
        }
        Optional<String> secret = Token.borne(exchange.headers("Authorization"));
        Optional<Authority> client = secret.flatMap(this::authorityOf);
        if (client.isEmpty()) {
            exchange.setKeepAlive(exchange.isFromPeer());
        } else if (client.get().session().isEmpty()) {
            visit.discardable = Math.max(visit.discardable, Exchange.MAX_DISCARDED);
        }
        if (path.equals(Routes.MCP)) {
            access.origins().check(exchange.headers("Origin"));
        }
        Optional<Replicas> others = exchange.isFromPeer() ? Optional.empty() : replicas;
        Optional<String> claimed = client.isEmpty() ? secret.flatMap(Ids::claimedBy) : Optional.empty();
        if (client.isEmpty()
                && !(others.isPresent() && claimed.isPresent() && vouch(claimed.get(), secret.orElseThrow(), visit))) {
            throw refusal(exchange);
        }
        exchange.setKeepAlive(true);
        Routes.Route route = find(routes, exchange, visit);
        operations.requireServing();
        Optional<String> ofToken = client.flatMap(Authority::session).or(() -> claimed);
        Optional<String> session = ofToken.or(() -> route.session(path));
        if (others.isPresent() && session.isPresent() && !others.get().has(session.get())) {
            admit(visit, relaying, ofToken);
            Fields unused = exchange.query(route.query());
            if (forward(exchange, session.get(), secret.filter(known -> ofToken.isPresent()))) {
                return;
            }
        }
        Authority authority = client.or(() -> secret.flatMap(this::authorityOf)).orElseThrow(() -> refusal(exchange));
        boolean consults = others.isPresent() && ofToken.isEmpty() && CONSULTING.contains(route.operation());
        admit(visit, consults ? relaying : room, ofToken);
        exchange.authorize(authority);
        perform(route, exchange);
    }

    int requestsInProgress() {
        return room.taken() + relaying.taken();
    }

    /** Waits until no request is being served, or the time is up. */
    void awaitIdle(Duration limit) throws InterruptedException {
        long start = System.nanoTime();
        room.awaitEmpty(limit);
        relaying.awaitEmpty(limit.minusNanos(System.nanoTime() - start));
    }

    /** A request with any header of a peer's must prove that it is one. */
    private boolean isFromPeer(Exchange exchange, Visit visit) {
        List<String> token = exchange.headers(Peering.TOKEN);
        List<String> addressee = exchange.headers(Peering.REPLICA);
        if (token.isEmpty()
                && addressee.isEmpty()
                && exchange.headers(Peering.SESSION).isEmpty()) {
            return false;
        }
        if (token.size() != 1
                || access.peerToken().filter(known -> known.is(token.get(0))).isEmpty()
                || !addressee.equals(replicas.map(Replicas::name).stream().toList())) {
            exchange.setKeepAlive(false);
            throw ProblemDetail.UNAUTHORIZED.because("the headers that begin with 'Playd-' are for this playd's peers");
        }
        exchange.fromPeer();
        exchange.setHeader(Peering.REPLICA, addressee.get(0));
        // A peer reads no answer until it has sent its whole body, which it bounds itself.
        visit.discardable = Long.MAX_VALUE;
        return true;
    }

    private Optional<Authority> authorityOf(String secret) {
        return access.token().is(secret) ? Optional.of(Authority.SERVER) : operations.authorityOf(secret);
    }

    private boolean vouch(String session, String token, Visit visit) throws IOException {
        if (replicas.orElseThrow().has(session)) {
            return authorityOf(token).isPresent() || !replicas.orElseThrow().has(session);
        } else if (replicas.orElseThrow().knows(session, token)) {
            return true;
        } else if (visit.overdue) {
            throw Replicas.uncheckedToken();
        }
        return replicas.orElseThrow().opens(session, token);
    }

    private boolean forward(Exchange exchange, String session, Optional<String> token)
            throws IOException, OverloadException {
        try {
            return new Forwarding(
                            replicas.orElseThrow(),
                            operations.settings().limits().archiveBytes())
                    .serve(exchange, session, token);
        } catch (ApiException e) {
            throw token.isPresent() && e.problem() == ProblemDetail.NOT_FOUND ? unauthorized() : e;
        }
    }

    /** A token must not be called wrong because its session left between two checks. */
    private ApiException refusal(Exchange exchange) {
        Optional<String> claimed =
                Token.borne(exchange.headers("Authorization")).flatMap(Ids::claimedBy);
        boolean left = claimed.isPresent()
                && (exchange.isFromPeer()
                        ? !replicas.orElseThrow().has(claimed.get())
                        : operations.supervisor().moves().presence(claimed.get()) == Moves.Presence.MOVING);
        return left ? ProblemDetail.UNAVAILABLE.because("the session is moving to another replica") : unauthorized();
    }

    private static ApiException unauthorized() {
        return ProblemDetail.UNAUTHORIZED.because(
                "this request needs the header 'Authorization: Bearer TOKEN', with playd's token or a session's");
    }

    private static void admit(Visit visit, RequestRoom into, Optional<String> session) {
        visit.enter(into, session);
        visit.discardable = Math.max(visit.discardable, Exchange.MAX_DISCARDED);
    }

    private static void perform(Routes.Route route, Exchange exchange) throws IOException, OverloadException {
        route.action().perform(exchange, route.ids(exchange.path()), exchange.query(route.query()));
    }

    private static Routes.Route find(List<Routes.Route> table, Exchange exchange, Visit visit) {
        String path = exchange.path();
        List<Routes.Route> candidates =
                table.stream().filter(route -> route.path().matches(path)).toList();
        if (candidates.isEmpty()) {
            throw ProblemDetail.NOT_FOUND.because("there is no route " + path + "; GET /openapi.json lists them");
        }
        Optional<Routes.Route> found = candidates.stream()
                .filter(route -> route.method().equals(exchange.method()))
                .findFirst();
        if (found.isEmpty()) {
            String allowed =
                    candidates.stream().map(Routes.Route::method).sorted().collect(Collectors.joining(", "));
            exchange.setHeader("Allow", allowed);
            throw ProblemDetail.METHOD_NOT_ALLOWED.because(path + " takes " + allowed);
        }
        visit.operation = found.get().operation();
        return found.get();
    }
}
