package dev.joulebox.playd;

import dev.joulebox.golang.SetupException;
import java.io.PrintStream;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** What the sessions of one supervisor share. */
record Services(
        Settings settings,
        Shell shell,
        Store store,
        Load load,
        Optional<Cgroups> cgroups,
        Clock clock,
        PrintStream log) {
    Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }

    void complain(String session, Exception e) {
        log.println("playd: session " + session + ": " + (e instanceof SetupException ? e.getMessage() : e));
    }
}
