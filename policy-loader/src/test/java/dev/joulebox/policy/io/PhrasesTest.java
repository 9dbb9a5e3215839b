package dev.joulebox.policy.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.engine.ArgTest;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text that is pasted where it says has the effect that it says. */
class PhrasesTest {
    private static final List<String> CALLS = List.of("socket", "read", "splice");

    @TempDir
    Path folder;

    static PolicySet.Found found(Path file, ReadOptions options) throws Exception {
        return PolicyReader.readAll(List.of(file), List.of(), options)
                .policies()
                .get(0);
    }

    static void assertDenied(Bundle before, Bundle after, List<String> calls) {
        EffectivePolicy policy = EffectivePolicy.of(after, Optional.empty(), Landlock.LATEST_ABI);
        for (Abi abi : Abi.values()) {
            calls.forEach(
                    call -> assertThat(policy.syscall(abi, call, List.of()).isPossible())
                            .as(abi + " " + call)
                            .isFalse());
        }
        assertThat(policy.syscall(Abi.I386, "socketcall", List.of(new ArgTest(0, -1L, 1)))
                        .isPossible())
                .isFalse();
        assertThat(PolicyDiff.of(before, after, Optional.empty(), Landlock.LATEST_ABI)
                        .widenings())
                .isEmpty();
        assertThat(policy.syscalls()).contains("write");
    }

    private static Path sample(String name) {
        return name.startsWith("data/") ? Needs.shared(name) : Repository.fixture(name);
    }

    private Bundle pasted(Path file, String pattern, String replacement) throws Exception {
        Path copy =
                Files.writeString(folder.resolve("copy"), Files.readString(file).replaceFirst(pattern, replacement));
        return PolicyReader.read(copy).bundle();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            data/policies/moby/default.json          | "syscalls": \\[
            data/policies/podman/seccomp.json        | "syscalls": \\[
            data/services/pods/restricted/config.json | "syscalls": \\[
            data/services/pods/plain/config.json     | "linux": \\{
            data/services/pods/plain/live.json       | "seccomp": \\[
            data/services/pods/restricted/live.json  | "seccomp": \\[
            """)
    void aDenialInJson(String name, String after) throws Exception {
        PolicySet.Found found = found(sample(name), ReadOptions.NONE);
        String text = found.origin().phrases().deny(CALLS).orElseThrow().text();
        assertDenied(found.policy().bundle(), pasted(sample(name), after, "$0" + text), CALLS);
    }

    @Test
    void aDenialInASeccompProfile() throws Exception {
        Path file = sample("data/policies/security-profiles-operator/baseprofile-runc.yaml");
        PolicySet.Found found = found(file, ReadOptions.NONE);
        String text = found.origin().phrases().deny(CALLS).orElseThrow().text();
        assertDenied(found.policy().bundle(), pasted(file, "syscalls:\n", "$0" + text.indent(4)), CALLS);
    }

    @Test
    void noDenialIsOfferedThatAnOlderLibseccompWouldSkip() throws Exception {
        assertThat(found(sample("data/services/pods/plain/config.json"), ReadOptions.NONE)
                        .origin()
                        .phrases()
                        .deny(List.of("cachestat")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            data/services/pods/sys-admin/config.json | "capabilities": \\{[^}]*}
            data/services/pods/sys-admin/live.json   | "capabilities": \\[[^]]*]
            """)
    void aDrop(String name, String replaced) throws Exception {
        PolicySet.Found found = found(sample(name), ReadOptions.NONE);
        String text =
                found.origin().phrases().drop(Capability.NET_RAW).orElseThrow().text();
        Bundle after = pasted(sample(name), replaced, Matcher.quoteReplacement(text));
        assertThat(after.capabilities().orElseThrow()).hasSize(17).doesNotContain(Capability.NET_RAW);
        assertThat(found.origin().without(found.policy().bundle(), Set.of(Capability.NET_RAW)))
                .isEqualTo(after);
    }

    @Test
    void aProfileLosesTheRulesThatNeededTheCapability() throws Exception {
        Path file = sample("data/policies/moby/default.json");
        ReadOptions docker = ReadOptions.NONE.withRuntime(ContainerRuntime.DOCKER);
        PolicySet.Found found = found(file, docker.withCapabilities(Set.of(Capability.SYS_ADMIN, Capability.KILL)));
        Bundle after = found.origin().without(found.policy().bundle(), Set.of(Capability.SYS_ADMIN));
        assertThat(found.origin()
                        .phrases()
                        .drop(Capability.SYS_ADMIN)
                        .orElseThrow()
                        .text())
                .isEqualTo("--cap-drop SYS_ADMIN");
        assertThat(after)
                .isEqualTo(PolicyReader.read(file, docker.withCapabilities(Set.of(Capability.KILL)))
                        .bundle());
        assertThat(after.stack()).isNotEqualTo(found.policy().bundle().stack());
    }
}
