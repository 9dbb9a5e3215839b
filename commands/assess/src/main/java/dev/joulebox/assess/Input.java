package dev.joulebox.assess;

import dev.joulebox.assess.options.StoreOptions;
import dev.joulebox.plumbing.Places;
import dev.joulebox.toolchain.ProgramFiles;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path that a command reads, with the files that it stands for. */
final class Input {
    /** Which files of a folder an option reads. One that is not here may read any, at any depth. */
    private static final Map<String, String> READ_IN_FOLDER = Map.of(
            "--reviews", ".*\\.ya?ml",
            "--home", ".*\\.py",
            "--python-path", ".*\\.py",
            "--content", ".*\\.(yaml|csv)",
            "--templates", ".*\\.(ftl.?|css|js|svg)");

    private final String option;
    private final Path path;
    private final String description;
    private @Nullable Set<Object> inside;

    Input(String option, Path path, String description) {
        this.option = option;
        this.path = path;
        this.description = description;
    }

    String option() {
        return option;
    }

    String description() {
        return description;
    }

    /** Whether a file is this very one, under any name. */
    boolean is(Path file) {
        List<Path> own = option.equals("--db") ? StoreOptions.filesOf(path) : List.of(path);
        return own.stream().anyMatch(each -> Places.areOneFile(each, file));
    }

    /** Whether a file exists and is read as a part of this folder or program, under any name. */
    boolean holds(Path file) throws IOException {
        if (option.equals("--program")) {
            return ProgramFiles.include(path, file);
        } else if (!Files.isDirectory(path) || !Files.isRegularFile(file)) {
            return false;
        }
        if (inside == null) {
            inside = identitiesInside();
        }
        return Places.identity(file).filter(inside::contains).isPresent();
    }

    private Set<Object> identitiesInside() throws IOException {
        Pattern read = Pattern.compile("(?is)" + READ_IN_FOLDER.getOrDefault(option, ".*"));
        Set<Object> found = new HashSet<>();
        Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (read.matcher(file.toString()).matches()) {
                    found.add(attributes.fileKey());
                }
                return FileVisitResult.CONTINUE;
            }

            /** What cannot be read is for the folder's own reader to report. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                return FileVisitResult.CONTINUE;
            }
        });
        return found;
    }
}
