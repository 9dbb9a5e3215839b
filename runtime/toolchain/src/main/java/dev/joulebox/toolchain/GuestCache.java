package dev.joulebox.toolchain;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.golang.Digest;
import dev.joulebox.golang.Folders;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Sealed guests and compiled packages, each by a hash of all that its build could read. Only this class writes an
 * entry, after the confined tool has ended: no tool can write here, so no build can touch another's entry.
 */
final class GuestCache {
    /** Part of every key. Raise it when an entry's format changes, or the same plan would give another binary. */
    static final String VERSION = "1";

    private static final String CONTENT = "content";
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

    /** An entry whose filter this release would build differently is dropped. */
    Optional<Entry> find(String key, Arch arch) throws IOException {
        Optional<JsonNode> facts = factsOf(key);
        if (facts.isEmpty()) {
            return Optional.empty();
        }
        Map<Grant, List<String>> needs = new EnumMap<>(Grant.class);
        for (Grant grant : Grant.values()) {
            JsonNode chain = facts.get().path("needs").get(grant.name());
            if (chain != null) {
                needs.put(grant, Json.strings(chain));
            }
        }
        if (!facts.get().path("filter").asText().equals(filterHash(arch, needs))) {
            discard(folder.resolve(key));
            return Optional.empty();
        }
        return Optional.of(new Entry(contentOf(key), facts.get().path("sha256").asText(), needs));
    }

    Entry store(String key, Arch arch, byte[] sealed, Map<Grant, List<String>> needs, Path workspace)
            throws IOException {
        String sha256 = Digest.of(sealed);
        Path file = Files.write(workspace.resolve("sealed"), sealed);
        if (!publish(key, file, Map.of("sha256", sha256, "filter", filterHash(arch, needs), "needs", needs))) {
            return find(key, arch).orElseThrow(() -> new IOException("cannot write to the cache at " + folder));
        }
        return new Entry(contentOf(key), sha256, needs);
    }

    Optional<Path> findArchive(String key) throws IOException {
        return factsOf(key).map(facts -> contentOf(key));
    }

    /** Takes a compiled package out of a workspace, and returns where it now lies. */
    Path storeArchive(String key, Path archive) throws IOException {
        publish(key, archive, Map.of());
        return findArchive(key).orElseThrow(() -> new IOException("cannot write to the cache at " + folder));
    }

    private Path contentOf(String key) {
        return folder.resolve(key).resolve(CONTENT);
    }

    /** Marks an entry as used. One that is damaged is dropped. */
    private Optional<JsonNode> factsOf(String key) throws IOException {
        Path entry = folder.resolve(key);
        if (!Files.isDirectory(entry)) {
            return Optional.empty();
        }
        try {
            JsonNode facts = Json.read(Files.readAllBytes(entry.resolve(FACTS)));
            if (facts.path("bytes").asLong(-1) == Files.size(contentOf(key))) {
                Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
                return Optional.of(facts);
            }
        } catch (NoSuchFileException | JacksonException damaged) {
            // It is built again.
        }
        discard(entry);
        return Optional.empty();
    }

    /** Returns false if a build of the same input finished first. */
    private boolean publish(String key, Path content, Map<String, Object> facts) throws IOException {
        Map<String, Object> withSize = new HashMap<>(facts);
        withSize.put("bytes", Files.size(content));
        Path draft = Files.createTempDirectory(content.getParent(), "entry");
        Files.move(content, draft.resolve(CONTENT));
        Files.write(draft.resolve(FACTS), Json.write(withSize));
        try {
            Files.move(draft, folder.resolve(key), StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException e) {
            if (Files.isDirectory(folder.resolve(key))) {
                return false;
            }
            throw e;
        }
        // Keys are evenly spread, so this is one entry in 64.
        if (key.startsWith("0") && key.charAt(1) < '4') {
            trim(BUDGET_BYTES, Instant.now());
        }
        return true;
    }

    /** Removes the entries that were used longest ago, down to a budget, and what killed builds left. */
    void trim(long budgetBytes, Instant now) throws IOException {
        List<Stored> stored = new ArrayList<>();
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.toList()) {
                Instant used = Instant.ofEpochMilli(entry.toFile().lastModified());
                stored.add(
                        new Stored(entry, used, entry.resolve(CONTENT).toFile().length()));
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
            Folders.delete(entry);
        } catch (NoSuchFileException e) {
            // Another process is removing it too.
        }
    }

    private static String filterHash(Arch arch, Map<Grant, List<String>> needs) {
        return Digest.of(new GuestPolicy(arch, needs.keySet()).finalFilter().bytes());
    }
}
