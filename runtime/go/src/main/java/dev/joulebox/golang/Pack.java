package dev.joulebox.golang;

import dev.joulebox.plumbing.AtomicFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * One file of the prebuilt layer: a zip of things that would otherwise be built, whose comment is the key of all that
 * they were built from. One that is absent, damaged or under another key holds nothing.
 *
 * <p>Nothing runs from the layer. What is needed is unpacked into the cache, which sandboxes mount, and which is
 * checked and repaired. So the layer may be compressed, read-only and another user's.
 */
public record Pack(Path file, String key) {
    /** Raise it when a pack, or {@link GoPack}'s index, is to be read differently. */
    private static final String FORMAT = "joulebox-prebuilt-1 ";

    private static final LocalDateTime NO_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    /** A pack has one place whatever its key, so a new one replaces the old. */
    public static Path fileOf(Path layer, String name) {
        return layer.resolve(name + ".zip");
    }

    /** The layer that goes with these classes. It need not exist. */
    static Path besideTheJars() throws SetupException {
        return EmbeddedSources.containerOf(Pack.class).resolveSibling("prebuilt");
    }

    public Optional<byte[]> read(String name) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            ZipEntry entry = zip.getEntry(name);
            if (entry == null || !(FORMAT + key).equals(zip.getComment())) {
                return Optional.empty();
            }
            byte[] content = zip.getInputStream(entry).readAllBytes();
            CRC32 crc = new CRC32();
            crc.update(content);
            return crc.getValue() == entry.getCrc() ? Optional.of(content) : Optional.empty();
        } catch (IOException | IllegalArgumentException absentOrDamaged) {
            return Optional.empty();
        }
    }

    /** The same key and contents give the same bytes. */
    public void write(Map<String, AtomicFiles.Content> contents) throws IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        AtomicFiles.write(file, AtomicFiles.Kind.PLAIN, out -> {
            ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out));
            zip.setComment(FORMAT + key);
            for (Map.Entry<String, AtomicFiles.Content> content : new TreeMap<>(contents).entrySet()) {
                ZipEntry entry = new ZipEntry(content.getKey());
                entry.setTimeLocal(NO_TIME);
                zip.putNextEntry(entry);
                content.getValue().writeTo(zip);
            }
            zip.finish();
            zip.flush();
        });
    }
}
