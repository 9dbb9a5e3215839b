package dev.joulebox.golang;

import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A folder of files that ships among a module's resources. */
public final class EmbeddedSources {
    private final SortedMap<String, byte[]> files;

    private EmbeddedSources(SortedMap<String, byte[]> files) {
        this.files = files;
    }

    /** Reads {@code folder}, which is relative to the package of {@code owner} and in the same jar. */
    public static EmbeddedSources of(Class<?> owner, String folder) throws IOException {
        return at(owner, owner.getPackageName().replace('.', '/') + "/" + folder);
    }

    /** As {@link #of}, from the top of the jar. */
    public static EmbeddedSources at(Class<?> owner, String folder) throws IOException {
        String prefix = folder + "/";
        Path container = containerOf(owner);
        SortedMap<String, byte[]> files =
                Files.isDirectory(container) ? Folders.read(container.resolve(prefix)) : readJar(container, prefix);
        if (files.isEmpty()) {
            throw new SetupException(container + " lacks " + prefix + ". Build Joulebox again.");
        }
        return new EmbeddedSources(files);
    }

    /** The SHA-256 of every name and content, in hexadecimal. */
    public String sha256() {
        return new Digest().add(files).hex();
    }

    public Map<String, byte[]> files() {
        return Collections.unmodifiableMap(files);
    }

    public void writeTo(Path folder) throws IOException {
        Folders.write(folder, files);
    }

    /** The jar that holds a class, or its folder of classes. */
    static Path containerOf(Class<?> owner) throws SetupException {
        try {
            return Path.of(
                    owner.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new SetupException("cannot find the jar of " + owner.getName(), e);
        }
    }

    private static SortedMap<String, byte[]> readJar(Path jar, String prefix) throws IOException {
        SortedMap<String, byte[]> files = new TreeMap<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (!entry.isDirectory() && entry.getName().startsWith(prefix)) {
                    try (InputStream in = zip.getInputStream(entry)) {
                        files.put(entry.getName().substring(prefix.length()), in.readAllBytes());
                    }
                }
            }
        }
        return files;
    }
}
