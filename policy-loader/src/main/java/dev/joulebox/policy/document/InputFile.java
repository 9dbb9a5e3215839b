package dev.joulebox.policy.document;

import dev.joulebox.plumbing.Io;
import dev.joulebox.policy.PolicyException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a user's file within a size limit. */
public final class InputFile {
    /** Some 40 times the bundle of the largest stack that the kernel takes, and 500 times Docker's profile. */
    public static final int MAX_BYTES = 16 << 20;

    private InputFile() {}

    public static byte[] bytes(Path path) throws PolicyException {
        try (InputStream in = Files.newInputStream(path)) {
            return bytes(path.toString(), in);
        } catch (IOException e) {
            throw failure(path.toString(), e);
        }
    }

    /** To open a pipe or a device could wait for ever, so only a file that the user names may be one. */
    public static byte[] regularBytes(Path file) throws PolicyException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new PolicyException(file + ": not a regular file");
        }
        return bytes(file);
    }

    public static byte[] bytes(String name, InputStream in) throws IOException, PolicyException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new PolicyException(name + ": larger than the limit of 16 MiB");
        }
        return bytes;
    }

    public static PolicyException failure(String name, IOException e) {
        String cause = e instanceof NoSuchFileException ? "no such file" : Io.describe(e);
        return new PolicyException(name + ": cannot be read: " + cause, e);
    }

    /** A message that begins with a file's name, as a reason that goes beside the name. */
    public static String withoutName(Path file, String message) {
        return message.substring(file.toString().length())
                .replaceFirst("^:(\\d+)(:\\d+)?", "line $1")
                .replaceFirst("^: ", "");
    }
}
