package dev.joulebox.playd.http;

import dev.joulebox.playd.limits.Statistics;
import dev.joulebox.playd.session.Supervisor;
import dev.joulebox.shell.job.Ending;
import java.util.Map;
import java.util.TreeMap;

/** Counts responses, and writes Prometheus's text format. No label holds a client's text. */
final class Metrics {
    static final String TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final Map<String, Long> responses = new TreeMap<>();

    synchronized void count(String operation, int status) {
        responses.merge("{operation=\"" + operation + "\",code=\"" + status + "\"}", 1L, Long::sum);
    }

    String render(Supervisor supervisor) {
        Statistics now = supervisor.statistics();
        Map<String, Long> runs = new TreeMap<>();
        for (Ending ending : Ending.values()) {
            runs.put("{ending=\"" + ending.label() + "\"}", now.runs().getOrDefault(ending, 0L));
        }
        return single("sessions", "Sessions that exist.", now.sessions())
                + single(
                        "sessions_limit",
                        "Sessions that may exist.",
                        supervisor.settings().maxSessions())
                + single("sessions_expired_total", "Sessions deleted because their time ran out.", now.expired())
                + single("runs_active", "Runs in progress.", now.activeRuns())
                + single(
                        "runs_limit",
                        "Runs that may be in progress.",
                        supervisor.settings().maxRuns())
                + family("runs_total", "Runs that have ended.", runs)
                + single(
                        "run_seconds_total",
                        "Wall time of the runs that have ended.",
                        (double) now.runTime().toMillis() / 1000)
                + single("overloads_total", "Sessions and runs refused for lack of room.", now.overloads())
                + single("cgroups", "1 if sessions have cgroups of their own.", now.cgroups() ? 1 : 0)
                + responses();
    }

    private synchronized String responses() {
        return family("http_responses_total", "HTTP responses; 499 is one that broke off.", responses);
    }

    private static String single(String name, String help, Number value) {
        return family(name, help, Map.of("", value));
    }

    private static String family(String name, String help, Map<String, ? extends Number> samples) {
        String type = name.endsWith("_total") ? "counter" : "gauge";
        StringBuilder text =
                new StringBuilder("# HELP playd_" + name + " " + help + "\n# TYPE playd_" + name + " " + type + "\n");
        samples.forEach((labels, value) -> text.append("playd_" + name + labels + " " + value + "\n"));
        return text.toString();
    }
}
