package dev.joulebox.policy.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.engine.PolicyDiff.Relation;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.RuntimeVersion;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The model against what Kubernetes and containerd really made of some pods, and against published default profiles. */
class PodRecordingsTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> recordings() throws IOException {
        Path data = Needs.shared("data/services");
        List<Path> all;
        try (Stream<Path> files = Files.walk(data)) {
            all = files.filter(file -> data.relativize(file).toString().matches("pods.*/live.*\\.json"))
                    .sorted()
                    .toList();
        }
        assertThat(all).hasSizeGreaterThanOrEqualTo(36);
        return all.stream().map(live -> dynamicTest(data.relativize(live).toString(), () -> check(data, live)));
    }

    private void check(Path data, Path recording) throws Exception {
        String pod = recording.getParent().getFileName().toString();
        String file = recording.getFileName().toString();
        Path source = data.resolve("pods").resolve(pod);
        if (Files.exists(source.resolve("profile.json"))) {
            Files.write(folder.resolve(pod + ".json"), Files.readAllBytes(source.resolve("profile.json")));
        }
        ReadOptions unstated = GivenOptions.container(
                GivenOptions.seccompRoot(ReadOptions.NONE, folder),
                pod + "/" + (file.equals("live.json") ? "app" : file.split("\\.", -1)[1]));
        ReadOptions named = unstated.withArch(Arch.X86_64)
                .withRuntime(ContainerRuntime.CONTAINERD)
                .withRuntimeVersion(version(recording.startsWith(data.resolve("pods")) ? "2.1" : "1.6"))
                .withKubernetes(version("1.34"));
        Bundle live = PolicyReader.read(recording).bundle();
        Path manifest = source.resolve("pod.yaml");
        for (ReadOptions options : List.of(unstated, named, named.withNominal(true))) {
            assertThat(PolicyDiff.of(PolicyReader.read(manifest, options).bundle(), live)
                            .widenings())
                    .isEmpty();
        }
        Bundle derived = PolicyReader.read(manifest, named.withNominal(true)).bundle();
        assertThat(PolicyDiff.of(filters(derived), filters(live)).relation())
                .isIn(Relation.EQUIVALENT, Relation.SAME_REACH);
        // The node itself lacked one capability.
        assertThat(derived.without(Set.of(Capability.SYS_RESOURCE)).capabilities())
                .isEqualTo(live.capabilities());
        assertThat(derived.namespaces()).isEqualTo(live.namespaces());
        assertThat(derived.noNewPrivileges()).isEqualTo(live.noNewPrivileges());

        Bundle config = PolicyReader.read(recording.resolveSibling(file.replace("live", "config")))
                .bundle();
        assertThat(PolicyDiff.of(config, live).widenings()).isEmpty();
        assertThat(config.namespaces()).isEqualTo(live.namespaces());
        assertThat(config.descriptors()).isEqualTo(derived.descriptors());
    }

    @ParameterizedTest
    @CsvSource({
        "moby/default.json, DOCKER, 29.0",
        "moby/default-2023-io_uring-allowed.json, DOCKER, 24.0",
        "podman/seccomp.json, PODMAN, 5.8",
        "podman/seccomp-2025-08.json, PODMAN, 5.6"
    })
    void theTableAllowsAllThatAPublishedDefaultDoes(String profile, ContainerRuntime runtime, String version)
            throws Exception {
        ReadOptions options = ReadOptions.NONE.withRuntime(runtime).withRuntimeVersion(version(version));
        Set<Capability> most = EnumSet.complementOf(EnumSet.of(Capability.SYS_ADMIN));
        for (Set<Capability> held : List.of(Set.<Capability>of(), most, Set.of(Capability.SYS_ADMIN))) {
            Path compose = Files.writeString(
                    folder.resolve("c.yaml"), "services: {a: {image: a, cap_drop: [ALL], cap_add: " + held + "}}");
            Bundle published = PolicyReader.read(
                            Needs.shared("data/policies/" + profile), options.withCapabilities(held))
                    .bundle();
            assertThat(PolicyDiff.of(filters(PolicyReader.read(compose, options).bundle()), filters(published))
                            .widenings())
                    .isEmpty();
        }
    }

    static RuntimeVersion version(String text) {
        return RuntimeVersion.parse(text).orElseThrow();
    }

    private static Bundle filters(Bundle bundle) {
        Bundle filters = Bundle.of(bundle.stack());
        return bundle.arch().map(filters::withArch).orElse(filters);
    }
}
