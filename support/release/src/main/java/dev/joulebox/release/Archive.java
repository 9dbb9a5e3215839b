package dev.joulebox.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** A tar.gz in which no order, time, owner or mode comes from the machine that builds it. */
final class Archive {
    private final SortedMap<String, byte[]> files = new TreeMap<>();

    void add(String name, String text) {
        files.put(name, text.getBytes(UTF_8));
    }

    /** A file, or all that is in a folder. */
    void copy(Path source, String name) throws IOException {
        try (Stream<Path> walk = Files.walk(source)) {
            for (Path file : walk.filter(Files::isRegularFile).toList()) {
                files.put(Path.of(name).resolve(source.relativize(file)).toString(), Files.readAllBytes(file));
            }
        }
    }

    void remove(String prefix) {
        files.keySet().removeIf(name -> name.startsWith(prefix));
    }

    void write(Path file, String top, Instant time) throws IOException {
        SortedMap<String, byte[]> entries = new TreeMap<>();
        files.forEach((name, content) -> {
            Path path = Path.of(top, name);
            entries.put(path.toString(), content);
            for (Path folder = path.getParent(); folder != null; folder = folder.getParent()) {
                entries.put(folder + "/", new byte[0]);
            }
        });
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(
                new GZIPOutputStream(new BufferedOutputStream(Files.newOutputStream(file))), UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (Map.Entry<String, byte[]> each : entries.entrySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(each.getKey());
                boolean isCommand =
                        Path.of(top, "bin").equals(Path.of(each.getKey()).getParent());
                entry.setMode(entry.isDirectory() || isCommand ? 0755 : 0644);
                entry.setModTime(FileTime.from(time));
                entry.setSize(each.getValue().length);
                tar.putArchiveEntry(entry);
                tar.write(each.getValue());
                tar.closeArchiveEntry();
            }
        }
    }
}
