package dev.joulebox.playd.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.api.Test;

class CaptureTest {
    @Test
    void cutsBetweenCharactersAtEveryLimitAndBlockSize() {
        String text = "aé€😀".repeat(4);
        byte[] bytes = text.getBytes(UTF_8);
        for (int limit = 0; limit <= bytes.length; limit++) {
            for (int block = 1; block <= bytes.length; block++) {
                Capture capture = new Capture(limit);
                for (int at = 0; at < bytes.length; at += block) {
                    capture.write(bytes, at, Math.min(block, bytes.length - at));
                }
                ObjectNode json = ClientJson.object();
                capture.putInto(json, "out", Integer.MAX_VALUE);
                String[] parts = json.get("out").asText().split("\n\\[\\d+ bytes omitted]\n", -1);
                int kept = String.join("", parts).getBytes(UTF_8).length;

                assertThat(json.has("outBase64")).isFalse();
                assertThat(text).startsWith(parts[0]).endsWith(parts[parts.length - 1]);
                assertThat(kept).isBetween(limit - 6, limit);
                assertThat(kept + json.path("outOmittedBytes").asInt()).isEqualTo(bytes.length);
            }
        }
    }
}
