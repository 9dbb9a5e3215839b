package dev.joulebox.policy.io;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.PolicyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a policy of any supported format, which it tells by the content. */
public final class PolicyReader {
    private PolicyReader() {}

    /** Reads a file, or a folder of {@code *.bpf} files as one stack, oldest first by name. */
    public static LoadedPolicy read(Path path) throws PolicyException {
        List<String> warnings = new ArrayList<>();
        Path last = path.toAbsolutePath().normalize().getFileName();
        String name = last == null ? "root" : last.toString();
        if (Files.isDirectory(path)) {
            Bundle stack = RawFilters.folder(path, warnings);
            return new LoadedPolicy(name, stack, warnings);
        }
        byte[] bytes = InputFile.bytes(path);
        Bundle bundle = RawFilters.recognises(bytes)
                ? RawFilters.file(path.toString(), bytes)
                : BundleJson.read(path.toString(), bytes);
        return new LoadedPolicy(name.replaceFirst("(?<=.)\\.[^.]*$", ""), bundle, warnings);
    }
}
