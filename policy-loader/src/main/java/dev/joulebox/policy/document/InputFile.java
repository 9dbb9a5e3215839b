package dev.joulebox.policy.document;

import dev.joulebox.policy.PolicyException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a user's file within a size limit, and decodes text as editors and shells save it. */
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

    public static byte[] bytes(String name, InputStream in) throws IOException, PolicyException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new PolicyException(name + ": larger than the limit of 16 MiB");
        }
        return bytes;
    }

    public static PolicyException failure(String name, IOException e) {
        String cause = e.getMessage();
        if (e instanceof NoSuchFileException) {
            cause = "no such file";
        } else if (e instanceof AccessDeniedException) {
            cause = "permission denied";
        } else if (e instanceof FileSystemException system && system.getReason() != null) {
            cause = system.getReason();
        }
        return new PolicyException(name + ": cannot be read: " + cause, e);
    }

    /** A message that begins with a file's name, as a reason that goes beside the name. */
    public static String withoutName(Path file, String message) {
        return message.substring(file.toString().length())
                .replaceFirst("^:(\\d+)(:\\d+)?", "line $1")
                .replaceFirst("^: ", "");
    }

    /** UTF-8 or UTF-16, with or without a byte order mark; failing those, Windows-1252. */
    public static String text(byte[] bytes) {
        Charset charset = StandardCharsets.UTF_8;
        if (bytes.length >= 2) {
            if ((bytes[0] == (byte) 0xff && bytes[1] == (byte) 0xfe) || (bytes[0] != 0 && bytes[1] == 0)) {
                charset = StandardCharsets.UTF_16LE;
            } else if ((bytes[0] == (byte) 0xfe && bytes[1] == (byte) 0xff) || (bytes[0] == 0 && bytes[1] != 0)) {
                charset = StandardCharsets.UTF_16BE;
            }
        }
        String text;
        try {
            text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            text = new String(
                    bytes, charset.equals(StandardCharsets.UTF_8) ? Charset.forName("windows-1252") : charset);
        }
        text = text.replace("\r\n", "\n");
        text = text.indexOf('\n') < 0 ? text.replace('\r', '\n') : text;
        return text.startsWith("\ufeff") ? text.substring(1) : text;
    }
}
