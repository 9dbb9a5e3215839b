package dev.joulebox.policy.io;

import static dev.joulebox.policy.io.WorkloadsTest.calls;
import static dev.joulebox.policy.io.WorkloadsTest.under;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compose files, and the output of docker inspect and podman inspect. */
class EnginesTest {
    private static final Path SAMPLES = Repository.fixture("policies/containers");
    private static final Set<Capability> EVERY = EnumSet.allOf(Capability.class);

    @TempDir
    Path folder;

    private Path write(String name, String text) throws Exception {
        return Files.writeString(folder.resolve(name), text);
    }

    private Bundle service(String settings) throws Exception {
        return PolicyReader.read(write(
                        "compose.yaml",
                        "services:\n  a:\n    image: a\n"
                                + settings.replace("\\n", "\n").indent(4)))
                .bundle();
    }

    /** Recorded from Docker 20.10.24 and Podman 4.3.1. The live bundles are kept without their filters. */
    @ParameterizedTest
    @CsvSource({
        "docker, hard, true, true",
        "docker, both, true, true",
        "docker, prof, false, false",
        "docker, dev, true, true",
        "podman, hard, true, true",
        "podman, prof, false, false",
        "podman, dev, true, false",
        "podman, joined, true, false"
    })
    void anInspectedContainerIsNoNarrowerThanItsProcess(String engine, String name, boolean byDefault, boolean devices)
            throws Exception {
        ReadOptions options =
                GivenOptions.seccompRoot(GivenOptions.container(ReadOptions.NONE, name), SAMPLES.resolve("seccomp"));
        Bundle derived =
                PolicyReader.read(SAMPLES.resolve(engine + ".json"), options).bundle();
        Bundle live = PolicyReader.read(SAMPLES.resolve("live/" + engine + "-" + name + ".json"))
                .bundle();
        assertThat(PolicyDiff.of(derived.withStages(live.stages()), live).widenings())
                .isEmpty();
        assertThat(derived.capabilities()).isEqualTo(live.capabilities());
        assertThat(derived.descriptors()).isEqualTo(live.descriptors());
        assertThat(derived.noNewPrivileges()).isEqualTo(live.noNewPrivileges());
        assertThat(derived.devices().isPresent()).isEqualTo(devices);
        assertThat(calls(derived)).doesNotContain("bpf");
        assertThat(calls(derived).contains("userfaultfd")).isEqualTo(!byDefault);
        assertThat(calls(derived).contains("keyctl")).isEqualTo(byDefault && engine.equals("podman"));
    }

    @Test
    void aRuntimeThatDidNotStartItNarrowsNothing() throws Exception {
        LoadedPolicy policy =
                PolicyReader.read(SAMPLES.resolve("podman.json"), GivenOptions.container(under("docker:28.0"), "hard"));
        assertThat(calls(policy.bundle())).contains("unshare");
        assertThat(policy.warnings()).anyMatch(warning -> warning.startsWith("--runtime docker is ignored"));
    }

    @Test
    void aProfileThatPodmanNamesMustBeFound() {
        assertThatThrownBy(() -> PolicyReader.read(
                        SAMPLES.resolve("podman.json"), GivenOptions.container(ReadOptions.NONE, "prof")))
                .hasMessageContaining("/SecurityOpt/0: the seccomp profile /etc/containers/small.json is missing");
    }

    @Test
    void aComposeFileWithAnchorsAndAProfile() throws Exception {
        Path file = SAMPLES.resolve("compose.yaml");
        Bundle web = PolicyReader.read(file, GivenOptions.container(under("docker:26.1"), "web"))
                .bundle();
        assertThat(web.capabilities()).contains(Set.of(Capability.NET_BIND_SERVICE));
        assertThat(web.noNewPrivileges()).contains(true);
        assertThat(calls(web)).contains("read").doesNotContain("unshare", "io_uring_setup");
        Bundle vpn = PolicyReader.read(file, GivenOptions.container(ReadOptions.NONE, "vpn"))
                .bundle();
        assertThat(vpn.namespaces().orElseThrow()).doesNotContain(Namespace.NET);
        assertThat(vpn.devices().orElseThrow()).contains("/dev/fuse");
        assertThat(calls(vpn)).contains("unshare").doesNotContain("keyctl");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            privileged: "false"                                    | false | true  | true
            privileged: ${DEBUG:-false}                            | true  | false | false
            cap_add: ["${MORE}"]\\ncap_drop: [KILL]                | true  | true  | true
            post_start: [{command: a, privileged: true}]           | true  | true  | true
            security_opt: ["seccomp:unconfined"]                   | false | false | true
            security_opt: ["seccomp=${PROFILE}"]                   | false | false | true
            security_opt: ["${OPTION}"]                            | false | false | false
            security_opt: [writable-cgroups=true]                  | false | true  | false
            pid: service:b                                         | false | true  | false
            volumes: [/dev:/dev]                                   | false | true  | false
            volumes: [/srv:/srv, data:/data, /cache]               | false | true  | true
            volumes: ["${DATA:-./data}:/data"]                     | false | true  | false
            volumes: [{type: bind, source: /, target: /host}]      | false | true  | false
            volumes: [/var/run/docker.sock:/var/run/docker.sock]   | false | true  | false
            device_cgroup_rules: ["c 189:* rmw"]                   | false | true  | false
            devices: [nvidia.com/gpu=all]                          | false | true  | false
            gpus: all                                              | false | true  | false
            """)
    void whatAServiceGives(String settings, boolean everyCapability, boolean filter, boolean devices) throws Exception {
        Bundle bundle = service(settings);
        assertThat(bundle.capabilities().orElseThrow().equals(EVERY)).isEqualTo(everyCapability);
        assertThat(bundle.stack().filters()).hasSize(filter ? 1 : 0);
        assertThat(bundle.devices().isPresent()).isEqualTo(devices);
    }

    @Test
    void anOverrideAndABaseAreMergedAsComposeDoes() throws Exception {
        write("base.yaml", "services: {base: {image: a, cap_drop: [ALL], cap_add: [KILL], privileged: true}}");
        Path file = write(
                "compose.yaml",
                "services: {a: {extends: {file: base.yaml, service: base}, cap_add: [BPF], privileged: false}}");
        assertThat(PolicyReader.read(file).bundle().capabilities()).contains(Set.of(Capability.KILL, Capability.BPF));
        write("compose.override.yaml", "services:\n  a:\n    cap_drop: !reset []\n    cap_add: !override [SYSLOG]");
        PolicySet set = PolicyReader.readAll(List.of(folder), List.of(), GivenOptions.container(ReadOptions.NONE, "a"));
        assertThat(set.skipped()).isEmpty();
        PolicySet.Found found = set.policies().get(0);
        assertThat(found.policy().bundle().capabilities().orElseThrow())
                .hasSize(15)
                .contains(Capability.SYSLOG);

        assertThat(PolicyReader.read(folder.resolve("compose.override.yaml")).bundle())
                .isEqualTo(found.policy().bundle());

        String text =
                found.origin().phrases().drop(Capability.KILL).orElseThrow().text();
        write("compose.override.yaml", "services:\n  a:\n" + text.indent(4));
        Bundle after = PolicyReader.read(file).bundle();
        assertThat(after.capabilities().orElseThrow()).hasSize(14).doesNotContain(Capability.KILL);
        assertThat(found.origin().without(found.policy().bundle(), Set.of(Capability.KILL)))
                .isEqualTo(after);
    }

    @Test
    void whatIsNotReadMayBeAPolicy() throws Exception {
        Path file =
                write("compose.prod.yaml", "include: [other.yaml]\nservices: {a: {image: a}, b: {privileged: true}}");
        assertThat(PolicyReader.readAll(List.of(file), List.of(), ReadOptions.NONE)
                        .skipped())
                .hasSize(2)
                .allMatch(skipped -> skipped.mayBePolicy() && skipped.reason().endsWith("'docker compose config'"));
    }

    @Test
    void anInspectedContainerIsChangedOnItsCommandLine() throws Exception {
        PolicySet.Found found =
                PhrasesTest.found(SAMPLES.resolve("docker.json"), GivenOptions.container(ReadOptions.NONE, "both"));
        assertThat(found.origin()
                        .phrases()
                        .drop(Capability.NET_RAW)
                        .orElseThrow()
                        .text())
                .isEqualTo("--cap-drop NET_RAW --cap-drop cap_chown");
        assertThat(found.origin()
                        .without(found.policy().bundle(), Set.of(Capability.NET_RAW))
                        .capabilities()
                        .orElseThrow())
                .hasSize(12);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            privileged: maybe               | :4: /services/a/privileged: expected true or false
            cap-drop: [ALL]                 | :4: /services/a/cap-drop: Compose does not know this key
            cap_add: [NET_ADMN]             | :4: /services/a/cap_add/0: 'NET_ADMN' is not a capability
            security_opt: [secomp=a.json]   | :4: /services/a/security_opt/0: 'secomp' is not a security option
            security_opt: [seccomp=a.json]  | a.json is missing
            extends: a                      | in a loop
            extends: b                      | has no service 'b'
            """)
    void badInputIsLocated(String settings, String message) {
        assertThatThrownBy(() -> service(settings))
                .hasMessageStartingWith(folder.resolve("compose.yaml") + ":4")
                .hasMessageContaining(message);
    }

    private Bundle edited(String engine, String name, Consumer<Map<String, ObjectNode>> edit) throws Exception {
        JsonNode all =
                new JsonMapper().readTree(SAMPLES.resolve(engine + ".json").toFile());
        edit.accept(all.valueStream()
                .collect(
                        Collectors.toMap(item -> item.path("Name").asText().replace("/", ""), ObjectNode.class::cast)));
        return PolicyReader.read(write("inspect.json", all.toString()), GivenOptions.container(ReadOptions.NONE, name))
                .bundle();
    }

    @Test
    void aPidNamespaceThatAnotherContainerHasJoinedIsShared() throws Exception {
        assertThat(edited("docker", "hard", all -> {}).namespaces().orElseThrow())
                .contains(Namespace.PID);
        Bundle joined = edited(
                "docker",
                "hard",
                all -> all.get("dev")
                        .withObject("/HostConfig")
                        .put(
                                "PidMode",
                                "container:" + all.get("hard").path("Id").asText()));
        assertThat(joined.namespaces().orElseThrow()).doesNotContain(Namespace.PID);
    }

    @ParameterizedTest
    @CsvSource({
        "podman run a, false",
        "podman kube play pod.yaml, true",
        "podman system service, true",
        "podman run --seccomp-policy image a, true"
    })
    void podmanTellsOfAProfileOnlyIfItsCommandLineDoes(String command, boolean unfiltered) throws Exception {
        Bundle bundle = edited(
                "podman",
                "hard",
                all -> List.of(command.split(" ", -1))
                        .forEach(all.get("hard").withObject("/Config").putArray("CreateCommand")::add));
        assertThat(calls(bundle).contains("bpf")).isEqualTo(unfiltered);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tmpfs: /tmp        | DOCKER | false
            tmpfs: /tmp        | PODMAN | true
            network_mode: host | DOCKER | true
            volumes: ['a:/a']  | DOCKER | true
            gpus: all          | DOCKER | true
            privileged: true   | DOCKER | true
            """)
    void onlyWhatTheEngineFillsIsKnownToHoldNoDebugfs(String setting, ContainerRuntime runtime, boolean possible)
            throws Exception {
        Bundle bundle = PolicyReader.read(
                        write("compose.yaml", "services: {a: {image: a, " + setting + "}}"),
                        ReadOptions.NONE.withRuntime(runtime))
                .bundle();
        assertThat(EffectivePolicy.of(bundle, Optional.empty(), 1)
                        .filesystem("debugfs")
                        .isPossible())
                .isEqualTo(possible);
    }
}
