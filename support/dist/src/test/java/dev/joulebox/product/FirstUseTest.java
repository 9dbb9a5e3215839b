package dev.joulebox.product;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scripts in bin/, on a checkout that has never been built. */
class FirstUseTest {
    private static final String BUILDING = "building Joulebox";

    @TempDir
    Path folder;

    private record Result(int status, String out, String err) {}

    @Test
    void theCommandBuildsOnFirstUseAndWhenSourcesChangeFromAnyFolder() throws Exception {
        Needs.program("mvn");
        Path checkout = copyOfTheSources(folder.resolve("my checkout"));
        Path link = Files.createSymbolicLink(folder.resolve("assess"), checkout.resolve("bin/joulebox-assess"));

        Result first = run(link, "--kernel", "6.18.56");
        assertThat(first.status()).as(first.err()).isZero();
        assertThat(first.err()).contains(BUILDING, "joulebox-analyzer");
        assertThat(first.out())
                .startsWith("Joulebox assessment of Linux 6.18.56")
                .contains("GhostLock");
        assertThat(run(link, "--kernel", "6.18.56")).isEqualTo(new Result(0, first.out(), ""));
        assertThat(run(link, "gate", "--kernel", "6.18.56", "--format", "sarif").status())
                .isEqualTo(1);
        assertThat(run(checkout.resolve("bin/joulebox"), "run", checkout + "/fixtures/hello.go")
                        .out())
                .contains("hello");
        assertThatAnInterruptedRunLeavesNoHome(checkout.resolve("bin/joulebox"));

        assertThatDamagedStartFilesAndJarsAreMadeAgain(link, checkout.resolve(".build/current"), first.out());

        Files.delete(checkout.resolve("cve-corpus/reviews/2026/CVE-2026-43499.yaml"));
        Result rebuilt = run(link, "--kernel", "6.18.56");
        assertThat(rebuilt.err()).contains(BUILDING);
        assertThat(rebuilt.out()).contains("CVE-2026-46274").doesNotContain("GhostLock");

        Files.writeString(checkout.resolve("pom.xml"), "broken");
        Result failed = run(link, "--kernel", "6.18.56");
        assertThat(failed.status()).isEqualTo(3);
        assertThat(failed.err()).contains("the build failed");
        assertThat(failed.out()).isEmpty();
    }

    private void assertThatDamagedStartFilesAndJarsAreMadeAgain(Path command, Path build, String report)
            throws Exception {
        Path start =
                build.resolve("start").resolve(build.resolve("start").toFile().list()[0]);
        assertThat(start.resolve("classes.jsa")).isNotEmptyFile();
        Path library = start.resolve("libsqlitejdbc.so");
        byte[] sound = Files.readAllBytes(library);
        Files.write(library, Arrays.copyOf(sound, sound.length / 2));
        Path store = folder.resolve("store.db");
        assertThat(run(command, "--kernel", "6.18.56", "--record", "--db=" + store)
                        .out())
                .isEqualTo(report);
        assertThat(library).hasBinaryContent(sound);

        FileTime sealed = Files.getLastModifiedTime(library);
        Files.setLastModifiedTime(Files.write(library, new byte[sound.length]), sealed);
        Files.writeString(start.resolve("crash.log"), "SIGSEGV");
        assertThat(run(command, "--kernel", "6.18.56")).isEqualTo(new Result(0, report, ""));
        assertThat(library).hasBinaryContent(sound);

        try (DirectoryStream<Path> jars = Files.newDirectoryStream(build.resolve("lib"), "picocli*.jar")) {
            Files.writeString(jars.iterator().next(), "damaged");
        }
        assertThat(run(command, "--kernel", "6.18.56").out()).isEqualTo(report);
    }

    private void assertThatAnInterruptedRunLeavesNoHome(Path joulebox) throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Path job = Files.writeString(folder.resolve("job.go"), """
                package main

                import "os"

                func main() {
                    os.WriteFile("left", nil, 0o600)
                    println("ready")
                    os.Stdin.Read(make([]byte, 1))
                }
                """);
        ProcessBuilder builder = new ProcessBuilder(joulebox.toString(), "run", job.toString());
        builder.environment().put("JOULEBOX_JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
        Process process = builder.redirectErrorStream(true).start();
        assertThat(process.inputReader().lines().anyMatch("ready"::equals)).isTrue();
        assertThat(temporary).isNotEmptyDirectory();
        process.toHandle().destroy();
        assertThat(process.waitFor()).isEqualTo(143);
        assertThat(temporary).isEmptyDirectory();
    }

    private Result run(Path command, String... args) throws Exception {
        List<String> line = new ArrayList<>(List.of(command.toString()));
        line.addAll(List.of(args));
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(line)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("MAVEN_") && !name.equals("MAVEN_OPTS"));
        Process process = builder.start();
        process.getOutputStream().close();
        return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
    }

    private static Path copyOfTheSources(Path target) throws IOException {
        Path root = Repository.root();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path source, BasicFileAttributes attributes) throws IOException {
                if (Set.of(".git", ".build", "target")
                        .contains(source.getFileName().toString())) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                Files.createDirectories(target.resolve(root.relativize(source)));
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path source, BasicFileAttributes attributes) throws IOException {
                Files.copy(source, target.resolve(root.relativize(source)), StandardCopyOption.COPY_ATTRIBUTES);
                return FileVisitResult.CONTINUE;
            }
        });
        return target;
    }
}
