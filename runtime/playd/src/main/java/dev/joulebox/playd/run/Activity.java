package dev.joulebox.playd.run;

import dev.joulebox.playd.Services;
import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.limits.Cgroups;
import dev.joulebox.playd.limits.Load;
import dev.joulebox.playd.limits.OverloadException;
import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.playd.limits.Watchdog;
import dev.joulebox.plumbing.Text;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.shell.job.Ending;
import dev.joulebox.shell.job.Exit;
import dev.joulebox.shell.job.Job;
import dev.joulebox.shell.job.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** What one session has under way: it admits tasks, and keeps a watch for as long as any of them needs one. */
public final class Activity {
    /** How long a stopped task has to deliver its last output, before its thread is interrupted. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    private static final Duration FILE_GRACE = Duration.ofSeconds(5);
    private static final Watchdog.Usage NOTHING = new Watchdog.Usage(0, 0);

    private final Services services;
    private final String session;
    private final Path files;
    private final SessionLimits limits;
    private final Workspace workspace;

    private final Set<Task> tasks = new HashSet<>();
    private boolean ended;
    private boolean moving;

    private final Object watching = new Object();
    private @Nullable Watchdog watch;
    private int watchers;
    private volatile Optional<Watchdog.Usage> usage = Optional.empty();

    public Activity(Services services, String session, Path files) {
        this.services = services;
        this.session = session;
        this.files = files;
        this.limits = services.settings().limits();
        this.workspace = new Workspace(
                files.resolve("home"), files.resolve("tmp"), services.store().scratch(), limits.forShell());
    }

    public synchronized Task admit(Load.Kind kind) throws OverloadException, SessionException {
        checkOpen();
        int most = limits.concurrentRuns();
        if (count(kind) >= most) {
            throw services.load().overload("the session has its limit of " + most + " " + kind + " under way");
        }
        services.load().admit(kind);
        Task task = new Task(kind);
        tasks.add(task);
        return task;
    }

    public synchronized void checkOpen() throws SessionException {
        if (moving) {
            throw new SessionException(
                    SessionException.Reason.MOVING,
                    "the session " + session + " is moving to another replica; try again");
        } else if (ended) {
            throw new SessionException(SessionException.Reason.NOT_FOUND, "the session " + session + " has ended");
        }
    }

    public synchronized int count(Load.Kind kind) {
        return (int) tasks.stream().filter(task -> task.kind == kind).count();
    }

    public Optional<Watchdog.Usage> usage() {
        return usage;
    }

    /** Stops every task and admits no more. {@link #awaitIdle} waits for them. */
    public void end(String why) {
        List<Task> left;
        synchronized (this) {
            ended = true;
            left = List.copyOf(tasks);
        }
        left.forEach(task -> task.stop(Exit.of(Ending.CANCELLED, why)));
    }

    /**
     * Ends the activity for a move, unless tasks are under way that may not be cancelled. Returns whether it did. File
     * operations get a moment more, since one that is cut short can be half done.
     */
    public boolean endForMove(boolean cancel) {
        List<Task> left;
        synchronized (this) {
            if (ended || !(cancel || tasks.isEmpty())) {
                return false;
            }
            ended = true;
            moving = true;
            left = List.copyOf(tasks);
        }
        Exit why = Exit.of(Ending.CANCELLED, "the session is moving to another replica");
        for (Task task : left) {
            Future<?> unused =
                    Threads.after(task.kind == Load.Kind.RUNS ? Duration.ZERO : FILE_GRACE, () -> task.stop(why));
        }
        return true;
    }

    public synchronized boolean isMoving() {
        return moving;
    }

    public synchronized void awaitIdle() throws IOException {
        try {
            while (!tasks.isEmpty()) {
                wait();
            }
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
    }

    /**
     * Nothing could start in a home after "chmod 0 ~", not even the command that mends it. The home itself is a mount to
     * its programs, so they cannot have swapped it for a link.
     */
    private void unlockHome() throws IOException {
        Set<PosixFilePermission> mode = Files.getPosixFilePermissions(workspace.home());
        if (!mode.contains(PosixFilePermission.OWNER_EXECUTE)) {
            mode.addAll(PosixFilePermissions.fromString("rwx------"));
            Files.setPosixFilePermissions(workspace.home(), mode);
        }
    }

    private Watchdog joinWatch() throws IOException {
        synchronized (watching) {
            if (watch == null) {
                Optional<Cgroups> cgroups = services.cgroups();
                Optional<Path> cgroup =
                        cgroups.isPresent() ? Optional.of(cgroups.get().create(session, limits)) : Optional.empty();
                watch = new Watchdog(services.shell().helper(), files, limits, cgroup);
            }
            watchers++;
            return watch;
        }
    }

    private void leaveWatch(Watchdog joined) {
        synchronized (watching) {
            if (--watchers == 0) {
                watch = null;
                try {
                    joined.close();
                } catch (IOException e) {
                    services.complain(session, e);
                }
            }
        }
    }

    public interface Work {
        Exit in(Job job) throws IOException;
    }

    /** One admitted run or file operation. It holds its place until it is closed. */
    public final class Task implements AutoCloseable {
        private final Load.Kind kind;
        private Optional<Exit> cause = Optional.empty();
        private @Nullable Job job;
        private @Nullable Thread worker;
        private Watchdog.Usage reserved = NOTHING;

        private Task(Load.Kind kind) {
            this.kind = kind;
        }

        /**
         * Does the work on this thread, which must be the supervisor's own, since stopping the task may interrupt it.
         *
         * @param writes whether it would write, if the session has room
         * @param beforeLaunch hears of each bundle, once that is kept
         */
        public Exit perform(boolean writes, Duration timeout, Job.Hooks beforeLaunch, Work work) {
            Exit late = Exit.of(Ending.TIMED_OUT, "time limit: the run took more than " + Text.seconds(timeout));
            Future<?> timer = Threads.after(timeout, () -> stop(late));
            try {
                unlockHome();
                Watchdog joined = joinWatch();
                try {
                    return perform(joined, writes, beforeLaunch, work);
                } finally {
                    leaveWatch(joined);
                }
            } catch (IOException e) {
                return Exit.failure(e);
            } finally {
                timer.cancel(false);
            }
        }

        private Exit perform(Watchdog joined, boolean writes, Job.Hooks beforeLaunch, Work work) throws IOException {
            boolean room =
                    writes && usage.filter(known -> !known.passes(limits)).isPresent();
            if (writes && !room) {
                room = !measure(joined).passes(limits);
            }
            Optional<Exit> refusal = room ? Optional.empty() : Optional.of(Watchdog.full(limits));
            Job started = new Job(services.shell().sandbox(), workspace, refusal, hooks(joined, beforeLaunch));
            long kills = joined.memoryKills();
            Exit exit;
            begin(started);
            joined.add(started);
            boolean alone;
            try {
                exit = work.in(started);
            } catch (IOException | RuntimeException e) {
                exit = Exit.failure(e);
            } finally {
                alone = joined.remove(started);
                finish();
            }
            Exit ending = started.cause().orElse(exit);
            boolean full = writes && measure(joined).passes(limits);
            if (ending.ending() == Ending.EXITED && full && (room || ending.exitStatus() != 0)) {
                ending = Watchdog.full(limits);
            } else if (ending.ending() == Ending.EXITED && joined.memoryKills() > kills) {
                // The kernel counts kills for the session, and does not say whose process it was.
                if (alone || ending.exitStatus() != 0) {
                    ending = joined.outOfMemory();
                } else {
                    started.note("The memory limit killed a process of this run, or of one that ran beside it.");
                }
            }
            return ending.under(exit.policyRevision());
        }

        /**
         * Sets aside part of the session's disk, in place of what this task had, until it is closed. Returns whether
         * that fits beside the files and what other tasks have set aside.
         *
         * @param exact whether to count what runs in progress have written since the last count
         */
        public boolean reserve(Watchdog.Usage amount, boolean exact) throws IOException {
            if (!(exact && count(Load.Kind.RUNS) > 0) && tryReserve(amount)) {
                return true;
            }
            Watchdog joined = joinWatch();
            try {
                measure(joined);
            } finally {
                leaveWatch(joined);
            }
            return tryReserve(amount);
        }

        private boolean tryReserve(Watchdog.Usage amount) {
            synchronized (Activity.this) {
                reserved = amount;
                boolean fits = usage.map(used ->
                                tasks.stream().map(task -> task.reserved).reduce(used, Watchdog.Usage::plus))
                        .filter(total -> !total.passes(limits))
                        .isPresent();
                reserved = fits ? amount : NOTHING;
                return fits;
            }
        }

        synchronized void note(String sentence) {
            if (job != null) {
                job.note(sentence);
            }
        }

        /** Those of its job so far. */
        public synchronized List<String> notes() {
            return job == null ? List.of() : job.notes();
        }

        private Watchdog.Usage measure(Watchdog joined) throws IOException {
            Watchdog.Usage measured = joined.measure();
            usage = Optional.of(measured);
            return measured;
        }

        private Job.Hooks hooks(Watchdog joined, Job.Hooks beforeLaunch) {
            return new Job.Hooks() {
                @Override
                public void using(String name, Bundle bundle) throws IOException {
                    services.store().bundles().keep(name, bundle);
                    beforeLaunch.using(name, bundle);
                }

                @Override
                public Launch place(Launch launch) {
                    return joined.place(launch);
                }

                @Override
                public void launchersChanged() {
                    joined.launchersChanged();
                }
            };
        }

        private synchronized void begin(Job started) {
            job = started;
            worker = Thread.currentThread();
            // With no sandbox to cancel, the thread is waiting for a build.
            started.onStop(() -> {
                Future<?> unused =
                        Threads.after(started.launchers().isEmpty() ? Duration.ZERO : GRACE, this::interrupt);
            });
            cause.ifPresent(started::stop);
        }

        private synchronized void interrupt() {
            if (worker != null) {
                worker.interrupt();
            }
        }

        /** No interrupt comes after this. */
        private synchronized void finish() {
            worker = null;
            boolean unused = Thread.interrupted();
        }

        synchronized void stop(Exit why) {
            cause = cause.or(() -> Optional.of(why));
            if (job != null) {
                job.stop(why);
            }
        }

        @Override
        public void close() {
            synchronized (Activity.this) {
                if (tasks.remove(this)) {
                    services.load().release(kind);
                    Activity.this.notifyAll();
                }
            }
        }
    }
}
