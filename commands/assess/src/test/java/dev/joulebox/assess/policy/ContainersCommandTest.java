package dev.joulebox.assess.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.assess.Run;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Workloads on the command line. */
class ContainersCommandTest {
    private static final Path SHOP = Repository.fixture("policies/containers/shop.yaml");

    @Test
    void aManifestNeedsNoStatementsAndTwoOfOneNameAreToldApartByTheirFiles(@TempDir Path folder) throws IOException {
        Path copy = Files.copy(SHOP, folder.resolve("staging.yaml"));
        Path service = Files.writeString(folder.resolve("service.yaml"), "apiVersion: v1\nkind: Service\n");
        JsonNode kvm = Run.of(
                        "--kernel",
                        "6.18.20",
                        "--arch",
                        "x86_64",
                        "--format",
                        "json",
                        "--runtime",
                        "containerd://2.1.4-k3s1",
                        "--container",
                        "web",
                        "--policy",
                        SHOP,
                        copy,
                        service)
                .exits(0)
                .finding("CVE-2026-53359")
                .path("subjects");
        assertThat(kvm).hasSize(6);
        assertThat(kvm.path(copy + ":web/proxy").path("direct").asText()).isEqualTo("blocked");
        assertThat(kvm.path(copy + ":web/migrate").path("direct").asText()).isEqualTo("reachable");
    }

    @Test
    void theReportNamesTheVersionsThatNarrowedIt() {
        assertThat(Run.of(
                                "--kernel",
                                "6.18.20",
                                "--arch",
                                "x86_64",
                                "--format",
                                "json",
                                "--runtime",
                                "containerd:2.1",
                                "--kubernetes",
                                "v1.34.3",
                                "--container",
                                "app",
                                "--policy",
                                SHOP)
                        .exits(0)
                        .json()
                        .path("notes")
                        .toString())
                .contains("containerd 2.1 (--runtime), Kubernetes 1.34.3 (--kubernetes)");
    }

    @Test
    void showGivesATrapsLineAndMend() {
        assertThat(Run.of("policy", "show", SHOP, "--container", "web/proxy", "--runtime", "containerd:2.1")
                        .exits(0)
                        .out())
                .contains("shop.yaml:39:", "drop: [NET_RAW]", "containerd 2.1 over runc");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            --container    | web            | choose one with --container: web/migrate, web/app, web/proxy
            --container    | db             | no container is named 'db'; there is backup/dump
            --runtime      | containerd:new | --runtime: 'new' is not a version such as 2.1
            --runtime      | containerd:1.5 | from version 1.6 on
            --kubernetes   | latest         | --kubernetes: 'latest' is not a version
            --seccomp-root | nowhere        | nowhere is not a folder
            """)
    void aWrongOptionIsRefused(String option, String value, String message) {
        assertThat(Run.of("policy", "show", "--bundle", SHOP, option, value)
                        .exits(2)
                        .err())
                .contains(message);
    }
}
