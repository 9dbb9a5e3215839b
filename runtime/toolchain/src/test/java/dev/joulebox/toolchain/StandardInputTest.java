package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.sandbox.Streams;
import dev.joulebox.sandbox.Termination;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StandardInputTest {
    private static final String WAITS_AND_TICKS = """
            package main

            import ("fmt"; "os"; "time")

            func main() {
                go func() {
                    time.Sleep(5 * time.Millisecond)
                    fmt.Println("tick")
                    for os.Args[1] == "busy" {}
                }()
                var word string
                fmt.Scan(&word)
                fmt.Println(word)
            }
            """;

    @TempDir
    Path home;

    /** The input comes only after the tick, so a read that stalled the timer would never end. */
    @ParameterizedTest
    @ValueSource(strings = {"idle", "busy"})
    void aWaitingReaderAndOtherGoroutinesDoNotStallEachOther(String other) throws Exception {
        CompletableFuture<InputStream> late = new CompletableFuture<>();
        ByteArrayOutputStream out = new ByteArrayOutputStream() {
            @Override
            public void flush() {
                late.complete(new ByteArrayInputStream("answer\n".getBytes(UTF_8)));
            }
        };
        InputStream in = new InputStream() {
            @Override
            public int read() throws IOException {
                return late.join().read();
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return late.join().read(buffer, offset, length);
            }
        };
        Guest guest = Guests.build(WAITS_AND_TICKS);

        Termination outcome = Guests.compiler()
                .sandbox()
                .run(guest.bundle(), guest.launch(List.of("guest", other), Map.of(), home), Streams.of(in, out, out))
                .outcome();

        assertThat(out.toString(UTF_8)).isEqualTo("tick\nanswer\n");
        assertThat(outcome).isEqualTo(new Termination.Exited(0));
        assertThat(Guests.syscalls(guest)).contains("ppoll");
    }

    @Test
    void deniedInputCannotBeReachedByItsFileName() throws Exception {
        GoSource source = Guests.source(
                "package main; import \"os\"; func main() { b, _ := os.ReadFile(\"/dev/stdin\"); print(len(b)) }");
        Guest guest = Guests.build(source, Guests.QUICK.withDenied(Set.of(Feature.STDIN)));
        ByteArrayInputStream in = new ByteArrayInputStream(new byte[5]);

        assertThat(Guests.run(guest, home, in, Map.of(), List.of()).err()).isEqualTo("0");
        assertThat(in.available()).isEqualTo(5);
    }
}
