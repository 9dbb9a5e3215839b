package dev.joulebox.sandbox;

import static dev.joulebox.sandbox.Rig.run;
import static dev.joulebox.sandbox.Rig.standard;
import static dev.joulebox.sandbox.Rig.subject;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Needs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamsTest {
    @TempDir
    Path folder;

    /** Without an output limit, the caller's pipes are passed on as they are. */
    private static Bundle relayed(boolean relayed) throws IOException {
        return relayed ? standard() : standard().withLimits(Map.of());
    }

    private static Bundle onTerminal() throws IOException {
        return standard()
                .withDescriptors(IntStream.range(0, 3)
                        .mapToObj(fd -> Descriptor.of(fd, Descriptor.Kind.TERMINAL))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void bytesPassUnchangedAndTheOutputsStayApart(boolean relayed) throws IOException {
        byte[] data = new byte[3 << 20];
        new Random(1).nextBytes(data);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Rig.SANDBOX.run(
                relayed(relayed), subject("cat", "stderr aside"), Streams.of(new ByteArrayInputStream(data), out, err));
        assertThat(out.size()).isEqualTo(data.length + "ok\nok\n".length());
        assertThat(Arrays.copyOf(out.toByteArray(), data.length)).isEqualTo(data);
        assertThat(err.toString(UTF_8)).isEqualTo("aside\n");
    }

    @Test
    void outputsToOnePlaceKeepTheirOrder() throws IOException {
        String[] actions = IntStream.range(0, 200).mapToObj(i -> "stderr " + i).toArray(String[]::new);
        assertThat(run(standard(), subject(actions)).lines())
                .isEqualTo(IntStream.range(0, 400)
                        .mapToObj(i -> i % 2 == 0 ? "" + i / 2 : "ok")
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aClosedReaderEndsEvenAProgramThatIgnoresSigpipe(boolean relayed) throws IOException {
        OutputStream broken = OutputStream.nullOutputStream();
        broken.close();
        Termination outcome = Rig.SANDBOX
                .run(relayed(relayed), subject("flood"), Streams.of(InputStream.nullInputStream(), broken, broken))
                .outcome();
        assertThat(outcome.exitStatus()).isEqualTo(141);
        assertThat(outcome.message()).isEmpty();
    }

    @Test
    void filesAreRelayedAndUnreadInputStaysForTheNextCommand() throws Exception {
        Files.writeString(folder.resolve("in"), "firstrest" + "x".repeat(200_000));
        shell(standard(), subject("take 5", "descriptors"), "{ LAUNCH; head -c 4; } <in >out");
        assertThat(folder.resolve("out")).content().isEqualTo("first\n[0:pipe 1:pipe 2:pipe]\nrest");
    }

    @Test
    void aSocketIsRelayed() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String redirect = " >/dev/tcp/" + server.getInetAddress().getHostAddress() + "/" + server.getLocalPort()
                    + " 2>&1 <&1";
            shell(relayed(false), subject("descriptors"), Needs.program("bash") + " -c 'LAUNCH" + redirect + "'");
            try (Socket socket = server.accept()) {
                assertThat(socket.getInputStream()).hasContent("[0:pipe 1:pipe 2:pipe]");
            }
        }
    }

    @Test
    void aFifoIsNotTakenForAPipe() throws Exception {
        String output =
                shell(relayed(false), subject("descriptors"), "mkfifo fifo; cat fifo & LAUNCH >fifo 2>&1; wait");
        assertThat(output).isEqualTo("[0:pipe 1:pipe 2:pipe]\n");
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() throws Exception {
        shell(standard(), subject("descriptors"), "LAUNCH >/dev/full");
        assertThat(new CommandLine(folder).outcome())
                .isEqualTo(new Termination.LaunchFailed("output", "write to descriptor 1: no space left on device"));
    }

    @Test
    void aReaderThatNeverReadsDoesNotHoldUpTheTimeLimit() throws Exception {
        shell(Rig.limited(Limit.WALL_TIME, 300), subject("flood"), "mkfifo fifo; LAUNCH 1<>fifo");
        assertThat(new CommandLine(folder).outcome().exitStatus()).isEqualTo(124);
    }

    @Test
    void theCallersTerminalIsRelayedThroughPipes() throws Exception {
        assertThat(shell(standard(), subject("descriptors"), Needs.program("script") + " -qec 'LAUNCH' /dev/null"))
                .contains("[0:pipe 1:pipe 2:pipe]");
    }

    @Test
    void aDeclaredTerminalIsANewOneAndTheCallersIsRestored() throws Exception {
        String output = shell(
                Rig.withProc(onTerminal()),
                subject("descriptors", "readlink /proc/self/fd/1"),
                Needs.program("script") + " -qec 'tty >own; stty -g >before; LAUNCH; stty -g >after' /dev/null");
        assertThat(output)
                .contains("[0:terminal 1:terminal 2:terminal]", "/pts/")
                .doesNotContain(Files.readString(folder.resolve("own")).strip() + "\r");
        assertThat(folder.resolve("after")).isNotEmptyFile().hasSameTextualContentAs(folder.resolve("before"));
    }

    @Test
    void aTerminalCarriesInputToItsEnd() throws IOException {
        Rig.Ran ran = run(Rig.SANDBOX, onTerminal(), subject("cat"), new ByteArrayInputStream("hi".getBytes(UTF_8)));
        assertThat(ran.output()).isEqualTo("hihiok\r\n");
    }

    @Test
    void controlCOnTheTerminalInterrupts() throws Exception {
        CommandLine line = CommandLine.prepare(folder, BundleJson.write(onTerminal()), subject("sleep"), 0);
        Process process = line.shell(CommandLine.words()).start();
        assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("sleeping");
        process.getOutputStream().write(3);
        process.getOutputStream().flush();
        assertThat(process.waitFor()).isEqualTo(130);
        assertThat(line.outcome()).isEqualTo(new Termination.Signalled(2));
    }

    private String shell(Bundle bundle, Launch launch, String script) throws Exception {
        Process process = CommandLine.prepare(folder, BundleJson.write(bundle), launch, 0)
                .shell(script.replace("LAUNCH", CommandLine.words()))
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        return output;
    }
}
