package dev.joulebox.plumbing;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Where a path leads, whether or not a file is there yet. */
public final class Places {
    public static final Path STANDARD_INPUT = Path.of("/dev/stdin");
    public static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");

    private static final Path ROOT = Path.of("/");

    /** Linux's MAXSYMLINKS. */
    private static final int MOST_LINKS = 40;

    private Places() {}

    /** The absolute path with every link followed, dangling ones too, but for a last one that is a descriptor. */
    public static Path of(Path path) throws IOException {
        return follow(path, new ArrayList<>());
    }

    /** Where each symbolic link lies that {@link #of} follows. */
    public static List<Path> linksOnTheWay(Path path) throws IOException {
        List<Path> links = new ArrayList<>();
        follow(path, links);
        return links;
    }

    private static Path follow(Path path, List<Path> links) throws IOException {
        Deque<Path> left = new ArrayDeque<>();
        path.toAbsolutePath().forEach(left::add);
        Path place = ROOT;
        while (!left.isEmpty()) {
            Path next = place.resolve(left.pop()).normalize();
            if (!Consulted.isSymbolicLink(next) || (left.isEmpty() && isDescriptor(next))) {
                place = next;
            } else if (links.size() == MOST_LINKS) {
                throw new FileSystemException(path.toString(), null, "too many levels of symbolic links");
            } else {
                links.add(next);
                Path target = Consulted.readSymbolicLink(next);
                for (int i = target.getNameCount() - 1; i >= 0; i--) {
                    left.push(target.getName(i));
                }
                place = target.isAbsolute() ? ROOT : place;
            }
        }
        return place;
    }

    /**
     * A value that is equal for all names of one file, or of one place for a new file. A folder, a device and a pipe
     * have none, since writing replaces nothing there; nor has a path that leads nowhere.
     */
    public static Optional<Object> identity(Path path) {
        try {
            Path place = Files.exists(path) ? path : of(path);
            if (!Files.exists(place)) {
                return Optional.of(place);
            }
            BasicFileAttributes file = Files.readAttributes(place, BasicFileAttributes.class);
            return file.isRegularFile() ? Optional.ofNullable(file.fileKey()) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Whether writing to one path would change what is read at the other. */
    public static boolean areOneFile(Path one, Path other) {
        Optional<Object> identity = identity(one);
        return identity.isPresent() && identity.equals(identity(other));
    }

    static boolean isDescriptor(Path place) {
        return place.toString().matches("(/proc/\\d+(/task/\\d+)?|/dev)/fd/\\d+");
    }
}
