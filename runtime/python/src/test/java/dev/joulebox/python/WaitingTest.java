package dev.joulebox.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.python.Guests.Output;
import dev.joulebox.toolchain.Guest;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What happens to threads that wait, and to files that are left open, where CPython would hang or count references. */
class WaitingTest {
    private static Guest guest;

    @BeforeAll
    static void build() throws Exception {
        guest = Guests.compile(Guests.source("""
                import atexit, gzip, queue, sys, threading

                jobs = queue.Queue()
                if sys.argv[1] == "dropped":
                    gzip.GzipFile(fileobj=open(1, "wb", closefd=False), mode="wb", compresslevel=0).write(b"kept")
                elif sys.argv[1] == "late":
                    atexit.register(print, "exit")
                    threading.Timer(0.01, print, ["timer"]).start()
                else:
                    worker = threading.Thread(target=jobs.get, daemon=sys.argv[1] == "daemon")
                    worker.start()
                    if sys.argv[1] == "joined":
                        worker.join()
                """));
    }

    @Test
    void aDeadlockRaisesInTheMainThread() throws Exception {
        Output output = Guests.run(guest, "", "joined");

        assertThat(output.status()).isOne();
        assertThat(output.err()).contains("worker.join()", "RuntimeError: deadlock");
    }

    @Test
    void aThreadThatCanNeverEndFailsTheProgramUnlessItIsADaemon() throws Exception {
        Output output = Guests.run(guest, "", "left");

        assertThat(output.status()).isOne();
        assertThat(output.err()).contains("RuntimeError: deadlock");
        assertThat(Guests.run(guest, "", "daemon")).isEqualTo(new Output(0, "", ""));
    }

    @Test
    void threadsEndBeforeTheExitFunctionsRun() throws Exception {
        assertThat(Guests.run(guest, "", "late")).isEqualTo(new Output(0, "timer\nexit\n", ""));
    }

    @Test
    void aDroppedArchiveIsFinishedAtExit() throws Exception {
        // The trailer ends with the length of the data.
        assertThat(Guests.run(guest, "", "dropped").out()).contains("kept").endsWith("\4\0\0\0");
    }
}
