package dev.joulebox.policy.io;

import static dev.joulebox.policy.io.PodRecordingsTest.version;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kubernetes manifests. */
class WorkloadsTest {
    private static final String DEFAULT = "securityContext: {seccompProfile: {type: RuntimeDefault}}";
    private static final String LOCALHOST =
            "securityContext: {seccompProfile: {type: Localhost, localhostProfile: %s}}";
    private static final String PROFILE = """
            apiVersion: security-profiles-operator.x-k8s.io/v1beta1
            kind: SeccompProfile
            metadata: {name: tight, namespace: shop}
            spec: {defaultAction: SCMP_ACT_ERRNO, syscalls: [{action: SCMP_ACT_ALLOW, names: [read]}]}
            """;

    @TempDir
    Path folder;

    /** The pod's settings are on line 5, and the container's begin on line 8. */
    private static String pod(String spec, String container) {
        return "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  " + spec + "\n  containers:\n  - name: c\n"
                + container.replace("\\n", "\n").indent(4);
    }

    private Path write(String name, String text) throws Exception {
        return Files.writeString(folder.resolve(name), text);
    }

    private PolicySet all(String text, ReadOptions options) throws Exception {
        return PolicyReader.readAll(List.of(write("pod.yaml", text)), List.of(), options);
    }

    private Bundle bundle(String text, ReadOptions options) throws Exception {
        return all(text, options).only(folder).bundle();
    }

    private static List<String> names(PolicySet set) {
        return set.policies().stream().map(found -> found.policy().name()).toList();
    }

    static List<String> calls(Bundle bundle) {
        return EffectivePolicy.of(bundle, Optional.of(Arch.X86_64), Landlock.LATEST_ABI)
                .syscalls();
    }

    static ReadOptions under(String runtime) {
        if (runtime == null) {
            return ReadOptions.NONE;
        }
        String[] parts = runtime.split(":", -1);
        ReadOptions options =
                ReadOptions.NONE.withRuntime(ContainerRuntime.named(parts[0]).orElseThrow());
        return parts.length > 1 ? options.withRuntimeVersion(version(parts[1])) : options;
    }

    @Test
    void eachContainerOfAChartIsASubjectAtItsLine() throws Exception {
        PolicySet set = PolicyReader.readAll(
                List.of(Repository.fixture("policies/containers/shop.yaml")), List.of(), ReadOptions.NONE);
        assertThat(set.policies())
                .extracting(found -> found.policy().name() + ":"
                        + found.origin().place().orElseThrow().line())
                .containsExactly("web/migrate:25", "web/app:30", "web/proxy:37", "backup/dump:53");
        assertThat(set.skipped()).singleElement().matches(skipped -> !skipped.mayBePolicy());
    }

    @Test
    void listsAndCustomResourcesAreReadAndClashingNamesToldApart() throws Exception {
        String spec = "{`containers`: [{`name`: `c`}]}";
        String template = "`spec`: {`template`: {`spec`: " + spec + "}}}";
        PolicySet set = all(
                ("{`kind`: `List`, `items`: [{`kind`: `PodList`, `items`: [{`metadata`: {`generateName`: `g-`}, `spec`: "
                                + spec + "}]},"
                                + "{`kind`: `Job`, `metadata`: {`name`: `w`, `namespace`: `a`}, " + template
                                + ",{`kind`: `DaemonSet`, `metadata`: {`name`: `w`, `namespace`: `a`}, " + template
                                + ",{`kind`: `Rollout`, `apiVersion`: `x.io/v1`, `metadata`: {`name`: `w`}, " + template
                                + ",{`kind`: `PodTemplate`, `metadata`: {`name`: `t`}, `template`: {`spec`: " + spec
                                + "}}"
                                + ",{`kind`: `Database`, `apiVersion`: `x.io/v1`}]}")
                        .replace('`', '"'),
                ReadOptions.NONE);
        assertThat(names(set)).containsExactly("g-/c", "a/job/w/c", "a/daemonset/w/c", "default/w/c", "t/c");
        assertThat(set.skipped()).singleElement().matches(PolicySet.Skipped::mayBePolicy);
    }

    @ParameterizedTest
    @CsvSource({
        ",                 io_uring_setup, true",
        "containerd,       io_uring_setup, true",
        "containerd:1.7,   io_uring_setup, true",
        "containerd:2.0,   io_uring_setup, false",
        "docker:24.0,      io_uring_setup, true",
        "docker:25.0,      io_uring_setup, false",
        "cri-o,            io_uring_setup, false",
        ",                 unshare,        true",
        "podman,           unshare,        true",
        "containerd,       unshare,        false",
        "cri-o:1.31,       unshare,        true",
        "cri-o:1.32,       unshare,        false",
        "containerd:1.6,   cachestat,      true",
        "containerd:1.6.20, cachestat,     false",
        ",                 userfaultfd,    false"
    })
    void theDefaultProfileHoldsForEveryReleaseThatIsLeftOpen(String runtime, String call, boolean allowed)
            throws Exception {
        assertThat(calls(bundle(pod(DEFAULT, ""), under(runtime))).contains(call))
                .isEqualTo(allowed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {drop: [ALL], add: [CAP_NET_RAW]}   | containerd | false
            {drop: [ALL], add: [CAP_NET_RAW]}   |            | true
            {drop: [CAP_NET_RAW]}               | containerd | true
            {drop: [CAP_NET_RAW]}               | docker     | false
            {drop: [net_raw]}                   |            | false
            {drop: [NET_RAW], add: [NET_RAW]}   | cri-o      | false
            {drop: [NET_RAW], add: [NET_RAW]}   | docker     | true
            {drop: [ALL], add: [ALL]}           | docker     | true
            {drop: [ALL], add: ["NET_RAW,BPF"]} | containerd | true
            {Drop: [ALL]}                       |            | true
            """)
    void eachRuntimeCombinesCapabilitiesInItsOwnWay(String request, String runtime, boolean held) throws Exception {
        Bundle bundle = bundle(pod("", "securityContext: {capabilities: " + request + "}"), under(runtime));
        assertThat(bundle.capabilities().orElseThrow().contains(Capability.NET_RAW))
                .isEqualTo(held);
    }

    @Test
    void statedCapabilitiesWidenTheDefaultProfileToo() throws Exception {
        ReadOptions options = under("containerd:2.1").withCapabilities(Set.of(Capability.SYS_ADMIN));
        assertThat(calls(bundle(pod(DEFAULT, ""), options))).contains("mount", "chroot");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            volumes: [{name: v, hostPath: {path: /dev}}]            | volumeMounts: [{name: v, mountPath: /d}] | true
            volumes: [{name: v, hostPath: {path: /sys}}]            | volumeMounts: [{name: v, mountPath: /d}] | false
            volumes: [{name: v, hostPath: {path: /run/crio/crio.sock}}] | volumeMounts: [{name: v, mountPath: /d}] | false
            hostPID: true               |                                                   | false
            shareProcessNamespace: true |                                                   | false
            runtimeClassName: nvidia    |                                                   | false
            hostPID: false              | resources: {limits: {cpu: 1}}                     | true
            hostPID: false              | resources: {limits: {devices.kubevirt.io/kvm: 1}} | false
            hostPID: false              | resources: {claims: [{name: gpu}]}                | false
            hostPID: false              | volumeDevices: [{name: v, devicePath: /dev/x}]    | false
            hostPID: false              | securityContext: {privileged: yes}                | false
            """)
    void theDeviceCgroupCountsUnlessSomethingMayAddToIt(String spec, String container, boolean counts)
            throws Exception {
        assertThat(bundle(pod(spec, container == null ? "" : container), ReadOptions.NONE)
                        .devices()
                        .isPresent())
                .isEqualTo(counts);
    }

    @Test
    void anUnknownHandlerCreditsNothing() throws Exception {
        String pod = pod("runtimeClassName: boxed", DEFAULT);
        assertThat(bundle(pod, ReadOptions.NONE).stack().filters()).isEmpty();
        String runc = "---\n{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: boxed}, handler: runc}";
        assertThat(bundle(pod + runc, ReadOptions.NONE).stack().filters()).hasSize(1);
    }

    @Test
    void whatOlderClustersReadOtherwiseCountsOnlyOnANamedVersion() throws Exception {
        String pod = pod(DEFAULT + "\n  hostUsers: false", "")
                .replace(
                        "{name: p}",
                        "{name: p, annotations: {container.seccomp.security.alpha.kubernetes.io/c: unconfined}}");
        Bundle any = bundle(pod, ReadOptions.NONE);
        assertThat(any.stack().filters()).isEmpty();
        assertThat(any.namespaces().orElseThrow()).doesNotContain(Namespace.USER);
        Bundle current = bundle(pod, ReadOptions.NONE.withKubernetes(version("1.33")));
        assertThat(current.stack().filters()).hasSize(1);
        assertThat(current.namespaces().orElseThrow()).contains(Namespace.USER);
        String stored = pod.replace("name: p,", "name: p, resourceVersion: '7',");
        assertThat(bundle(stored, ReadOptions.NONE).namespaces().orElseThrow()).doesNotContain(Namespace.USER);
        assertThat(bundle(stored, ReadOptions.NONE.withKubernetes(version("1.30")))
                        .namespaces()
                        .orElseThrow())
                .contains(Namespace.USER);
    }

    @Test
    void aLocalhostProfileIsFoundInASeccompProfileOfTheFileOrItsFolder() throws Exception {
        String pod = pod(LOCALHOST.formatted("operator/shop/tight.json"), "");
        assertThatThrownBy(() -> all(pod, ReadOptions.NONE))
                .hasMessageContaining("'operator/shop/tight.json' is missing");
        assertThat(calls(bundle(PROFILE + "---\n" + pod, ReadOptions.NONE))).containsExactly("read");
        assertThat(names(all(PROFILE + "---\n" + pod("", ""), ReadOptions.NONE)))
                .containsExactly("p/c", "pod");
        write("profile.yaml", PROFILE);
        assertThat(calls(bundle(pod, ReadOptions.NONE))).containsExactly("read");
        assertThatThrownBy(() -> all(pod.replace("/shop/", "/other/"), ReadOptions.NONE))
                .hasMessageContaining("is missing");
    }

    @Test
    void ofTwoProfilesOfOneNameEitherMayBeTheOne() throws Exception {
        Files.createDirectories(folder.resolve("operator"));
        write("operator/tight.json", "{\"defaultAction\": \"SCMP_ACT_LOG\"}");
        String pod = pod(LOCALHOST.formatted("operator/tight.json"), "");
        assertThat(calls(bundle(PROFILE + "---\n" + pod, GivenOptions.seccompRoot(ReadOptions.NONE, folder))))
                .contains("bpf");
    }

    @Test
    void whatAChartLeavesBlankIsAbsent() throws Exception {
        assertThat(bundle(
                        pod("volumes:\n  securityContext:", "securityContext:\nresources:\nvolumeMounts:"),
                        ReadOptions.NONE))
                .isEqualTo(bundle(pod("", ""), ReadOptions.NONE));
    }

    @Test
    void onlyContainerdIgnoresTheConditionsOfALocalhostProfile() throws Exception {
        Path profile = write("a.json", """
                {"defaultAction": "SCMP_ACT_ERRNO", "syscalls": [
                  {"names": ["bpf"], "action": "SCMP_ACT_ALLOW", "includes": {"caps": ["CAP_BPF"]}},
                  {"name": "read", "action": "SCMP_ACT_ALLOW"}]}""");
        String pod = pod(LOCALHOST.formatted("a.json"), "");
        assertThat(calls(bundle(pod, GivenOptions.seccompRoot(under("containerd"), folder))))
                .containsExactly("bpf");
        assertThat(calls(bundle(pod, GivenOptions.seccompRoot(under("cri-o"), folder))))
                .containsExactly("read");
        PolicySet.Found any = all(pod, GivenOptions.seccompRoot(ReadOptions.NONE, folder))
                .policies()
                .get(0);
        assertThat(calls(any.policy().bundle())).containsExactly("bpf", "read");
        assertThat(any.origin().traps())
                .extracting(trap -> trap.kind() + " " + trap.place())
                .containsExactly("profile-condition " + profile + ":2", "profile-name " + profile + ":3");
    }

    /** Each mend takes the place of line 9, or else is added. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            privileged          | securityContext:\\n  privileged: true                                | 9  | 6
            unconfined          | securityContext:\\n  seccompProfile: {type: Unconfined}              | 9  | 6
            capability-prefix   | securityContext:\\n  capabilities:\\n    drop: [CAP_NET_RAW, chown]  | 10 | 8
            unknown-capability  | securityContext:\\n  capabilities:\\n    drop: [NET_RAWW, CHOWN]     | 10 | 8
            added-and-dropped   | securityContext:\\n  capabilities:\\n    drop: [BPF]\\n    add: [bpf] | 11 | 8
            default-profile-widened | securityContext:\\n  capabilities:\\n    add: [SYS_ADMIN, KILL]  | 10 | 8
            ignored-setting     | securityContext:\\n  readOnlyRootFileSystem: true                    | 9  | 6
            """)
    void aTrapIsGoneOnceItsMendIsPastedAtItsLine(String kind, String container, int line, int indent) throws Exception {
        String pod = pod(DEFAULT, container);
        List<Origin.Trap> traps =
                all(pod, ReadOptions.NONE).policies().get(0).origin().traps();
        assertThat(traps)
                .extracting(trap -> trap.kind() + ":" + trap.place().line())
                .containsExactly(kind + ":" + line);
        String mended = pod.replace(
                pod.lines().toList().get(line - 1) + "\n", traps.get(0).mend().indent(indent));
        assertThat(all(mended, ReadOptions.NONE).policies().get(0).origin().traps())
                .isEmpty();
    }

    @Test
    void aMissingProfileIsATrapWhateverAnAnnotationSays() throws Exception {
        Origin.Trap trap = all(pod("", ""), ReadOptions.NONE)
                .policies()
                .get(0)
                .origin()
                .traps()
                .get(0);
        assertThat(trap.kind()).isEqualTo("no-seccomp-profile");
        assertThat(bundle(pod("", trap.mend()), ReadOptions.NONE).stack().filters())
                .hasSize(1);
        String annotated = pod("", "")
                .replace(
                        "{name: p}",
                        "{name: p, annotations: {seccomp.security.alpha.kubernetes.io/pod: runtime/default}}");
        assertThat(all(annotated, ReadOptions.NONE).policies().get(0).origin().traps())
                .extracting(each -> each.kind() + ":" + each.place().line())
                .containsExactly("seccomp-annotation:3");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{add: [SYS_ADMIN, KILL]}|", "{add: [ALL]}|containerd:2.1", "{drop: [ALL], add: [cap_sys_admin]}|"
            })
    void aPastedDropGivesWhatTheOriginForetold(String request, String runtime) throws Exception {
        PolicySet.Found before = all(pod(DEFAULT, "securityContext: {capabilities: " + request + "}"), under(runtime))
                .policies()
                .get(0);
        String text = before.origin()
                .phrases()
                .drop(Capability.SYS_ADMIN)
                .orElseThrow()
                .text();
        Bundle after = bundle(pod(DEFAULT, "securityContext:\n" + text.indent(2)), under(runtime));
        assertThat(after.capabilities().orElseThrow()).doesNotContain(Capability.SYS_ADMIN);
        assertThat(calls(after)).doesNotContain("sethostname");
        assertThat(before.origin().without(before.policy().bundle(), Set.of(Capability.SYS_ADMIN)))
                .isEqualTo(after);
    }

    @Test
    void nothingCanBeDroppedFromAPrivilegedContainer() throws Exception {
        PolicySet.Found found = all(pod(DEFAULT, "securityContext: {privileged: true}"), ReadOptions.NONE)
                .policies()
                .get(0);
        assertThat(found.origin().phrases().drop(Capability.BPF)).isEmpty();
        assertThat(found.origin().phrases().deny(List.of("bpf"))).isEmpty();
        assertThat(found.origin().without(found.policy().bundle(), Set.of(Capability.BPF)))
                .isEqualTo(found.policy().bundle());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"hostPID: false|", DEFAULT + "|", DEFAULT + "|containerd:2.1", DEFAULT + "|cri-o"})
    void aPastedProfileDeniesTheCallsAndAllowsNoMoreUnderAnyRuntime(String spec, String runtime) throws Exception {
        List<String> calls = List.of("socket", "splice");
        PolicySet.Found before = all(pod(spec, ""), under(runtime)).policies().get(0);
        write("new.json", before.origin().phrases().deny(calls).orElseThrow().text());
        LoadedPolicy after = all(
                        pod(LOCALHOST.formatted("new.json"), ""), GivenOptions.seccompRoot(under(runtime), folder))
                .only(folder);
        PhrasesTest.assertDenied(before.policy().bundle(), after.bundle(), calls);
        for (ContainerRuntime each : ContainerRuntime.values()) {
            PhrasesTest.assertDenied(before.policy().under(each), after.under(each), calls);
        }
    }

    @Test
    void anchorsMergesAndARepeatedLabelAreRead() throws Exception {
        String pod = pod(
                "x: [&no false, &base {allowPrivilegeEscalation: *no, privileged: true}]",
                "securityContext:\n  <<: [*base]\n  privileged: *no");
        Bundle bundle = bundle(pod.replace("{name: p}", "{name: p, labels: {a: b, a: b}}"), ReadOptions.NONE);
        assertThat(bundle.noNewPrivileges()).contains(true);
        assertThat(bundle.capabilities()).contains(ReadOptions.DOCKER_CAPABILITIES);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            securityContext: {privileged: "true"}                 | :8: /spec/containers/0/securityContext/privileged: expected true or false
            securityContext: {capabilities: {drop: ALL}}          | :8: /spec/containers/0/securityContext/capabilities/drop: expected a list
            securityContext: {seccompProfile: {type: Default}}    | :8: /spec/containers/0/securityContext/seccompProfile/type: 'Default' is not one of
            securityContext: {seccompProfile: {type: Localhost}}  | :8: /spec/containers/0/securityContext/seccompProfile: 'localhostProfile' is missing
            securityContext: {seccompProfile: {type: Localhost, localhostProfile: ../x}} | expected a path beneath
            securityContext: {seccompProfile: {type: Localhost, localhostProfile: x}}    | 'x' is missing: name the folder that holds it with --seccomp-root
            securityContext: []                                   | :8: /spec/containers/0/securityContext: expected an object
            tty: true\\ntty: false                                | :9:5: not valid YAML: Duplicate field 'tty'
            tty: true\\n<<: {tty: false}                          | put '<<' first
            {{- include "a" . }}                                  | give the output of 'helm template'
            """)
    void badInputIsLocated(String container, String message) {
        assertThatThrownBy(() -> all(pod("", container), ReadOptions.NONE))
                .hasMessageStartingWith(folder.resolve("pod.yaml") + ":")
                .hasMessageContaining(message);
    }
}
