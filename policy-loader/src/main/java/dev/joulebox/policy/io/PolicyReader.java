package dev.joulebox.policy.io;

import dev.joulebox.plumbing.Io;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.format.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads policies of any supported format, which it tells by the content, and those of live processes. */
public final class PolicyReader {
    private PolicyReader() {}

    /**
     * Reads a file that holds one policy, or a folder of {@code *.bpf} files as one stack, oldest first by name. A
     * container's profile allows whatever it would on either architecture, under any runtime.
     */
    public static LoadedPolicy read(Path path) throws PolicyException {
        return read(path, ReadOptions.NONE);
    }

    /** What is skipped beside the one policy is among its warnings. */
    public static LoadedPolicy read(Path path, ReadOptions options) throws PolicyException {
        PolicySet set = readAll(List.of(path), List.of(), options);
        LoadedPolicy policy = set.only(path);
        List<String> warnings = Stream.concat(
                        policy.warnings().stream(), set.skipped().stream().map(skipped -> "skipped " + skipped))
                .toList();
        return new LoadedPolicy(policy.name(), policy.bundle(), warnings, policy.byRuntime());
    }

    /**
     * Reads every policy of some files and folders.
     *
     * @param with more files about each process: their filters and Landlock layers go on top, in order
     */
    public static PolicySet readAll(List<Path> paths, List<Path> with, ReadOptions options) throws PolicyException {
        return PolicySet.union(readEach(paths, Optional.empty(), List.of(), with, options));
    }

    /**
     * As {@link #readAll}, with a set for each path and then one for each live process on this machine. A process's
     * filters can be read only with {@code CAP_SYS_ADMIN}.
     *
     * @param format the name of the paths' format; that of {@code with} is always told by the content
     */
    public static List<PolicySet> readEach(
            List<Path> paths, Optional<String> format, List<Long> pids, List<Path> with, ReadOptions options)
            throws PolicyException {
        return new Loader(with, options)
                .load(paths, format.isPresent() ? Formats.named(format.get()) : Formats.ALL, pids);
    }

    /** The text of a small file that goes with a policy, decoded and limited in size as a policy is. */
    public static String readText(Path path) throws PolicyException {
        return Io.text(InputFile.bytes(path));
    }

    public static String readText(String name, InputStream in) throws PolicyException {
        try {
            return Io.text(InputFile.bytes(name, in));
        } catch (IOException e) {
            throw InputFile.failure(name, e);
        }
    }
}
