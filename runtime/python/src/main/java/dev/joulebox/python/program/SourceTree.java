package dev.joulebox.python.program;

import dev.joulebox.plumbing.Consulted;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The folders that the translator was shown, under the paths that the guest has for them. They may overlap. */
public final class SourceTree {
    /** As in Linux. */
    private static final int MOST_LINKS = 40;

    private final List<String> mounts;
    private final Map<String, SortedSet<String>> listings = new HashMap<>();
    private final Map<String, Boolean> files = new HashMap<>();
    private final Map<String, Boolean> folders = new HashMap<>();
    private final Map<File, String> entries = new HashMap<>();
    private final @Nullable StringBuilder seen;

    /**
     * {@code seen} takes every answer of the file system, as {@link Consulted#reported} reads them: an unchanged program
     * is run again without a translation for as long as they hold.
     */
    SourceTree(List<String> mounts, @Nullable StringBuilder seen) {
        this.mounts = mounts;
        this.seen = seen;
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
        File file = places(path, 0).stream().filter(this::isFile).findFirst().orElseThrow(() -> new IOException(path));
        try {
            byte[] content = read(file, limit);
            if (seen != null) {
                note("bytes", file, Base64.getEncoder().encodeToString(content));
            }
            return content;
        } catch (IOException e) {
            note("unsure", file, "");
            throw e;
        }
    }

    boolean shows(String path) {
        return mounts.stream().anyMatch(mount -> isWithin(path, mount));
    }

    boolean isFile(String path) {
        return files.computeIfAbsent(path, key -> places(path, 0).stream().anyMatch(this::isFile));
    }

    boolean isFolder(String path) {
        return folders.computeIfAbsent(path, key -> places(path, 0).stream().anyMatch(this::isFolder));
    }

    /** The names in a folder. Those of folders end with a slash. */
    SortedSet<String> list(String folder) {
        return listings.computeIfAbsent(folder, key -> {
            var names = new TreeSet<String>();
            for (File place : places(folder, 0)) {
                for (String name : namesIn(place)) {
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
                File step = new File(root + rest.substring(0, end));
                if (entry(step).equals("link")) {
                    String folder = parent(mount + rest.substring(0, end));
                    return places(resolve(folder, targetOf(step) + rest.substring(end)), links + 1);
                }
            } catch (IOException | InvalidPathException e) {
                return List.of();
            }
        }
        return List.of(new File(root + rest));
    }

    private boolean isFile(File place) {
        return entry(place).equals("file");
    }

    private boolean isFolder(File place) {
        return entry(place).equals("folder");
    }

    private String entry(File place) {
        return entries.computeIfAbsent(place, key -> note("entry", place, kindOf(place)));
    }

    private static String kindOf(File place) {
        try {
            BasicFileAttributes file =
                    Files.readAttributes(place.toPath(), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (file.isSymbolicLink()) {
                return "link";
            }
            return file.isRegularFile() ? "file" : file.isDirectory() ? "folder" : "other";
        } catch (IOException e) {
            return "absent";
        }
    }

    private String targetOf(File link) throws IOException {
        try {
            return note("target", link, Files.readSymbolicLink(link.toPath()).toString());
        } catch (IOException e) {
            note("unsure", link, "");
            throw e;
        }
    }

    private List<String> namesIn(File place) {
        if (!isFolder(place)) {
            return List.of();
        }
        String[] names = place.list();
        if (names == null) {
            note("unsure", place, "");
            return List.of();
        }
        note("listing", place, String.join("/", names) + (names.length > 0 ? "/" : ""));
        return List.of(names);
    }

    private String note(String question, File place, String answer) {
        // The first folder holds the files that came with the request, which are no part of the file system's state.
        if (seen != null && !isWithin(place.getPath(), Request.SOURCE + 0)) {
            seen.append(question + "\0" + place + "\0" + answer + "\0");
        }
        return answer;
    }
}
