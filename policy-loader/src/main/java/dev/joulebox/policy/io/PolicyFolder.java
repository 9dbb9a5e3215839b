package dev.joulebox.policy.io;

import dev.joulebox.plumbing.Io;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.format.PolicyFile;
import dev.joulebox.policy.format.PolicyFormat;
import dev.joulebox.policy.format.PolicySource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Accounts for every file in a folder and beneath it: each is a policy, a part of one, or skipped for a reason. */
final class PolicyFolder {
    /** Far above a repository of policies, and soon reached in a folder that was named by mistake. */
    static final int MAX_FILES = 20_000;

    private static final int MAX_DEPTH = 32;

    /** Names that excuse a file whose content is no policy. */
    private static final Pattern CLUTTER = Pattern.compile(
            "(?i)\\._.*|\\.(ds_store|keep|git(keep|ignore|attributes|modules)?|editorconfig)|thumbs\\.db|desktop\\.ini"
                    + "|(readme|licen[cs]e|copying|notice|notes|changelog|(code)?owners)(\\.txt)?"
                    + "|.*\\.(md|markdown|rst|adoc|pdf|png|jpe?g|gif|svg)");

    private static final Pattern VERSION_CONTROL = Pattern.compile("\\.(git|hg|svn)");

    /** Words that show a text which does not parse to be a damaged policy. */
    static final Pattern POLICY_WORDS = Pattern.compile(Formats.ALL.stream()
            .flatMap(format -> format.telltales.stream())
            .collect(Collectors.joining("|", "(?i)", "")));

    private final Path top;
    private final PolicySource.Sink sink;
    private final List<PolicyFormat> formats;
    private final Set<Path> visited = new HashSet<>();
    private int files;

    private PolicyFolder(Path top, PolicySource.Sink sink, List<PolicyFormat> formats) {
        this.top = top;
        this.sink = sink;
        this.formats = formats;
    }

    static void read(Path folder, PolicySource.Sink sink, List<PolicyFormat> formats) throws PolicyException {
        new PolicyFolder(folder, sink, formats).folder(folder, 0);
    }

    private void folder(Path folder, int depth) throws PolicyException {
        List<Path> entries = list(folder, depth);
        if (entries.isEmpty()) {
            return;
        }
        Set<Path> others = new LinkedHashSet<>(entries);
        for (PolicyFormat format : formats) {
            List<Path> parts = others.stream()
                    .filter(entry -> Files.isRegularFile(entry)
                            && !PolicyFile.name(entry).startsWith("._"))
                    .toList();
            String subject = PolicyFile.name(folder) + (others.size() == entries.size() ? "" : "-" + format.name);
            format.gather(folder, subject, parts, sink).forEach(others::remove);
        }
        for (Path entry : others) {
            if (!Files.isDirectory(entry)) {
                file(entry);
            } else if (VERSION_CONTROL.matcher(PolicyFile.name(entry)).matches()) {
                sink.skip(entry, "version control's own folder", false);
            } else {
                folder(entry, depth + 1);
            }
        }
    }

    /** By name. Nothing, for a subfolder that cannot be listed or that a link has led to before. */
    private List<Path> list(Path folder, int depth) throws PolicyException {
        if (depth > MAX_DEPTH) {
            throw new PolicyException(top + ": folders nest deeper than the limit of " + MAX_DEPTH);
        }
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            if (!visited.add(folder.toRealPath())) {
                sink.skip(folder, "another name of a folder that is read", false);
                return List.of();
            }
            entries = listing.limit(MAX_FILES + 1L)
                    .sorted(Comparator.comparing(Path::toString))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            PolicyException failure = InputFile.failure(
                    folder.toString(), e instanceof IOException direct ? direct : new IOException(e.getMessage(), e));
            if (depth == 0) {
                throw failure;
            }
            skip(folder, failure);
            return List.of();
        }
        files += entries.size();
        if (files > MAX_FILES) {
            throw new PolicyException(top + ": the folder holds more than the limit of " + MAX_FILES + " files");
        }
        return entries;
    }

    private void file(Path file) throws PolicyException {
        byte[] bytes = {};
        PolicyFormat.Policies recognised;
        try {
            bytes = InputFile.regularBytes(file);
            recognised = Formats.recognise(new PolicyFile(file, bytes), formats);
        } catch (PolicyException e) {
            if (CLUTTER.matcher(PolicyFile.name(file)).matches()) {
                sink.skip(file, "not a policy", false);
            } else if (!(e.getCause() instanceof Formats.Unknown)
                    && POLICY_WORDS.matcher(Io.text(bytes)).find()) {
                throw e;
            } else {
                skip(file, e);
            }
            return;
        }
        recognised.into(sink);
    }

    private void skip(Path file, PolicyException cause) {
        sink.skip(file, InputFile.withoutName(file, String.valueOf(cause.getMessage())), true);
    }
}
