package dev.joulebox.analyzer;

import static dev.joulebox.analyzer.Policies.allowing;
import static dev.joulebox.analyzer.Policies.bare;
import static dev.joulebox.analyzer.Policies.confined;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Needs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A layer is credited only if nothing known of the kernel says that it lacks or disables it. */
class KernelLayersTest {
    private static Host host(String kernel, String config) throws CorpusException {
        return new Host(
                KernelRelease.parse(kernel),
                Optional.empty(),
                Optional.of(KernelConfig.parse("config", config.replace(';', '\n'))));
    }

    private static Verdict verdict(Assessment assessment) {
        return assessment.findings().get(0).verdict(assessment.subjects().get(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    6.18.20 | CONFIG_LSM="yama,landlock"                          | BLOCKED
                    6.18.20 | CONFIG_A=y                                          | BLOCKED
                    6.18.20 | CONFIG_SECURITY_LANDLOCK=y;CONFIG_LSM="yama,bpf"    | REACHABLE
                    6.18.20 | CONFIG_LSM=""                                       | REACHABLE
                    6.18.20 | CONFIG_LSM="landlock";CONFIG_CMDLINE="ro lsm=yama"  | REACHABLE
                    6.18.20 | CONFIG_SECURITY_LANDLOCK=n                          | REACHABLE
                    6.18.20 | CONFIG_A=y;# CONFIG_SECURITY is not set             | REACHABLE
                    5.10.1  | CONFIG_A=y                                          | REACHABLE
                    """)
    void landlock(String kernel, String config, Direct expected) throws Exception {
        Landlock.Layer nothing = new Landlock.Layer(LandlockRight.ofAbi(5), List.of(), List.of());
        Bundle bundle = bare(allowing("openat"))
                .withLandlock(new Landlock(5, List.of(nothing)))
                .withCapabilities(Set.of())
                .withDescriptors(List.of());
        Assessment assessment = Cases.assess(
                Cases.review("{interface: open-file, path: /sys/bus/*, access: write}"), bundle, host(kernel, config));
        assertThat(verdict(assessment).direct()).isEqualTo(expected);
        assertThat(String.join(" ", assessment.notes()).contains("No Landlock rule is credited"))
                .isEqualTo(expected == Direct.REACHABLE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    {syscall: bpf}             | # CONFIG_SECCOMP is not set
                    {syscall: bpf}             | # CONFIG_SECCOMP_FILTER is not set
                    {interface: other-process} | # CONFIG_PID_NS is not set
                    {interface: other-process} | # CONFIG_NAMESPACES is not set
                    {capability: CAP_BPF}      | # CONFIG_MULTIUSER is not set
                    """)
    void theOtherLayers(String term, String config) throws Exception {
        Bundle bundle = confined(allowing());
        assertThat(verdict(Cases.assess(Cases.review(term), bundle, host("6.18.20", "CONFIG_A=y")))
                        .direct())
                .isEqualTo(Direct.BLOCKED);
        assertThat(verdict(Cases.assess(Cases.review(term), bundle, host("6.18.20", config)))
                        .direct())
                .isEqualTo(Direct.REACHABLE);
    }

    @Test
    void aWholeConfigLacksWhatItLeavesOut() throws Exception {
        String whole =
                IntStream.range(0, 900).mapToObj(i -> "CONFIG_A" + i + "=y;").collect(Collectors.joining());
        Bundle bundle = confined(allowing());
        assertThat(host("6.18.20", whole).enforced(bundle).stack().filters()).isEmpty();
        assertThat(host("6.18.20", whole).enforced(bundle).namespaces()).contains(Set.of(Namespace.MOUNT));
    }

    @Test
    void realConfigsWithholdNothing() throws Exception {
        Path configs = Needs.shared("data/kconfig");
        Map<String, String> kernels = Map.of(
                "Debian_13_Trixie_x86_64.config", "6.12.43",
                "Arch_x86_64.config", "6.17.5-arch1-1",
                "Ubuntu_25.04_Plucky_x86_64.config", "6.14.0-33-generic",
                "microvm-kernel-ci-x86_64-6.18.config", "6.18.20");
        Bundle bundle = confined(allowing());
        for (Map.Entry<String, String> each : kernels.entrySet()) {
            Host host = new Host(
                    KernelRelease.parse(each.getValue()),
                    Optional.empty(),
                    Optional.of(KernelConfig.read(configs.resolve(each.getKey()))));
            assertThat(host.arch()).contains(Arch.X86_64);
            assertThat(host.enforced(bundle)).as(each.getKey()).isEqualTo(bundle);
        }
    }

    @Test
    void aReviewsExclusionIsOfThePolicyAsItIsEnforced() throws Exception {
        Bundle bundle = confined(allowing());
        String review = Cases.review("{syscall: bpf}") + "  indirectExcluded: [{policyRevision: \""
                + BundleJson.revision(bundle) + "\", reason: It was audited.}]\n";
        assertThat(verdict(Cases.assess(review, bundle, Host.of("6.18.20"))).indirect())
                .isEqualTo(Indirect.EXCLUDED);
        assertThat(verdict(Cases.assess(review, bundle, host("6.18.20", "CONFIG_LSM=\"yama\"")))
                        .indirect())
                .isEqualTo(Indirect.UNVERIFIED);
    }
}
