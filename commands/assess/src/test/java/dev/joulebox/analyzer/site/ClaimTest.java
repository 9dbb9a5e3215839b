package dev.joulebox.analyzer.site;

import static dev.joulebox.analyzer.Policies.allowing;
import static dev.joulebox.analyzer.Policies.confined;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.sandbox.Confinement;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaimTest {
    private static List<Claim> contradicted(Bundle bundle) {
        return contradicted(bundle, Host.of(Sites.KERNEL));
    }

    private static List<Claim> contradicted(Bundle bundle, Host host) {
        EffectivePolicy policy = EffectivePolicy.of(bundle, host.arch(), host.landlockAbi());
        return Stream.of(Claim.values())
                .filter(claim -> claim.contradiction(policy, host).isPresent())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "X86_64, futex, NO_FUTEX",
        "X86_64, futex_waitv, NO_FUTEX",
        "I386, futex_time64, NO_FUTEX",
        "X86_64, clone3, ONE_THREAD",
        "X32, vfork, ONE_THREAD",
        "X86_64, execveat, NO_EXEC",
        "I386, mmap2, NO_MAPPING"
    })
    void oneCallOnAnyAbiContradictsItsClaim(Abi abi, String call, Claim claim) throws Exception {
        assertThat(contradicted(confined(allowing().allow(abi, call)))).containsExactly(claim);
    }

    @Test
    void eachLayerIsChecked() throws Exception {
        Bundle sound = confined(allowing());
        assertThat(contradicted(sound)).isEmpty();
        assertThat(contradicted(sound.withBrokers(List.of(new Bundle.Broker("runner", "It runs programs.")))))
                .containsExactly(Claim.NO_EXEC);
        assertThat(contradicted(Confinement.grant(sound, "/", Confinement.READ_WRITE)))
                .containsExactly(Claim.LANDLOCK);
        assertThat(contradicted(confined(allowing(Abi.X86_64.syscalls().keySet().stream()
                        .filter(name -> name.matches("[gs]et.*|sched_.*|f[cs].*"))
                        .toArray(String[]::new)))))
                .containsExactly(Claim.FEW_CALLS);
        assertThat(contradicted(sound.withTasks(2))).containsExactly(Claim.ONE_THREAD);
        assertThat(contradicted(sound.withDescriptors(List.of(Descriptor.of(3, Descriptor.Kind.IO_URING)))))
                .containsExactly(Claim.NO_FUTEX, Claim.ONE_THREAD);
        assertThat(contradicted(sound.withLandlock(new Landlock(0, List.of())))).containsExactly(Claim.LANDLOCK);
        assertThat(contradicted(sound, Host.of("5.10.265"))).containsExactly(Claim.LANDLOCK);
        assertThat(contradicted(sound.withNamespaces(Set.of(Namespace.USER)))).containsExactly(Claim.NAMESPACES);
        assertThat(contradicted(sound.withCapabilities(
                        Set.of(Capability.named("CAP_CHOWN").orElseThrow()))))
                .containsExactly(Claim.NO_CAPABILITIES);
        assertThat(contradicted(Confinement.mount(sound, Mount.bind("/home", "home"), Confinement.READ_WRITE)))
                .containsExactly(Claim.NOEXEC_HOME);
        assertThat(contradicted(confined(FilterBuilder.withDefault(Action.ALLOW).allow(Abi.X86_64, "write"))))
                .contains(Claim.OWN_FILTER);
    }

    @Test
    void aThreadOfTheLaunchStageOutlivesIt() throws Exception {
        Bundle bundle = confined(allowing())
                .withStages(List.of(
                        new Bundle.Stage(
                                Bundle.Stage.LAUNCH,
                                List.of(allowing("clone", "execveat").build())),
                        new Bundle.Stage(Bundle.Stage.FINAL, List.of(allowing().build()))));
        assertThat(contradicted(bundle)).containsExactly(Claim.ONE_THREAD);
    }

    @Test
    void whatABundleDoesNotStateIsNotClaimed() throws Exception {
        assertThat(contradicted(Policies.bare(allowing())))
                .containsExactly(
                        Claim.NO_FUTEX,
                        Claim.ONE_THREAD,
                        Claim.NO_EXEC,
                        Claim.LANDLOCK,
                        Claim.NAMESPACES,
                        Claim.NO_CAPABILITIES,
                        Claim.NOEXEC_HOME);
    }
}
