package dev.joulebox.python.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.Consulted;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.python.translate.source.Refusal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;

/**
 * What the confined translator is asked, on its standard input. Paths are as the guest sees them.
 *
 * @param name what messages call the script, or the module to run
 * @param file the script's absolute path, or "" if it has none
 * @param text the script, which is not used when a module is run
 * @param path {@code sys.path}, up to the library
 * @param mounts where each of the folders below {@link #SOURCE} belongs, in their order
 */
@SuppressWarnings("ArrayRecordComponent") // It is only carried, and never compared.
public record Request(
        String name,
        String file,
        byte[] text,
        boolean runsModule,
        String directory,
        List<String> path,
        List<String> mounts,
        List<String> options) {
    /** The translator's status when it prints a refusal in place of Go. The JVM's own failures have others. */
    public static final int REFUSED = 26;

    /** The folders that the translator may read are this one's {@code 0}, {@code 1} and so on. */
    public static final String SOURCE = "/source/";

    /** With this argument, a translator that succeeds lists what it read on standard error. */
    public static final String SEEN = "--seen";
    /** Begins an argument that holds a script, which the translator practises on until it is asked. */
    public static final String REHEARSE = "--rehearse=";

    /** More would cost processor time, and save next to none. */
    private static final int MOST_REHEARSALS = 3;

    /** The command line of a module that finds other modules by it. */
    List<String> arguments() {
        return options.stream()
                .filter(option -> option.startsWith(TestRun.ARGUMENT))
                .map(option -> option.substring(TestRun.ARGUMENT.length()))
                .toList();
    }

    public byte[] encode() throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeBoolean(runsModule);
        out.writeInt(text.length);
        out.write(text);
        for (List<String> strings : List.of(List.of(name, file, directory), path, mounts, options)) {
            out.writeInt(strings.size());
            for (String string : strings) {
                out.writeUTF(string);
            }
        }
        return bytes.toByteArray();
    }

    private static Request decode(InputStream stream) throws IOException {
        var in = new DataInputStream(stream);
        boolean runsModule = in.readBoolean();
        byte[] text = in.readNBytes(in.readInt());
        List<String> names = strings(in);
        return new Request(
                names.get(0), names.get(1), text, runsModule, names.get(2), strings(in), strings(in), strings(in));
    }

    private static List<String> strings(DataInputStream in) throws IOException {
        var strings = new ArrayList<String>();
        for (int left = in.readInt(); left > 0; left--) {
            strings.add(in.readUTF());
        }
        return strings;
    }

    /** Nothing of a rehearsal is kept but the classes that it loaded and the code that Java compiled. */
    private static Request receive(String[] arguments) throws IOException {
        // System.in would ask how much is waiting, with an ioctl.
        var request = new FutureTask<>(() -> decode(new FileInputStream(FileDescriptor.in)));
        Threads.start("request", request);
        for (String argument : arguments) {
            for (int i = 0; argument.startsWith(REHEARSE) && i < MOST_REHEARSALS && !request.isDone(); i++) {
                byte[] text = argument.substring(REHEARSE.length()).getBytes(UTF_8);
                List<String> home = List.of("/home");
                var rehearsal = new Request("a.py", "/home/a.py", text, false, "/home", home, home, List.of());
                ProgramTranslator.translate(
                                decode(new ByteArrayInputStream(rehearsal.encode())), new SourceTree(home, null))
                        .encode();
            }
        }
        return Threads.await(request);
    }

    /** The confined translator. Its first line is empty, and tells that it has started. */
    public static void main(String[] arguments) throws IOException {
        System.out.write('\n');
        System.out.flush();
        Request request = receive(arguments);
        int status = REFUSED;
        String output;
        try {
            StringBuilder seen = List.of(arguments).contains(SEEN) ? new StringBuilder() : null;
            output = ProgramTranslator.translate(request, new SourceTree(request.mounts, seen))
                    .encode();
            if (seen != null) {
                System.err.write((seen + Consulted.END_OF_REPORT).getBytes(UTF_8));
                System.err.flush();
            }
            status = 0;
        } catch (Refusal refusal) {
            output = String.valueOf(refusal.getMessage());
        } catch (StackOverflowError e) {
            output = request.name + ": nested too deeply; split the deepest expression into several statements";
        } catch (IOException | InvalidPathException e) {
            output = request.name + ": a source file cannot be read: " + e.getMessage();
        }
        System.out.write(output.getBytes(UTF_8));
        System.out.flush();
        System.exit(status);
    }
}
