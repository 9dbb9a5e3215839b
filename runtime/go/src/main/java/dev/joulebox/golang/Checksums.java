package dev.joulebox.golang;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.joulebox.plumbing.AtomicFiles;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What the files of a cache folder held when they were made, kept in a file. It tells damage, and not tampering:
 * whoever can write to the cache can write these too. A record that is itself damaged lists nothing.
 */
public final class Checksums {
    /** How closely to look. */
    public enum Depth {
        /** Reads a file only if its size, time or mode has changed. */
        QUICK,
        /** Reads every file, and so also finds what a failing disk has done. */
        FULL
    }

    private static final int VERSION = 1;

    private static final byte ABSENT = 0;
    private static final byte FOLDER = 1;
    private static final byte LINK = 2;
    private static final byte FILE = 3;
    private static final byte PROGRAM = 4;

    private record Sum(byte kind, long size, long modified, int crc) {}

    private final Path folder;
    private final Path file;
    private final AtomicLong changes = new AtomicLong();
    private volatile @Nullable Map<String, Sum> sums;

    public Checksums(Path folder, Path file) {
        this.folder = folder;
        this.file = file;
    }

    /** The CRC-32C of some bytes and then of a file. Processors compute it as fast as memory is read. */
    public static int crc(byte[] first, Path file) throws IOException {
        CRC32C crc = new CRC32C();
        crc.update(first);
        try (InputStream in = new FileInputStream(file.toFile())) {
            byte[] buffer = new byte[(int) Math.min(64 << 10, file.toFile().length() + 1)];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                crc.update(buffer, 0, count);
            }
        }
        return (int) crc.getValue();
    }

    public boolean has(String name) {
        return sums().containsKey(name);
    }

    /** Whether a file is recorded with another {@link #crc} than this. */
    public boolean differs(String name, int crc) {
        Sum sum = sums().get(name);
        return sum != null && sum.crc() != crc;
    }

    boolean isEmpty() {
        return sums().isEmpty();
    }

    /** Grows whenever a file is found changed, so a step that failed meanwhile is worth another try. */
    public long changes() {
        return changes.get();
    }

    /** Those of the chosen files that no longer hold what was recorded. */
    public List<String> damaged(Depth depth, Predicate<String> chosen) {
        if (suspects(depth, chosen).isEmpty()) {
            return List.of();
        }
        changes.incrementAndGet();
        reload(); // Another process may have repaired them.
        List<String> suspects = suspects(depth, chosen);
        List<String> damaged = new ArrayList<>(suspects);
        damaged.removeIf(name -> isSound(name));
        if (damaged.isEmpty() && !suspects.isEmpty()) {
            try {
                add(suspects);
            } catch (IOException e) {
                // The new times only save reading the files again, and a cache that cannot be written still serves.
            }
        }
        return damaged;
    }

    /** Takes up what other processes have recorded. */
    public void reload() {
        sums = read();
    }

    /** Records more files as they now are. */
    public void add(Collection<String> names) throws IOException {
        write(measure(folder, names, sums()));
    }

    public void forget(Predicate<String> chosen) throws IOException {
        Map<String, Sum> kept = new HashMap<>(sums());
        if (kept.keySet().removeIf(chosen)) {
            write(kept);
        }
    }

    public void clear() throws IOException {
        changes.incrementAndGet();
        write(Map.of());
    }

    /** Records these files alone, as they are in a folder that is, or is about to be, this one. */
    void replace(Path from, Collection<String> names) throws IOException {
        write(measure(from, names, Map.of()));
    }

    /** Whether two folders hold the same under a name. */
    static boolean agree(Path one, Path other, String name) throws IOException {
        return holds(other.resolve(name), sumOf(one.resolve(name)));
    }

    private List<String> suspects(Depth depth, Predicate<String> chosen) {
        List<String> suspects = new ArrayList<>();
        for (Map.Entry<String, Sum> each : sums().entrySet()) {
            if (chosen.test(each.getKey())) {
                Path path = folder.resolve(each.getKey());
                Sum then = each.getValue();
                Sum now = stat(path);
                if (now.kind() != then.kind()
                        || now.size() != then.size()
                        || now.modified() != then.modified()
                        || (depth == Depth.FULL && !holds(path, then))) {
                    suspects.add(each.getKey());
                }
            }
        }
        return suspects;
    }

    private boolean isSound(String name) {
        Sum sum = sums().get(name);
        return sum != null && holds(folder.resolve(name), sum);
    }

    private static boolean holds(Path path, Sum then) {
        try {
            Sum now = sumOf(path);
            return now.kind() == then.kind() && now.size() == then.size() && now.crc() == then.crc();
        } catch (IOException e) {
            return false;
        }
    }

    private static Map<String, Sum> measure(Path from, Collection<String> names, Map<String, Sum> others)
            throws IOException {
        Map<String, Sum> all = new HashMap<>(others);
        for (String name : names) {
            all.put(name, sumOf(from.resolve(name)));
        }
        return all;
    }

    private static Sum sumOf(Path path) throws IOException {
        Sum stat = stat(path);
        int crc = 0;
        if (stat.kind() == LINK) {
            crc = Files.readSymbolicLink(path).toString().hashCode();
        } else if (stat.kind() == FILE || stat.kind() == PROGRAM) {
            crc = crc(new byte[0], path);
        }
        return new Sum(stat.kind(), stat.size(), stat.modified(), crc);
    }

    private static Sum stat(Path path) {
        try {
            PosixFileAttributes found = Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS);
            if (found.isDirectory() || found.isOther()) {
                return new Sum(found.isDirectory() ? FOLDER : ABSENT, 0, 0, 0);
            }
            byte kind = found.permissions().contains(PosixFilePermission.OWNER_EXECUTE) ? PROGRAM : FILE;
            long modified = found.lastModifiedTime().to(TimeUnit.NANOSECONDS);
            return new Sum(found.isSymbolicLink() ? LINK : kind, found.size(), modified, 0);
        } catch (IOException e) {
            return new Sum(ABSENT, 0, 0, 0);
        }
    }

    private Map<String, Sum> sums() {
        Map<String, Sum> known = sums;
        if (known == null) {
            known = read();
            sums = known;
        }
        return known;
    }

    /** The file is the version, each name with its sum, and a CRC of all that. */
    private void write(Map<String, Sum> all) throws IOException {
        sums = all;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream data = new DataOutputStream(bytes);
        data.writeInt(VERSION);
        for (Map.Entry<String, Sum> each : all.entrySet()) {
            byte[] name = each.getKey().getBytes(UTF_8);
            data.writeShort(name.length);
            data.write(name);
            data.writeByte(each.getValue().kind());
            data.writeLong(each.getValue().size());
            data.writeLong(each.getValue().modified());
            data.writeInt(each.getValue().crc());
        }
        data.writeInt(crc(bytes.toByteArray(), bytes.size()));
        AtomicFiles.write(file, AtomicFiles.Kind.PLAIN, bytes::writeTo);
    }

    private Map<String, Sum> read() {
        byte[] bytes;
        try {
            bytes = Files.readAllBytes(file);
        } catch (IOException e) {
            return Map.of();
        }
        ByteBuffer data = ByteBuffer.wrap(bytes);
        int end = bytes.length - Integer.BYTES;
        if (end < Integer.BYTES || data.getInt(end) != crc(bytes, end) || data.getInt() != VERSION) {
            return Map.of();
        }
        Map<String, Sum> all = new HashMap<>();
        while (data.position() < end) {
            byte[] name = new byte[data.getShort()];
            data.get(name);
            all.put(new String(name, UTF_8), new Sum(data.get(), data.getLong(), data.getLong(), data.getInt()));
        }
        return all;
    }

    static int crc(byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
