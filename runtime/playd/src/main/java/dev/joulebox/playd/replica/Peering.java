package dev.joulebox.playd.replica;

import java.net.http.HttpClient;
import java.time.Duration;
import java.util.function.Supplier;

/** How a replica reaches the others. It is no record, so that nothing prints the token. */
public final class Peering {
    /** Of a request: the secret that replicas share and no client has. */
    public static final String TOKEN = "Playd-Peer-Token";

    /** Of a request, the replica that it is meant for; of a response, the one that gave it. Addresses get reused. */
    public static final String REPLICA = "Playd-Replica";

    /** Of a forwarded request: the session that it is for. A replica without it answers {@link #MISDIRECTED}. */
    public static final String SESSION = "Playd-Session";

    public static final int MISDIRECTED = 421;

    /** The routes for peers alone begin with this. */
    public static final String ROUTES = "/peer/v1";

    final PeersFile file;
    final String token;
    final Supplier<HttpClient> client;
    final Duration patience;
    final int mostCalls;

    /**
     * Holds the settings.
     *
     * @param patience how long a peer may take to show that it lives
     * @param mostCalls how many requests may wait on one peer, and as many questions again
     */
    public Peering(PeersFile file, String token, Supplier<HttpClient> client, Duration patience, int mostCalls) {
        this.file = file;
        this.token = token;
        this.client = client;
        this.patience = patience;
        this.mostCalls = mostCalls;
    }
}
