package dev.joulebox.policy.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BundleJsonTest {
    private static String text() throws IOException {
        return Files.readString(Repository.fixture("policies/bundle-v1.json"));
    }

    private static Bundle read(String text) throws PolicyException {
        return BundleJson.read("b.json", text.getBytes(UTF_8));
    }

    @Test
    void survivesTextAndTree() throws Exception {
        Bundle bundle = read(text());
        assertThat(read(BundleJson.write(bundle))).isEqualTo(bundle);
        assertThat(BundleJson.fromTree("report", BundleJson.toTree(bundle))).isEqualTo(bundle);
        assertThat(BundleJson.read("b.json", text().getBytes(UTF_16))).isEqualTo(bundle);
        assertThat(bundle.stack("launch").filters()).hasSize(1);
        assertThat(bundle.stack().filters()).hasSize(2);
    }

    @Test
    void revisionIgnoresOnlyTheBinaryAndHostPaths() throws Exception {
        String revision = BundleJson.revision(read(text()));
        assertThat(BundleJson.revision(
                        read(text().replace("/srv/one", "/srv/two").replace("\"00\"", "\"11\""))))
                .isEqualTo(revision);
        assertThat(BundleJson.revision(read(text().replace(", \"ro\"", "")))).isNotEqualTo(revision);
        assertThat(BundleJson.revision(read(text().replace("\"capabilities\": [],", ""))))
                .isNotEqualTo(revision);
    }

    @Test
    void onlyABundleThatNeedsItIsOfVersionTwo() throws Exception {
        Bundle old = read(text());
        assertThat(BundleJson.write(old)).contains("\"bundleVersion\": 1");

        Bundle checked = old.withMounts(List.of(Mount.bind("/", "root", Mount.Flag.NOPSEUDO)));
        String json = BundleJson.write(checked);
        assertThat(json).contains("\"bundleVersion\": 2");
        assertThat(read(json)).isEqualTo(checked);
        assertThatThrownBy(() -> read(json.replace("\"bundleVersion\": 2", "\"bundleVersion\": 1")))
                .hasMessageContaining("nopseudo needs version 2");
    }

    @Test
    void canonicalFormHasSortedKeysAndKeepsUnknownSectionsOut() throws Exception {
        assertThat(BundleJson.canonical(read(
                        "{\"stages\":[{\"seccomp\":[],\"name\":\"final\"}],\"bundleVersion\":1,\"arch\":\"arm64\"}")))
                .isEqualTo(
                        "{\"arch\":\"aarch64\",\"bundleVersion\":1,\"stages\":[{\"name\":\"final\",\"seccomp\":[]}]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "bundleVersion": 1 | "bundleVersion": 4 | b.json:2: /bundleVersion: version 4 is newer
            "ro"               | "nopseudo"         | b.json:13: /mounts/0: only a bind of files
            "capabilities"     | "capabilties"      | b.json:10: /capabilties: unknown key
            "ro"               | "r0"               | b.json:13: /mounts/0/flags/3:
            BgAAAAAA/38=       | BQAAAAAA/38=       | b.json:6: /stages/0/seccomp/0: instruction 0 (byte 0) jumps past the end
            "abi": 7           | "abi": 4           | b.json:21: /landlock/layers/0/handledFs/1: ioctl_dev needs Landlock ABI 5
            "launch"           | "final"            | b.json:5: /stages: two stages have the same name
            "fd": 1            | "fd": 0            | b.json:29: /descriptors: a descriptor is listed twice
            "noNewPrivileges"  | "arch"             | b.json:11:
            """)
    void namesThePlaceOfAFault(String from, String to, String message) {
        assertThatThrownBy(() -> read(text().replace(from, to)))
                .isInstanceOf(PolicyException.class)
                .hasMessageStartingWith(message);
    }
}
