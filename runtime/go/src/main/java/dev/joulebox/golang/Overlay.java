package dev.joulebox.golang;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes a GOROOT of our files, edited copies of a few of Go's, and symbolic links to all the rest. Go's own
 * {@code -overlay} flag cannot add a package to the standard library. The toolchain's {@code overlay/edits.txt} has the
 * edits' syntax.
 */
public final class Overlay {
    private static final Pattern USES_GUEST = Pattern.compile("\\bguest\\.[A-Z]");
    private static final Pattern PACKAGE_CLAUSE = Pattern.compile("(?m)^package \\w+");
    private static final String GUEST_IMPORT = "; import \"internal/guest\"";

    private final GoToolchain go;
    private final Path root;
    private final Set<Path> leftOut = new HashSet<>();

    private String name = "";
    private String text = "";
    private String anchor = "";

    private Overlay(GoToolchain go, Path root) {
        this.go = go;
        this.root = root;
        // A distribution's go.env may hold settings, which the confined compiler would not share.
        leftOut.add(root.resolve("go.env"));
    }

    public static void write(GoToolchain go, EmbeddedSources sources, Path root) throws IOException {
        sources.writeTo(root);
        List<String> edits = Files.readAllLines(root.resolve("edits.txt"));
        Overlay overlay = new Overlay(go, root);
        for (GoArch arch : GoArch.values()) {
            for (String line : edits) {
                if (!line.isEmpty() && !line.startsWith("#")) {
                    String argument = line.substring(2)
                            .replace("\\n", "\n")
                            .replace("\\t", "\t")
                            .replace("$GOARCH", arch.goName());
                    overlay.apply(line.charAt(0), argument);
                }
            }
        }
        overlay.linkTheRest();
    }

    private void apply(char operation, String argument) throws IOException {
        switch (operation) {
            case '@' -> {
                String[] names = argument.split(" < ", -1);
                name = names[0];
                text = Files.readString(original(names[names.length - 1]));
            }
            case '-' -> {
                original(argument);
                leftOut.add(root.resolve("src").resolve(argument));
            }
            case '?' -> {
                anchor = argument;
                int first = text.indexOf(anchor);
                if (first < 0 || text.indexOf(anchor, first + 1) >= 0) {
                    throw mismatch(name + " must hold \"" + anchor.strip() + "\" exactly once");
                }
            }
            case '=' -> save(text.replace(anchor, argument), argument);
            case '+' -> save(text.replace(anchor, anchor + " " + argument + ";"), argument);
            case '>' -> {
                int end = text.indexOf('\n', text.indexOf(anchor));
                save(text.substring(0, end) + "\n" + argument + text.substring(end), argument);
            }
            default -> throw new IllegalStateException("edits.txt has the unknown operation " + operation);
        }
    }

    private void save(String edited, String insertion) throws IOException {
        text = edited;
        if (USES_GUEST.matcher(insertion).find() && !text.contains(GUEST_IMPORT)) {
            text = PACKAGE_CLAUSE.matcher(text).replaceFirst("$0" + GUEST_IMPORT);
        }
        Path target = root.resolve("src").resolve(name);
        Files.createDirectories(target.getParent());
        Files.writeString(target, text);
    }

    private Path original(String file) throws SetupException {
        Path path = go.root().resolve("src").resolve(file);
        if (!Files.isRegularFile(path)) {
            throw mismatch(file + " is missing");
        }
        return path;
    }

    private SetupException mismatch(String detail) {
        return new SetupException("Joulebox's overlay does not fit " + go.version() + " at " + go.root() + ": src/"
                + detail + ". Set JOULEBOX_GOROOT to an unmodified Go 1.26.3, or update Joulebox.");
    }

    private void linkTheRest() throws IOException {
        List<Path> folders;
        try (Stream<Path> paths = Files.walk(root)) {
            folders = paths.filter(Files::isDirectory).toList();
        }
        for (Path folder : folders) {
            Path stock = go.root().toAbsolutePath().resolve(root.relativize(folder));
            try (Stream<Path> children = Files.isDirectory(stock) ? Files.list(stock) : Stream.empty()) {
                for (Path child : children.toList()) {
                    Path link = folder.resolve(child.getFileName());
                    // Go's own tests expect the stock runtime, and go vet would read them.
                    boolean wanted = !leftOut.contains(link) && !link.toString().endsWith("_test.go");
                    if (wanted && !Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
                        Files.createSymbolicLink(link, child);
                    }
                }
            }
        }
    }
}
