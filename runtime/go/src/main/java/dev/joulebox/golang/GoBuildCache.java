package dev.joulebox.golang;

import dev.joulebox.golang.Checksums.Depth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Go's own build cache. Go names each result by its SHA-256, and checks only its size when it uses it again. */
public final class GoBuildCache {
    private static final String RESULT = "-d";
    private static final String ARCHIVE = "archive ";

    /** A package, and the paths of those that it imports. */
    public record Compiled(Path archive, List<String> imports) {}

    private GoBuildCache() {}

    /**
     * Compiles packages, and gives the sound archive of each and of all that it imports, imports first.
     *
     * @param arguments build flags, then packages
     */
    public static Map<String, Compiled> compile(GoToolchain go, GoArch arch, Path module, List<String> arguments)
            throws IOException {
        go.check(Depth.QUICK, name -> true);
        boolean damaged = false;
        try {
            Map<String, Compiled> archives = list(go, arch, module, arguments, false);
            for (Compiled each : archives.values()) {
                damaged |= dropIfDamaged(each.archive());
            }
            if (!damaged) {
                return archives;
            }
        } catch (SetupException e) {
            go.check(Depth.FULL, name -> true);
            for (Path result : results(go)) {
                damaged |= dropIfDamaged(result);
            }
        }
        // What was compiled against a damaged archive is suspect too.
        return list(go, arch, module, arguments, damaged);
    }

    private static Map<String, Compiled> list(
            GoToolchain go, GoArch arch, Path module, List<String> arguments, boolean anew) throws IOException {
        List<String> words = new ArrayList<>(List.of("list", "-export", "-deps", "-a=" + anew));
        words.add("-f={{if .Export}}" + ARCHIVE + "{{.ImportPath}} {{join .Imports `,`}} {{.Export}}{{end}}");
        words.addAll(arguments);
        Map<String, Compiled> archives = new LinkedHashMap<>();
        ProcessBuilder command = go.command(arch, words).directory(module.toFile());
        for (String line : Subprocesses.run(command, each -> each.startsWith(ARCHIVE))
                .lines()
                .toList()) {
            if (line.startsWith(ARCHIVE)) {
                String[] fields = line.split(" ", 4);
                List<String> imports = fields[2].isEmpty() ? List.of() : List.of(fields[2].split(",", -1));
                archives.put(fields[1], new Compiled(Path.of(fields[3]), imports));
            }
        }
        return archives;
    }

    private static List<Path> results(GoToolchain go) throws IOException {
        try (Stream<Path> all = Files.walk(Files.createDirectories(go.buildCache()), 2)) {
            return all.filter(file -> file.toString().endsWith(RESULT) && Files.isRegularFile(file))
                    .toList();
        }
    }

    private static boolean dropIfDamaged(Path result) throws IOException {
        try {
            if (result.endsWith(Digest.of(Files.readAllBytes(result)) + RESULT)) {
                return false;
            }
            Files.delete(result);
        } catch (NoSuchFileException e) {
            // Another process has dropped it.
        }
        return true;
    }
}
