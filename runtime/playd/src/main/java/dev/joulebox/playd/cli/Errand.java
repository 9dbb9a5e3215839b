package dev.joulebox.playd.cli;

import dev.joulebox.plumbing.Threads;
import java.io.IOException;

/** What the command was started to do. A subcommand asks something of a playd that is running. */
interface Errand {
    /** Returns only if all of it was done. */
    void run(PlaydMain.Console console) throws IOException;

    /** Between two tries. */
    static void pause() throws IOException {
        try {
            Thread.sleep(500);
        } catch (InterruptedException e) {
            throw Threads.interrupted();
        }
    }
}
