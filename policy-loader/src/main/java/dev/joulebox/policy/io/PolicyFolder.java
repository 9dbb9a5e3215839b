package dev.joulebox.policy.io;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.io.PolicySet.Skipped;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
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
    private static final Pattern POLICY_WORDS = Pattern.compile("(?i)bundleVersion|ociVersion|defaultAction|SCMP_ACT_"
            + "|kind\\W{1,4}SeccompProfile|path_?beneath|handled_?access|allowed_?access");

    private final Path top;
    private final Source.Sink sink;
    private final Optional<String> profile;
    private final Set<Path> visited = new HashSet<>();
    private int files;

    private PolicyFolder(Path top, Source.Sink sink, Optional<String> profile) {
        this.top = top;
        this.sink = sink;
        this.profile = profile;
    }

    static void read(Path folder, Source.Sink sink, Optional<String> profile) throws PolicyException {
        new PolicyFolder(folder, sink, profile).folder(folder, 0);
    }

    private void folder(Path folder, int depth) throws PolicyException {
        List<Path> filters = new ArrayList<>();
        List<Node> layer = new ArrayList<>();
        List<Path> others = new ArrayList<>();
        long layerBytes = 0;
        for (Path entry : list(folder, depth)) {
            boolean isPart = !Files.isDirectory(entry) && !Formats.name(entry).startsWith("._");
            if (isPart && endsWith(entry, ".bpf") && Files.isRegularFile(entry)) {
                filters.add(entry);
            } else if (isPart && endsWith(entry, ".toml") && addToLayer(entry, layer)) {
                layerBytes += entry.toFile().length();
                if (layerBytes > Document.MAX_TOML) {
                    throw new PolicyException(folder + ": its TOML files are together larger than the limit of 1 MiB");
                }
            } else {
                others.add(entry);
            }
        }
        String name = Formats.name(folder);
        if (!filters.isEmpty()) {
            List<String> notes = new ArrayList<>();
            Bundle stack = RawFilters.stack(folder, filters, notes);
            sink.accept(new Source(folder, name, (options, warnings) -> {
                warnings.addAll(notes);
                return stack;
            }));
        }
        if (!layer.isEmpty()) {
            sink.accept(new Source(folder, filters.isEmpty() ? name : name + "-landlock", (options, warnings) -> {
                if (layer.size() > 1) {
                    warnings.add(folder + ": the files compose into one Landlock layer, which is weaker than a layer"
                            + " for each; for layers, use --with");
                }
                return Bundle.of(FilterStack.EMPTY).withLandlock(LandlockConfig.read(layer));
            }));
        }
        for (Path entry : others) {
            if (!Files.isDirectory(entry)) {
                file(entry);
            } else if (VERSION_CONTROL.matcher(Formats.name(entry)).matches()) {
                sink.skip(new Skipped(entry, "version control's own folder", false));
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
                sink.skip(new Skipped(folder, "another name of a folder that is read", false));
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

    /** False if the file is no landlockconfig TOML, and so is left to be read by itself. */
    private static boolean addToLayer(Path file, List<Node> layer) throws PolicyException {
        Node root;
        try {
            root = Document.toml(file.toString(), InputFile.text(regularBytes(file)));
        } catch (PolicyException e) {
            return false;
        }
        // A file with no rules still takes part: it handles no right, and so neither does the layer.
        return (LandlockConfig.recognises(root) || List.of("abi").containsAll(root.keys())) && layer.add(root);
    }

    private void file(Path file) throws PolicyException {
        byte[] bytes = {};
        Formats.Recognised recognised;
        try {
            bytes = regularBytes(file);
            recognised = Formats.recognise(file, bytes);
        } catch (PolicyException e) {
            if (CLUTTER.matcher(Formats.name(file)).matches()) {
                sink.skip(new Skipped(file, "not a policy", false));
            } else if (!(e.getCause() instanceof Formats.Unknown)
                    && POLICY_WORDS.matcher(InputFile.text(bytes)).find()) {
                throw e;
            } else {
                skip(file, e);
            }
            return;
        }
        recognised.into(sink, profile);
    }

    /** To open a pipe or a device could wait for ever. */
    private static byte[] regularBytes(Path file) throws PolicyException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new PolicyException(file + ": not a regular file");
        }
        return InputFile.bytes(file);
    }

    private void skip(Path file, PolicyException cause) {
        sink.skip(new Skipped(file, InputFile.withoutName(file, String.valueOf(cause.getMessage())), true));
    }

    private static boolean endsWith(Path file, String extension) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }
}
