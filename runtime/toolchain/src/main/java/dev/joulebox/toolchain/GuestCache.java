package dev.joulebox.toolchain;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.golang.CacheFolders;
import dev.joulebox.policy.Arch;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Sealed guests, by a hash of all that their build could read. Only this class writes an entry, after the confined
 * tools have ended: they never see the cache, so no build can touch another's entry.
 */
final class GuestCache {
    /** Part of every key. Raise it when an entry's format changes, or the same plan would give another binary. */
    static final String VERSION = "1";

    private static final String PROGRAM = "program";
    private static final String FACTS = "facts.json";
    private static final long BUDGET_BYTES = 2048 * MemoryLayout.MIB;
    private static final Duration IN_USE = Duration.ofMinutes(10);
    private static final Duration ABANDONED = Duration.ofDays(1);
    private static final String WORKSPACE = "build-";

    /** {@code needs} gives each grant the chain of references that calls for it. */
    record Entry(Path binary, String sha256, Map<Grant, List<String>> needs) {}

    private record Stored(Path folder, Instant used, long bytes) {}

    private final Path folder;

    GuestCache(Path folder) {
        this.folder = folder;
    }

    /** A new folder that only its owner can enter. The caller deletes it. */
    Path newWorkspace() throws IOException {
        return Files.createTempDirectory(Files.createDirectories(folder), WORKSPACE);
    }

    /** An entry that is damaged, or whose filter this release would build differently, is dropped. */
    Optional<Entry> find(String key, Arch arch) throws IOException {
        Path entry = folder.resolve(key);
        if (!Files.isDirectory(entry)) {
            return Optional.empty();
        }
        try {
            JsonNode facts = Json.read(Files.readAllBytes(entry.resolve(FACTS)));
            Map<Grant, List<String>> needs = new EnumMap<>(Grant.class);
            for (Map.Entry<String, JsonNode> need : facts.path("needs").properties()) {
                needs.put(Grant.valueOf(need.getKey()), Json.strings(need.getValue()));
            }
            if (facts.path("filter").asText().equals(filterHash(arch, needs))
                    && facts.path("bytes").asLong() == Files.size(entry.resolve(PROGRAM))) {
                Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
                return Optional.of(
                        new Entry(entry.resolve(PROGRAM), facts.path("sha256").asText(), needs));
            }
        } catch (NoSuchFileException | JacksonException | IllegalArgumentException damaged) {
            // It is built again.
        }
        discard(entry);
        return Optional.empty();
    }

    Entry store(String key, Arch arch, byte[] sealed, Map<Grant, List<String>> needs, Path workspace)
            throws IOException {
        String sha256 = Digest.of(sealed);
        Path draft = Files.createDirectory(workspace.resolve("entry"));
        Files.write(draft.resolve(PROGRAM), sealed);
        Map<String, Object> facts =
                Map.of("sha256", sha256, "bytes", sealed.length, "filter", filterHash(arch, needs), "needs", needs);
        Files.write(draft.resolve(FACTS), Json.write(facts));
        Path entry = folder.resolve(key);
        try {
            Files.move(draft, entry, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            // A build of the same input finished first.
            return find(key, arch).orElseThrow(() -> e);
        }
        // Keys are evenly spread, so this is one build in 64.
        if (key.startsWith("0") && key.charAt(1) < '4') {
            trim(BUDGET_BYTES, Instant.now());
        }
        return new Entry(entry.resolve(PROGRAM), sha256, needs);
    }

    /** Removes the entries that were used longest ago, down to a budget, and what killed builds left. */
    void trim(long budgetBytes, Instant now) throws IOException {
        List<Stored> stored = new ArrayList<>();
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.toList()) {
                Instant used = Instant.ofEpochMilli(entry.toFile().lastModified());
                stored.add(
                        new Stored(entry, used, entry.resolve(PROGRAM).toFile().length()));
            }
        }
        stored.sort(Comparator.comparing(Stored::used).reversed());
        long total = 0;
        for (Stored entry : stored) {
            total += entry.bytes();
            boolean workspace = String.valueOf(entry.folder().getFileName()).startsWith(WORKSPACE);
            boolean idle = entry.used().isBefore(now.minus(workspace ? ABANDONED : IN_USE));
            if (idle && (workspace || total > budgetBytes)) {
                discard(entry.folder());
            }
        }
    }

    private static void discard(Path entry) throws IOException {
        try {
            CacheFolders.delete(entry);
        } catch (NoSuchFileException e) {
            // Another process is removing it too.
        }
    }

    private static String filterHash(Arch arch, Map<Grant, List<String>> needs) {
        return Digest.of(new GuestPolicy(arch, needs.keySet()).finalFilter().bytes());
    }
}
