package dev.joulebox.playd.http;

import dev.joulebox.playd.Settings;
import dev.joulebox.playd.limits.Statistics;
import dev.joulebox.shell.job.Ending;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;

/** What Prometheus scrapes. No label holds a client's text. */
final class Metrics {
    static final String TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private final Counter responses =
            counter("http_responses", "HTTP responses; 499 is one that broke off.", "operation", "code");

    void count(String operation, int status) {
        responses.labelValues(operation, String.valueOf(status)).inc();
    }

    String render(Statistics now, Settings settings) {
        Counter runs = counter("runs", "Runs that have ended.", "ending");
        for (Ending ending : Ending.values()) {
            runs.labelValues(ending.label()).inc(now.runs().getOrDefault(ending, 0L));
        }
        double seconds = (double) now.runTime().toMillis() / 1000;
        MetricSnapshots all = MetricSnapshots.of(
                gauge("sessions", "Sessions that exist.", now.sessions()),
                gauge("sessions_limit", "Sessions that may exist.", settings.maxSessions()),
                gauge("runs_active", "Runs in progress.", now.activeRuns()),
                gauge("runs_limit", "Runs that may be in progress.", settings.maxRuns()),
                gauge("cgroups", "1 if sessions have cgroups of their own.", now.cgroups() ? 1 : 0),
                total("sessions_expired", "Sessions deleted because their time ran out.", now.expired()),
                total("run_seconds", "Wall time of the runs that have ended.", seconds),
                total("overloads", "Sessions and runs refused for lack of room.", now.overloads()),
                runs.collect(),
                responses.collect());
        return PrometheusTextFormatWriter.create().toDebugString(all);
    }

    private static MetricSnapshot gauge(String name, String help, int value) {
        Gauge gauge = Gauge.builder()
                .name("playd_" + name)
                .help(help)
                .withoutExemplars()
                .build();
        gauge.set(value);
        return gauge.collect();
    }

    private static MetricSnapshot total(String name, String help, Number value) {
        Counter counter = counter(name, help);
        counter.inc(value.doubleValue());
        return counter.collect();
    }

    private static Counter counter(String name, String help, String... labels) {
        return Counter.builder()
                .name("playd_" + name + "_total")
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .build();
    }
}
