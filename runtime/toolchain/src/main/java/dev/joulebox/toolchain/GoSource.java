package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joulebox.golang.Digest;
import dev.joulebox.golang.Folders;
import dev.joulebox.plumbing.Consulted;
import dev.joulebox.plumbing.Io;
import dev.joulebox.toolchain.RejectedException.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A Go program to compile: some files, or a place in a folder that only the confined API check reads. */
public final class GoSource {
    /** The API check's limit on a whole program. */
    private static final int MOST_BYTES = 64 << 20;

    /** Begins each line in which a test binary reports a counter: see {@link #withCoverage}. */
    public static final String COVERAGE_MARK = "\u0016cover ";

    private final Optional<Path> root;
    private final SortedMap<String, byte[]> files;
    private final List<String> targets;
    private final UnaryOperator<String> display;
    private final List<String> flags;

    private GoSource(
            Optional<Path> root, Map<String, byte[]> files, List<String> targets, UnaryOperator<String> display) {
        this(root, files, targets, display, List.of());
    }

    private GoSource(
            Optional<Path> root,
            Map<String, byte[]> files,
            List<String> targets,
            UnaryOperator<String> display,
            List<String> flags) {
        this.flags = flags;
        this.root = root;
        this.files = new TreeMap<>(files);
        this.targets = List.copyOf(targets);
        this.display = display;
    }

    /**
     * A {@code .go} file or a package's folder that the user named. It belongs to the module of the nearest
     * {@code go.mod} above it, if there is one.
     */
    public static GoSource of(Path path) throws RejectedException {
        try {
            Path real = Consulted.realPath(path);
            boolean isFolder = Consulted.isDirectory(real);
            if (!isFolder && !(isGoFile(path) && Consulted.isRegularFile(real))) {
                throw new RejectedException(Kind.REFUSED, path + ": not a .go file or the folder of a Go package");
            }
            Path folder = isFolder ? real : real.resolve("..").normalize();
            Optional<Path> module = moduleAbove(folder);
            if (!isFolder && module.isEmpty()) {
                byte[] text = Consulted.content(real, readBounded(real));
                // An embedding file needs its neighbours. Dropping the zeros finds the word in UTF-16 too.
                if (!new String(text, ISO_8859_1).replace("\0", "").contains("go:embed")) {
                    String name = String.valueOf(path.getFileName());
                    return new GoSource(
                            Optional.empty(), Map.of(name, text), List.of(name), shown -> beside(path, shown));
                }
            }
            Path top = module.orElse(folder);
            Optional<Path> base = path.isAbsolute()
                    ? Optional.empty()
                    : Optional.of(Path.of("").toRealPath());
            return new GoSource(
                    Optional.of(top), Map.of(), List.of(relative(top, real)), name -> shown(top, base, name));
        } catch (IOException e) {
            throw new RejectedException(Kind.REFUSED, path + ": " + Io.describe(e));
        }
    }

    /** Files by their relative paths, with the main package at the top. Several packages need a {@code go.mod}. */
    public static GoSource of(Map<String, byte[]> files) {
        files.keySet().forEach(Folders::checkInside);
        List<String> targets = files.size() == 1 ? List.copyOf(files.keySet()) : List.of(".");
        return new GoSource(Optional.empty(), files, targets, UnaryOperator.identity());
    }

    /**
     * A program in a folder that someone hostile may be changing, such as a session's home. Nothing in the folder is
     * opened outside the sandbox, where its links lead nowhere else.
     *
     * @param root no part of this path may be under a sandbox's control
     * @param workingFolder relative to {@code root}; diagnostics name files from here
     * @param targets one package's folder, or {@code .go} files of one folder; relative to {@code workingFolder}
     */
    public static GoSource within(Path root, String workingFolder, List<String> targets) throws RejectedException {
        Path top = root.toAbsolutePath().normalize();
        Path base = top.resolve(Folders.checkInside(workingFolder)).normalize();
        List<Path> places =
                targets.stream().map(name -> base.resolve(name).normalize()).toList();
        if (places.isEmpty() || !places.stream().allMatch(place -> place.startsWith(top))) {
            throw new RejectedException(Kind.REFUSED, String.join(" ", targets) + ": not a program inside the home");
        }
        List<String> names = places.stream().map(place -> relative(top, place)).toList();
        return new GoSource(Optional.of(top), Map.of(), names, name -> shown(top, Optional.of(base), name));
    }

    /** Sets these build tags too. */
    public GoSource withTags(List<String> tags) {
        return with(tags.stream().map(tag -> "-tag=" + tag));
    }

    /**
     * Has a build of tests count the statements that run, in those of its packages that lie in {@code folders}. When the
     * tests end, the binary prints {@link #COVERAGE_MARK} on a line, and then before each line of a coverage profile.
     * Folders, and the files in those lines, are named from the root.
     *
     * @param mode as in {@code go test -covermode}
     */
    public GoSource withCoverage(String mode, List<String> folders) {
        return with(
                Stream.concat(Stream.of("-covermode=" + mode), folders.stream().map(folder -> "-cover=" + folder)));
    }

    private GoSource with(Stream<String> more) {
        return new GoSource(
                root,
                files,
                targets,
                display,
                Stream.concat(flags.stream(), more).toList());
    }

    /** For the API check. */
    List<String> flags() {
        return flags;
    }

    /** Identifies the whole input, if it is known without running the API check. */
    Optional<String> sha256() {
        if (root.isPresent()) {
            return Optional.empty();
        }
        return Optional.of(
                new Digest().add(files).add(flags.toArray(String[]::new)).hex());
    }

    /** The folder that holds the program, unless its files are held in memory. */
    Optional<Path> folder() {
        return root;
    }

    /** The folder for the API check to read. Files held in memory are written to {@code spare}, which is empty. */
    Path root(Path spare) throws IOException {
        Folders.write(spare, files);
        return root.orElse(spare);
    }

    /** Those that are held in memory, in order. */
    SortedMap<String, byte[]> files() {
        return files;
    }

    List<String> targets() {
        return targets;
    }

    /** How the user would write a path that is relative to the root. */
    String display(String name) {
        try {
            return display.apply(name);
        } catch (InvalidPathException e) {
            return name;
        }
    }

    private static boolean isGoFile(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".go");
    }

    /** Like the go command, this ignores a stray {@code go.mod} in the folder for temporary files. */
    static Optional<Path> moduleAbove(Path folder) {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        for (Path candidate = folder; candidate != null; candidate = candidate.getParent()) {
            if (!candidate.equals(temporary) && Consulted.isRegularFile(candidate.resolve("go.mod"))) {
                return Optional.of(candidate);
            }
        }
        return Optional.empty();
    }

    /** One byte past the limit is enough for the API check to refuse the file. */
    static byte[] readBounded(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(MOST_BYTES + 1);
        }
    }

    private static String beside(Path file, String name) {
        return file.resolveSibling(name).toString();
    }

    private static String shown(Path root, Optional<Path> base, String name) {
        Path path = root.resolve(name).normalize();
        return base.map(from -> relative(from, path)).orElse(path.toString());
    }

    private static String relative(Path from, Path to) {
        return from.equals(to) ? "." : from.relativize(to).toString();
    }
}
