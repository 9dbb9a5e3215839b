package dev.joulebox.policy.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.format.ReadOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What one Compose service gets from the other files and services of its project. */
class ComposeProjectsTest {
    @TempDir
    Path folder;

    private void write(String name, String text) throws Exception {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text.replace(" & ", "\n"));
    }

    private PolicySet project() throws Exception {
        return PolicyReader.readAll(List.of(folder.resolve("compose.yaml")), List.of(), ReadOptions.NONE);
    }

    private Bundle service(String name) throws Exception {
        return PolicyReader.read(folder.resolve("compose.yaml"), GivenOptions.container(ReadOptions.NONE, name))
                .bundle();
    }

    private Set<Capability> held(String name) throws Exception {
        return service(name).capabilities().orElseThrow();
    }

    @Test
    void includedServicesAreSubjects() throws Exception {
        write(
                "compose.yaml",
                "include: [db/a.yaml, {path: [db/b.yaml, db/b2.yaml]}] & services: {b: {cap_add: [BPF]}}");
        write("db/a.yaml", "include: [c.yaml] & services: {a: {image: a, cap_drop: [ALL]}}");
        write("db/b.yaml", "include: [c.yaml] & services: {b: {image: b, cap_drop: [ALL]}}");
        write("db/b2.yaml", "services: {b: {cap_add: [KILL]}}");
        write("db/c.yaml", "services: {c: {image: c, privileged: true}}");
        assertThat(project().skipped()).isEmpty();
        assertThat(project().policies())
                .extracting(found -> found.policy().name())
                .containsExactlyInAnyOrder("a", "b", "c");
        assertThat(held("a")).isEmpty();
        assertThat(held("b")).containsExactly(Capability.KILL, Capability.BPF);
        assertThat(held("c")).contains(Capability.SYS_ADMIN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "include: ['oci://example.org/a']",
                "include: ['${A}.yaml']",
                "include: [{path: b.yaml, project_directory: ..}]",
                "include: [{path: [b.yaml, db/b.yaml]}]",
                "jobs: {b: {image: b}}"
            })
    void whatCannotBeFollowedMayBeAPolicy(String more) throws Exception {
        write("compose.yaml", more + " & services: {a: {image: a}}");
        write("b.yaml", "services: {b: {image: b}}");
        write("db/b.yaml", "services: {b: {image: b}}");
        assertThat(project().policies()).hasSize(1);
        assertThat(project().skipped()).singleElement().matches(PolicySet.Skipped::mayBePolicy);
    }

    @Test
    void anEnvironmentFileThatNamesOtherFilesMayBeAPolicy() throws Exception {
        write("compose.yaml", "services: {a: {image: a}}");
        write(".env", "TAG=1 & # COMPOSE_FILE=x");
        assertThat(project().skipped()).isEmpty();
        write(".env", "TAG=1 & COMPOSE_FILE=compose.yaml:gpu.yaml");
        assertThat(project().skipped()).singleElement().matches(PolicySet.Skipped::mayBePolicy);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            include: [compose.yaml]                                   | in a loop
            include: [b.yaml, c.yaml]                                 | another include has a service
            include: [b.yaml] & services: {b: !override {image: b}}   | in spite of this tag
            """)
    void anIncludeWithNoOneMeaningIsRefused(String text, String cause) throws Exception {
        write("compose.yaml", text);
        write("b.yaml", "services: {b: {image: b}}");
        write("c.yaml", "services: {b: {image: c}}");
        assertThatThrownBy(this::project).hasMessageContainingAll("compose.yaml", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cap_drop: [ALL]        | services: !override {a: {image: a}}
            cap_drop: [!reset ALL] | services: {a: {image: a}}
            cap_drop: [ALL], cap_add: [KILL] | services: {a: {extends: b}, b: {image: b, cap_add: !reset []}}
            """)
    void aTagClearsWhatItDoesInComposeAndNoMore(String settings, String override) throws Exception {
        write("compose.yaml", "services: {a: {image: a, " + settings + "}}");
        write("compose.override.yaml", override);
        assertThat(held("a")).contains(Capability.KILL);
    }

    @ParameterizedTest
    @CsvSource({"service:web, false", "container:shop-web-1, false", "${PID}, false", "service:db, true", "host, true"})
    void aPidNamespaceThatAnotherServiceJoinsIsShared(String mode, boolean own) throws Exception {
        write(
                "compose.yaml",
                "services: {web: {image: a}, db: {image: a}, debug: {image: a, privileged: true, pid: '" + mode
                        + "'}}");
        assertThat(service("web").namespaces().orElseThrow().contains(Namespace.PID))
                .isEqualTo(own);
        assertThat(service("web").devices().isPresent()).isEqualTo(own);
    }

    @ParameterizedTest
    @CsvSource({"secrets, /var/run/docker.sock, false", "configs, ${FILE}, false", "secrets, ./key, true"})
    void theFileOfASecretIsABind(String kind, String file, boolean confined) throws Exception {
        write("compose.yaml", "services: {a: {image: a, %1$s: [s]}} & %1$s: {s: {file: '%2$s'}}".formatted(kind, file));
        assertThat(service("a").devices().isPresent()).isEqualTo(confined);
    }

    @Test
    void theOptionsOfPodmansPodMayBeAny() throws Exception {
        write("compose.yaml", "services: {a: {image: a}} & x-podman: {pod_args: [--pid=host]}");
        assertThat(service("a").namespaces()).isEmpty();
    }
}
