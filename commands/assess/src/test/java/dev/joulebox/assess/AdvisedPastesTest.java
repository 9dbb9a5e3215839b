package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.analyzer.Cases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A plan's texts are pasted one after another into each format, and each step's figures are assessed. */
class AdvisedPastesTest {
    private static final List<String> NEEDS = List.of(
            "{capability: CAP_NET_RAW, scope: initial}",
            "{capability: CAP_CHECKPOINT_RESTORE, scope: initial}",
            "{syscall: mq_notify, exact: true}",
            "{syscall: timerfd_create, exact: true}",
            "{syscall: vmsplice, exact: true}");

    @TempDir
    Path folder;

    /** The policy has a place for the capabilities, and one for the denials or for the name of a profile. */
    private enum Format {
        POD(
                "pod.yaml",
                """
                apiVersion: v1
                kind: Pod
                metadata: {name: web}
                spec:
                  containers:
                  - name: web
                    image: web
                    securityContext:
                      @DROP@
                      seccompProfile: @DENY@
                """,
                "capabilities: {add: [NET_RAW, CHECKPOINT_RESTORE], drop: [ALL]}",
                "{type: RuntimeDefault}",
                "{type: Localhost, localhostProfile: new.json}"),
        COMPOSE(
                "compose.yaml",
                """
                services:
                  web:
                    image: web
                    @DROP@
                    @DENY@
                """,
                "cap_add: [NET_RAW, CHECKPOINT_RESTORE]\ncap_drop: [ALL]",
                "",
                "security_opt: [seccomp=new.json]"),
        CONFIG(
                "config.json",
                """
                {"ociVersion": "1.2.0", "root": {"path": "rootfs", "readonly": true},
                 "mounts": [{"destination": "/dev", "type": "tmpfs", "source": "tmpfs"}],
                 "process": {"args": ["web"], "cwd": "/", "noNewPrivileges": true, @DROP@},
                 "linux": {@DENY@ "resources": {"devices": [{"allow": false, "access": "rwm"}]},
                  "namespaces": [{"type": "mount"}, {"type": "pid"}, {"type": "network"}, {"type": "ipc"}]}}
                """,
                "\"capabilities\": {\"bounding\": [\"CAP_NET_RAW\", \"CAP_CHECKPOINT_RESTORE\"]}",
                "",
                ""),
        UNIT("web.service", """
                [Service]
                ExecStart=/usr/bin/web
                User=web
                NoNewPrivileges=yes
                RestrictNamespaces=yes
                ProtectKernelTunables=yes
                PrivateDevices=yes
                CapabilityBoundingSet=CAP_NET_RAW CAP_CHECKPOINT_RESTORE
                AmbientCapabilities=CAP_NET_RAW CAP_CHECKPOINT_RESTORE
                @DENY@
                @DROP@
                """, "", "", "");

        final String file;
        final String template;
        final String capabilities;
        final String filter;
        final String namingAProfile;

        Format(String file, String template, String capabilities, String filter, String namingAProfile) {
            this.file = file;
            this.template = template;
            this.capabilities = capabilities;
            this.filter = filter;
            this.namingAProfile = namingAProfile;
        }
    }

    /** No release fixes them, so only the policy can. */
    @BeforeEach
    void reviews() throws IOException {
        Path reviews = Files.createDirectory(folder.resolve("reviews"));
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < NEEDS.size(); i++) {
            // A new profile closes the last one too, and the capabilities are still to come first.
            for (int copy = 0; copy < (i < 2 ? 4 - i : 1); copy++) {
                String id = "CVE-2099-1" + i + "0" + copy;
                ids.add(id);
                Files.writeString(
                        reviews.resolve(id + ".yaml"),
                        Cases.review(NEEDS.get(i)).replace(Cases.CVE, id).replace("\"6.18.30\", ", ""));
            }
        }
        Files.write(folder.resolve("ids.txt"), ids);
    }

    private Run run(Format format, Map<String, String> pasted, String... first) throws IOException {
        String denial = pasted.getOrDefault("syscall", format.filter);
        if (pasted.containsKey("syscall") && !format.namingAProfile.isEmpty()) {
            Files.writeString(folder.resolve("new.json"), denial);
            denial = format.namingAProfile;
        }
        String drop = pasted.getOrDefault("capability", format.capabilities);
        String text =
                format.template.replace("@DENY@", denial).replaceAll("( *)@DROP@", ("$1" + drop).replace("\n", "\n$1"));
        List<Object> args = new ArrayList<>(List.of(first));
        args.addAll(List.of("--kernel=6.18.20", "--arch=x86_64", "--reviews", folder.resolve("reviews")));
        args.addAll(List.of(
                "--only", folder.resolve("ids.txt"), "--policy", Files.writeString(folder.resolve(format.file), text)));
        if (format == Format.POD) {
            args.add("--seccomp-root=" + folder);
        }
        return Run.of(args.toArray()).exits(0);
    }

    private Set<String> exposed(Format format, Map<String, String> pasted) throws IOException {
        Set<String> exposed = new HashSet<>();
        for (JsonNode finding : run(format, pasted, "--format=json").json().path("findings")) {
            if (finding.path("subjects")
                    .iterator()
                    .next()
                    .path("direct")
                    .asText()
                    .equals("reachable")) {
                exposed.add(finding.path("cve").asText());
            }
        }
        return exposed;
    }

    @ParameterizedTest
    @EnumSource
    void noStepUndoesAnEarlierOneAndEachFigureHolds(Format format) throws IOException {
        Map<String, String> pasted = new HashMap<>();
        Set<String> left = exposed(format, pasted);
        JsonNode plan = run(format, pasted, "advise", "--format=json").json().path("plan");
        assertThat(plan.findValuesAsText("kind")).startsWith("capability", "capability", "syscall", "syscall");
        for (JsonNode step : plan) {
            pasted.put(step.path("kind").asText(), step.at("/paste/text").asText());
            step.path("closes")
                    .forEach(cve -> assertThat(left.remove(cve.asText())).isTrue());
            assertThat(exposed(format, pasted)).as("%s", step).isEqualTo(left);
        }
    }

    @Test
    void aWholeProfileIsPrintedOnlyOnRequest() throws IOException {
        String profile = "SCMP_ACT_ALLOW";
        assertThat(run(Format.POD, Map.of(), "advise").words())
                .contains("lines to put in a new seccomp profile", "drop: [ALL]")
                .doesNotContain(profile);
        assertThat(run(Format.POD, Map.of(), "--format=html").out()).doesNotContain(profile);
        assertThat(run(Format.POD, Map.of(), "advise", "--all").out()).contains(profile);
    }
}
