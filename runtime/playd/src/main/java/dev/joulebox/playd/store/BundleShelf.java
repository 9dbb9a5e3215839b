package dev.joulebox.playd.store;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.io.BundleJson;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The folder of the bundles that ran, named {@code KIND-REVISION.json}. A file's time is that of its last use. */
public final class BundleShelf {
    private static final int REVISION_DIGITS = 16;
    private static final Pattern NAME = Pattern.compile("(\\w[\\w.-]{0,63})-[0-9a-f]{" + REVISION_DIGITS + "}\\.json");

    private final Store store;
    private final Path folder;
    private final Set<String> written = new HashSet<>();

    BundleShelf(Store store, Path folder) {
        this.store = store;
        this.folder = folder;
    }

    public static boolean isName(String text) {
        return NAME.matcher(text).matches();
    }

    public void keep(String kind, Bundle bundle) throws IOException {
        Path file = folder.resolve(kind + suffixOf(BundleJson.revision(bundle)));
        synchronized (this) {
            if (written.contains(file.toString()) && Files.exists(file)) {
                Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
            } else {
                store.write(file, BundleJson.write(bundle.portable()), true);
                written.add(file.toString());
            }
        }
    }

    /** Keeps one that ran on another replica. */
    public void accept(String name, JsonNode json) throws IOException {
        Matcher parts = NAME.matcher(name);
        try {
            Bundle bundle = BundleJson.fromTree(name, json);
            if (!parts.matches() || !name.endsWith(suffixOf(BundleJson.revision(bundle)))) {
                throw new IllegalArgumentException(Text.quote(name) + " is not the name of this bundle");
            }
            keep(parts.group(1), bundle);
            Store.flush(folder);
        } catch (PolicyException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    public Optional<String> find(String revision) throws IOException {
        if (!revision.matches("sha256:[0-9a-f]{64}")) {
            return Optional.empty();
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + suffixOf(revision))) {
            for (Path file : files) {
                if (BundleJson.revision(BundleJson.read(file)).equals(revision)) {
                    return Optional.of(Files.readString(file));
                }
            }
            return Optional.empty();
        } catch (PolicyException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    public List<String> names() throws IOException {
        return Store.namesIn(folder).stream().filter(BundleShelf::isName).toList();
    }

    public JsonNode read(String name) throws IOException {
        if (!isName(name)) {
            throw new IllegalArgumentException(Text.quote(name) + " is not the name of a bundle");
        }
        try {
            return BundleJson.toTree(BundleJson.read(folder.resolve(name)));
        } catch (PolicyException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Deletes those last used before a time, unless they have one of these revisions. Returns how many. */
    public synchronized int prune(Instant before, Set<String> revisions) throws IOException {
        Set<String> spared = revisions.stream()
                .filter(revision -> revision.matches("sha256:[0-9a-f]{64}"))
                .map(BundleShelf::suffixOf)
                .collect(Collectors.toSet());
        int deleted = 0;
        for (String name : names()) {
            Path file = folder.resolve(name);
            if (!spared.contains(name.substring(name.lastIndexOf('-')))
                    && Files.getLastModifiedTime(file).toInstant().isBefore(before)) {
                Files.delete(file);
                deleted++;
            }
        }
        return deleted;
    }

    private static String suffixOf(String revision) {
        int start = revision.indexOf(':') + 1;
        return "-" + revision.substring(start, start + REVISION_DIGITS) + ".json";
    }
}
