package dev.joulebox.analyzer.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.text.TextInput;
import dev.joulebox.plumbing.AtomicFiles;
import dev.joulebox.plumbing.Io;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * The folder that a site goes to. A manifest lists the files that are ours, and no other is ever replaced or deleted,
 * so a repository or a host's own files can lie beside them.
 */
public final class SiteFolder {
    private static final String MANIFEST = ".joulebox-site";
    private static final String SCRATCH = ".joulebox-site-new";
    private static final String HEADER = "joulebox site ";
    private static final int VERSION = 1;
    private static final int MAX_BYTES = 16 << 20;
    private static final Pattern OUR_NAME = Pattern.compile("((assets|cases|data|policies)/)?\\w[\\w.-]*");

    private record Move(Path from, Path to) {}

    private final Path folder;

    private SiteFolder(Path folder) {
        this.folder = folder;
    }

    /** Refuses anything but a new folder, an empty one, or a site of ours. It writes nothing. */
    public static SiteFolder at(Path folder) throws CorpusException, IOException {
        SiteFolder site = new SiteFolder(folder);
        site.ours();
        return site;
    }

    /** The files of the earlier site, which {@link #publish} replaces or removes. */
    public List<Path> files() throws CorpusException, IOException {
        return ours().stream().map(folder::resolve).toList();
    }

    /** Every file is written in full before the first is put in place, and a failure after that is undone. */
    public void publish(Map<String, String> site) throws CorpusException, IOException {
        Set<String> old = ours();
        Map<String, String> files = new LinkedHashMap<>();
        files.put(MANIFEST, HEADER + VERSION + "\n" + String.join("\n", new TreeSet<>(site.keySet())) + "\n");
        files.putAll(site);
        for (String name : Stream.concat(old.stream(), files.keySet().stream()).toList()) {
            refuseOthers(name, old.contains(name));
        }
        try (AtomicFiles folders = new AtomicFiles()) {
            folders.makeFolder(folder);
            replace(old, files, folders);
            folders.commit();
        }
    }

    private void replace(Set<String> old, Map<String, String> files, AtomicFiles folders) throws IOException {
        Path scratch = Files.createTempDirectory(folder, SCRATCH);
        Deque<Move> done = new ArrayDeque<>();
        try {
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path draft = withFolder(scratch.resolve("new").resolve(file.getKey()));
                Files.write(draft, file.getValue().getBytes(UTF_8));
                AtomicFiles.inherit(draft, folder.resolve(file.getKey()));
            }
            for (String name : old) {
                if (!files.containsKey(name)) {
                    setAside(name, scratch, done);
                }
            }
            for (String name : files.keySet()) {
                setAside(name, scratch, done);
                folders.makeFolder(folder.resolve(name).toAbsolutePath().resolveSibling(""));
                move(scratch.resolve("new").resolve(name), folder.resolve(name), done);
            }
        } catch (IOException e) {
            // If undoing fails too, the scratch folder stays: it holds the old files.
            for (Move move : done) {
                Files.move(move.to(), move.from(), ATOMIC_MOVE);
            }
            PathUtils.deleteDirectory(scratch);
            throw new IOException("cannot write " + folder + ": " + Io.describe(e), e);
        }
        PathUtils.deleteDirectory(scratch);
    }

    private Set<String> ours() throws CorpusException, IOException {
        Path manifest = folder.resolve(MANIFEST);
        if (!Files.exists(folder, NOFOLLOW_LINKS)) {
            return Set.of();
        }
        if (!Files.isDirectory(folder)) {
            throw new CorpusException(folder.toString(), "", "--output needs a folder, and this is none");
        }
        if (!Files.exists(manifest)) {
            try (Stream<Path> entries = Files.list(folder)) {
                if (entries.allMatch(
                        entry -> String.valueOf(entry.getFileName()).startsWith(SCRATCH))) {
                    return Set.of();
                }
            }
            throw new CorpusException(
                    folder.toString(),
                    "",
                    "it holds files, and is not a site of Joulebox's. Name a new or empty folder");
        }
        List<String> lines = TextInput.read(manifest, MAX_BYTES).lines().toList();
        if (lines.isEmpty() || !lines.get(0).equals(HEADER + VERSION)) {
            throw new CorpusException(manifest.toString(), "line 1", "it is damaged, or from a newer Joulebox");
        }
        Set<String> names = new TreeSet<>(List.of(MANIFEST));
        for (int line = 1; line < lines.size(); line++) {
            if (!OUR_NAME.matcher(lines.get(line)).matches()) {
                throw new CorpusException(manifest.toString(), "line " + (line + 1), "no site has such a file");
            }
            names.add(lines.get(line));
        }
        return names;
    }

    private void refuseOthers(String name, boolean ours) throws CorpusException {
        Path file = folder.resolve(name);
        if (Files.exists(file, NOFOLLOW_LINKS) && !(ours && Files.isRegularFile(file, NOFOLLOW_LINKS))) {
            throw new CorpusException(file.toString(), "", "it is in the way, and Joulebox did not write it");
        }
        if (name.contains("/") && Files.isSymbolicLink(Objects.requireNonNull(file.getParent()))) {
            throw new CorpusException(file.toString(), "", "its folder is a link, and Joulebox did not make that");
        }
    }

    private void setAside(String name, Path scratch, Deque<Move> done) throws IOException {
        if (Files.exists(folder.resolve(name))) {
            move(folder.resolve(name), scratch.resolve("old").resolve(name), done);
        }
    }

    private static void move(Path from, Path to, Deque<Move> done) throws IOException {
        Files.move(from, withFolder(to), ATOMIC_MOVE);
        done.push(new Move(from, to));
    }

    private static Path withFolder(Path file) throws IOException {
        Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
        return file;
    }
}
