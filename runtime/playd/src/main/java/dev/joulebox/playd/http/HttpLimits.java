package dev.joulebox.playd.http;

import java.time.Duration;

/**
 * What clients may take of the server.
 *
 * @param requests how many are served at once; more get 429
 * @param patience how long a client has for its headers, and for each 64 KiB that it sends or reads
 */
public record HttpLimits(int requests, Duration patience) {
    /** Leaves room to cancel, list and scrape while every run that may exist holds a request. */
    public static HttpLimits forRuns(int runs, Duration patience) {
        return new HttpLimits(runs + 64, patience);
    }

    /** How many more may wait on other replicas. One peer gets no more than half of them. */
    int relayed() {
        return 4 * requests;
    }
}
