package dev.joulebox.policy.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.engine.ArgTest;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real profiles, and the filters that libseccomp and systemd made. */
class RealPoliciesTest {
    private static Bundle read(String file) throws PolicyException {
        return PolicyReader.read(Needs.shared("data/policies/" + file)).bundle();
    }

    @Test
    void everyExpectedResultHoldsConcretelyAndSymbolically() throws Exception {
        List<String> rows = Files.readAllLines(Needs.shared("data/policies/cbpf/expected.tsv"));
        assertThat(rows).hasSizeGreaterThan(400);
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split("\t", -1);
            Abi abi =
                    cells[2].startsWith("x32:") ? Abi.X32 : Abi.named(cells[1]).orElseThrow();
            SyscallCall call = new SyscallCall(
                    abi,
                    Integer.parseInt(cells[3]),
                    0,
                    Arrays.stream(cells[4].split(",", -1)).map(Long::decode).toList());
            Bundle bundle = read("cbpf/" + cells[0]);
            assertThat(bundle.stack().outcome(call)).as(row).hasToString(cells[5]);
            List<ArgTest> exactly = IntStream.range(0, 6)
                    .mapToObj(i -> new ArgTest(i, -1L, call.args().get(i)))
                    .toList();
            assertThat(EffectivePolicy.of(bundle, Optional.empty(), 0)
                            .syscall(abi, call.name(), exactly)
                            .isPossible())
                    .as(row)
                    .isEqualTo(cells[5].equals("ALLOW"));
        }
    }

    @Test
    void everyPolicyLoadsAndSurvivesAsABundle() throws Exception {
        try (Stream<Path> files = Files.walk(Needs.shared("data/policies"))) {
            List<Path> policies = files.filter(file -> file.toString().matches(".*\\.(json|yaml|toml|bpf)")
                            && !file.getParent().endsWith("schema"))
                    .toList();
            assertThat(policies).hasSizeGreaterThan(60);
            for (Path file : policies) {
                for (LoadedPolicy policy : ReadersTest.readAll(file, List.of(), ReadOptions.NONE)) {
                    assertThat(BundleJson.fromTree("copy", BundleJson.toTree(policy.bundle())))
                            .isEqualTo(policy.bundle());
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "moby/default.json, docker, X86_64",
        "moby/default.json, docker, AARCH64",
        "moby/default-2023-io_uring-allowed.json, docker-2023, X86_64",
        "moby/default-2026-05-socketcall-denied.json, docker-socketcall-denied, X86_64",
        "podman/seccomp.json, podman, X86_64",
        "podman/seccomp.json, podman, AARCH64",
        "podman/seccomp.json, podman-owncaps, X86_64"
    })
    void ourReadingIsEquivalentToLibseccomps(String profile, String filter, Arch arch) throws PolicyException {
        ReadOptions options = ReadOptions.NONE
                .withNominal(true)
                .withArch(arch)
                .withCapabilities(
                        filter.endsWith("owncaps") ? ReadOptions.PODMAN_CAPABILITIES : ReadOptions.DOCKER_CAPABILITIES);
        Path path = Needs.shared("data/policies/" + profile);
        Bundle ours = Bundle.of(PolicyReader.read(path, options).bundle().stack());
        for (String version : List.of("2.6.0", "2.5.4")) {
            String stem = "cbpf/libseccomp-" + version + "/" + filter + "-" + arch;
            Bundle linear = read(stem + "-linear.bpf");
            assertThat(PolicyDiff.of(linear, read(stem + "-tree.bpf")).changes())
                    .isEmpty();
            if (version.equals("2.6.0")) {
                assertThat(PolicyDiff.of(ours, linear).changes()).isEmpty();
            }
        }
        Bundle anyCapabilities = Bundle.of(PolicyReader.read(path, ReadOptions.NONE.withArch(arch))
                .bundle()
                .stack());
        assertThat(PolicyDiff.of(ours, anyCapabilities).relation()).isEqualTo(PolicyDiff.Relation.WIDER);
    }

    @Test
    void aFoldersTomlFilesComposeAsLandlockconfigComposesThem() throws PolicyException {
        List<LoadedPolicy> policies = ReadersTest.readAll(
                Needs.shared("data/policies/landlockconfig/composition/source"), List.of(), ReadOptions.NONE);
        assertThat(policies).extracting(LoadedPolicy::name).containsExactly("source", "s1");
        assertThat(PolicyDiff.of(
                                read("landlockconfig/composition/s.toml"),
                                policies.get(0).bundle())
                        .changes())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "composition/s.json, composition/s.toml",
        "composition/source/s1.json, composition/source/s1.toml",
        "examples/mini-write-tmp.json, examples/mini-write-tmp.toml"
    })
    void landlockconfigSpellingsAgree(String a, String b) throws PolicyException {
        assertThat(PolicyDiff.of(
                                read("landlockconfig/" + a),
                                read("landlockconfig/" + b),
                                Optional.empty(),
                                Landlock.LATEST_ABI)
                        .changes())
                .isEmpty();
    }
}
