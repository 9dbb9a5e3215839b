package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A client of playd's, through curl.
 *
 * @param url with any options that curl needs for it
 */
record Agent(Bash bash, String url, String token) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Where curl runs. */
    interface Bash {
        String run(String script, Object... arguments) throws IOException;
    }

    Agent at(String other) {
        return new Agent(bash, other, token);
    }

    Agent with(String other) {
        return new Agent(bash, url, other);
    }

    String curl(String path, String... options) throws IOException {
        return bash.run(
                "curl -sS --noproxy '*' --max-time 900 -H \"Authorization: Bearer $1\" " + url + "\"${@:2}\"",
                Stream.concat(Stream.of(token, path), Stream.of(options)).toArray());
    }

    JsonNode json(String path, String... options) throws IOException {
        JsonNode answer = JSON.readTree(curl(path, options));
        assertThat(answer.has("error")).as("%s: %s", path, answer).isFalse();
        return answer;
    }

    /** Returns its path. */
    String newSession() throws IOException {
        return "/v1/sessions/" + json("/v1/sessions", "-XPOST").path("id").asText();
    }

    JsonNode start(String session, Map<String, Object> request) throws IOException {
        return json(session + "/runs", "-d", JSON.writeValueAsString(request));
    }

    /** Returns the output of a command that must succeed. */
    String run(String session, String command) throws IOException {
        JsonNode answer = start(session, Map.of("command", command, "timeoutSeconds", 900));
        assertThat(answer.at("/run/exitStatus").asInt(-1)).as("%s", answer).isZero();
        return answer.path("stdout").asText();
    }

    /** Uploads, tests, commits and downloads a small project. */
    void work(String session) throws IOException {
        curl(session + "/file?path=sum.go", "-XPUT", "--data-binary", """
                package main
                import "fmt"
                func sum(a, b int) int { return a + b }
                func main() { fmt.Println("go", sum(2, 3)) }
                """);
        assertThat(run(session, """
                        set -e
                        go mod init sum
                        echo 'package main; import "testing"; func TestSum(t *testing.T) { if sum(1, 1) != 2 { t.Fail() } }' >sum_test.go
                        go run . | tr a-z A-Z
                        go test
                        python3 -c 'print("python", 6 * 7)'
                        mkdir data && chmod u-w data && chmod u+w data && cp -a data copy
                        sqlite3 data/db 'pragma journal_mode = wal; create table t (n); insert into t values (7); select n from t'
                        git init -q && git add . && git commit -qm First && git log --format=%s
                        stat -c '%a %n' * >.git/modes
                        ps -e
                        """))
                .containsSubsequence("GO 5\n", "PASS\n", "python 42\n", "wal\n7\n", "First\n", "bash");
        assertThat(curl(session + "/archive?path=data", "-o", "/dev/null", "-w", "%{http_code}"))
                .isEqualTo("200");
        findsItsWork(session);
    }

    void findsItsWork(String session) throws IOException {
        assertThat(curl(session + "/file?path=sum.go")).contains("func sum");
        String check = "git fsck && git status -s && git log --format=%s && stat -c '%a %n' * | diff .git/modes -";
        assertThat(run(session, check)).isEqualTo("First\n");
    }
}
