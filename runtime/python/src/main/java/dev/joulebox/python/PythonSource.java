package dev.joulebox.python;

import dev.joulebox.golang.Folders;
import dev.joulebox.plumbing.Consulted;
import dev.joulebox.plumbing.Io;
import dev.joulebox.python.program.Request;
import dev.joulebox.python.program.SourceTree;
import dev.joulebox.python.translate.source.SourceFile;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.RejectedException;
import dev.joulebox.toolchain.RejectedException.Kind;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A Python program, and the folders that its modules may be in. Only the confined translator looks into those. */
public final class PythonSource {
    final String name;

    private final byte[] text;
    private final String file;
    private final Map<String, byte[]> files;
    private final String directory;
    private final List<String> path;
    private final List<Shown> folders;
    private final List<String> options;

    /** A folder of the host, and the path that the guest has for it. No part of the first may be a sandbox's. */
    public record Shown(Path folder, String as) {}

    /**
     * How {@code python3} was started.
     *
     * @param directory the working directory, as the guest has it
     * @param folders all that modules may be imported from
     * @param options the letters of the interpreter's options, each with its argument, such as {@code u} or {@code
     *     Wignore}. With {@code m}, the program's name is that of a module to run. Each word that pytest or
     *     doctest is given comes here too, after an {@code A}
     */
    public record Invocation(
            String directory, List<Shown> folders, Map<String, String> environment, List<String> options) {}

    private PythonSource(String name, String file, byte[] text, Map<String, byte[]> files, Invocation how) {
        files.keySet().forEach(Folders::checkInside);
        this.name = name;
        this.file = file;
        this.text = text.clone();
        this.files = Map.copyOf(files);
        this.directory = how.directory();
        this.folders = List.copyOf(how.folders());
        this.options = new ArrayList<>(how.options());
        this.path = new ArrayList<>();
        Map<String, String> environment = options.contains("E") || options.contains("I") ? Map.of() : how.environment();
        if (!environment.getOrDefault("PYTHONUNBUFFERED", "").isEmpty()) {
            options.add("u");
        }
        if (!how.environment().getOrDefault("TZ", "UTC").equals("UTC")) {
            options.add("TZ");
        }
        if (!options.contains("P") && !options.contains("I")) {
            path.add(options.contains("m") ? directory : file.isEmpty() ? "" : SourceTree.resolve(file, ".."));
        }
        pythonPath(environment).forEach(entry -> path.add(SourceTree.resolve(directory, entry)));
    }

    private static List<String> pythonPath(Map<String, String> environment) {
        String entries = environment.getOrDefault("PYTHONPATH", "");
        return entries.isEmpty() ? List.of() : List.of(entries.split(":", -1));
    }

    public static boolean isPython(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".py") && !Consulted.isDirectory(path);
    }

    /**
     * A file that the user named. Its project is the guest's home if that holds it, or else its own folder. It
     * may import from there, and from the folders of {@code PYTHONPATH}.
     */
    public static PythonSource of(Path script, Optional<Path> home, Map<String, String> environment)
            throws RejectedException {
        try {
            Path real = Consulted.realPath(script);
            if (!Consulted.isRegularFile(script)) {
                throw new RejectedException(Kind.REFUSED, script + ": not a regular file");
            } else if (!Consulted.isReadable(script)) {
                throw new AccessDeniedException(script.toString());
            }
            Path project = project(real, home);
            var folders = new ArrayList<>(List.of(new Shown(project, Guest.HOME)));
            var entries = new ArrayList<String>();
            for (String entry : pythonPath(environment)) {
                if (Consulted.isDirectory(Path.of(entry))) {
                    Path folder = Consulted.realPath(Path.of(entry));
                    entries.add(folder.startsWith(project) ? inHome(project, folder) : folder.toString());
                    if (!folder.startsWith(project)) {
                        folders.add(new Shown(folder, folder.toString()));
                    }
                }
            }
            if (folders.size() >= TranslatorPolicy.SOURCES) {
                throw new RejectedException(
                        Kind.REFUSED,
                        "PYTHONPATH names more than " + (TranslatorPolicy.SOURCES - 2)
                                + " folders outside the project; move some of them into it");
            }
            var variables = new HashMap<>(environment);
            variables.put("PYTHONPATH", String.join(":", entries));
            return new PythonSource(
                    script.toString(),
                    inHome(project, real),
                    Consulted.content(real, SourceTree.read(real.toFile(), SourceFile.MOST_BYTES)),
                    Map.of(),
                    new Invocation(Guest.HOME, folders, variables, List.of()));
        } catch (IOException e) {
            throw new RejectedException(Kind.REFUSED, script + ": " + Io.describe(e));
        }
    }

    /** Never the working directory: a script can print what it imports, such as the settings of whoever runs it. */
    private static Path project(Path script, Optional<Path> home) throws IOException {
        if (home.isPresent()
                && Consulted.isDirectory(home.get())
                && script.startsWith(Consulted.realPath(home.get()))) {
            return Consulted.realPath(home.get());
        }
        return Objects.requireNonNull(script.getParent());
    }

    private static String inHome(Path project, Path place) {
        return SourceTree.resolve(Guest.HOME, project.relativize(place).toString());
    }

    /** A program in memory. {@code modules} are files by their paths from its folder. */
    public static PythonSource of(String name, byte[] text, Map<String, byte[]> modules) {
        return of(name, name, text, modules, new Invocation(Guest.HOME, List.of(), Map.of(), List.of()));
    }

    /**
     * A program of a session.
     *
     * @param name what tracebacks and {@code sys.argv[0]} call it, such as {@code job.py} or {@code -c}
     * @param file where it is, from the working directory, or "" if nowhere
     * @param modules files by their paths from the working directory, which hide those that are there
     */
    public static PythonSource of(String name, String file, byte[] text, Map<String, byte[]> modules, Invocation how) {
        return new PythonSource(
                name, file.isEmpty() ? "" : SourceTree.resolve(how.directory(), file), text, modules, how);
    }

    /** The host's folders among those that it {@link #show}s. */
    List<Path> mounted() {
        return folders.stream()
                .map(Shown::folder)
                .filter(folder -> folder.getParent() != null)
                .toList();
    }

    /** The folders for the translator to read. Files that are held in memory are written to {@code spare}. */
    List<Shown> show(Path spare) throws IOException {
        Folders.write(spare, files);
        var shown = new ArrayList<>(List.of(new Shown(spare, directory)));
        for (Shown each : folders) {
            // The translator is shown no pseudo-filesystem, and / has /proc below it.
            if (each.folder.getParent() == null) {
                Consulted.unsure();
                copyModules(each.folder, spare, false);
            } else {
                shown.add(each);
            }
        }
        return shown;
    }

    Request request(List<Shown> shown) {
        List<String> mounts = shown.stream().map(Shown::as).toList();
        return new Request(name, file, text, options.contains("m"), directory, path, mounts, options);
    }

    static void copyModules(Path from, Path to, boolean inPackage) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(from, Files::isReadable)) {
            for (Path entry : entries) {
                Path copy = to.resolve(from.relativize(entry));
                if (isPython(entry) && Files.isRegularFile(entry)) {
                    Files.write(copy, SourceTree.read(entry.toFile(), SourceFile.MOST_BYTES));
                } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                        && (inPackage || Files.exists(entry.resolve("__init__.py")))) {
                    copyModules(entry, Files.createDirectory(copy), true);
                }
            }
        }
    }
}
