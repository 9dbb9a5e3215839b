package dev.joulebox.playd.replica;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeersFileTest {
    @TempDir
    Path folder;

    @Test
    void readsAFileAsPeopleSaveIt() throws Exception {
        String text =
                "\ufeff# replicas\r\nPlayd-0\tplayd-0.peers:7470  # first\r\n\r\nplayd-1 = HTTP://[::1]:7471/\r\n";
        for (Charset charset : List.of(UTF_8, StandardCharsets.UTF_16LE)) {
            assertThat(new PeersFile(Files.writeString(folder.resolve("peers"), text, charset), false).read())
                    .hasToString("{playd-0=http://playd-0.peers:7470, playd-1=http://[::1]:7471}");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            b:7470             | a name and an address
            b_1 b:7470         | not the name of a replica
            b b                | not HOST:PORT
            b b:70000          | not HOST:PORT
            b me@b:7470        | not HOST:PORT
            b b:7470/path      | not HOST:PORT
            b http://b:7470    | has TLS
            a b:7470           | a is on an earlier line
            b a:7470           | a:7470 is on an earlier line
            """)
    void namesTheLineAndTheCause(String line, String cause) throws Exception {
        Path file = Files.writeString(folder.resolve("peers"), "a a:7470\n" + line);
        assertThatIOException()
                .isThrownBy(new PeersFile(file, true)::read)
                .withMessageStartingWith(file + ":2: ")
                .withMessageContaining(cause);
    }
}
