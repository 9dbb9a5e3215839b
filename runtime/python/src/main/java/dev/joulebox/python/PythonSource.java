package dev.joulebox.python;

import dev.joulebox.golang.Folders;
import dev.joulebox.plumbing.Io;
import dev.joulebox.python.translate.Translator;
import dev.joulebox.toolchain.RejectedException;
import dev.joulebox.toolchain.RejectedException.Kind;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A Python program, and where the modules of its own are. Only the confined translator looks for those. */
public final class PythonSource {
    final String name;
    final byte[] text;

    private final Optional<Path> root;
    private final Map<String, byte[]> files;

    private PythonSource(String name, byte[] text, Optional<Path> root, Map<String, byte[]> files) {
        this.name = name;
        this.text = text;
        this.root = root;
        this.files = Map.copyOf(files);
    }

    public static boolean isPython(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".py") && !Files.isDirectory(path);
    }

    /** A file that the user named. Its modules are beside it. */
    public static PythonSource of(Path file) throws RejectedException {
        try {
            Optional<Path> beside = Optional.ofNullable(file.toRealPath().getParent());
            if (!Files.isRegularFile(file)) {
                throw new RejectedException(Kind.REFUSED, file + ": not a regular file");
            } else if (!Files.isReadable(file)) {
                throw new AccessDeniedException(file.toString());
            }
            return new PythonSource(file.toString(), Translator.read(file), beside, Map.of());
        } catch (IOException e) {
            throw new RejectedException(Kind.REFUSED, file + ": " + Io.describe(e));
        }
    }

    /**
     * A program in memory.
     *
     * @param name what tracebacks and {@code sys.argv[0]} call it, such as {@code job.py} or {@code -c}
     * @param modules files by their paths from the program's folder
     */
    public static PythonSource of(String name, byte[] text, Map<String, byte[]> modules) {
        modules.keySet().forEach(Folders::checkInside);
        return new PythonSource(name, text.clone(), Optional.empty(), modules);
    }

    /** The folder for the translator to read. Files that are held in memory are written to {@code spare}. */
    Path root(Path spare) throws IOException {
        Folders.write(spare, files);
        // The translator is shown no pseudo-filesystem, and / has /proc below it.
        if (root.isPresent() && root.get().getParent() == null) {
            copyModules(root.get(), spare, false);
            return spare;
        }
        return root.orElse(spare);
    }

    static void copyModules(Path from, Path to, boolean inPackage) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(from, Files::isReadable)) {
            for (Path entry : entries) {
                Path copy = to.resolve(from.relativize(entry));
                if (isPython(entry) && Files.isRegularFile(entry)) {
                    Files.write(copy, Translator.read(entry));
                } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                        && (inPackage || Files.exists(entry.resolve("__init__.py")))) {
                    copyModules(entry, Files.createDirectory(copy), true);
                }
            }
        }
    }
}
