package dev.joulebox.policy.format.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joulebox.policy.Descriptor.Kind;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The kinds of a thread's open descriptors. One that cannot be told may be any. */
final class LiveDescriptors {
    private static final int TYPE_MASK = 0xf000;
    private static final int FIFO = 0x1000;
    private static final int CHARACTER = 0x2000;
    private static final int DIRECTORY = 0x4000;
    private static final int BLOCK = 0x6000;
    private static final int REGULAR = 0x8000;
    private static final int SOCKET = 0xc000;

    private LiveDescriptors() {}

    static Map<Integer, Optional<Kind>> read(Path task) throws IOException {
        Map<Integer, Optional<Kind>> kinds = new TreeMap<>();
        try (DirectoryStream<Path> links = Files.newDirectoryStream(task.resolve("fd"))) {
            for (Path link : links) {
                Integer fd = Integer.valueOf(link.getFileName().toString());
                try {
                    kinds.put(fd, kind(link));
                } catch (IOException e) {
                    if (!Files.notExists(link, LinkOption.NOFOLLOW_LINKS)) {
                        kinds.put(fd, Optional.empty());
                    }
                }
            }
        } catch (DirectoryIteratorException e) {
            throw new IOException(e.getCause());
        }
        return kinds;
    }

    /**
     * What a process shares through mappings, which outlive their descriptors: a ring, a packet socket, a device's
     * memory. Anonymous shared memory is left out, since any process can make it.
     */
    static Set<Optional<Kind>> mapped(Path process) throws IOException {
        Set<Optional<Kind>> kinds = new LinkedHashSet<>();
        for (String line : Files.readString(process.resolve("maps"), ISO_8859_1).split("\n", -1)) {
            String[] fields = line.split(" +", 6);
            if (fields.length == 6 && fields[1].endsWith("s") && !fields[5].matches("/dev/zero \\(deleted\\)|\\[.*|")) {
                String range = fields[0].replaceAll("\\b0+(?=\\w)", "");
                try {
                    kinds.add(kind(process.resolve("map_files").resolve(range)));
                } catch (NoSuchFileException e) {
                    // It was unmapped meanwhile.
                } catch (IOException e) {
                    kinds.add(Optional.empty());
                }
            }
        }
        return kinds;
    }

    private static Optional<Kind> kind(Path link) throws IOException {
        String target = Files.readSymbolicLink(link).toString();
        if (target.startsWith("anon_inode:") || target.startsWith("pidfd:")) {
            return Optional.of(
                    switch (target.replaceFirst("^pidfd:.*", "anon_inode:[pidfd]")) {
                        case "anon_inode:[io_uring]" -> Kind.IO_URING;
                        case "anon_inode:[userfaultfd]" -> Kind.USERFAULTFD;
                        case "anon_inode:[pidfd]" -> Kind.PIDFD;
                        default -> Kind.OTHER;
                    });
        }
        Map<String, Object> stat = Files.readAttributes(link, "unix:mode,dev,rdev");
        if (Files.getAttribute(Path.of("/proc/self/ns/mnt"), "unix:dev").equals(stat.get("dev"))) {
            return Optional.of(Kind.NAMESPACE);
        }
        return switch ((Integer) stat.getOrDefault("mode", 0) & TYPE_MASK) {
            case FIFO -> Optional.of(Kind.PIPE);
            case DIRECTORY -> Optional.of(Kind.DIRECTORY);
            case REGULAR -> Optional.of(Kind.FILE);
            case SOCKET -> Optional.of(Kind.SOCKET);
            case BLOCK -> Optional.of(Kind.DEVICE);
            case CHARACTER -> Optional.of(character((Long) stat.getOrDefault("rdev", 0L)));
            default -> Optional.empty();
        };
    }

    private static Kind character(long device) throws IOException {
        long major = device >> 8 & 0xfff;
        long minor = (device & 0xff) | (device >> 12 & 0xfff00);
        if (major == 1 && minor == 3) {
            return Kind.NULL;
        }
        if (major == 1 || major == 10) {
            return Kind.DEVICE;
        }
        // Pseudo-terminals have no entry in sysfs.
        boolean pseudo = major >= 128 && major <= 143;
        return pseudo
                        || Files.readSymbolicLink(Path.of("/sys/dev/char/" + major + ":" + minor + "/subsystem"))
                                .endsWith("tty")
                ? Kind.TERMINAL
                : Kind.DEVICE;
    }
}
