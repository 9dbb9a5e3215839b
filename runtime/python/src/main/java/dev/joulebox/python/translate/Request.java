package dev.joulebox.python.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/**
 * What the confined translator is asked, on its standard input.
 *
 * @param name what messages call the program
 * @param folder where the program's modules are, inside the sandbox
 * @param index the text of a {@link LibraryIndex}
 */
@SuppressWarnings("ArrayRecordComponent") // It is only carried, and never compared.
public record Request(String name, String folder, byte[] text, String index) {
    /** The translator's status when it prints a refusal in place of Go. The JVM's own failures have others. */
    public static final int REFUSED = 26;

    public byte[] encode() throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeUTF(name);
        out.writeUTF(folder);
        for (byte[] part : List.of(text, index.getBytes(UTF_8))) {
            out.writeInt(part.length);
            out.write(part);
        }
        return bytes.toByteArray();
    }

    private static Request decode(InputStream stream) throws IOException {
        var in = new DataInputStream(stream);
        String name = in.readUTF();
        String folder = in.readUTF();
        byte[] text = in.readNBytes(in.readInt());
        String index = new String(in.readNBytes(in.readInt()), UTF_8);
        return new Request(name, folder, text, index);
    }

    /** The confined translator. */
    public static void main(String[] arguments) throws IOException {
        // System.in would ask how much is waiting, with an ioctl.
        Request request = decode(new FileInputStream(FileDescriptor.in));
        int status = 0;
        String output;
        try {
            output = Translator.translate(
                    request.name, request.text, Path.of(request.folder), LibraryIndex.parse(request.index));
        } catch (Refusal refusal) {
            status = REFUSED;
            output = String.valueOf(refusal.getMessage());
        } catch (IOException | InvalidPathException e) {
            status = REFUSED;
            output = request.name + ": a source file cannot be read: " + e.getMessage();
        }
        System.out.write(output.getBytes(UTF_8));
        System.out.flush();
        System.exit(status);
    }
}
