package dev.joulebox.golang;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.GoBuildCache.Compiled;
import dev.joulebox.plumbing.AtomicFiles;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Pack} of what Go has compiled, which serves only a Go that would compile the same. Go counts by what its own
 * build cache goes by: the version, the settings, and the source of each package. Where it lies, and the machine that
 * it runs on, do not count. One is for a single use, by one thread.
 *
 * <p>The index has a line for each package and for all that it imports, whichever pack holds those: its path, the
 * checksum of its archive, the digest of its folder in Go's tree, and its imports.
 */
public final class GoPack {
    private static final String INDEX = ".index";
    private static final List<String> SETTINGS =
            List.of("env", "GOVERSION", "GOEXPERIMENT", "GOFIPS140", "GOFLAGS", "GOAMD64", "GOARM64");
    /** What packages take from outside their own folders: the assembler's headers, and the time zones. */
    private static final List<String> SHARED = List.of("pkg/include", "src/runtime/cgo", "lib/time");

    private static final List<String> SOURCES = List.of(".go", ".s", ".h", ".syso", "zoneinfo.zip");

    private final GoToolchain go;
    private final GoArch arch;
    private final Path file;
    private final List<String> inputs;
    private final PrintStream progress;
    private @Nullable Pack pack;

    /** {@code inputs} stand for all that the contents depend on, other than Go. */
    public GoPack(GoToolchain go, GoArch arch, String name, List<String> inputs, PrintStream progress) {
        this.go = go;
        this.arch = arch;
        this.file = Pack.fileOf(go.prebuilt(), name + "-" + arch.goName());
        this.inputs = List.copyOf(inputs);
        this.progress = progress;
    }

    /** Gives the {@link Checksums#crc} of each of these and of all that they import, if every one fits this Go. */
    public Optional<Map<String, Integer>> find(Collection<String> names) throws IOException {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        Optional<byte[]> index;
        try {
            index = pack().read(INDEX);
        } catch (SetupException brokenGo) {
            return Optional.empty(); // Building repairs Go, or says what is wrong with it.
        }
        if (index.isEmpty()) {
            return ignored("it is damaged, or was built from other sources or with another Go");
        }
        Map<String, List<String>> lines = new HashMap<>();
        for (String line : new String(index.get(), UTF_8).lines().toList()) {
            List<String> fields = Arrays.asList(line.split(" ", -1));
            lines.put(fields.get(0), fields);
        }
        if (!lines.keySet().containsAll(names)) {
            return Optional.empty();
        }
        Map<String, Integer> found = new TreeMap<>();
        Deque<String> pending = new ArrayDeque<>(names);
        while (!pending.isEmpty()) {
            String name = pending.pop();
            List<String> fields = lines.get(name);
            if (fields != null && found.putIfAbsent(name, Integer.valueOf(fields.get(1))) == null) {
                if (!fields.get(2).equals(digestOf("src/" + name))) {
                    return ignored("this Go's package " + name + " is not the one that it was built from");
                }
                pending.addAll(fields.subList(3, fields.size()));
            }
        }
        return Optional.of(found);
    }

    /** Gives what {@link #find} has named, in this pack or in one that was built on it. */
    public Optional<byte[]> read(String name, int crc) throws IOException {
        return pack().read(name)
                .filter(content -> Checksums.crc(content, content.length) == crc)
                .or(() -> ignored("its " + name + " is damaged or missing"));
    }

    /** Whether there is no need to {@link #write} these again. */
    public boolean holds(Collection<String> names, Predicate<String> held) throws IOException {
        Optional<Map<String, Integer>> found = find(names);
        for (Map.Entry<String, Integer> each : found.orElse(Map.of()).entrySet()) {
            if (held.test(each.getKey()) && read(each.getKey(), each.getValue()).isEmpty()) {
                return false;
            }
        }
        return found.isPresent();
    }

    /** Indexes all of the packages, and takes in those that are to be {@code held}. */
    public void write(Map<String, Compiled> packages, Predicate<String> held) throws IOException {
        Map<String, AtomicFiles.Content> contents = new HashMap<>();
        StringBuilder index = new StringBuilder();
        for (Map.Entry<String, Compiled> each : new TreeMap<>(packages).entrySet()) {
            String name = each.getKey();
            Path archive = each.getValue().archive();
            List<String> fields = new ArrayList<>(
                    List.of(name, Integer.toString(Checksums.crc(new byte[0], archive)), digestOf("src/" + name)));
            fields.addAll(each.getValue().imports());
            index.append(String.join(" ", fields)).append('\n');
            if (held.test(name)) {
                contents.put(name, out -> Files.copy(archive, out));
            }
        }
        contents.put(INDEX, AtomicFiles.Content.of(index.toString()));
        pack().write(contents);
    }

    private <T> Optional<T> ignored(String reason) {
        progress.println("Not using " + file + ": " + reason);
        return Optional.empty();
    }

    private Pack pack() throws IOException {
        if (pack == null) {
            Digest key = new Digest().add(arch.goName(), go.version(), go.run(arch, go.root(), SETTINGS));
            for (String folder : SHARED) {
                key.add(digestOf(folder));
            }
            pack = new Pack(file, key.add(inputs.toArray(String[]::new)).hex());
        }
        return pack;
    }

    /** A package that is not Go's has no such folder. Go is trusted, so a checksum of each file tells enough. */
    private String digestOf(String folder) throws IOException {
        Path path = go.root().resolve(folder);
        String[] listed = path.toFile().list();
        Digest digest = new Digest();
        for (String name :
                Arrays.stream(listed == null ? new String[0] : listed).sorted().toList()) {
            if (SOURCES.stream().anyMatch(name::endsWith) && !name.endsWith("_test.go")) {
                digest.add(name, Integer.toString(Checksums.crc(new byte[0], path.resolve(name))));
            }
        }
        return digest.key();
    }
}
