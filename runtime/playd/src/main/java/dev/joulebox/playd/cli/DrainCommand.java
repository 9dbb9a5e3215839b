package dev.joulebox.playd.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.ClientJson;
import dev.joulebox.playd.replica.PeersFile;
import dev.joulebox.plumbing.Quantities;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code playd drain}. */
@Command(
        name = "drain",
        description = "Move all sessions and bundles off replicas, and wait until they can be removed.",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        usageHelpWidth = 110)
final class DrainCommand implements Errand {
    /** How long it waits while there are problems and nothing moves. */
    private static final Duration STUCK = Duration.ofMinutes(1);

    @Parameters(paramLabel = "NAME", arity = "1..*", description = "The replicas.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private Remote remote = new Remote();

    @Option(
            names = "--grace",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "How long runs may go on before they are cancelled (default: 30s).")
    private long grace = 30_000;

    @Option(
            names = "--wait",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "How long to wait for the end (default: 1h).")
    private long wait = 3_600_000;

    @Override
    public void run(PlaydMain.Console console) throws IOException {
        names.forEach(PeersFile::name);
        Remote.Api api = remote.connect(console.environment());
        Instant deadline = Instant.now().plusMillis(wait);
        Instant progressed = Instant.now();
        Set<String> ordered = new HashSet<>();
        String said = "";
        while (true) {
            List<String> problems = new ArrayList<>();
            List<String> left = names;
            try {
                for (String name : names) {
                    if (!ordered.contains(name)) {
                        api.call(
                                "POST",
                                "/v1/replicas/" + name + "/drain",
                                ClientJson.object().put("graceSeconds", (grace + 999) / 1000));
                        ordered.add(name);
                    }
                }
                left = unfinished(api.call("GET", "/v1/replicas"), problems);
            } catch (ApiException e) {
                if (!e.problem().isTransient()) {
                    throw e;
                }
                problems.add(String.valueOf(e.getMessage()));
            }
            if (left.isEmpty()) {
                console.err().println("playd: drained: " + String.join(", ", names));
                return;
            }
            String state = "not yet drained: " + String.join(", ", left);
            if (!state.equals(said)) {
                console.err().println("playd: " + state);
            }
            if (problems.isEmpty() || !state.equals(said)) {
                progressed = Instant.now();
            }
            said = state;
            if (Instant.now().isAfter(deadline) || Instant.now().isAfter(progressed.plus(STUCK))) {
                problems.add(0, state + ". A drain goes on until 'playd resume'");
                throw new IOException(String.join("\n  ", problems));
            }
            Errand.pause();
        }
    }

    private List<String> unfinished(JsonNode listing, List<String> problems) throws IOException {
        List<String> left = new ArrayList<>();
        for (String name : names) {
            JsonNode replica = listing.path("replicas")
                    .valueStream()
                    .filter(each -> each.path("name").asText().equals(name))
                    .findAny()
                    .orElse(MissingNode.getInstance());
            String state = replica.path("state").asText();
            if (state.equals("serving")) {
                throw new IOException("the drain of " + name + " was called off");
            } else if (state.equals("draining")) {
                left.add(name + " (sessions: " + replica.path("sessions") + ")");
                replica.path("problems").forEach(problem -> problems.add(name + ": " + problem.asText()));
            } else if (!state.equals("drained")) {
                left.add(name);
                problems.add(name + " does not answer");
            }
        }
        return left;
    }
}
