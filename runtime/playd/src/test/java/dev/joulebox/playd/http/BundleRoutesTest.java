package dev.joulebox.playd.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.playd.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BundleRoutesTest extends OnOneServer {
    @Test
    void everyBundleIsGivenAndOnlyTheLongUnusedArePruned() throws Exception {
        String named = client.run(session, Map.of("command", "true"))
                .at("/run/policyRevision")
                .asText();
        String gone = client.session();
        client.sh(gone, "echo 'package main; func main() {}' > a.go; go run a.go");
        client.delete(gone).is(204);
        client.get(session + "/files").is(200);
        Path bundles = state.resolve("bundles");
        List<String> all = Store.namesIn(bundles);
        assertThat(client.get("/v1/bundles").json().get("bundles").fieldNames())
                .toIterable()
                .isEqualTo(all);

        assertThat(client.delete("/v1/bundles?unusedSeconds=60").refused(400)).contains("a run may use");
        assertThat(client.delete("/v1/bundles?unusedSeconds=3600")
                        .json()
                        .get("deleted")
                        .asInt())
                .isZero();
        for (String name : all) {
            Files.setLastModifiedTime(
                    bundles.resolve(name), FileTime.from(Instant.now().minusSeconds(7200)));
        }
        client.get(session + "/files").is(200);
        client.delete("/v1/bundles?unusedSeconds=3600").is(200);
        assertThat(Store.namesIn(bundles))
                .map(name -> name.replaceFirst("-.*", ""))
                .containsExactly("files", "shell");
        client.get(session + "/bundles/" + named).is(200);
    }
}
