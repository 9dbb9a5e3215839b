package dev.joulebox.shell.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.shell.support.Excerpts;
import dev.joulebox.toolchain.Guest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Paths as a sandbox sees them. They are only ever text here: the supervisor resolves none on the host. */
public final class HomePaths {
    public static final String HOME = Guest.HOME;
    public static final String TMP = Guest.TMP;

    private static final int MOST_PATH_BYTES = 4000;
    private static final int MOST_NAME_BYTES = 255;

    private HomePaths() {}

    /** The absolute form of a path, with no {@code .} or {@code ..} in it. */
    public static String resolve(String directory, String path) {
        if (path.indexOf(0) >= 0 || path.getBytes(UTF_8).length > MOST_PATH_BYTES) {
            throw new IllegalArgumentException(Excerpts.line(path) + ": the path is too long, or holds a NUL");
        }
        Deque<String> names = new ArrayDeque<>();
        for (String name : (path.startsWith("/") ? path : directory + "/" + path).split("/", -1)) {
            if (name.equals("..")) {
                names.pollLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return "/" + String.join("/", names);
    }

    /** A resolved path relative to {@code top}, if it is there. */
    public static Optional<String> below(String top, String resolved) {
        if (resolved.equals(top)) {
            return Optional.of(".");
        }
        return resolved.startsWith(top + "/") ? Optional.of(resolved.substring(top.length() + 1)) : Optional.empty();
    }

    /** Whether a resolved path is in the home or in {@code /tmp}, which the shell and its guests see alike. */
    public static boolean isShared(String resolved) {
        return below(HOME, resolved).isPresent() || below(TMP, resolved).isPresent();
    }

    public static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Refuses the name of a program's file unless it is plain, relative, and no folder of it is among {@code all}. */
    public static void checkSourceName(String name, Set<String> all) {
        boolean plain = !name.isEmpty() && resolve("/", name).equals("/" + name);
        for (int end = name.indexOf('/'); plain && end >= 0; end = name.indexOf('/', end + 1)) {
            plain = !all.contains(name.substring(0, end));
        }
        if (!plain || Stream.of(name.split("/", -1)).anyMatch(part -> part.getBytes(UTF_8).length > MOST_NAME_BYTES)) {
            throw new IllegalArgumentException(
                    "'" + Excerpts.line(name) + "' cannot name a file of the program; use a path such as util/sum.go");
        }
    }
}
