package dev.joulebox.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.Digest;
import dev.joulebox.policy.Bundle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The bytes that run are those that the bundle names, whatever the checkpoints of their hash say. */
class SealedProgramTest {
    private static final int PIECES = 16;
    private static final int STATE_BYTES = 32;
    private static final FileTime LONG_AGO = FileTime.fromMillis(0);
    private static final String IN_LANES = "";
    private static final String ON_CORES = "cpu.avx512f=off";

    @TempDir
    Path folder;

    private Path program;
    private Path checkpoints;
    private byte[] content;
    private Bundle bundle;
    private Sandbox sandbox = Rig.SANDBOX;

    @BeforeEach
    void copyTheProgram() throws IOException {
        content = Files.readAllBytes(Rig.SUBJECT);
        program = Files.write(folder.resolve("program"), content);
        checkpoints = folder.resolve("checkpoints");
        bundle = Rig.standard().withProgram(new Bundle.Program(Digest.of(content), "go"));
    }

    @ParameterizedTest
    @ValueSource(strings = {IN_LANES, ON_CORES})
    void theFirstLaunchLeavesCheckpointsThatTheNextOneUses(String setting) throws IOException {
        hashing(setting);
        assertRuns();
        assertThat(checkpoints).hasSize(PIECES * STATE_BYTES);
        Files.setLastModifiedTime(checkpoints, LONG_AGO);

        assertRuns();
        assertThat(Files.getLastModifiedTime(checkpoints)).isEqualTo(LONG_AGO);
    }

    @ParameterizedTest
    @ValueSource(strings = {IN_LANES, ON_CORES})
    void aChangeInAnyPieceIsRefusedUnderTheCheckpointsOfTheOriginal(String setting) throws IOException {
        hashing(setting);
        assertRuns();
        byte[] original = Files.readAllBytes(checkpoints);
        int pieceBytes = content.length / (PIECES * 64) * 64;
        for (int piece = 0; piece <= PIECES; piece++) {
            // First and last bytes take turns, and what follows the last piece has its turn too.
            int at = piece * pieceBytes + (piece % 2 == 0 ? 0 : pieceBytes - 1);
            byte[] changed = content.clone();
            changed[Math.min(at, content.length - 1)] ^= 1;
            Files.write(checkpoints, original);
            assertRefused(changed);
        }
        for (int length : List.of(content.length - 1, content.length + 1)) {
            Files.write(checkpoints, original);
            assertRefused(Arrays.copyOf(content, length));
        }
    }

    /** The second launch of each has checkpoints that fit. Java's SHA-256 is the reference. */
    @ParameterizedTest
    @ValueSource(ints = {1, 1023, 1024, 1025, 2047, 2048, 70_001})
    void anotherFileIsRefusedUnderItsOwnCheckpoints(int length) throws IOException {
        byte[] other = new byte[length];
        new Random(length).nextBytes(other);
        assertRefused(other);
        Files.setLastModifiedTime(checkpoints, LONG_AGO);

        assertRefused(other);
        assertThat(Files.getLastModifiedTime(checkpoints)).isEqualTo(LONG_AGO);
    }

    @Test
    void damagedCheckpointsAreMadeAgain() throws IOException {
        assertRuns();
        byte[] sound = Files.readAllBytes(checkpoints);
        for (int at : List.of(0, sound.length / 2, sound.length - 1)) {
            byte[] damaged = sound.clone();
            damaged[at] ^= 1;
            for (byte[] stored : List.of(damaged, Arrays.copyOf(sound, at))) {
                Files.write(checkpoints, stored);
                assertRuns();
                assertThat(checkpoints).hasBinaryContent(sound);
            }
        }
    }

    @Test
    void aLaunchDoesWithoutCheckpointsThatItCannotKeep() throws IOException {
        Path other = Files.writeString(folder.resolve("other"), "kept");
        Files.createSymbolicLink(checkpoints, other);
        assertRuns();
        assertThat(other).hasContent("kept");

        checkpoints = folder.resolve("missing/checkpoints");
        assertRuns();
    }

    @Test
    void writingOverTheFileDoesNotReachTheRunningProgram() throws Exception {
        assertRuns();
        CountDownLatch started = new CountDownLatch(1);
        ByteArrayOutputStream output = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, length);
                started.countDown();
            }
        };
        PipedOutputStream input = new PipedOutputStream();
        Launch launch = Rig.subject(program, "context", "cat", "exit 7").withCheckpoints(checkpoints);
        try (Run run = sandbox.start(bundle, launch, Streams.of(new PipedInputStream(input), output, output))) {
            started.await();
            Files.write(program, new byte[content.length]);
            input.close();
            assertThat(run.await().outcome()).isEqualTo(new Termination.Exited(7));
        }
    }

    private void hashing(String setting) {
        sandbox = Rig.fromShell("GODEBUG=" + setting + " exec \"$@\"");
    }

    private Termination launch() throws IOException {
        return Rig.run(sandbox, bundle, Rig.subject(program, "exit 7").withCheckpoints(checkpoints))
                .outcome();
    }

    private void assertRuns() throws IOException {
        assertThat(launch()).isEqualTo(new Termination.Exited(7));
    }

    private void assertRefused(byte[] other) throws IOException {
        Files.write(program, other);
        assertThat(launch()).isInstanceOfSatisfying(Termination.LaunchFailed.class, failure -> {
            assertThat(failure.step()).isEqualTo("program");
            assertThat(failure.detail()).contains("its SHA-256 is " + Digest.of(other));
        });
    }
}
