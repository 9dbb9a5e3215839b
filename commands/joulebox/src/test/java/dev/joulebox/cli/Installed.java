package dev.joulebox.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.GoArch;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * This module's class path laid out as the archive is, with a cache and a temporary folder of its own. Its Java is a
 * script that tells when it is asked for, and can refuse.
 */
final class Installed {
    private static final int REFUSED = 99;

    final Path top;
    final Path root;
    final Path cache;
    final Path temporary;
    final Path java;
    /** Comes first on PATH. */
    final Path tools;

    final Path launcher;
    final Path rerun;

    Installed(Path folder) throws IOException {
        Needs.that(System.getProperty("os.name").equals("Linux"), "Linux");
        top = folder.toRealPath();
        root = top.resolve("joulebox 1");
        cache = Files.createDirectories(top.resolve("cache/joulebox"));
        temporary = Files.createDirectory(top.resolve("tmp"));
        tools = Files.createDirectories(top.resolve("tools/bin"));
        java = script(top.resolve("jdk/bin/java"), """
                [ -z "$REFUSE_JAVA" ] || exit %d
                : >'%s/java was started'
                exec '%s/bin/java' "$@"
                """.formatted(REFUSED, top, System.getProperty("java.home")));
        Path scripts = Files.createDirectories(root.resolve("bin/lib"));
        for (String name : List.of("joulebox", "lib/java.sh", "lib/rerun.sh")) {
            Files.copy(Repository.root().resolve("bin/" + name), root.resolve("bin/" + name), COPY_ATTRIBUTES);
        }
        Files.copy(
                Repository.root().resolve("support/release/archive/bin/lib/launch.sh"), scripts.resolve("launch.sh"));
        layOutJars(Files.createDirectory(root.resolve("lib")));

        // What takes long to build is shared with the other tests, and only what these damage is copied.
        GoToolchain go = GoToolchain.provision(System.getenv(), System.err);
        for (String name : List.of("go", "library", "python")) {
            Files.createSymbolicLink(
                    cache.resolve(name), Files.createDirectories(go.cache().resolve(name)));
        }
        launcher = copyEntry(go, Sandbox.launcher(go, GoArch.host(), System.err));
        rerun = copyEntry(go, Rerun.PROGRAM.build(go, GoArch.host(), System.err));
    }

    private static void layOutJars(Path lib) throws IOException {
        int own = 0;
        for (String name : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path entry = Path.of(name);
            if (Files.isRegularFile(entry)) {
                Files.copy(entry, lib.resolve(entry.getFileName()));
            } else if (Files.isDirectory(entry.resolve("dev/joulebox")) && !name.contains("test-classes")) {
                String jar = lib.resolve("joulebox-" + ++own + ".jar").toString();
                ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, "-c0f", jar, "-C", name, ".");
            }
        }
    }

    private Path copyEntry(GoToolchain go, Path executable) throws IOException {
        Path copy = cache.resolve(go.cache().relativize(executable));
        Files.createDirectories(copy.getParent());
        Files.copy(Path.of(executable.getParent() + ".sums"), Path.of(copy.getParent() + ".sums"));
        return Files.copy(executable, copy, COPY_ATTRIBUTES);
    }

    static Path script(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + text);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    /** A line of bash, in which {@code joulebox} is this installation's. */
    ProcessBuilder shell(Path folder, String line) {
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", line).directory(folder.toFile());
        Map<String, String> environment = builder.environment();
        environment.put("PATH", tools + ":" + root.resolve("bin") + ":" + environment.get("PATH"));
        environment.put("JAVA_HOME", top.resolve("jdk") + "/");
        environment.put("XDG_CACHE_HOME", cache.getParent().toString());
        environment.put("JOULEBOX_JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
        environment.put("LC_ALL", "C.UTF-8");
        environment.keySet().removeIf(name -> name.startsWith("PYTHON") || name.equals("TZ"));
        return builder;
    }

    Ran run(Path folder, String line) throws Exception {
        Path out = top.resolve("out");
        Path err = top.resolve("err");
        Files.deleteIfExists(top.resolve("java was started"));
        Process process = shell(folder, line)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        process.getOutputStream().close();
        int status = process.waitFor();
        return new Ran(status, Files.readString(out), Files.readString(err).replaceAll("(?m)^.*\\(once\\).*\n", ""));
    }

    boolean startedJava() {
        return Files.exists(top.resolve("java was started"));
    }

    /**
     * Runs a line with no record, and then with the one that this leaves. Both must end alike. The caches are shared with
     * tests that run meanwhile, and a run that is in any doubt leaves no record, so the pair gets a second try.
     */
    Ran runTwice(Path folder, String line) throws Exception {
        Ran first;
        int tries = 0;
        do {
            forget();
            first = run(folder, line);
            assertThat(startedJava())
                    .as("Java starts for the first run of " + line)
                    .isTrue();
            assertThat(run(folder, line)).as(line).isEqualTo(first);
        } while (startedJava() && ++tries < 2);
        assertThat(startedJava())
                .as("Java starts for the second run of " + line + ": " + first)
                .isFalse();
        return first;
    }

    /** Whether a line would go the slow way. If not, it runs. */
    boolean needsJava(Path folder, String line) throws Exception {
        Ran ran = run(folder, "export REFUSE_JAVA=1; " + line);
        assertThat(ran.status()).as(line + ": " + ran).isIn(0, REFUSED);
        assertThat(ran.err()).as(line).isEmpty();
        return ran.status() == REFUSED;
    }

    List<Path> records() throws IOException {
        Path folder = Files.createDirectories(cache.resolve("rerun"));
        try (Stream<Path> files = Files.list(folder)) {
            return new ArrayList<>(
                    files.filter(file -> !Files.isSymbolicLink(file)).toList());
        }
    }

    void forget() throws IOException {
        for (Path record : records()) {
            Files.delete(record);
        }
    }
}
