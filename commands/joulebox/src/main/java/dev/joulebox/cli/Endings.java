package dev.joulebox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.sandbox.Installation;
import dev.joulebox.sandbox.Limit;
import dev.joulebox.sandbox.Result;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.toolchain.Guest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** What to say of the end of a run, now or in a {@link Rerun}. */
public final class Endings {
    private static final int SIGPIPE = 13;
    private static final int SIGTERM = 15;
    private static final int STATUSES = 256;

    private Endings() {}

    static Optional<String> message(Guest guest, Termination outcome) {
        return guest.message(outcome).map(message -> message + remedy(outcome));
    }

    /** The message, which may be empty, for each outcome that is no fault of Joulebox's or the machine's. */
    static Map<String, String> usual(Guest guest) {
        Map<String, Termination> outcomes = new HashMap<>(Map.of(
                "exited",
                new Termination.Exited(0),
                "cancelled",
                new Termination.Cancelled(SIGTERM),
                "signalled " + SIGPIPE,
                new Termination.Signalled(SIGPIPE)));
        for (int status = 0; status < STATUSES; status++) {
            if (guest.message(new Termination.Exited(status)).isPresent()) {
                outcomes.put("exited " + status, new Termination.Exited(status));
            }
        }
        for (Limit limit : Limit.values()) {
            long value = guest.bundle().limits().orElse(Map.of()).getOrDefault(limit.key(), 0L);
            outcomes.put("limit " + limit.key(), new Termination.LimitExceeded(limit, value));
        }
        Map<String, String> messages = new TreeMap<>();
        outcomes.forEach(
                (key, outcome) -> messages.put(key, message(guest, outcome).orElse("")));
        return messages;
    }

    /** The command that starts {@link #main}. */
    static List<String> explainer(Installation installation) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Xlog:disable",
                "-cp",
                installation.jars() + "/*",
                Endings.class.getName());
    }

    /** Words an outcome that is not {@link #usual}, from the launcher's status, and its result on standard input. */
    public static void main(String[] arguments) throws IOException {
        Termination outcome = Result.read(System.in.readAllBytes(), Integer.parseInt(arguments[0]), Map.of())
                .outcome();
        System.out.write(outcome.message().orElse("").getBytes(UTF_8));
        System.out.flush();
    }

    private static String remedy(Termination outcome) {
        if (Guest.ranOutOfMemory(outcome)) {
            return "; raise it with --memory";
        }
        if (!(outcome instanceof Termination.LimitExceeded exceeded)) {
            return "";
        }
        return switch (exceeded.limit()) {
            case WALL_TIME -> "; raise it with --timeout";
            case CPU_TIME -> "; raise it with --cpu-time";
            case OUTPUT_SIZE -> "; raise it with --max-output";
            case FILE_SIZE -> "; raise it with --max-file-size";
            default -> "";
        };
    }
}
