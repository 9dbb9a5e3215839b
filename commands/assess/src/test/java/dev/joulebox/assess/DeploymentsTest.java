package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gate and the verdicts on units and pods. */
class DeploymentsTest {
    private static final String POD = """
            apiVersion: v1
            kind: Pod
            metadata: {name: web, resourceVersion: "1"}
            spec:
              securityContext: {seccompProfile: {type: RuntimeDefault}}
              containers:
              - name: app
                securityContext: {capabilities: {drop: [ALL]}}
                volumeMounts: [{name: v, mountPath: /v}]
            """;
    private static final String UNIT = """
            [Service]
            ExecStart=/a
            User=web
            NoNewPrivileges=yes
            CapabilityBoundingSet=
            SystemCallArchitectures=native
            SystemCallFilter=~@aio @debug @mount
            RestrictNamespaces=yes
            """;
    private static final String REVIEW = """
            reviewVersion: 1
            cve: CVE-2026-99999
            title: Made up
            subsystem: test
            trigger: {summary: a way in, requires: %s, routes: every, reasoning: It has no other.}
            review: {by: test, date: 2026-08-24}
            sources: ["https://example.org/"]
            """;

    @TempDir
    Path folder;

    private Path policy(String name, String more) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                name.endsWith(".yaml") ? POD + more.replace(" & ", "\n").indent(2) : UNIT + more.replace(" & ", "\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            web.service | MemoryDenyWriteExecute=yes |                       | 1
            web.service | MemoryDenyWriteExecute=yes | --systemd-version=252 | 1
            web.service | MemoryDenyWriteExecute=yes | --systemd-version=257 | 0
            web.service | PrivatePIDs=yes            |                       | 1
            web.yaml    | hostUsers: false           |                       | 1
            """)
    void theGateNoticesTheLossOfWhatOnlySomeVersionsEnforce(String name, String setting, String version, int status)
            throws Exception {
        Path baseline = folder.resolve("baseline.json");
        Path report = folder.resolve("report.json");
        Path policy = policy(name, setting);
        String option = version == null ? "--arch=x86_64" : version;
        Run.of("gate", "--kernel=6.18.20", "--policy", policy, "--fail-on=widened", "--write-baseline", baseline)
                .exits(0);
        Files.writeString(
                report,
                Run.of("--kernel=6.18.20", "--policy", policy, "--format=json")
                        .exits(0)
                        .out());
        Run.of("gate", "--kernel=6.18.20", option, "--policy", policy, "--fail-on=widened", "--baseline", baseline)
                .exits(0);
        policy(name, "");
        for (Path earlier : new Path[] {baseline, report}) {
            Run.of("gate", "--kernel=6.18.20", option, "--policy", policy, "--fail-on=widened", "--baseline", earlier)
                    .exits(status);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            web.service | RestrictAddressFamilies=none | {interface: io-uring}                                  | blocked
            web.txt     | RestrictAddressFamilies=none | {interface: io-uring}                                  | reachable
            web.txt     | RestrictAddressFamilies=none & StandardOutput=null | {interface: packet-socket}       | reachable
            web.service | RestrictAddressFamilies=none | {interface: packet-socket}                             | blocked
            web.service | RestrictAddressFamilies=none | {interface: netlink-socket, protocol: NETLINK_GENERIC} | blocked
            web.service | RestrictAddressFamilies=none | {interface: netlink-socket, protocol: NETLINK_XFRM}    | reachable
            web.service | SystemCallFilter=~@network-io | {interface: socket, family: AF_UNIX}                  | reachable
            web.service | SystemCallFilter=~@network-io | {interface: any-socket}                               | reachable
            web.service | SystemCallFilter=~@network-io | {descriptor: socket}                                  | reachable
            web.service | SystemCallFilter=~@network-io | {interface: ip-socket}                                | blocked
            web.yaml    | volumes: [{name: v, emptyDir: {}}]              | {interface: driver-control}         | blocked
            web.yaml    | volumes: [{name: v, emptyDir: {}}]              | {filesystem: debugfs}               | blocked
            web.yaml    | volumes: [{name: v, emptyDir: {}}]              | {filesystem: xfs}                   | reachable
            web.yaml    | volumes: [{name: v, hostPath: {path: /srv}}]    | {filesystem: debugfs}               | reachable
            web.yaml    | volumes: [{name: v, persistentVolumeClaim: {}}] | {filesystem: debugfs}               | reachable
            web.yaml    | volumes: [{name: v, emptyDir: {}}] & initContainers: [{name: i, volumeMounts: [{name: v, mountPath: /v, mountPropagation: Bidirectional}]}] | {filesystem: debugfs} | reachable
            """)
    void aWayInCountsWhereItIsReal(String name, String settings, String requires, String direct) throws Exception {
        Path reviews = Files.createDirectory(folder.resolve("reviews"));
        Files.writeString(reviews.resolve("CVE-2026-99999.yaml"), REVIEW.formatted(requires));
        Run run = Run.of(
                        "--kernel=6.18.20",
                        "--arch=x86_64",
                        "--runtime=containerd:2.1",
                        "--systemd-version=257",
                        "--format=json",
                        "--reviews",
                        reviews,
                        "--policy",
                        policy(name, settings))
                .exits(0);
        assertThat(run.finding("CVE-2026-99999")
                        .path("subjects")
                        .path(name.endsWith(".yaml") ? "web/app" : "web")
                        .path("direct")
                        .asText())
                .isEqualTo(direct);
    }
}
