package dev.joulebox.playd;

import dev.joulebox.golang.SetupException;
import dev.joulebox.playd.limits.Cgroups;
import dev.joulebox.playd.limits.Load;
import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.playd.store.Store;
import dev.joulebox.shell.Shell;
import java.io.PrintStream;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** What the sessions of one supervisor share. */
public record Services(
        Settings settings,
        Shell shell,
        Store store,
        Load load,
        Optional<Cgroups> cgroups,
        Clock clock,
        PrintStream log) {
    public Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }

    /** For a session on its way to another replica. It must arrive whole, even if it has passed its limits of disk. */
    public Services forMoving() {
        SessionLimits usual = settings.limits();
        SessionLimits roomy = new SessionLimits(
                usual.processes(),
                usual.memoryBytes(),
                4 * usual.diskBytes() + (1L << 30),
                4 * usual.files() + 100_000,
                usual.outputBytes(),
                usual.concurrentRuns());
        return new Services(settings.with(roomy), shell, store, load, cgroups, clock, log);
    }

    public void complain(String session, Exception e) {
        log.println("playd: session " + session + ": " + (e instanceof SetupException ? e.getMessage() : e));
    }
}
