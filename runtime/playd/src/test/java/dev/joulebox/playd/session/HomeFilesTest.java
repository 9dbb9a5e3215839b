package dev.joulebox.playd.session;

import static dev.joulebox.playd.session.Bench.read;
import static dev.joulebox.playd.session.Bench.sh;
import static dev.joulebox.playd.session.Bench.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.playd.SessionException;
import dev.joulebox.playd.SessionException.Reason;
import dev.joulebox.playd.Tuned;
import dev.joulebox.playd.limits.SessionLimits;
import dev.joulebox.playd.run.RunHandle;
import dev.joulebox.shell.job.Ending;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeFilesTest extends InOneSession {

    @TempDir
    Path outside;

    @Override
    SessionLimits limits() {
        return Tuned.disk(4 << 20);
    }

    @Test
    void writesReadsAndLists() throws Exception {
        write(session, "a/ä b\n.txt", "first");
        sh(session, "chmod 600 a/*; ln -s ~/a link; mkfifo queue").ok();
        write(session, "/home/guest/link/ä b\n.txt", "second\0");
        assertThat(read(session, "./a/../a/ä b\n.txt")).isEqualTo("second\0");
        assertThat(session.listFiles("a"))
                .singleElement()
                .extracting(FileEntry::size, FileEntry::mode)
                .containsExactly(7L, 0600);
        assertThat(session.listFiles(""))
                .extracting(entry -> entry.name() + " " + entry.kind())
                .containsExactly("a FOLDER", "link LINK", "queue OTHER");
        fails(() -> read(session, "none"), Reason.NOT_FOUND);
        fails(() -> read(session, "queue"), Reason.REFUSED);
        fails(() -> session.listFiles("queue"), Reason.REFUSED);
        fails(() -> write(session, "a", ""), Reason.REFUSED);
    }

    @Test
    void staysInTheHome() throws Exception {
        Path secret = Files.writeString(outside.resolve("secret"), "secret");
        sh(session, "ln -s " + outside + " out; ln -s " + secret + " file; ln -s /etc etc")
                .ok();
        for (String path :
                List.of("../x", "/etc/passwd", "/tmpx", "/tmp/../etc/passwd", "out/secret", "file", "etc/passwd")) {
            fails(() -> read(session, path), Reason.REFUSED);
            fails(() -> write(session, path, "changed"), Reason.REFUSED);
        }
        fails(() -> session.listFiles("out"), Reason.REFUSED);
        assertThat(secret).hasContent("secret");
    }

    @Test
    void staysInTheHomeWhileALinkIsSwapped() throws Exception {
        Path secret = Files.writeString(outside.resolve("f"), "secret");
        RunHandle swapper = Bench.started(
                session,
                "mkdir real; echo own > real/f; ln -s " + outside
                        + " link; echo go; for i in $(seq 100000); do mv real d; mv d real; mv -T link d; mv -T d link; done");
        for (int i = 0; i < 25; i++) {
            try {
                assertThat(read(session, "d/f")).doesNotContain("secret");
                write(session, "d/f", "own");
            } catch (SessionException e) {
                assertThat(e.reason()).isIn(Reason.NOT_FOUND, Reason.REFUSED);
            }
        }
        swapper.cancel();
        assertThat(swapper.await().ending()).isEqualTo(Ending.CANCELLED);
        assertThat(bench.supervisor.delete(session.id())).isTrue();
        assertThat(secret).hasContent("secret");
    }

    @Test
    void anUploadThatBreaksOffOrDoesNotFitChangesNothing() throws Exception {
        write(session, "f", "kept");
        InputStream broken = InputStream.nullInputStream();
        broken.close();
        assertThatThrownBy(() ->
                        session.writeFile("f", new SequenceInputStream(new ByteArrayInputStream(new byte[9]), broken)))
                .isInstanceOf(IOException.class);
        fails(() -> session.writeFile("f", new ByteArrayInputStream(new byte[5 << 20])), Reason.DISK_LIMIT);
        assertThat(sh(session, "ls -A; cat f").ok()).isEqualTo("f\nkept");
    }

    private static void fails(ThrowingCallable call, Reason reason) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SessionException.class,
                        e -> assertThat(e.reason()).as(e.getMessage()).isEqualTo(reason));
    }
}
