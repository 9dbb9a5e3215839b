package dev.joulebox.playd.session;

import static dev.joulebox.playd.session.Bench.sh;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.shell.job.Ending;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How far a session gets past its limits when a walk of its home is slow. Each filler has an end of its own. */
@Tag("opt-in")
class CrowdedHomeTest extends InOneSession {
    private static final long DISK = 512 << 20;
    private static final int FILES = 100_000;

    @Override
    SessionLimits limits() {
        return new SessionLimits(128, 1 << 30, DISK, FILES, 1 << 20, 4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for i in $(seq 128); do head -c 8M /dev/zero > f$i; done",
                "for i in 1 2 3 4; do dd if=/dev/zero of=f$i bs=1M count=256 & done; wait",
                "for i in 1 2 3; do dd if=/dev/zero of=f$i bs=300M count=1 & done; wait"
            })
    void bytesStopWithinAQuarterOfTheLimit(String filler) throws Exception {
        sh(session, "mkdir many; cd many; seq 90000 | xargs touch; cd").ok();
        assertThat(sh(session, filler).ending()).isEqualTo(Ending.DISK_LIMIT);
        System.out.printf("%.1f%% of the bytes: %s%n", 100.0 * session.info().diskBytes() / DISK, filler);
        assertThat(session.info().diskBytes()).isBetween(DISK, DISK * 5 / 4);
    }

    /** Hard links take no inode, so the filesystem's counts do not show them. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "for i in 1 2 3 4; do (mkdir $i; cd $i; seq 50000 | xargs touch) & done; wait",
                "mkdir 0; (cd 0; seq 20000 | xargs touch); for i in $(seq 12); do cp -al 0 $i; done"
            })
    void soDoFiles(String filler) throws Exception {
        assertThat(sh(session, filler).ending()).isEqualTo(Ending.DISK_LIMIT);
        try (Stream<Path> files = Files.walk(bench.home(session))) {
            long made = files.count();
            System.out.printf("%.1f%% of the files: %s%n", 100.0 * made / FILES, filler);
            assertThat(made).isBetween(FILES - 2L, FILES * 5L / 4);
        }
    }
}
