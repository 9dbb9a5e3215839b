package dev.joulebox.playd.run;

import dev.joulebox.playd.store.Spool;
import dev.joulebox.plumbing.Text;
import dev.joulebox.shell.support.JsonFields;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** The folder of a {@link RunLog} as a zip file, which is how it travels with its session. */
public final class RunHistory {
    /** With fewer digits than a log's ids can have, so that there are always ids left for later runs. */
    private static final Pattern NAME = Pattern.compile("(\\d{8,12})\\.(json|stdout|stderr)");

    private static final int MOST_FILES = 10_000;
    private static final int MOST_RECORD_BYTES = 16 << 20;

    /** So that the same runs give the same bytes. */
    private static final LocalDateTime NO_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private RunHistory() {}

    public static void pack(Optional<Path> folder, Path zip) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(zip)));
                Stream<Path> files = folder.isPresent() ? Files.list(folder.get()) : Stream.empty()) {
            for (Path file : files.sorted().toList()) {
                try (InputStream in = Files.newInputStream(file)) {
                    ZipEntry entry = new ZipEntry(String.valueOf(file.getFileName()));
                    entry.setTimeLocal(NO_TIME);
                    out.putNextEntry(entry);
                    in.transferTo(out);
                } catch (NoSuchFileException e) {
                    // A run that ended meanwhile has taken its place.
                }
            }
        }
    }

    /**
     * Makes plain files with the names of a log's own, and nothing else.
     *
     * @throws IllegalArgumentException if the zip holds anything else, or too much
     */
    public static void unpack(Path zip, Path folder, long mostBytes) throws IOException {
        try (ZipInputStream in = new ZipInputStream(new BufferedInputStream(Files.newInputStream(zip)))) {
            long left = mostBytes;
            int count = 0;
            Set<String> ids = new HashSet<>();
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                Matcher name = NAME.matcher(entry.getName());
                if (!name.matches()) {
                    throw new IllegalArgumentException(Text.quote(entry.getName()) + " is not a file of a run");
                }
                Path file = folder.resolve(name.group());
                boolean isRecord = name.group(2).equals("json");
                long most = isRecord ? Math.min(left, MOST_RECORD_BYTES) : left;
                long size = Spool.store(in, file, most);
                if (size > most || ++count > MOST_FILES) {
                    throw new IllegalArgumentException("it holds more than a session's runs can");
                }
                left -= size;
                ids.add(name.group(1));
                if (isRecord && size > 0) {
                    check(name.group(1), file);
                }
            }
            // Output without a record could not be read, and would never make room.
            for (String id : ids) {
                if (!Files.exists(folder.resolve(id + ".json"))) {
                    new KeptOutput(folder).drop(id);
                }
            }
        } catch (ZipException | EOFException | CharacterCodingException e) {
            throw new IllegalArgumentException("it is damaged", e);
        }
    }

    private static void check(String id, Path record) throws IOException {
        if (!RunLog.fromJson(JsonFields.parse(Files.readString(record))).id().equals(id)) {
            throw new IllegalArgumentException(id + ".json is the record of another run");
        }
    }
}
