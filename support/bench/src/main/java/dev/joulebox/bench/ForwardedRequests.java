package dev.joulebox.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.bench.Comparison.Pair;
import dev.joulebox.bench.Comparison.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The row that asks one replica of playd for a session of another. */
final class ForwardedRequests {
    private static final int BATCH = 100;
    private static final int ROUNDS = 21;

    /** A server runs for days, so Java gets time to compile it first. */
    private static final int WARM_UP_BATCHES = 40;

    private ForwardedRequests() {}

    static Pair pair(Workbench bench) throws IOException {
        Path peers = Files.writeString(bench.scratch.resolve("peers"), "");
        Playd owner = bench.startPlayd("--replica", "owner", "--peers", peers.toString(), "--state", "owner");
        Playd other = bench.startPlayd("--replica", "other", "--peers", peers.toString(), "--state", "other");
        Files.writeString(peers, "owner " + owner.address() + "\nother " + other.address() + "\n");
        try {
            Thread.sleep(1000);
        } catch (InterruptedException e) {
            throw new IOException("interrupted", e);
        }
        String session = owner.session();
        Pair pair = new Pair(ask(other, session), ask(owner, session), ROUNDS, BATCH);
        for (int i = 0; i < WARM_UP_BATCHES; i++) {
            pair.ours().run();
        }
        return pair;
    }

    private static Work ask(Playd replica, String session) {
        return () -> {
            for (int i = 0; i < BATCH; i++) {
                JsonNode answer = replica.get(session);
                if (!answer.path("replica").asText().equals("owner")) {
                    throw new IOException("playd answered " + answer);
                }
            }
        };
    }
}
