package dev.joulebox.plumbing;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** The one place where a user's bytes become text, and a failure to read them becomes words. */
public final class Io {
    private Io() {}

    /**
     * UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1252, with every line ending as a line feed.
     * Statistical detectors will not do: on a short file with one accent, ICU's misreads UTF-8, and Tika's
     * Windows-1252.
     */
    public static String text(byte[] bytes) {
        Charset unicode = unicodeForm(bytes);
        String text;
        try {
            text = unicode.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            text = new String(bytes, unicode.equals(UTF_8) ? Charset.forName("windows-1252") : unicode);
        }
        text = text.replace("\r\n", "\n").replace('\r', '\n');
        return text.startsWith("\ufeff") ? text.substring(1) : text;
    }

    /** UTF-16 shows in the first two bytes: they are its mark, or one of them is zero. */
    public static Charset unicodeForm(byte[] start) {
        int unit = start.length < 2 ? 0 : ByteBuffer.wrap(start).getChar();
        if (unit == 0xfffe || (unit != 0 && start[1] == 0)) {
            return UTF_16LE;
        }
        return unit == 0xfeff || (unit != 0 && start[0] == 0) ? UTF_16BE : UTF_8;
    }

    /** An I/O failure in words, without the name of a class or of the file. */
    public static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof EOFException) {
            return "it ends too early";
        }
        String reason = failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        return Objects.requireNonNullElse(reason, "it cannot be read");
    }
}
