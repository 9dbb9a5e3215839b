package dev.joulebox.analyzer;

import static dev.joulebox.analyzer.Policies.allowing;
import static dev.joulebox.analyzer.Policies.confined;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.load.ReviewLoader;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.Progress;
import dev.joulebox.corpus.load.CorpusLoader;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Namespace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ways round a filter that lie in the capabilities, in an earlier stage, in a listener or in an older kernel. */
class OtherLayersTest {
    private static final String RING = "{interface: io-uring}";

    @TempDir
    Path folder;

    private AreaStatus areaOfKeyctl(Bundle bundle) throws Exception {
        Path record = Files.writeString(folder.resolve("CVE-2099-0002.json"), """
                {"dataType": "CVE_RECORD", "dataVersion": "5.1",
                 "cveMetadata": {"cveId": "CVE-2099-0002", "state": "PUBLISHED", "assignerShortName": "Linux"},
                 "containers": {"cna": {"affected": [
                   {"vendor": "Linux", "product": "Linux", "defaultStatus": "affected", "programFiles": ["security/keys/keyctl.c"]}]}}}
                """);
        Corpus corpus =
                CorpusLoader.load(List.of(), Optional.empty(), List.of(record), Optional.empty(), Progress.NONE);
        Subject subject = Subject.of("app", Role.GUEST, bundle);
        return Classifier.assess(corpus, ReviewLoader.bundled(), List.of(subject), Host.of("6.18.20"), Cases.TODAY)
                .findings()
                .get(0)
                .verdict(subject)
                .area()
                .orElseThrow();
    }

    private static Direct direct(String requires, Bundle bundle) throws Exception {
        return Cases.verdict(Cases.review(requires), bundle).direct();
    }

    private static Direct direct(String requires, Bundle bundle, String kernel) throws Exception {
        Assessment assessment = Cases.assess(Cases.review(requires), bundle, Host.of(kernel));
        return assessment
                .findings()
                .get(0)
                .verdict(assessment.subjects().get(0))
                .direct();
    }

    @ParameterizedTest
    @CsvSource({
        "SYS_MODULE, finit_module",
        "SYS_BOOT, kexec_load",
        "SYS_RAWIO, iopl",
        "SYS_ADMIN, mount",
        "SYS_PTRACE, ptrace"
    })
    void controlOfTheHostMeetsEveryPrerequisite(Capability capability, String call) throws Exception {
        Bundle bundle = confined(allowing(call)).withCapabilities(Set.of(capability));
        Bundle onTheHost = bundle.withNamespaces(Set.of(Namespace.MOUNT));
        Verdict verdict = Cases.verdict(Cases.review(RING), onTheHost);
        assertThat(verdict.direct()).isEqualTo(Direct.REACHABLE);
        assertThat(verdict.evidence().orElseThrow().witnesses()).singleElement().hasToString("x86_64 " + call);

        assertThat(direct(RING, bundle)).isEqualTo(Direct.BLOCKED);
        assertThat(direct(RING, onTheHost.withCapabilities(Set.of(Capability.CHOWN))))
                .isEqualTo(Direct.BLOCKED);
        assertThat(direct(RING, onTheHost.withStages(confined(allowing()).stages())))
                .isEqualTo(Direct.BLOCKED);
    }

    @Test
    void writingTheMemoryOfTheHostsProcessesIsAnOpenRoute() throws Exception {
        Bundle unit = Policies.bare(allowing("openat", "write"))
                .withCapabilities(Set.of(Capability.SYS_PTRACE))
                .withNamespaces(Set.of(Namespace.MOUNT))
                .withDescriptors(List.of());
        Verdict verdict = Cases.verdict(Cases.review(RING), unit);
        assertThat(verdict.direct()).isEqualTo(Direct.BLOCKED);
        assertThat(verdict.indirect()).isEqualTo(Indirect.OPEN);
        assertThat(verdict.classification()).isEqualTo(Classification.INDIRECT_UNVERIFIED);
        assertThat(verdict.openRoutes()).singleElement().asString().contains("CAP_SYS_PTRACE");
        assertThat(areaOfKeyctl(unit)).isEqualTo(AreaStatus.OPEN);

        for (Bundle mended : List.of(
                unit.withCapabilities(Set.of(Capability.CHOWN)),
                unit.withNamespaces(Set.of(Namespace.PID)),
                unit.withStages(confined(allowing("write")).stages()))) {
            assertThat(Cases.verdict(Cases.review(RING), mended).classification())
                    .isEqualTo(Classification.DIRECT_BLOCKED);
            assertThat(areaOfKeyctl(mended)).isEqualTo(AreaStatus.CLOSED);
        }
    }

    @Test
    void theCapabilitiesThatWereSplitFromSysAdminAreInIt() throws Exception {
        Bundle admin = confined(allowing()).withCapabilities(Set.of(Capability.SYS_ADMIN));
        assertThat(direct("{capability: CAP_PERFMON}", admin)).isEqualTo(Direct.REACHABLE);
        assertThat(direct("{capability: CAP_NET_RAW}", admin)).isEqualTo(Direct.BLOCKED);
    }

    @Test
    void aTokenMakesCapBpfCountInAUserNamespace() throws Exception {
        String initial = "{capability: CAP_BPF, scope: initial}";
        assertThat(direct(initial, confined(allowing("bpf")).withCapabilities(Set.of(Capability.BPF))))
                .isEqualTo(Direct.REACHABLE);
        assertThat(direct(initial, confined(allowing("bpf")))).isEqualTo(Direct.BLOCKED);
    }

    @Test
    void aSocketFromAnotherUserNamespaceMayBringItsCapability() throws Exception {
        String netfilter = "{interface: net-admin, protocol: NETLINK_NETFILTER}";
        Bundle sockets = confined(allowing("socket"));
        assertThat(direct(netfilter, sockets.withDescriptors(List.of(Descriptor.of(3, Descriptor.Kind.SOCKET)))))
                .isEqualTo(Direct.REACHABLE);
        assertThat(direct(netfilter, sockets)).isEqualTo(Direct.BLOCKED);
    }

    @Test
    void aListenerMayAddADescriptor() throws Exception {
        assertThat(direct(RING, confined(allowing().rule(Abi.X86_64, "getpid", Action.USER_NOTIF))))
                .isEqualTo(Direct.REACHABLE);
        assertThat(direct(RING, confined(allowing().rule(Abi.X86_64, "getpid", Action.LOG))))
                .isEqualTo(Direct.BLOCKED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    {interface: io-uring}                     | io_uring_setup | io_uring_enter
                    {interface: netlink-socket, protocol: 12} | socket         | bind
                    {interface: userfaultfd}                  | userfaultfd    | openat
                    {capability: CAP_NET_RAW}                 | unshare        | fork
                    {interface: file-call}                    | openat         | statx
                    """)
    void whatAnEarlierStageGotIsStillHeld(String requires, String door, String nearMiss) throws Exception {
        assertThat(direct(requires, after(door))).isEqualTo(Direct.REACHABLE);
        assertThat(direct(requires, after(nearMiss))).isEqualTo(Direct.BLOCKED);
    }

    private static Bundle after(String call) throws Exception {
        return confined(allowing())
                .withStages(List.of(
                        new Bundle.Stage("launch", List.of(allowing(call).build())),
                        new Bundle.Stage("final", List.of(allowing().build()))));
    }

    /** The filter refuses the call on every ABI by its name, and so lets the numbers through that have none. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    {syscall: ptrace, exact: true} | ptrace | 5.3.18 | 5.4.1
                    {syscall: execve}              | execve | 6.12.1 | 7.0.1
                    """)
    void anOlderKernelHasMoreNumbersForACall(String requires, String call, String older, String newer)
            throws Exception {
        FilterBuilder filter = FilterBuilder.withDefault(Action.ALLOW);
        for (Abi abi : List.of(Abi.X86_64, Abi.X32, Abi.I386)) {
            filter.rule(abi, call, Action.errno(1)).rule(abi, "execveat", Action.errno(1));
        }
        assertThat(direct(requires, confined(filter), older)).isEqualTo(Direct.REACHABLE);
        assertThat(direct(requires, confined(filter), newer)).isEqualTo(Direct.BLOCKED);
    }
}
