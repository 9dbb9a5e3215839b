package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How a command ended. */
record Output(List<String> command, int status, String out, String err) {
    static Output of(Path folder, String... command) throws IOException {
        return of(new ProcessBuilder(command).directory(folder.toFile()));
    }

    static Output of(ProcessBuilder builder) throws IOException {
        Path out = Files.createTempFile("out", null);
        Path err = Files.createTempFile("err", null);
        try {
            Process process = builder.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            process.getOutputStream().close();
            int status = process.onExit().join().exitValue();
            return new Output(builder.command(), status, Files.readString(out), Files.readString(err));
        } finally {
            Files.delete(out);
            Files.delete(err);
        }
    }

    /** Returns its standard output. */
    String succeeded() {
        assertThat(status).as("%s%n%s%s", command, out, err).isZero();
        return out;
    }
}
