package dev.joulebox.toolchain;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.golang.Checksums;
import dev.joulebox.golang.Digest;
import dev.joulebox.golang.Folders;
import dev.joulebox.policy.Arch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Guests and compiled packages, each by a hash of all that its build could read. Only this class writes an
 * entry, after the confined tool has ended: no tool can write here, so no build can touch another's entry.
 */
final class GuestCache {
    /** Part of every key. Raise it when an entry's format changes, or the same plan would give another binary. */
    static final String VERSION = "2";

    private static final String CONTENT = "content";
    private static final String FACTS = "facts.json";
    private static final String CHECKSUM = "checksum";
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

    /** An entry whose filter this release would build differently is not found. */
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
            return Optional.empty();
        }
        return Optional.of(new Entry(contentOf(key), facts.get().path("sha256").asText(), needs));
    }

    Entry store(String key, Arch arch, byte[] binary, Map<Grant, List<String>> needs, Path workspace)
            throws IOException {
        String sha256 = Digest.of(binary);
        Path file = Files.write(workspace.resolve("binary"), binary);
        publish(key, file, Map.of("sha256", sha256, "filter", filterHash(arch, needs), "needs", needs));
        return new Entry(contentOf(key), sha256, needs);
    }

    Optional<Path> findArchive(String key) throws IOException {
        return factsOf(key).map(facts -> contentOf(key));
    }

    /** Takes a compiled package out of a workspace, and returns where it now lies. */
    Path storeArchive(String key, Path archive) throws IOException {
        publish(key, archive, Map.of());
        return contentOf(key);
    }

    private Path contentOf(String key) {
        return folder.resolve(key).resolve(CONTENT);
    }

    /** Reads all of an entry, so that no damaged guest or policy is handed out, and marks it as used. */
    private Optional<JsonNode> factsOf(String key) {
        Path entry = folder.resolve(key);
        try {
            byte[] facts = Files.readAllBytes(entry.resolve(FACTS));
            if (Arrays.equals(Files.readAllBytes(entry.resolve(CHECKSUM)), checksum(key, facts, contentOf(key)))) {
                boolean unused = entry.toFile().setLastModified(Instant.now().toEpochMilli());
                return Optional.of(Json.read(facts));
            }
        } catch (IOException absentOrDamaged) {
            // It is built again.
        }
        return Optional.empty();
    }

    private static byte[] checksum(String key, byte[] facts, Path content) throws IOException {
        int crc = Checksums.crc(
                (key + new String(facts, StandardCharsets.UTF_8)).getBytes(StandardCharsets.UTF_8), content);
        return ByteBuffer.allocate(Integer.BYTES).putInt(crc).array();
    }

    /**
     * Builds are reproducible, so an entry that is there already, sound or not, is written over file by file. Removing
     * it would take it from another process that has just built it.
     */
    private void publish(String key, Path content, Map<String, Object> facts) throws IOException {
        Path draft = Files.createTempDirectory(content.getParent(), "entry");
        byte[] json = Json.write(new TreeMap<>(facts));
        Files.write(draft.resolve(CHECKSUM), checksum(key, json, content));
        Files.write(draft.resolve(FACTS), json);
        Files.move(content, draft.resolve(CONTENT));
        Path entry = folder.resolve(key);
        if (Files.isRegularFile(entry)) {
            discard(entry);
        }
        Files.createDirectories(entry);
        for (String name : List.of(CONTENT, FACTS, CHECKSUM)) {
            Files.move(draft.resolve(name), entry.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
        // Keys are evenly spread, so this is one entry in 64.
        if (key.startsWith("0") && key.charAt(1) < '4') {
            trim(BUDGET_BYTES, Instant.now());
        }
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
