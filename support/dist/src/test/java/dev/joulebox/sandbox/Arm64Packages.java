package dev.joulebox.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The arm64 packages of the host's Debian release. apt checks their signatures, and the host's own are untouched. */
record Arm64Packages(Path folder) {
    /** Fetches the lists into an empty folder. */
    static Arm64Packages in(Path folder) throws IOException {
        Files.createDirectories(folder.resolve("lists/partial"));
        Files.createDirectories(folder.resolve("archives/partial"));
        Files.createFile(folder.resolve("status"));
        Arm64Packages packages = new Arm64Packages(folder);
        packages.apt("apt-get", "update");
        return packages;
    }

    String apt(String program, String... arguments) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                Needs.program(program).toString(),
                "-oAPT::Architecture=arm64",
                "-oAPT::Architectures=arm64",
                "-oDir::State::Lists=" + folder.resolve("lists"),
                "-oDir::State::status=" + folder.resolve("status"),
                "-oDir::Cache=" + folder));
        words.addAll(List.of(arguments));
        return run(folder, words.toArray(String[]::new));
    }

    static String run(Path folder, String... words) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(words).directory(folder.toFile());
        builder.environment().put("LC_ALL", "C");
        Process process = builder.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
        return output;
    }
}
