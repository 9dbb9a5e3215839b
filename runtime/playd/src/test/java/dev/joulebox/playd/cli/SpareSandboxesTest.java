package dev.joulebox.playd.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.playd.http.Eventually;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpareSandboxesTest {
    /** The translator, three for any tool, and a linker. */
    private static final int SPARES = 5;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noneOutlivesPlayd(boolean killed, @TempDir Path folder) throws Exception {
        try (PlaydProcess playd = PlaydProcess.start(folder)) {
            String session = playd.client().session();
            List<ProcessHandle> spares = List.of();
            for (int round = 0; round < 2; round++) {
                String word = UUID.randomUUID().toString();
                Map<String, String> request = Map.of("language", "python", "source", "print('" + word + "')");
                assertThat(playd.client().run(session, request).get("stdout").asText())
                        .isEqualTo(word + "\n");
                spares = playd.awaitOnlySpares(SPARES);
            }
            List<ProcessHandle> waiting = spares;

            if (killed) {
                playd.process().destroyForcibly();
                Eventually.holds("they are gone", () -> waiting.stream().noneMatch(PlaydProcess::isRunning));
            } else {
                playd.process().destroy();
                assertThat(playd.process().waitFor()).isZero();
                assertThat(waiting).noneMatch(PlaydProcess::isRunning);
            }
        }
    }
}
