package dev.joulebox.plumbing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Writes files whole or not at all. Each is on the disk under a hidden name before the first takes its place, so a
 * failure leaves the old files, and no new file or folder. A link is followed, and a file keeps its permissions.
 */
public final class AtomicFiles implements Closeable {
    /** Writes a file's bytes, and leaves the stream open. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;

        static Content of(String text) {
            return out -> out.write(text.getBytes(UTF_8));
        }
    }

    /** A kind of file, with the permissions of a new one before the umask. */
    public enum Kind {
        PLAIN("rw-rw-rw-"),
        PRIVATE("rw-------"),
        EXECUTABLE("rwxrwxrwx"),
        /** It replaces nothing: a file in its place gives {@link FileAlreadyExistsException}. */
        NEW("rw-rw-rw-");

        private final String permissions;

        Kind(String permissions) {
            this.permissions = permissions;
        }
    }

    private record Draft(Path file, Path target, Path named, Kind kind) {}

    private final List<Draft> drafts = new ArrayList<>();
    private final Deque<Path> newFolders = new ArrayDeque<>();

    public static void write(Path file, Kind kind, Content content) throws IOException {
        try (AtomicFiles files = new AtomicFiles()) {
            files.add(file, kind, content);
            files.commit();
        }
    }

    /** A device, a pipe or an open descriptor such as {@code /dev/stdout} cannot be replaced, and is written now. */
    public void add(Path file, Kind kind, Content content) throws IOException {
        if (kind == Kind.NEW && Files.isRegularFile(file)) {
            throw new FileAlreadyExistsException(file.toString());
        }
        try {
            Path target = Places.of(file);
            if (Places.isDescriptor(target) || (Files.exists(target) && !Files.isRegularFile(target))) {
                try (OutputStream out = Files.newOutputStream(file, WRITE, APPEND)) {
                    content.writeTo(out);
                }
            } else {
                Draft draft = new Draft(target.resolveSibling(".joulebox-" + UUID.randomUUID()), target, file, kind);
                makeFolder(target.resolveSibling(""));
                drafts.add(draft);
                fill(draft, content);
            }
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    /** Makes a folder and those above it. Closing removes each that is still empty, unless {@link #commit} came first. */
    public void makeFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            makeFolder(folder.toAbsolutePath().resolveSibling(""));
            newFolders.push(Files.createDirectories(folder));
        }
    }

    public void commit() throws IOException {
        for (Draft draft : drafts) {
            try {
                if (draft.kind() == Kind.NEW) {
                    Files.move(draft.file(), draft.target());
                } else {
                    Files.move(draft.file(), draft.target(), StandardCopyOption.ATOMIC_MOVE);
                }
            } catch (FileAlreadyExistsException e) {
                throw e;
            } catch (IOException e) {
                throw failure(draft.named(), e);
            }
        }
        drafts.clear();
        newFolders.clear();
    }

    @Override
    public void close() throws IOException {
        for (Draft draft : drafts) {
            Files.deleteIfExists(draft.file());
        }
        for (Path folder : newFolders) {
            boolean unused = folder.toFile().delete();
        }
    }

    /** Gives a file the permissions of the one that it is to replace, if any, and its owners where that is allowed. */
    public static void inherit(Path file, Path replaced) throws IOException {
        if (Files.isRegularFile(replaced)) {
            PosixFileAttributes old = Files.readAttributes(replaced, PosixFileAttributes.class);
            PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            try {
                view.setPermissions(old.permissions());
                view.setGroup(old.group());
                view.setOwner(old.owner());
            } catch (FileSystemException e) {
                // Only root gives a file away, and some filesystems keep no modes.
            }
        }
    }

    private static void fill(Draft draft, Content content) throws IOException {
        // Nobody may open the draft of a file that they could not read.
        Kind kind = Files.exists(draft.target()) ? Kind.PRIVATE : draft.kind();
        draft.file().toFile().deleteOnExit();
        try (FileChannel channel = FileChannel.open(
                draft.file(),
                Set.of(CREATE_NEW, WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(kind.permissions)))) {
            content.writeTo(Channels.newOutputStream(channel));
            channel.force(false);
        }
        inherit(draft.file(), draft.target());
        if (draft.kind() == Kind.EXECUTABLE
                && !Files.isExecutable(draft.file())
                && !draft.file().toFile().setExecutable(true, false)) {
            throw new IOException("it cannot be made executable");
        }
    }

    /** Names the user's file, and not the draft. */
    private static IOException failure(Path file, IOException e) {
        String reason = e instanceof FileAlreadyExistsException inTheWay
                ? inTheWay.getFile() + " is not a folder"
                : Io.describe(e);
        return new IOException("cannot write " + file + ": " + reason, e);
    }
}
