package dev.joulebox.playd.cli;

import dev.joulebox.playd.api.ApiException;
import dev.joulebox.playd.api.ProblemDetail;
import dev.joulebox.playd.replica.PeersFile;
import dev.joulebox.plumbing.Quantities;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code playd resume}. */
@Command(
        name = "resume",
        description = "Let replicas take sessions again after a drain.",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        usageHelpWidth = 110)
final class ResumeCommand implements Errand {
    @Parameters(paramLabel = "NAME", arity = "1..*", description = "The replicas.")
    private List<String> names = new ArrayList<>();

    @Mixin
    private Remote remote = new Remote();

    @Option(
            names = "--wait",
            paramLabel = "TIME",
            converter = Quantities.Time.class,
            description = "How long to wait for a replica that is not yet listed or up (default: 5m).")
    private long wait = 300_000;

    @Override
    public void run(PlaydMain.Console console) throws IOException {
        names.forEach(PeersFile::name);
        Remote.Api api = remote.connect(console.environment());
        Instant deadline = Instant.now().plusMillis(wait);
        for (String name : names) {
            for (int attempt = 0; ; attempt++) {
                try {
                    api.call("DELETE", "/v1/replicas/" + name + "/drain");
                    break;
                } catch (ApiException e) {
                    if (Instant.now().isAfter(deadline)
                            || !(e.problem().isTransient() || e.problem() == ProblemDetail.NOT_FOUND)) {
                        throw e;
                    } else if (attempt == 0) {
                        console.err().println("playd: waiting: " + e.getMessage());
                    }
                    Errand.pause();
                }
            }
        }
        console.err().println("playd: serving: " + String.join(", ", names));
    }
}
