package dev.joulebox.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Needs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A running {@code confined.c}, which tries filters on the real kernel. */
public final class Confined implements AutoCloseable {
    private final Process process;
    private final BufferedReader lines;

    public Confined(Path folder, String mode) throws IOException, InterruptedException {
        Needs.that(Files.exists(Path.of("/proc/sys/kernel/seccomp")), "Linux with seccomp");
        Path source = folder.resolve("confined.c");
        Path program = folder.resolve("confined");
        try (InputStream in = Confined.class.getResourceAsStream("confined.c")) {
            Files.copy(in, source);
        }
        Process gcc = new ProcessBuilder(
                        Needs.program("gcc").toString(),
                        "-Wall",
                        "-Wextra",
                        "-Werror",
                        "-pthread",
                        "-o",
                        program.toString(),
                        source.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(gcc.getInputStream().readAllBytes(), UTF_8);
        assertThat(gcc.waitFor()).as(output).isZero();
        process = new ProcessBuilder(program.toString(), mode).start();
        lines = process.inputReader(UTF_8);
    }

    public void send(List<byte[]> stack, List<Long> arguments) throws IOException {
        int size = 4 + stack.stream().mapToInt(filter -> 4 + filter.length).sum() + 8 * arguments.size();
        ByteBuffer message =
                ByteBuffer.allocate(size).order(ByteOrder.nativeOrder()).putInt(stack.size());
        stack.forEach(filter -> message.putInt(filter.length).put(filter));
        arguments.forEach(message::putLong);
        process.getOutputStream().write(message.array());
        process.getOutputStream().flush();
    }

    public String line() throws IOException {
        return lines.readLine();
    }

    /** Closing its input ends it. */
    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
    }
}
