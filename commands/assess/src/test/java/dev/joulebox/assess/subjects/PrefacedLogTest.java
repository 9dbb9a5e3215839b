package dev.joulebox.assess.subjects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PrefacedLogTest {
    @Test
    void aReasonIsGivenOnceAndOnlyForAStepThatIsTaken() {
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        PrefacedLog log = new PrefacedLog(new PrintStream(said, true, UTF_8));

        log.setPreface(Optional.of("unneeded"));
        log.setPreface(Optional.empty());
        log.println("own");
        log.setPreface(Optional.of("why"));
        log.println("first");
        log.setPreface(Optional.of("why"));
        log.println("second");

        assertThat(said.toString(UTF_8).lines()).containsExactly("own", "why", "first", "second");
    }
}
