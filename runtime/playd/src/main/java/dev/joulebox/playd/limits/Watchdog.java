package dev.joulebox.playd.limits;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.plumbing.Text;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.support.HelperProcess;
import dev.joulebox.shell.support.JsonFields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Holds a busy session to its totals of disk, memory and processes, which no limit of one process can. */
public final class Watchdog implements AutoCloseable {
    public record Usage(long bytes, long files) {
        public Usage plus(Usage other) {
            return new Usage(bytes + other.bytes, files + other.files);
        }

        public boolean passes(SessionLimits limits) {
            return bytes >= limits.diskBytes() || files > limits.files();
        }
    }

    private final SessionLimits limits;
    private final Set<Job> jobs = ConcurrentHashMap.newKeySet();
    private final Set<Job> accompanied = new HashSet<>();
    private final Map<Integer, CompletableFuture<Usage>> asked = new ConcurrentHashMap<>();
    private final AtomicInteger tickets = new AtomicInteger();
    private final Optional<Path> cgroup;
    private final HelperProcess helper;
    private volatile Optional<String> failure = Optional.empty();

    public Watchdog(Path executable, Path folder, SessionLimits limits, Optional<Path> cgroup) throws IOException {
        this.limits = limits;
        this.cgroup = cgroup;
        List<String> arguments = Stream.of(
                        "watch", folder, limits.diskBytes(), limits.files(), limits.processes(), limits.memoryBytes())
                .map(String::valueOf)
                .toList();
        this.helper = new HelperProcess(executable, arguments, new Events());
    }

    public static Exit full(SessionLimits limits) {
        return Exit.of(
                Ending.DISK_LIMIT,
                "disk limit: a session holds " + Text.size(limits.diskBytes()) + " in " + limits.files()
                        + " files. Until some are removed, its shell can only read and remove files");
    }

    public void add(Job job) {
        synchronized (accompanied) {
            jobs.add(job);
            if (jobs.size() > 1) {
                accompanied.addAll(jobs);
            }
        }
        failure.ifPresent(detail -> job.stop(Exit.of(Ending.FAILED, detail)));
    }

    /** Returns whether it was the session's only job throughout. */
    public boolean remove(Job job) {
        synchronized (accompanied) {
            jobs.remove(job);
            return !accompanied.remove(job);
        }
    }

    public Launch place(Launch launch) {
        return cgroup.map(launch::inCgroup).orElse(launch);
    }

    public synchronized void launchersChanged() {
        ObjectNode order = JsonFields.object();
        ArrayNode pids = order.putArray("launchers");
        jobs.forEach(job -> job.launchers().forEach(pids::add));
        ArrayNode writers = order.putArray("writers");
        jobs.stream().filter(Job::writes).forEach(job -> job.launchers().forEach(writers::add));
        helper.send(order);
    }

    /** Counts all that was written before the call. */
    public Usage measure() throws IOException {
        int ticket = tickets.incrementAndGet();
        CompletableFuture<Usage> answer = new CompletableFuture<>();
        asked.put(ticket, answer);
        failure.ifPresent(detail -> answer.completeExceptionally(new IOException(detail)));
        helper.send(JsonFields.object().put("ticket", ticket));
        return Threads.await(answer);
    }

    public long memoryKills() throws IOException {
        return cgroup.isPresent() ? Cgroups.memoryKills(cgroup.get()) : 0;
    }

    public Exit outOfMemory() {
        return Exit.of(
                Ending.OUT_OF_MEMORY, "memory limit: the session needed more than " + Text.size(limits.memoryBytes()));
    }

    @Override
    public void close() throws IOException {
        helper.close();
        if (cgroup.isPresent()) {
            Files.deleteIfExists(cgroup.get());
        }
    }

    private final class Events implements HelperProcess.Listener {
        @Override
        public void hear(String event, JsonNode details) {
            if (event.equals("disk")) {
                Usage usage = new Usage(
                        details.path("bytes").asLong(), details.path("files").asLong());
                // The helper leaves them frozen for this.
                if (usage.passes(limits)) {
                    jobs.stream().filter(Job::writes).forEach(job -> job.stop(full(limits)));
                }
                Optional.ofNullable(asked.remove(details.path("ticket").asInt()))
                        .ifPresent(answer -> answer.complete(usage));
                return;
            }
            Exit cause = event.equals("bytes")
                    ? outOfMemory()
                    : Exit.of(
                            Ending.PROCESS_LIMIT,
                            "process limit: the session reached " + limits.processes() + " processes and threads");
            // The run that takes the most is stopped, unless it has ended since the count.
            details.path("loads").properties().stream()
                    .max(Comparator.comparingLong(
                            load -> load.getValue().path(event).asLong()))
                    .map(load -> Long.parseLong(load.getKey()))
                    .flatMap(pid -> jobs.stream()
                            .filter(job -> job.launchers().contains(pid))
                            .findAny())
                    .ifPresent(job -> job.stop(cause));
        }

        @Override
        public void failed(String detail) {
            failure = Optional.of(detail);
            asked.values().forEach(answer -> answer.completeExceptionally(new IOException(detail)));
            jobs.forEach(job -> job.stop(Exit.of(Ending.FAILED, detail)));
        }
    }
}
