package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChartTest {
    private static final String MOST_OPTIONS = "tls.secretName=cert,runtimeClassName=writable,seccomp.namespace=system"
            + ",storage.className=fast,image.pullSecrets={login},nodeSelector.pool=agents,tolerations[0].operator=Exists"
            + ",podLabels.team=a,podAnnotations.note=b,priorityClassName=high,service.type=NodePort,replicas=12";
    private static final String FEWEST_OBJECTS =
            "seccomp.install=manual,tokens.generate=false,networkPolicy.enabled=false,disruptionBudget.enabled=false";

    private static Chart usual;

    @BeforeAll
    static void render() throws IOException {
        usual = Chart.with();
    }

    @ParameterizedTest
    @ValueSource(strings = {"replicas=2", "seccomp.install=operator", MOST_OPTIONS, FEWEST_OBJECTS})
    void itLintsAndNoPodIsPrivileged(String settings) throws IOException {
        Chart.helm(List.of("lint", "--strict"), settings).succeeded();
        Chart chart = Chart.with(settings);

        assertThat(chart.text()).doesNotContain("privileged", "hostNetwork", "hostPID", "hostIPC", "Unconfined");
        assertThat(chart.pods()).hasSizeGreaterThanOrEqualTo(4);
        for (JsonNode pod : chart.pods()) {
            assertThat(pod.at("/securityContext/runAsNonRoot").asBoolean()).isTrue();
            assertThat(pod.at("/securityContext/seccompProfile/type").asText()).isEqualTo("RuntimeDefault");
            for (String list : List.of("initContainers", "containers")) {
                for (JsonNode container : pod.path(list)) {
                    JsonNode context = container.path("securityContext");
                    assertThat(context.path("capabilities")).isEqualTo(yaml("{drop: [ALL]}"));
                    assertThat(context.path("allowPrivilegeEscalation")).isEqualTo(yaml("false"));
                    assertThat(context.path("readOnlyRootFilesystem")).isEqualTo(yaml("true"));
                    assertThat(context.has("runAsUser"))
                            .isEqualTo(container.path("name").asText().equals("install"));
                }
            }
            if (pod.findValue("procMount") != null) {
                assertThat(pod.path("hostUsers")).isEqualTo(yaml("false"));
                assertThat(pod.path("automountServiceAccountToken")).isEqualTo(yaml("false"));
            }
            assertThat(pod.findValues("hostPath")).hasSize(pod.has("initContainers") ? 1 : 0);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "image.repository=, Set image.repository",
        "image.repository=joulebox:1, repository",
        "replicas=0, replicas",
        "replicaCount=3, replicaCount",
        "securityContext.privileged=true, securityContext",
        "tokens.token=0123456789abcdef, token",
        "tokens.peerSecretName=playd-token, must differ",
        "flags.listen=0.0.0.0:80, listen",
        "flags.max-runs=many, max-runs",
        "seccomp.install=none, install",
        "networkPolicy.dns=null, dns"
    })
    void aWrongValueIsRefusedByName(String setting, String message) throws IOException {
        Output output = Chart.helm(List.of("template", "playd"), setting);
        assertThat(output.status()).isOne();
        assertThat(output.err()).contains(message);
    }

    @Test
    void noTokenPassesThroughHelmAndTheHookCanOnlyMakeOne() throws IOException {
        assertThat(usual.all("Secret")).isEmpty();
        assertThat(Chart.helm(List.of("template", "playd", "--is-upgrade")).succeeded())
                .isEqualTo(usual.text());
        assertThat(usual.get("Role", "playd-tokens").path("rules"))
                .isEqualTo(yaml("[{apiGroups: [''], resources: [secrets], verbs: [create]}]"));
        assertThat(Chart.with("tokens.secretName=ours").replica().findValuesAsText("name"))
                .contains("ours", "playd-peer-token")
                .doesNotContain("playd-token");
    }

    /** curl's stand-in keeps what it is sent, and answers as the Secret's name says. */
    @Test
    void theHookShowsNoTokenAndLeavesAnExistingOne(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("token"), "account-token");
        Files.writeString(folder.resolve("namespace"), "agents");
        program(folder, "curl", "echo \"$@\" >>arguments; tee -a bodies | jq -j '.metadata.name[-3:]'");
        List<String> hook = Chart.command(usual.get("Job", "playd-tokens")).subList(0, 4);

        Output output = run(folder, hook, "api", ".", "a-201", "b-409", "c-403");

        assertThat(output.out()).isEqualTo("made the Secret a-201\nthe Secret b-409 exists, and is left as it is\n");
        assertThat(output.err()).contains("answered 403 for the Secret c-403");
        assertThat(output.status()).isOne();
        List<String> tokens = Output.of(folder, "jq", "-r", ".stringData.token", "bodies")
                .succeeded()
                .lines()
                .toList();
        assertThat(tokens).hasSize(3).doesNotHaveDuplicates().allMatch(token -> token.matches("[0-9a-f]{64}"));
        assertThat(output.err() + Files.readString(folder.resolve("arguments")))
                .doesNotContain(tokens)
                .doesNotContain("account-token");
    }

    @Test
    void scalingRestartsNoReplicaAndDrainsThoseThatGo(@TempDir Path folder) throws IOException {
        Chart twelve = Chart.with("replicas=12");
        assertThat(twelve.replica()).isEqualTo(usual.replica());
        program(folder, "playd", "echo \"$@\"");

        assertThat(drain(folder, twelve, usual).succeeded())
                .isEqualTo(
                        "drain --url=http://playd.agents.svc.cluster.local:7470 --token-file=/etc/playd/secrets/token"
                                + " playd-2 playd-3 playd-4 playd-5 playd-6 playd-7 playd-8 playd-9 playd-10 playd-11\n");
        assertThat(drain(folder, usual, twelve).succeeded()).isEmpty();
        assertThat(drain(folder, usual, usual).succeeded()).isEmpty();
    }

    /** The hook refuses it too, since a rollback renders nothing. */
    @ParameterizedTest
    @ValueSource(strings = {"tls.secretName=cert", "tokens.secretName=ours"})
    void aScaleDownThatAlsoChangesTheWayInIsRefused(String change, @TempDir Path folder) throws IOException {
        LeftInACluster running = new LeftInACluster(Optional.of(peersOf(usual)), List.of());
        program(folder, "playd", "echo \"$@\"");

        assertRefused(running.render(folder, true, change, "replicas=1"), "cannot drain", "in two upgrades");
        assertRefused(drain(folder, usual, Chart.with(change, "replicas=1")), "cannot drain playd-1", "in two steps");

        running.render(folder, true, change).succeeded();
        running.render(folder, true, "replicas=1").succeeded();
        assertThat(drain(folder, usual, Chart.with(change, "replicas=3")).succeeded())
                .isEmpty();
    }

    @Test
    void anInstallationLeavesNoClaimWithSessionsUnserved(@TempDir Path folder) throws IOException {
        assertThat(peersOf(usual)
                        .at("/metadata/annotations/helm.sh~1resource-policy")
                        .asText())
                .isEqualTo("keep");
        List<String> claims =
                List.of("state-playd-0", "state-playd-1", "state-playd-10", "state-playd-2", "state-playd-b-11");
        LeftInACluster afterTwo = new LeftInACluster(Optional.of(peersOf(usual)), claims);

        assertRefused(afterTwo.render(folder, false, "replicas=1"), "left on state-playd-1. Install with replicas=2 ");
        afterTwo.render(folder, false, "replicas=2").succeeded();
        assertRefused(
                new LeftInACluster(Optional.empty(), claims).render(folder, false, "replicas=2"),
                "left on state-playd-10, state-playd-2. Install with replicas=11 ");
        new LeftInACluster(afterTwo.peers(), List.of())
                .render(folder, false, "replicas=1")
                .succeeded();
        new LeftInACluster(Optional.empty(), List.of()).render(folder, false).succeeded();
    }

    @Test
    void aReplicaReachesOnlyItsPeersAndDns() throws IOException {
        JsonNode policy = usual.get("NetworkPolicy", "playd").path("spec");
        JsonNode replicas = usual.replica().at("/metadata/labels");
        assertThat(policy.at("/podSelector/matchLabels")).isEqualTo(replicas);
        assertThat(policy.path("policyTypes")).isEqualTo(yaml("[Ingress, Egress]"));
        assertThat(policy.path("egress")).isEqualTo(yaml("""
                - ports: [{port: 7470, protocol: TCP}]
                  to: [podSelector: {matchLabels: %s}]
                - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
                  to:
                    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}
                      podSelector: {matchLabels: {k8s-app: kube-dns}}
                """.formatted(replicas)));
    }

    @Test
    void valuesReachThePod() throws IOException {
        String digest = "sha256:" + "0".repeat(64);
        JsonNode replica = Chart.with(MOST_OPTIONS, "flags.files=2000000,flags.memory=2GiB", "image.digest=" + digest)
                .replica();
        assertThat(Chart.command(replica))
                .contains("--files=2000000", "--memory=2GiB", "--tls-key=/etc/playd/secrets/tls.key");
        assertThat(replica.findValuesAsText("scheme")).containsExactly("HTTPS", "HTTPS", "HTTPS");
        assertThat(replica.findValuesAsText("image")).containsExactly("joulebox@" + digest);
        assertThat(replica.at("/spec/runtimeClassName").asText()).isEqualTo("writable");
        assertThat(replica.at("/metadata/labels/team").asText()).isEqualTo("a");
    }

    @Test
    void theInstallerWritesTheProfileThatThePodNames(@TempDir Path folder) throws IOException {
        JsonNode installer = usual.get("DaemonSet", "playd-seccomp")
                .findValue("initContainers")
                .get(0);
        Path profiles = Files.createDirectory(folder.resolve("joulebox"));
        List<String> words = new ArrayList<>(
                List.of("env", "PROFILE=" + installer.at("/env/0/value").asText()));
        installer.path("command").forEach(word -> words.add(word.asText().replace("/profiles", profiles.toString())));

        run(folder, words).succeeded();

        assertThat(folder.resolve(usual.replica().findValue("localhostProfile").asText()))
                .hasSameTextualContentAs(Chart.FOLDER.resolve("seccomp.json"));
    }

    @Test
    void itIsShippedAtTheProductsVersion() throws IOException {
        JsonNode chart = yaml(Files.readString(Shipped.FOLDER.resolve("share/kubernetes/playd/Chart.yaml")));
        assertThat(Stream.of("version", "appVersion").map(key -> chart.path(key).asText()))
                .containsOnly(Shipped.RELEASE.version());
        assertThat(Shipped.FOLDER.resolve("share/kubernetes/Containerfile"))
                .content()
                .contains("ARG BASE\n");
    }

    private static Output drain(Path folder, Chart before, Chart after) throws IOException {
        for (Map.Entry<String, JsonNode> file : peersOf(before).path("data").properties()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue().asText());
        }
        List<String> hook = Chart.command(after.get("Job", "playd-drain"));
        hook.set(hook.indexOf("/etc/playd/peers"), ".");
        return run(folder, hook);
    }

    private static JsonNode peersOf(Chart chart) {
        return chart.get("ConfigMap", "playd-peers");
    }

    private static void assertRefused(Output output, String... words) {
        assertThat(output.status()).isOne();
        assertThat(output.out()).isEmpty();
        assertThat(output.err()).contains(words);
    }

    private static void program(Path folder, String name, String script) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve(name), "#!/bin/sh\n" + script + "\n"),
                PosixFilePermissions.fromString("rwx------"));
    }

    private static Output run(Path folder, List<String> command, String... more) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(command.stream(), Stream.of(more)).toList());
        builder.environment().put("PATH", folder + ":" + System.getenv("PATH"));
        return Output.of(builder.directory(folder.toFile()));
    }

    private static JsonNode yaml(String text) throws IOException {
        return new YAMLMapper().readTree(text);
    }
}
