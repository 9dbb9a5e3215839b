package dev.joulebox.shell.job;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Result;
import dev.joulebox.sandbox.Run;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.shell.support.Excerpts;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** One run, with every sandbox that it starts. Any thread can stop it. */
public final class Job {
    private static final int MOST_GUESTS = 1000;
    private static final int MOST_NOTES = 10;

    /** What is called around a job's launches. By default, nothing. */
    public interface Hooks {
        /** Comes before anything runs under the bundle. If it throws, nothing does. */
        default void using(String kind, Bundle bundle) throws IOException {}

        default Launch place(Launch launch) {
            return launch;
        }

        default void launchersChanged() {}
    }

    private final Sandbox sandbox;
    private final Workspace workspace;
    private final Optional<Exit> full;
    private final Hooks hooks;

    private final Set<Run> live = ConcurrentHashMap.newKeySet();
    private final List<GuestRecord> guests = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final CompletableFuture<Exit> stopped = new CompletableFuture<>();
    private volatile Optional<String> killedInBackground = Optional.empty();

    /** If the workspace is {@code full}, the job can only read and remove files, and that is how a guest of it ends. */
    public Job(Sandbox sandbox, Workspace workspace, Optional<Exit> full, Hooks hooks) {
        this.sandbox = sandbox;
        this.workspace = workspace;
        this.full = full;
        this.hooks = hooks;
    }

    public Workspace workspace() {
        return workspace;
    }

    public boolean writes() {
        return full.isEmpty();
    }

    public Optional<Exit> full() {
        return full;
    }

    public void using(String kind, Bundle bundle) throws IOException {
        hooks.using(kind, bundle);
    }

    /** Returns when nothing of that sandbox is left. An interrupt cancels it. */
    public Exit launch(String kind, Bundle bundle, Launch launch, Streams streams) throws IOException {
        if (cause().isPresent()) {
            return cause().get();
        }
        hooks.using(kind, bundle);
        Exit exit;
        Run run = sandbox.start(bundle, hooks.place(launch), streams);
        try (run) {
            live.add(run);
            hooks.launchersChanged();
            if (stopped.isDone()) {
                run.cancel();
            }
            Result result = run.await();
            exit = Exit.of(result.outcome());
            if (exit.ending() == Ending.EXITED && !result.survivors().isEmpty()) {
                killedInBackground = Optional.of("Background processes were killed when the command ended: "
                        + Excerpts.line(String.join(", ", new TreeSet<>(result.survivors())))
                        + ". End the command with 'wait' to let them finish.");
                killedInBackground.ifPresent(this::note);
            }
        } catch (InterruptedIOException e) {
            exit = Exit.failure(e);
        } finally {
            live.remove(run);
            hooks.launchersChanged();
        }
        return cause().orElse(exit).under(Optional.of(BundleJson.revision(bundle)));
    }

    /** The first cause is the job's ending. */
    public void stop(Exit cause) {
        stopped.complete(cause);
        live.forEach(Run::cancel);
    }

    public Optional<Exit> cause() {
        return stopped.isDone() ? Optional.of(stopped.join()) : Optional.empty();
    }

    /** Runs the action when the job is stopped, or at once if it has been. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void onStop(Runnable action) {
        stopped.thenRun(action);
    }

    public List<Long> launchers() {
        return live.stream().map(run -> run.launcher().pid()).toList();
    }

    /** Past the limit, the oldest records go. Their bundles are still kept. */
    public synchronized void record(GuestRecord guest) {
        if (guests.size() == MOST_GUESTS) {
            guests.remove(0);
        }
        guests.add(guest);
    }

    /** Tells the caller what the output does not: something that happened to the run, or what to do instead. */
    public synchronized void note(String sentence) {
        notes.add(sentence);
        if (notes.size() > MOST_NOTES) {
            notes.remove(notes.iterator().next());
        }
    }

    /** The latest few, each once. */
    public synchronized List<String> notes() {
        return List.copyOf(notes);
    }

    /** The one note of which the output has no trace. */
    public Optional<String> killedInBackground() {
        return killedInBackground;
    }

    public synchronized List<GuestRecord> guests() {
        return List.copyOf(guests);
    }
}
