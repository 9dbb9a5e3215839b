package dev.joulebox.policy.io;

import dev.joulebox.policy.PolicyException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a policy of any supported format, which it tells by the content, or from a live process. */
public final class PolicyReader {
    private PolicyReader() {}

    /** Reads a file that holds one policy, or a folder of {@code *.bpf} files as one stack, oldest first by name. */
    public static LoadedPolicy read(Path path) throws PolicyException {
        return read(path, ReadOptions.NONE);
    }

    public static LoadedPolicy read(Path path, ReadOptions options) throws PolicyException {
        return only(path, readAll(path, List.of(), options));
    }

    /**
     * Reads every policy of a file: a Kubernetes manifest may hold several.
     *
     * @param with more files about the same process: their filters and Landlock layers go on top, in order
     */
    public static List<LoadedPolicy> readAll(Path path, List<Path> with, ReadOptions options) throws PolicyException {
        List<LoadedPolicy> subjects = new ArrayList<>();
        for (LoadedPolicy policy : Formats.read(path, options)) {
            subjects.add(complete(policy, with, options));
        }
        return subjects;
    }

    /** Reads a live process on this machine. Its filters can be read only with {@code CAP_SYS_ADMIN}. */
    public static LoadedPolicy readProcess(long pid, List<Path> with, ReadOptions options) throws PolicyException {
        return complete(LiveProcess.read(pid), with, options);
    }

    /** The text of a small file that goes with a policy, decoded and limited in size as a policy is. */
    public static String readText(Path path) throws PolicyException {
        return InputFile.text(InputFile.bytes(path));
    }

    public static String readText(String name, InputStream in) throws PolicyException {
        try {
            return InputFile.text(InputFile.bytes(name, in));
        } catch (IOException e) {
            throw InputFile.failure(name, e);
        }
    }

    /** The policy of a file that must hold just one. */
    public static LoadedPolicy only(Path path, List<LoadedPolicy> policies) throws PolicyException {
        if (policies.size() > 1) {
            List<String> names = policies.stream()
                    .map(policy -> policy.name().replaceFirst(".*:", ""))
                    .toList();
            throw new PolicyException(
                    path + ": the file holds several profiles; choose one with --profile: " + String.join(", ", names));
        }
        return policies.get(0);
    }

    private static LoadedPolicy complete(LoadedPolicy first, List<Path> with, ReadOptions options)
            throws PolicyException {
        LoadedPolicy policy = first;
        for (Path path : with) {
            ReadOptions known = policy.bundle().arch().map(options::withArch).orElse(options);
            policy = Combination.of(policy, only(path, Formats.read(path, known)), path.toString());
        }
        return Combination.withStatements(policy, options);
    }
}
