package dev.joulebox.playd.run;

import dev.joulebox.playd.SessionException;
import dev.joulebox.plumbing.Text;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** What a session's runs wrote, in a file for each stream. It can be read while the run goes on, and outlasts playd. */
public final class KeptOutput {
    public static final String STDOUT = "stdout";
    public static final String STDERR = "stderr";
    public static final List<String> STREAMS = List.of(STDOUT, STDERR);

    /** Bytes from {@code offset} on, of a stream that has {@code size} so far. */
    public static final class Page {
        public final byte[] bytes;
        public final long offset;
        public final long size;

        private Page(byte[] bytes, long offset, long size) {
            this.bytes = bytes;
            this.offset = offset;
            this.size = size;
        }
    }

    private final Path folder;

    KeptOutput(Path folder) {
        this.folder = folder;
    }

    /** A negative offset counts from the end. */
    public Page read(String run, String stream, long offset, int mostBytes) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(file(run, stream).toFile(), "r")) {
            long size = file.length();
            long start = offset < 0 ? Math.max(0, size + offset) : Math.min(offset, size);
            byte[] bytes = new byte[(int) Math.min(mostBytes, size - start)];
            file.seek(start);
            file.readFully(bytes);
            return new Page(bytes, start, size);
        } catch (FileNotFoundException e) {
            throw new SessionException(
                    SessionException.Reason.NOT_FOUND, "the output of run '" + run + "' is no longer kept");
        }
    }

    void begin(String run) throws IOException {
        for (String stream : STREAMS) {
            Files.write(file(run, stream), new byte[0]);
        }
    }

    /** Keeps what is written, and passes it on. A full disk must not stop the command that would make room. */
    OutputStream copying(String run, String stream, OutputStream to, Consumer<String> notes) {
        return new FilterOutputStream(to) {
            private boolean whole = true;

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                if (whole) {
                    try (OutputStream file =
                            new FileOutputStream(file(run, stream).toFile(), true)) {
                        file.write(bytes, offset, length);
                    } catch (IOException e) {
                        whole = false;
                        notes.accept("playd could not keep all of this run's " + stream + ".");
                    }
                }
                out.write(bytes, offset, length);
            }
        };
    }

    long size(String run) {
        return STREAMS.stream()
                .mapToLong(stream -> file(run, stream).toFile().length())
                .sum();
    }

    void drop(String run) throws IOException {
        for (String stream : STREAMS) {
            Files.deleteIfExists(file(run, stream));
        }
    }

    private Path file(String run, String stream) {
        if (!RunLog.ID.matcher(run).matches()) {
            throw new IllegalArgumentException(Text.quote(run) + " is not the id of a run");
        }
        return folder.resolve(run + "." + stream);
    }
}
