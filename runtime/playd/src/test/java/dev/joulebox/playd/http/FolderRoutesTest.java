package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderRoutesTest extends OnOneServer {
    @Test
    void deletesAndMoves() throws Exception {
        client.sh(session, "mkdir -p d/e; echo 1 > d/e/f; echo 2 > -g; echo 3 > $'h\\n'; ln -s d link; chmod 0 d/e");
        assertThat(client.delete(session + "/file?path=d").refused(409)).contains("recursive");
        client.delete(session + "/file?path=link/").is(204);
        client.delete(session + "/file?path=link").refused(404);
        assertThat(client.delete(session + "/file?path=&recursive=true").refused(400))
                .contains("the home itself");
        assertThat(move("-g", "h\n", false).refused(409)).contains("overwrite");
        move("d", "d/e/d", false).refused(400);
        move("-g", "../g", false).refused(400);
        move("absent", "new/x", false).refused(404);
        move("-g", "h\n", true).is(204);
        move("h\n", "$(new)\n/*", false).is(204);
        client.delete(session + "/file?path=d&recursive=true").is(204);
        assertThat(client.sh(session, "ls -Ab; cat */*")).isEqualTo("$(new)\\n\n2\n");
    }

    @Test
    void deletingMakesRoomInAFullSession() throws Exception {
        client.run(session, Map.of("command", "head -c 5M /dev/zero > a; head -c 5M /dev/zero > b"));
        client.write(session, "c", new byte[1]).refused(507);
        client.get(session + "/archive").is(200);
        client.delete(session + "/file?path=absent").refused(404);
        client.delete(session + "/file?path=a").is(204);
        client.write(session, "c", new byte[2 << 20]).is(204);
    }

    @Test
    void aFolderGoesOutAndComesIn() throws Exception {
        client.sh(session, """
                mkdir -p from/sub/empty to/sub; cd from; echo new > sub/a; ln sub/a hard; ln -s /etc/passwd link
                echo é > .$(printf 'long%.0s' {1..50}); chmod 750 sub/a; touch -d 2020-01-02 sub/a
                cd; echo old > to/sub/a; echo mine > to/sub/b""");
        byte[] tar =
                client.get(session + "/archive?path=from").is(200).response().body();
        put("to", tar).is(204);
        put("new/place", madeBy("echo x > x; tar czf made x")).is(204);
        assertThat(client.sh(
                        session,
                        "diff -r --no-dereference from to; stat -c '%a %h %y' to/sub/a; cat new/place/x; ls -A"))
                .isEqualTo("Only in to/sub: b\n750 2 2020-01-02 00:00:00.000000000 +0000\nx\nfrom\nnew\nto\n");
        client.get(session + "/archive?path=absent").refused(404);
        client.get(session + "/archive?path=from/hard").refused(400);
        put("from/hard", tar).refused(409);
        client.sh(session, "chmod 0 new/place/x");
        assertThat(client.get(session + "/archive").refused(400)).contains("./new/place/x cannot be read");
        client.delete(session).is(204);
    }

    @Test
    void theRoutesReachTheSessionsOwnTmp(@TempDir Path outside) throws Exception {
        Path secret = Files.writeString(outside.resolve("secret"), "of the host");
        assertThat(client.read(session, secret.toString()).status()).isIn(400, 404);
        client.sh(session, "echo one > /tmp/a; ln -s /etc /tmp/etc");
        assertThat(client.read(session, "/tmp/a").is(200).text()).isEqualTo("one\n");
        client.write(session, "/tmp/d/b", "two\n".getBytes(UTF_8)).is(204);
        move("/tmp/a", "/tmp/d/a", false).is(204);
        put(
                        "/tmp/e",
                        client.get(session + "/archive?path=/tmp/d")
                                .is(200)
                                .response()
                                .body())
                .is(204);
        client.delete(session + "/file?path=/tmp/d&recursive=true").is(204);
        assertThat(client.get(session + "/files?path=/tmp").json().findValuesAsText("name"))
                .containsExactly("e", "etc");
        assertThat(move("/tmp/e", "e", false).refused(400)).contains("mv");
        client.delete(session + "/file?path=/tmp&recursive=true").refused(400);
        client.read(session, "/tmp/etc/passwd").refused(400);
        client.get(session + "/archive?path=/tmp/etc").refused(400);
        assertThat(client.sh(session, "ls -A; cat /tmp/e/*")).isEqualTo("one\ntwo\n");
        client.delete(session).is(204);
    }

    @Test
    void anArchiveThatFitsOnceGoesOverAFolder() throws Exception {
        client.sh(session, "mkdir -p d/folder; echo old > d/.f; echo old > d/file");
        byte[] tar = madeBy("""
                mkdir -p d/fixed d/folder; cd d; echo new > .f; touch fixed/x $(seq 250); chmod 555 fixed
                head -c 5M /dev/zero > big; cd; tar czf made d""");
        put(".", tar).is(204);
        assertThat(client.sh(session, "ls -A; ls -A d | wc -l; cat d/.f; stat -c %a d/fixed; ls d/fixed"))
                .isEqualTo("d\n255\nnew\n555\nx\n");
        put(".", madeBy("mkdir -p d/file; touch d/folder; echo newer > d/.f; tar cf made d"))
                .refused(409);
        assertThat(client.sh(session, "ls -A; cat d/.f d/file; stat -c %F d/folder"))
                .isEqualTo("d\nnewer\nold\ndirectory\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            : > made                                                                | 400 | empty
            seq 1000 > made                                                         | 400 | not look like a tar
            seq 9999 > kept; tar cf t kept; head -c 20000 t > made                  | 400 | Unexpected EOF
            touch kept x; tar cPf made kept --transform 's,x,../../x,' x            | 400 | '..'
            truncate -s 6M kept b c; tar czf made kept b c                          | 507 | disk limit
            """)
    void aBadArchiveChangesNothing(String command, int status, String cause) throws Exception {
        client.write(session, "kept", "old".getBytes(UTF_8)).is(204);
        assertThat(put(".", madeBy(command)).refused(status)).contains(cause);
        assertThat(client.sh(session, "ls -A; cat kept")).isEqualTo("kept\nold");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "truncate -s 3M a b; tar czf made a b",
                "truncate -s 7M a; tar cSf made a",
                "touch x; for i in $(seq 8); do tar rf made --transform \"s,^,$i/$(printf 'd/%.0s' {1..200}),\" x; done"
            })
    void anArchiveThatDoesNotFitEndsNoRun(String command) throws Exception {
        String run = client.detach(session, "head -c 3M /dev/zero > own; echo written; sleep 300");
        client.get(run + "/output?waitSeconds=50&until=output");
        put(".", madeBy(command)).refused(507);
        client.write(session, "file", new byte[6 << 20]).refused(507);
        assertThat(client.post(run + "/cancel", Map.of()).json().get("ending").asText())
                .isEqualTo("cancelled");
        assertThat(client.sh(session, "ls -A")).isEqualTo("own\n");
    }

    @Test
    void uploadsThatWaitCountAgainstTheDiskLimit() throws Exception {
        try (Socket slow = served.begin("PUT " + session + "/file?path=slow", "x".repeat(5 << 20), (5 << 20) + 1)) {
            Eventually.holds("it has come", () -> {
                try (Stream<Path> files = Files.list(state.resolve("playd-scratch"))) {
                    return files.anyMatch(
                            file -> file.resolve("upload").toFile().length() == 5 << 20);
                }
            });
            client.write(session, "second", new byte[4 << 20]).refused(507);
            client.write(session, "second", new byte[2 << 20]).is(204);
            slow.getOutputStream().write('x');
            assertThat(new String(slow.getInputStream().readNBytes(12), UTF_8)).isEqualTo("HTTP/1.1 204");
        }
    }

    @Test
    void noLinkLeadsToTheHost(@TempDir Path outside) throws Exception {
        Path secret = Files.writeString(outside.resolve("secret"), "of the host");
        String link = "ln -s " + outside + " out; ";
        client.sh(session, link + "ln -s /tmp tmp; echo own > own");
        String through = "echo changed > secret; tar rf made --transform 's,^,out/,' secret";
        for (String command : List.of(
                link + "tar cf made out; " + through,
                through,
                "echo changed > secret; tar cPf made --transform 's,^," + outside + "/,' secret",
                "touch a; ln a b; tar cPf made --transform 's,^a$," + secret + ",RS' a b")) {
            assertThat(put(".", madeBy(command)).status()).isIn(204, 400, 409);
        }
        put("out", madeBy("touch secret; tar cf made secret")).refused(400);
        client.get(session + "/archive?path=out").refused(400);
        client.get(session + "/archive?path=tmp").refused(400);
        client.delete(session + "/file?path=out/secret").refused(400);
        move("own", "out/secret", true).refused(400);
        move("out/secret", "taken", true).refused(400);
        assertThat(client.get(session + "/archive").is(200).text()).doesNotContain("of the host");
        assertThat(client.get(session + "/export").is(200).text()).doesNotContain("of the host");
        client.delete(session + "/file?path=out&recursive=true").is(204);
        assertThat(outside.toFile().list()).containsExactly("secret");
        assertThat(secret).hasContent("of the host");
        client.delete(session).is(204);
    }

    @Test
    void aSessionsSettingsDoNotSteerTheTools() throws Exception {
        client.sh(session, "echo 'touch ~/ran' > .bashrc; export TAR_OPTIONS=--exclude=* ENV=~/.bashrc PATH=/nowhere");
        assertThat(client.get(session + "/archive").is(200).text()).contains("./.bashrc");
        client.read(session, "ran").refused(404);
    }

    private Client.Reply put(String folder, byte[] archive) throws Exception {
        return client.send("PUT", session + "/archive?path=" + folder, archive);
    }

    private Client.Reply move(String from, String to, boolean overwrite) throws Exception {
        return client.post(session + "/move", Map.of("from", from, "to", to, "overwrite", overwrite));
    }
}
