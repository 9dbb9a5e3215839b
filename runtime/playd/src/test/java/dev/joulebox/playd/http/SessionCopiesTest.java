package dev.joulebox.playd.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.playd.Tuned;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionCopiesTest extends OnOneServer {
    private static final String WORK = """
            mkdir -p guest/empty; cd guest; export STAGE=grüß; git init -q; echo one > a; git add a; git commit -qm One
            ln a hard; ln -s guest/a ../link; mkfifo queue; echo odd > $'\\xff\\n'; chmod 666 a; echo scratch > /tmp/t
            truncate -s 7M sparse other""";
    private static final String LOOK = """
            echo $PWD $STAGE; git log --format=%s; cat /tmp/t
            find ~ /tmp -mindepth 1 -name .git -prune -o -printf '%p %y %m %n %l %T@\\n' | sort; md5sum a sparse""";

    /** The first version of the format, which every later playd must import. */
    private static final String FIRST_FORMAT = """
            mkdir home tmp; echo kept > home/file; echo out > 00000007.stdout; : > 00000007.stderr
            echo '{"version": 1, "id": "00000007", "kind": "shell", "command": "echo out", "ending": "exited",
                   "exitStatus": 0, "started": "2026-01-01T00:00:00Z", "durationMillis": 1}' > 00000007.json
            echo '{"format": "joulebox-session", "version": 1, "id": "abc", "session": {"version": 1, "diskBytes": 0,
                   "created": "2026-01-01T00:00:00Z", "expires": "2026-01-02T00:00:00Z", "directory": "/tmp",
                   "environment": {"A": "b"}, "labels": {"c": "d"}}}' > manifest.json
            zip -q runs.zip 0*
            """;

    private static final String PACK = "; tar czf made home tmp runs.zip manifest.json";

    @Test
    void aSessionIsMadeWithLabelsAndVariables() throws Exception {
        Client.Reply made = client.post(
                        "/v1/sessions", Map.of("labels", Map.of("user", "a=ä"), "environment", Map.of("A", "b")))
                .is(201);
        assertThat(client.sh(made.header("Location"), "echo $A $HOME")).isEqualTo("b /home/guest\n");
        for (String label : List.of("user", "user=a=%C3%A4")) {
            assertThat(client.get("/v1/sessions?label=" + label).json().findValues("id"))
                    .containsExactly(made.json().get("id"));
        }
        assertThat(client.get("/v1/sessions?label=user=a").json().get("sessions"))
                .isEmpty();
        assertThat(client.post("/v1/sessions", Map.of("labels", Map.of("a=", "")))
                        .refused(400))
                .contains("no '='");
        assertThat(client.post("/v1/sessions", Map.of("environment", Map.of("", "")))
                        .refused(400))
                .contains("variable");
    }

    @Test
    void aForkHasItAllAndSharesNothing() throws Exception {
        String source = client.post("/v1/sessions", Map.of("labels", Map.of("a", "1", "b", "1")))
                .header("Location");
        client.sh(source, WORK);
        Client agent = client.confinedTo(source);
        Client.Reply forked = client.post(source + "/fork", Map.of("labels", Map.of("b", "2")))
                .is(201);
        String fork = forked.header("Location");
        assertThat(forked.json().get("labels").toString()).isEqualTo("{\"a\":\"1\",\"b\":\"2\"}");
        assertThat(client.get(fork + "/runs").json().get("runs")).isEmpty();
        assertThat(client.sh(fork, LOOK)).isEqualTo(client.sh(source, LOOK)).contains("grüß\nOne\nscratch\n");
        client.sh(fork, "echo two >> a");
        assertThat(client.sh(source, "cat a")).isEqualTo("one\n");
        agent.get(fork).refused(404);
    }

    @Test
    void whatItsOwnerCannotReadIsCopiedToo() throws Exception {
        client.sh(session, "mkdir -p d/e; echo hidden > d/e/f; chmod 0 d/e/f d/e d /tmp ~");
        String fork = client.post(session + "/fork", Map.of()).is(201).header("Location");
        assertThat(client.sh(fork, "cat d/e/f")).isEqualTo("hidden\n");
        assertThat(client.sh(session, "for p in d d/e d/e/f; do stat -c %a $p; chmod 700 $p; done"))
                .isEqualTo("0\n0\n0\n");
    }

    @Test
    void aSessionMovesWithItsIdTokenAndRuns(@TempDir Path elsewhere) throws Exception {
        client.sh(session, WORK);
        String looked = client.sh(session, LOOK);
        String token = client.confinedTo(session).token();
        ObjectNode before = (ObjectNode) client.get(session).json();
        byte[] export = client.get(session + "/export").is(200).response().body();
        assertThat(new String(export, UTF_8)).doesNotContain(token);
        assertThat(client.get(session + "/export").response().body()).isEqualTo(export);
        client.send("POST", "/v1/import?keepId=true", export).refused(409);

        try (Served other = Served.start(Tuned.in(elsewhere, limits()))) {
            Client agent = new Client(other.api().uri(), token);
            String copy =
                    other.client().send("POST", "/v1/import", export).is(201).header("Location");
            assertThat(copy).isNotEqualTo(session);
            agent.get(copy).refused(401);
            new Client(other.api().uri(), token.replace(idOf(session), idOf(copy)))
                    .get(copy)
                    .refused(401);

            ObjectNode after = (ObjectNode) other.client()
                    .send("POST", "/v1/import?keepId=true", export)
                    .is(201)
                    .json();
            assertThat(after.remove(List.of("diskBytes"))).isEqualTo(before.remove(List.of("diskBytes")));
            assertThat(agent.get(session + "/runs").json())
                    .isEqualTo(client.get(session + "/runs").json());
            assertThat(agent.get(session + "/runs/00000002/output")
                            .json()
                            .get("stdout")
                            .asText())
                    .isEqualTo(looked);
            assertThat(agent.sh(session, LOOK)).isEqualTo(looked);
            agent.get(session + "/runs/00000003").is(200);
        }
    }

    @Test
    void theFirstFormatOpens() throws Exception {
        byte[] export = madeBy(FIRST_FORMAT + ":" + PACK);
        assertThat(client.send("POST", "/v1/import?keepId=true", export).refused(400))
                .contains("expired", "ttlSeconds");
        client.send("POST", "/v1/import?keepId=true&ttlSeconds=600", export).is(201);
        assertThat(client.sh("/v1/sessions/abc", "echo $A $PWD $(< /home/guest/file)"))
                .isEqualTo("b /tmp kept\n");
        assertThat(client.get("/v1/sessions/abc/runs/00000007/output")
                        .json()
                        .get("stdout")
                        .asText())
                .isEqualTo("out\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sed -i 's/1, "id"/2, "id"/' manifest.json           | 400 | version is 2
            sed -i 's,"abc","../abc",' manifest.json            | 400 | cannot be the id
            echo '{' > manifest.json                            | 400 | manifest.json: it is not JSON
            ln -sf /etc/passwd manifest.json                    | 400 | 'format' is not
            cd tmp; zip -q ../runs.zip ../00000007.json; cd ..  | 400 | not a file of a run
            echo {} > 00000008.json; zip -q runs.zip 0*         | 400 | runs.zip: 'version' is missing
            : > 999999999999999999.json; zip -q runs.zip 9*     | 400 | not a file of a run
            truncate -s 6M home/a tmp/b                         | 507 | disk limit
            """)
    void aBadExportLeavesNothing(String damage, int status, String cause) throws Exception {
        assertThat(refusedImport(madeBy(FIRST_FORMAT + damage + PACK), status)).contains(cause);
    }

    @Test
    void outputWithoutARecordIsNotKept() throws Exception {
        byte[] export = madeBy(FIRST_FORMAT + "echo stray > 00000003.stdout; zip -q runs.zip 0*" + PACK);
        String copy = client.send("POST", "/v1/import", export).is(201).header("Location");
        assertThat(state.resolve("sessions/" + idOf(copy) + "/runs").toFile().list())
                .containsExactlyInAnyOrder("00000007.json", "00000007.stdout", "00000007.stderr");
    }

    @Test
    void anExportThatWasCutShortIsRefused() throws Exception {
        byte[] export = client.get(session + "/export").response().body();
        int cut = new String(export, ISO_8859_1).indexOf("manifest.json") / 512 * 512;
        assertThat(refusedImport(Arrays.copyOf(export, cut), 400)).contains("a whole export");
    }

    private String refusedImport(byte[] export, int status) throws Exception {
        String[] before = state.resolve("sessions").toFile().list();
        String message = client.send("POST", "/v1/import", export).refused(status);
        assertThat(state.resolve("sessions").toFile().list()).containsExactlyInAnyOrder(before);
        assertThat(state.resolve("playd-scratch")).isEmptyDirectory();
        return message;
    }
}
