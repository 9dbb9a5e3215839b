package dev.joulebox.policy.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.FilterStack;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a verdict may count on in a {@code config.json}, whether runc or crun runs it. */
class OciConfigTest {
    @TempDir
    Path folder;

    private Bundle edited(String from, String to, ReadOptions options) throws IOException, PolicyException {
        String text =
                Files.readString(Repository.fixture("policies/container.json")).replace('"', '`');
        assertThat(text).contains(from);
        return PolicyReader.read(
                        Files.writeString(
                                folder.resolve("config.json"),
                                text.replace(from, to).replace('`', '"')),
                        options)
                .bundle();
    }

    private Bundle edited(String from, String to) throws IOException, PolicyException {
        return edited(from, to, ReadOptions.NONE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            `annotations`: {`io.kubernetes.cri.container-name`: `app`}     | true  | true  | true
            `annotations`: {`run.oci.keep_original_groups`: `1`}           | true  | true  | true
            `annotations`: {`run.oci.seccomp.plugins`: `/a.so`}            | true  | true  | true
            `annotations`: {`run.oci.seccomp_bpf_data`: `BgAAAAAA/38=`}    | false | true  | true
            `annotations`: {`run.oci.handler`: `krun`}                     | true  | false | false
            `annotations`: {`run.oci.systemd.force_cgroup_v1`: `/c`}       | true  | false | false
            `annotations`: {`run.oci.something_new`: `1`}                  | false | false | false
            `annotations`: {`org.systemd.property.DeviceAllow`: `[]`}      | true  | true  | false
            `hooks`: {`createRuntime`: [{`path`: `/usr/bin/add-gpus`}]}    | true  | false | false
            `hooks`: {`prestart`: [], `poststop`: [{`path`: `/bin/true`}]} | true  | true  | true
            """)
    void hooksAndAnnotationsTakeAwayWhatTheyMayChange(String member, boolean filter, boolean mounts, boolean devices)
            throws Exception {
        Bundle bundle = edited("`root`:", member + ", `root`:");
        assertThat(bundle.arch()).isEmpty();
        assertThat(bundle.stack().filters()).hasSize(filter ? 1 : 0);
        assertThat(bundle.mounts().isPresent()).isEqualTo(mounts);
        assertThat(EffectivePolicy.of(bundle, Optional.empty(), 0)
                        .device("/dev/fuse")
                        .isPossible())
                .isEqualTo(!devices);
        ReadOptions nominal = ReadOptions.NONE.withNominal(true);
        assertThat(edited("`root`:", member + ", `root`:", nominal)).isEqualTo(edited("`root`:", "`root`:", nominal));
    }

    @ParameterizedTest
    @CsvSource({"seccomp, Seccomp", "linux, LINUX", "options, Options", "namespaces, nameSpaces"})
    void aKeyThatOnlyRuncReadsLeavesNothingToCountOn(String key, String spelling) throws Exception {
        Bundle bundle = edited("`" + key + "`", "`" + spelling + "`");
        assertThat(bundle)
                .isEqualTo(Bundle.of(FilterStack.EMPTY)
                        .withCapabilities(Set.of(Capability.KILL, Capability.NET_BIND_SERVICE)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"21", "0x15", "025", "cap_sys_admin", "CAP_SYS_ADMIN ", "CAP_SYS_ADMIN,CAP_KILL"})
    void aCapabilityIsHeldUnderEveryNameThatCrunTakes(String name) throws Exception {
        assertThat(edited("CAP_KILL", name).capabilities().orElseThrow())
                .containsExactly(Capability.NET_BIND_SERVICE, Capability.SYS_ADMIN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            `bind`, `private`, `ro`            | true
            `rbind`, `rprivate`, `rro`         | true
            `bind`, `ro`                       | false
            `rbind`, `private`, `rro`          | false
            `rbind`, `rslave`, `rro`           | false
            `rbind`, `rprivate`, `rro`, `rw`   | false
            """)
    void aBindsFlagsCountOnlyIfNoLaterMountCanAppearBeneathIt(String options, boolean readOnly) throws Exception {
        Mount data = edited("`rbind`, `rprivate`, `ro`, `rnoexec`", options)
                .mounts()
                .orElseThrow()
                .get(3);
        assertThat(data.flags().contains(Mount.Flag.RO)).isEqualTo(readOnly);
    }

    @Test
    void aSysfsThatTheKernelMayRefuseMayBeTheHosts() throws Exception {
        Mount sys = edited("`type`: `proc`", "`type`: `sysfs`, `options`: [`ro`]")
                .mounts()
                .orElseThrow()
                .get(1);
        assertThat(sys.type()).isEqualTo(Mount.BIND);
        assertThat(sys.flags()).doesNotContain(Mount.Flag.RO);
    }
}
