package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.golang.GoToolchain;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A user without privileges, whose home is empty and whose machine has Java and Go. Under root it is uid 65534. */
final class Newcomer {
    private static final int NOBODY = 65534;

    private final Path home;
    private final boolean underRoot;
    private final GoToolchain go;
    private final Map<String, String> environment = new HashMap<>();

    Newcomer() throws IOException {
        Path folder = Shipped.scratch();
        underRoot = Files.getAttribute(folder, "unix:uid").equals(0);
        home = own(Files.createDirectory(folder.resolve("home")));
        go = GoToolchain.provision(System.getenv(), System.err);
        link(go.root(), folder.resolve("go"));
        environment.put("HOME", home.toString());
        environment.put("PATH", "/usr/local/bin:/usr/bin:/bin");
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("JOULEBOX_GOROOT", folder.resolve("go").toString());
    }

    /** Lends Go's own build cache, which saves compiling the standard library. Joulebox's caches start empty. */
    Newcomer withGoBuildCache() throws IOException {
        Path cache = own(Files.createDirectory(home.resolveSibling("cache")));
        Path state = own(Files.createDirectory(
                own(Files.createDirectory(cache.resolve("joulebox"))).resolve("go")));
        if (Files.exists(go.cache().resolve("go/build"))) {
            link(go.cache().resolve("go/build"), state.resolve("build"));
        }
        return with("XDG_CACHE_HOME", cache.toString());
    }

    Newcomer with(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    Path home() {
        return home;
    }

    /** Runs a script in the home. */
    Output run(String script, Object... arguments) throws IOException {
        List<String> words = new ArrayList<>();
        if (underRoot) {
            words.addAll(List.of(
                    Needs.program("setpriv").toString(), "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        words.addAll(List.of("bash", "-e", "-o", "pipefail", "-c", script, "bash"));
        Stream.of(arguments).map(String::valueOf).forEach(words::add);
        ProcessBuilder builder = new ProcessBuilder(words).directory(home.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return Output.of(builder);
    }

    void usesEveryPartOf(Path installation) throws IOException {
        Path assess = installation.resolve("bin/joulebox-assess");
        Path joulebox = installation.resolve("bin/joulebox");
        assertThat(run("id -u").succeeded()).isNotEqualTo("0\n");
        assertThat(run("\"$1\" --kernel 6.18.56", assess).succeeded())
                .startsWith("Joulebox assessment of Linux 6.18.56")
                .contains("GhostLock", "exit_group, write")
                .containsPattern("hello +guest +\\d+");
        assertThat(run("\"$1\" run \"$2\"", joulebox, installation.resolve("fixtures/hello.go"))
                        .succeeded())
                .isEqualTo("hello\n");
        Files.writeString(home.resolve("sum.py"), "print(sum(range(10)))\n");
        assertThat(run("\"$1\" run sum.py", joulebox).succeeded()).isEqualTo("45\n");
        run("\"$1\" site --kernel 6.18.56 --output site", assess).succeeded();
        assertThat(home.resolve("site/index.html")).content().contains("6.18.56", "GhostLock");
    }

    private Path own(Path path) throws IOException {
        return underRoot ? Files.setAttribute(path, "unix:uid", NOBODY) : path;
    }

    /** The original may lie in a home that this user cannot enter. */
    private void link(Path original, Path copy) throws IOException {
        try (Stream<Path> walk = Files.walk(original, FileVisitOption.FOLLOW_LINKS)) {
            for (Path source : walk.toList()) {
                Path target = copy.resolve(original.relativize(source));
                if (Files.isDirectory(source)) {
                    own(Files.createDirectory(target));
                    continue;
                }
                try {
                    Files.createLink(target, source.toRealPath());
                } catch (FileSystemException onAnotherFilesystem) {
                    Files.copy(source, target);
                }
            }
        }
    }
}
