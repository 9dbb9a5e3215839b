package dev.joulebox.playd;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Run;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Streams;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** One run, with every sandbox that it starts. Any thread can stop it. */
final class Job {
    private static final int MOST_GUESTS = 1000;

    /** What oversees a job's launches. By default, nothing. */
    interface Overseer {
        /** Comes before anything runs under the bundle. If it throws, nothing does. */
        default void using(String kind, Bundle bundle) throws IOException {}

        default Launch place(Launch launch) {
            return launch;
        }

        default void launchersChanged() {}
    }

    private final Sandbox sandbox;
    private final Workspace workspace;
    private final boolean writes;
    private final Overseer overseer;

    private final Set<Run> live = ConcurrentHashMap.newKeySet();
    private final List<GuestRecord> guests = new ArrayList<>();
    private final CompletableFuture<Verdict> stopped = new CompletableFuture<>();

    /** A job that may not write can only read and remove files. */
    Job(Sandbox sandbox, Workspace workspace, boolean writes, Overseer overseer) {
        this.sandbox = sandbox;
        this.workspace = workspace;
        this.writes = writes;
        this.overseer = overseer;
    }

    Workspace workspace() {
        return workspace;
    }

    boolean writes() {
        return writes;
    }

    void using(String kind, Bundle bundle) throws IOException {
        overseer.using(kind, bundle);
    }

    /** Returns when nothing of that sandbox is left. An interrupt cancels it. */
    Verdict launch(String kind, Bundle bundle, Launch launch, Streams streams) throws IOException {
        if (cause().isPresent()) {
            return cause().get();
        }
        overseer.using(kind, bundle);
        Verdict verdict;
        Run run = sandbox.start(bundle, overseer.place(launch), streams);
        try (run) {
            live.add(run);
            overseer.launchersChanged();
            if (stopped.isDone()) {
                run.cancel();
            }
            verdict = Verdict.of(run.await().outcome());
        } catch (InterruptedIOException e) {
            verdict = Verdict.failure(e);
        } finally {
            live.remove(run);
            overseer.launchersChanged();
        }
        return cause().orElse(verdict).under(Optional.of(BundleJson.revision(bundle)));
    }

    /** The first cause is the job's ending. */
    void stop(Verdict cause) {
        stopped.complete(cause);
        live.forEach(Run::cancel);
    }

    Optional<Verdict> cause() {
        return stopped.isDone() ? Optional.of(stopped.join()) : Optional.empty();
    }

    /** Runs the action when the job is stopped, or at once if it has been. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void onStop(Runnable action) {
        stopped.thenRun(action);
    }

    List<Long> launchers() {
        return live.stream().map(run -> run.launcher().pid()).toList();
    }

    /** Past the limit, the oldest records go. Their bundles are still kept. */
    synchronized void record(GuestRecord guest) {
        if (guests.size() == MOST_GUESTS) {
            guests.remove(0);
        }
        guests.add(guest);
    }

    synchronized List<GuestRecord> guests() {
        return List.copyOf(guests);
    }
}
