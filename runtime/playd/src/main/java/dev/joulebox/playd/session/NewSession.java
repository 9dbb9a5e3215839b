package dev.joulebox.playd.session;

import dev.joulebox.playd.Services;
import dev.joulebox.playd.store.StoredSession;
import dev.joulebox.shell.dispatch.ShellState;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a session is made with. The labels and variables are added to those that it would have had. */
public record NewSession(Optional<Duration> ttl, Map<String, String> labels, Map<String, String> environment) {
    public static NewSession lasting(Optional<Duration> ttl) {
        return new NewSession(ttl, Map.of(), Map.of());
    }

    /** It never has another session's token. */
    StoredSession over(Services services, ShellState state, Map<String, String> inherited) {
        Map<String, String> all = new HashMap<>(inherited);
        all.putAll(labels);
        Instant now = services.now();
        return new StoredSession(
                now, now.plus(services.settings().ttl(ttl)), state.with(environment), all, Optional.empty(), 0);
    }
}
