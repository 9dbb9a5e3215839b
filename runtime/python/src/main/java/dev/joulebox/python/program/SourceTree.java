package dev.joulebox.python.program;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;

/** The folders that the translator was shown, under the paths that the guest has for them. They may overlap. */
public final class SourceTree {
    /** As in Linux. */
    private static final int MOST_LINKS = 40;

    private final List<String> mounts;
    private final Map<String, SortedSet<String>> listings = new HashMap<>();
    private final Map<String, Boolean> files = new HashMap<>();
    private final Map<String, Boolean> folders = new HashMap<>();

    SourceTree(List<String> mounts) {
        this.mounts = mounts;
    }

    /** The absolute form of a path, with no {@code .} or {@code ..} in it. */
    public static String resolve(String folder, String path) {
        var names = new ArrayDeque<String>();
        for (String name : (path.startsWith("/") ? path : folder + "/" + path).split("/", -1)) {
            if (name.equals("..")) {
                names.pollLast();
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return "/" + String.join("/", names);
    }

    static String parent(String path) {
        return resolve(path, "..");
    }

    static boolean isWithin(String path, String folder) {
        return path.equals(folder) || path.startsWith(folder + "/");
    }

    /** Reads a file, or enough of it to tell that it is larger than a limit. */
    public static byte[] read(File file, int limit) throws IOException {
        // The JDK opens a socket pair when it first makes a channel, as Files would, and the translator may not.
        try (InputStream in = new FileInputStream(file)) {
            return in.readNBytes(limit + 1);
        }
    }

    byte[] read(String path, int limit) throws IOException {
        File file = places(path, 0).stream().filter(File::isFile).findFirst().orElseThrow(() -> new IOException(path));
        return read(file, limit);
    }

    boolean shows(String path) {
        return mounts.stream().anyMatch(mount -> isWithin(path, mount));
    }

    boolean isFile(String path) {
        return files.computeIfAbsent(path, key -> places(path, 0).stream().anyMatch(File::isFile));
    }

    boolean isFolder(String path) {
        return folders.computeIfAbsent(path, key -> places(path, 0).stream().anyMatch(File::isDirectory));
    }

    /** The names in a folder. Those of folders end with a slash. */
    SortedSet<String> list(String folder) {
        return listings.computeIfAbsent(folder, key -> {
            var names = new TreeSet<String>();
            for (File place : places(folder, 0)) {
                for (String name : Objects.requireNonNullElse(place.list(), new String[0])) {
                    String path = folder + "/" + name;
                    if (isFile(path) || isFolder(path)) {
                        names.add(isFile(path) ? name : name + "/");
                    }
                }
            }
            return names;
        });
    }

    /** Where a path may be in the sandbox. Links are followed here, since their targets are paths of the guest's. */
    private List<File> places(String path, int links) {
        var places = new ArrayList<File>();
        for (int i = 0; i < mounts.size() && links < MOST_LINKS; i++) {
            String mount = mounts.get(i);
            if (isWithin(path, mount)) {
                places.addAll(below(mount, Request.SOURCE + i, path.substring(mount.length()), links));
            }
        }
        return places;
    }

    private List<File> below(String mount, String root, String rest, int links) {
        for (int end = 0; end < rest.length(); ) {
            int slash = rest.indexOf('/', end + 1);
            end = slash < 0 ? rest.length() : slash;
            try {
                Path step = Path.of(root + rest.substring(0, end));
                if (Files.isSymbolicLink(step)) {
                    String folder = parent(mount + rest.substring(0, end));
                    return places(resolve(folder, Files.readSymbolicLink(step) + rest.substring(end)), links + 1);
                }
            } catch (IOException | InvalidPathException e) {
                return List.of();
            }
        }
        return List.of(new File(root + rest));
    }
}
