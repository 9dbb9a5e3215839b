package dev.joulebox.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joulebox.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** The life of one release on a real Kubernetes. Each step goes on from the one before. */
@Tag("opt-in")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest {
    private static final String CHART = "/opt/joulebox/share/kubernetes/playd";
    private static final String SERVICE = "playd.default.svc.cluster.local";
    private static final String TOKENS =
            "kubectl get secrets playd-token playd-peer-token -o json" + " | jq -r '.items[].data.token | @base64d'";

    private Box node;
    private Agent client;
    private String tokens;
    /** By the replica that made each. */
    private final List<String> sessions = new ArrayList<>();

    @BeforeAll
    void install() throws Exception {
        Needs.program("helm");
        Box.fetch("base", "node", "kubernetes", "containerd");
        Path folder = Files.createDirectory(Shipped.scratch().resolve("box"));
        Box.buildImages(folder.resolve("images"));
        node = new Box(folder, "test -e /run/ready", "cluster.sh", Shipped.FOLDER);
        helm("install playd " + CHART + " --set image.repository=localhost/joulebox,image.tag=test"
                + ",seccomp.namespace=kube-system");
        tokens = node.run(TOKENS);
        client = new Agent(
                node::run,
                "http://" + SERVICE + ":7470",
                tokens.lines().findFirst().orElseThrow());
    }

    @AfterAll
    void stop() throws IOException {
        if (node != null) {
            node.close();
        }
    }

    @Test
    @Order(1)
    void eachReplicaDoesTheWorkOfTheOthersSession() throws IOException {
        assertThat(node.run("kubectl get pvc -o jsonpath='{.items[*].status.phase}'"))
                .isEqualTo("Bound Bound");
        for (int ordinal = 0; ordinal < 2; ordinal++) {
            sessions.add(replica(ordinal).newSession());
            assertThat(sessions.get(ordinal)).startsWith("/v1/sessions/playd-" + ordinal + "-");
        }
        replica(1).work(sessions.get(0));
        replica(0).work(sessions.get(1));
        assertThat(client.json("/v1/sessions").path("sessions")).hasSize(2);
    }

    @Test
    @Order(2)
    void theImageHasEveryProgramAndThePodNoPrivilege() throws IOException {
        assertThat(client.run(sessions.get(0), "ls /usr/bin").lines())
                .contains(
                        ("bash cp grep sed awk find xargs diff cmp patch tar gzip which jq git sqlite3 unzip zip xz rg make"
                                        + " file tree xxd bc ps go python3")
                                .split(" "));
        assertThat(inPod("id -u; cat /proc/self/uid_map; touch /var/tmp/file 2>&1; grep CapBnd /proc/1/status"))
                .matches("(?s)1000\n +0 +[1-9]\\d+ +65536\n.*Read-only file system\nCapBnd:\t0+");
        assertThat(node.run("kubectl logs playd-0")).doesNotContain("chmod 600");
    }

    @Test
    @Order(3)
    void procMountIsAllThatTheRestrictedLevelRefuses() throws IOException {
        assertThat(node.run("kubectl label --dry-run=server namespace default"
                                + " pod-security.kubernetes.io/enforce=restricted 2>&1")
                        .lines()
                        .filter(line -> line.startsWith("Warning: playd")))
                .containsExactly("Warning: playd-0 (and 1 other pod): procMount");
    }

    @Test
    @Order(4)
    void theRunningPodIsNoWiderThanTheAnalyzerReadsIt() throws IOException {
        Path pod = Files.writeString(node.file("/root/pod.json"), node.run("kubectl get pod playd-0 -o json"));
        ProcessHandle playd = node.processes()
                .filter(process -> List.of(process.info().arguments().orElse(new String[0]))
                        .contains("--replica=playd-0"))
                .findFirst()
                .orElseThrow();
        String diff = Output.of(
                        Shipped.FOLDER,
                        "bin/joulebox-assess",
                        "policy",
                        "diff",
                        pod.toString(),
                        "--pid=" + playd.pid(),
                        "--all",
                        "--runtime=containerd:2.1",
                        "--kubernetes=1.34",
                        "--seccomp-root=" + node.file("/var/lib/kubelet/seccomp"))
                .succeeded();
        // playd has opened files and sockets since it started.
        assertThat(diff.lines()
                        .dropWhile(line -> !line.startsWith("Allows more"))
                        .skip(1)
                        .takeWhile(line -> !line.isEmpty()))
                .isNotEmpty()
                .allMatch(line -> line.matches("  descriptors: descriptor \\d+: closed -> .*"));
    }

    @Test
    @Order(5)
    void doctorPassesInThePodAndFailsWithoutEitherException() throws Exception {
        assertThat(helm("test playd --logs")).contains("ok      shell", "can run programs");
        assertThat(doctorWith("masked", "del(.procMount)"))
                .containsSubsequence("ok      guest", "FAILED  shell", "procMount: Unmasked");
        assertThat(doctorWith("filtered", "del(.seccompProfile)"))
                .containsSubsequence("FAILED", "a profile that allows");
    }

    @Test
    @Order(6)
    void aPodThatIsDeletedInMidRunComesBackWithItsSession() throws Exception {
        String session = sessions.get(1);
        Agent other = replica(0);
        String run = session + "/runs/"
                + other.start(
                                session,
                                Map.of("command", "echo kept >/tmp/half; echo begun; sleep 3000", "detach", true))
                        .path("id")
                        .asText();
        assertThat(other.curl(run + "/output?waitSeconds=50&until=output")).contains("begun");

        // The pod's successor has to wait, so that there is time to see it missing.
        node.run("kubectl cordon node && kubectl delete pod playd-1");
        assertThat(other.curl(session, "-i")).startsWith("HTTP/1.1 503").containsIgnoringCase("Retry-After:");
        assertThat(client.json("/v1/sessions").path("unanswered")).hasToString("[\"playd-1\"]");
        client.findsItsWork(sessions.get(0));
        Box.await(
                "the budget to protect the other pod",
                () -> node.run("kubectl get pdb playd -o jsonpath='{.status.disruptionsAllowed}'")
                        .equals("0"));

        node.run("kubectl uncordon node && kubectl wait --for condition=Ready pod/playd-1 --timeout 10m");
        Box.await("playd-0 to find playd-1", () -> other.curl(session, "-i").startsWith("HTTP/1.1 200"));
        assertThat(other.json(run).path("ending").asText()).isEqualTo("cancelled");
        assertThat(other.curl(run + "/output")).contains("begun");
        assertThat(other.curl(session + "/file?path=/tmp/half")).isEqualTo("kept");
        other.findsItsWork(session);
        reportStart(other, session);
    }

    @Test
    @Order(7)
    void theBundlesOfBothReplicasAreAssessedInTheImage() throws IOException {
        assertThat(inPod("playd bundles --url http://playd:7470 --token-file /etc/playd/secrets/token /tmp/ran"
                        + " && joulebox-assess --kernel 6.18.56 --policy /tmp/ran --db /tmp/store.db"))
                .contains("Joulebox assessment of Linux 6.18.56", "Exposed");
    }

    @Test
    @Order(8)
    void scalingDownMovesTheSessionAndKeepsItsIdAndToken() throws Exception {
        String session = sessions.get(1);
        Agent agent = client.with(
                client.json(session + "/token", "-XPOST").path("token").asText());
        String stays = "kubectl get pod playd-0 -o jsonpath='{.metadata.uid} {..restartCount}'";
        String before = node.run(stays);

        upgrade("replicas=1");
        node.run("kubectl wait --for delete pod/playd-1 --timeout 5m");

        assertThat(node.run(stays)).isEqualTo(before).endsWith(" 0");
        assertThat(agent.json(session).path("replica").asText()).isEqualTo("playd-0");
        agent.findsItsWork(session);
        client.findsItsWork(sessions.get(0));
        Box.await(
                "playd-0 to read the shorter list",
                () -> client.json("/v1/replicas").path("replicas").size() == 1);
        agent.findsItsWork(session);
    }

    @Test
    @Order(9)
    void aReplicaThatReturnsToItsClaimServesAgain() throws Exception {
        helm("rollback playd");
        replica(1).findsItsWork(sessions.get(1));
        for (Agent each : List.of(replica(0), replica(1))) {
            Box.await(
                    "the longer list",
                    () -> each.json("/v1/replicas").path("replicas").size() == 2);
        }
        Box.await(
                "both to serve",
                () -> replica(1).json("/v1/replicas").findValuesAsText("state").equals(List.of("serving", "serving")));
        Box.await("playd-1 to get a session", () -> replica(1).newSession().startsWith("/v1/sessions/playd-1-"));
    }

    @Test
    @Order(10)
    void anUpgradeToTlsKeepsTheSessionsAndTheTokens() throws Exception {
        node.run("""
                cd /root
                openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout tls.key -out tls.crt -subj /CN=playd \\
                  -addext "subjectAltName=DNS:$1,DNS:*.playd-peers.default.svc.cluster.local"
                kubectl create secret generic cert --from-file tls.key --from-file tls.crt --from-file ca.crt=tls.crt
                """, SERVICE);
        upgrade("tls.secretName=cert");

        for (int ordinal = 0; ordinal < 2; ordinal++) {
            Agent secure = client.at("--cacert /root/tls.crt https://" + host(ordinal));
            Box.await(
                    "the other replica",
                    () -> secure.json("/v1/sessions").path("unanswered").isEmpty());
            secure.findsItsWork(sessions.get(1));
        }
        assertThat(node.run(TOKENS)).isEqualTo(tokens);
        assertThat(node.run("helm get all playd; kubectl get pods,statefulsets -o yaml; kubectl logs playd-0"))
                .doesNotContain(tokens.split("\n"));
    }

    @Test
    @Order(11)
    void noPodTriedToReachOrNameAnythingOutside() throws IOException {
        assertThat(node.run("ip route")).doesNotContain("default");
        assertThat(node.run("iptables -t raw -nvxL PREROUTING | awk '/outbound/ { print $1 }'"))
                .isEqualTo("0");
        assertThat(node.run("grep -oP ' IN \\K\\S+' /var/log/node/coredns.log | sort -u")
                        .lines())
                .isNotEmpty()
                .allMatch(name -> name.matches("(playd|kubernetes).*\\.cluster\\.local\\."));
    }

    /** The kubelet's times are whole seconds. */
    private void reportStart(Agent agent, String session) throws IOException {
        JsonNode pod = new ObjectMapper().readTree(node.run("kubectl get pod playd-1 -o json"));
        List<Instant> times = new ArrayList<>();
        for (String type : List.of("PodScheduled", "Ready")) {
            for (JsonNode condition : pod.at("/status/conditions")) {
                if (condition.path("type").asText().equals(type)) {
                    times.add(Instant.parse(condition.path("lastTransitionTime").asText()));
                }
            }
        }
        System.err.println("scheduled to ready: " + Duration.between(times.get(0), times.get(1)));
        for (String command : List.of("go run .", "python3 -c 'print(1)'")) {
            Instant start = Instant.now();
            agent.run(session, command);
            System.err.println("first " + command + ": " + Duration.between(start, Instant.now()));
        }
    }

    /** The output of helm test's pod, with its securityContext changed by jq. */
    private String doctorWith(String name, String change) throws IOException {
        return node.run("""
                kubectl get pod playd-doctor -o json | jq ".metadata = {name: \\"$1\\"} | .spec.containers[0].securityContext |= $2" |
                  kubectl create -f -
                kubectl wait --for jsonpath={.status.phase}=Failed "pod/$1" --timeout 10m
                kubectl logs "$1"
                """, name, change);
    }

    private Agent replica(int ordinal) {
        return client.at("http://" + host(ordinal));
    }

    private static String host(int ordinal) {
        return "playd-" + ordinal + ".playd-peers.default.svc.cluster.local:7470";
    }

    private String inPod(String script) throws IOException {
        return node.run("kubectl exec playd-0 -- bash -c \"$1\"", script);
    }

    private void upgrade(String setting) throws IOException {
        helm("upgrade playd " + CHART + " --reuse-values --set " + setting);
    }

    private String helm(String arguments) throws IOException {
        return node.run("helm " + arguments + (arguments.startsWith("test") ? "" : " --wait") + " --timeout 10m"
                + " || { kubectl get pods -A; kubectl events --types Warning; kubectl logs --prefix --tail 30"
                + " -l app.kubernetes.io/name=playd; false; }");
    }
}
