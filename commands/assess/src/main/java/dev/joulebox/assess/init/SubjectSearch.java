package dev.joulebox.assess.init;

import dev.joulebox.assess.options.UsageException;
import dev.joulebox.plumbing.Io;
import dev.joulebox.policy.io.PolicySearch;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The subjects in a source tree. Paths are relative to its top.
 *
 * @param leftOut what looks like a subject and cannot be judged, with the reason
 */
public record SubjectSearch(List<Path> programs, List<Path> policies, Map<Path, String> leftOut) {
    public static final SubjectSearch NOTHING = new SubjectSearch(List.of(), List.of(), Map.of());

    /** Far above a repository, and soon reached in a folder that was named by mistake. */
    private static final int MAX_FILES = 200_000;

    /** Other people's code, tests' data, and what tools keep. Of hidden folders, only those of deployments count. */
    private static final Pattern NOT_OURS =
            Pattern.compile("\\.(?!k8s$|kubernetes$|deploy$|docker$|seccomp$|systemd$).*"
                    + "|vendor|node_modules|testdata|__pycache__|site-packages|venv|target");

    private static final Pattern NO_POLICY =
            Pattern.compile("(?i).*\\.(go|py|java|kt|rs|c|cc|cpp|h|[jt]sx?|rb|sh|md|rst"
                    + "|adoc|html?|css|svg|png|jpe?g|gif|pdf|zip|gz|xz|jar|class|so|a|o|db|lock|sum|csv|log|patch|diff|orig|bak)"
                    + "|.*~|\\._.*");

    /** Compiles a program. */
    public interface Builder {
        /** Why it is no guest; empty if it builds. */
        Optional<String> fault(Path program) throws IOException;
    }

    public static SubjectSearch of(Path top, Builder builder) throws IOException {
        Map<Path, String> leftOut = new TreeMap<>();
        List<Path> files = files(top, leftOut);
        List<Path> programs = new ArrayList<>();
        for (Path program : ProgramSearch.among(top, files)) {
            builder.fault(top.resolve(program))
                    .ifPresentOrElse(why -> leftOut.put(program, why), () -> programs.add(program));
        }
        return new SubjectSearch(programs, policies(top, files, leftOut), leftOut);
    }

    public boolean hasSubjects() {
        return !programs.isEmpty() || !policies.isEmpty();
    }

    /** A folder of nothing but policies is named whole, so that the gate judges one that is added later. */
    private static List<Path> policies(Path top, List<Path> files, Map<Path, String> leftOut) {
        Map<Path, Boolean> whole = new HashMap<>();
        TreeSet<Path> found = new TreeSet<>();
        for (Path file : files) {
            if (NO_POLICY.matcher(String.valueOf(file.getFileName())).matches()
                    || found.stream().anyMatch(file::startsWith)
                    || !PolicySearch.mayBePolicy(top.resolve(file))) {
                continue;
            }
            Path folder = file.getParent();
            if (folder != null
                    && whole.computeIfAbsent(
                            folder, key -> PolicySearch.fault(top.resolve(key)).isEmpty())) {
                found.removeIf(path -> path.startsWith(folder));
                leftOut.keySet().removeIf(path -> path.startsWith(folder));
                found.add(folder);
            } else {
                PolicySearch.fault(top.resolve(file))
                        .ifPresentOrElse(why -> leftOut.put(file, why), () -> found.add(file));
            }
        }
        return List.copyOf(found);
    }

    private static List<Path> files(Path top, Map<Path, String> leftOut) throws IOException {
        Path start = top.toRealPath();
        TreeSet<Path> files = new TreeSet<>();
        Files.walkFileTree(start, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                boolean foreign =
                        NOT_OURS.matcher(String.valueOf(folder.getFileName())).matches()
                                || Files.exists(folder.resolve("pyvenv.cfg"));
                return foreign && !folder.equals(start) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (Files.isRegularFile(file) && files.add(start.relativize(file)) && files.size() > MAX_FILES) {
                    throw new UsageException(start + " holds more than the limit of " + MAX_FILES
                            + " files. Name the subjects with --program or --policy");
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                leftOut.put(start.relativize(file), Io.describe(e));
                return FileVisitResult.CONTINUE;
            }
        });
        return List.copyOf(files);
    }
}
