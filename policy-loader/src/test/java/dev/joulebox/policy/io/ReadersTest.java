package dev.joulebox.policy.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount.Flag;
import dev.joulebox.policy.Namespace;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.document.InputFile;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadersTest {
    private static final ReadOptions X86 = ReadOptions.NONE.withArch(Arch.X86_64);

    @TempDir
    Path folder;

    private static Path fixture(String name) {
        return Repository.fixture("policies/" + name);
    }

    private LoadedPolicy read(String text) throws IOException, PolicyException {
        return read(text, X86);
    }

    private LoadedPolicy read(String text, ReadOptions options) throws IOException, PolicyException {
        return PolicyReader.read(
                Files.writeString(folder.resolve("p"), text.replace('`', '"').replace("\\n", "\n")), options);
    }

    static List<LoadedPolicy> readAll(Path path, List<Path> with, ReadOptions options) throws PolicyException {
        return PolicyReader.readAll(List.of(path), with, options).policies().stream()
                .map(PolicySet.Found::policy)
                .toList();
    }

    private static EffectivePolicy effective(Bundle bundle) {
        return EffectivePolicy.of(bundle, Optional.empty(), Landlock.LATEST_ABI);
    }

    @Test
    void anOciConfigGivesCapabilitiesNamespacesMountsAndDevices() throws PolicyException {
        LoadedPolicy policy = PolicyReader.read(fixture("container.json"), X86);
        Bundle bundle = policy.bundle();
        assertThat(bundle.capabilities()).contains(Set.of(Capability.KILL, Capability.NET_BIND_SERVICE));
        assertThat(bundle.namespaces()).contains(Set.of(Namespace.PID, Namespace.MOUNT));
        assertThat(bundle.mounts().orElseThrow().get(2).flags()).containsExactly(Flag.NOSUID);
        assertThat(bundle.mounts().orElseThrow().get(3).flags()).containsExactly(Flag.NOEXEC);
        assertThat(bundle.descriptors()).isEmpty();
        assertThat(effective(bundle).device("/dev/kvm").isPossible()).isTrue();
        assertThat(effective(bundle).device("/dev/fuse").isPossible()).isFalse();
        // An OCI runtime does not know Docker's "includes".
        assertThat(effective(bundle).syscalls()).contains("setns");
        assertThat(policy.warnings()).anyMatch(warning -> warning.endsWith("/includes: the runtime ignores this key"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{`type`: `pid`} | {`type`: `pid`}, {`type`: `user`}",
                "`minor`: 232, | ``: 0,",
                "`allow`: false | `allow`: true"
            })
    void deviceRulesCountOnlyWhenTheySurelyHold(String from, String to) throws Exception {
        String text =
                Files.readString(fixture("container.json")).replace('"', '`').replace(from, to);
        assertThat(effective(read(text).bundle()).device("/dev/fuse").isPossible())
                .isTrue();
    }

    @Test
    void aManifestGivesEachProfileWithItsBase() throws PolicyException {
        List<LoadedPolicy> policies = readAll(fixture("service.yaml"), List.of(), X86);
        assertThat(policies).extracting(LoadedPolicy::name).containsExactly("service:base", "service:service");
        assertThat(effective(policies.get(1).bundle()).syscalls())
                .containsExactly("exit_group", "read", "socket", "write");
        assertThatThrownBy(() -> PolicyReader.read(fixture("service.yaml")))
                .hasMessageContaining("--profile: base, service");
    }

    @Test
    void filesCombineIntoOneSubject() throws PolicyException {
        List<Path> with = List.of(
                fixture("service.toml"), fixture("mistakes/landlock-tcp.json"), fixture("mistakes/int-argument.json"));
        Bundle bundle = readAll(fixture("container.json"), with, X86).get(0).bundle();
        assertThat(bundle.stack().filters()).hasSize(2);
        List<Landlock.Layer> layers = bundle.landlock().orElseThrow().layers();
        assertThat(layers).hasSize(2);
        assertThat(layers.get(0).paths())
                .extracting(Landlock.PathRule::path)
                .containsExactly("/usr", "/var/lib/mail", "/var/lib/web");
        assertThat(layers.get(0).handled())
                .contains(LandlockRight.BIND_TCP, LandlockRight.IOCTL_DEV)
                .doesNotContain(LandlockRight.CONNECT_TCP);
        assertThatThrownBy(() -> readAll(fixture("container.json"), List.of(fixture("bundle-v1.json")), X86))
                .hasMessageContaining("disagree on the namespaces");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {`name`:`dup`,`action`:`SCMP_ACT_ERRNO`,`errnoRet`:5,`errno`:`EINVAL`}                              | dup    | ERRNO(22) |
            {`Names`:[`dup`],`Action`:`SCMP_ACT_TRAP`}                                                          | dup    | TRAP(0)   |
            {`names`:[`DUP`],`action`:`SCMP_ACT_KILL`}                                                          | dup    | ALLOW     | skips 'DUP'
            {`nmaes`:[`dup`],`action`:`SCMP_ACT_KILL`}                                                          | dup    | ALLOW     | ignores this key
            {`names`:[`listns`],`action`:`SCMP_ACT_KILL`}                                                       | listns | ALLOW     | does not know listns
            {`names`:[`dup`],`action`:`SCMP_ACT_KILL`,`includes`:{`arches`:[`x86_64`]}}                         | dup    | ALLOW     | amd64
            {`names`:[`dup`],`action`:`SCMP_ACT_KILL`,`excludes`:{`minKernel`:`4.8`}}                           | dup    | ALLOW     |
            {`names`:[`dup`],`action`:`SCMP_ACT_KILL`,`excludes`:{`caps`:[`CAP_BPF`]}}                          | dup    | KILL_THREAD | default set is assumed
            {`names`:[`dup`],`action`:`SCMP_ACT_LOG`},{`names`:[`dup`],`action`:`SCMP_ACT_KILL`}                | dup    | LOG       | has no effect
            {`name`:`dup`,`action`:`SCMP_ACT_KILL`,`args`:[{`op`:`SCMP_CMP_NE`,`value`:1},{`index`:1,`op`:`SCMP_CMP_EQ`}]},{`name`:`dup`,`action`:`SCMP_ACT_KILL`,`args`:[{`op`:`SCMP_CMP_EQ`}]} | dup | ALLOW | may compile them wrongly
            """)
    void aProfileMeansWhatTheRuntimeMakesOfIt(String entries, String call, String action, String warning)
            throws Exception {
        LoadedPolicy policy =
                read("{`defaultAction`:`SCMP_ACT_ALLOW`,`syscalls`:[" + entries + "]}", X86.withNominal(true));
        assertThat(policy.bundle().stack().run(SyscallCall.of(Abi.X86_64, call)))
                .hasToString(action);
        assertThat(policy.bundle().stack().run(SyscallCall.of(Abi.I386, call))).isEqualTo(Action.KILL_THREAD);
        assertThat(policy.warnings()).hasSize(warning == null ? 0 : 1).allMatch(text -> text.contains(warning));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                                                                | : the file is empty
            {`a`:1}                                                           | : not a policy
            {`defaultAction`:`SCMP_ACT_DENY`}                                 | :1: /defaultAction: 'SCMP_ACT_DENY' is not an action
            {`defaultAction`:`SCMP_ACT_LOG`,\\n`syscalls`:[{`names`:`dup`}]}  | :2: /syscalls/0/names: expected a list
            {`defaultAction`:`SCMP_ACT_LOG`,\\n                               | :2:1: not valid JSON
            {`defaultAction`:`SCMP_ACT_LOG`} {}                               | :1: more follows
            a: &x 1\\nkind: *y                                                | :2:9: not valid YAML: no anchor &y
            kind: A\\n---\\nkind: SeccompProfile\\nmetadata: {name: a}\\nspec:\\n  defaultAction: 1 | :6: /spec/defaultAction: expected a string
            [[ruleset]]\\nscoped = [`abi.all`]                                | : /ruleset/0/scoped/0: a group of rights needs 'abi'
            abi = 5\\n[[ruleset]] x                                          | :2:
            {`pathBeneath`:[{`allowedAccess`:[`execute`],`parent`:[`${a}`]}]} | :1: /pathBeneath/0/parent/0: '${a}' is not a variable
            """)
    void badInputIsLocated(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(PolicyException.class)
                .hasMessageStartingWith(folder.resolve("p") + message);
    }

    @Test
    void limitsAreEnforced() {
        String variable =
                "{`variable`:[{`name`:`a`,`literal`:[`x`,`y`]}],`pathBeneath`:[{`allowedAccess`:[`execute`],`parent`:[`%s`]}]}";
        assertThatThrownBy(() -> read(variable.replace("%s", "${a}".repeat(40))))
                .hasMessageContaining("more than 10000 paths");
        assertThatThrownBy(() -> read("[".repeat(100_000))).hasMessageContaining("nesting depth");
        assertThatThrownBy(() -> read("a: " + "[".repeat(100_000))).isInstanceOf(PolicyException.class);
        assertThatThrownBy(() -> read("a = " + "[".repeat(100_000))).isInstanceOf(PolicyException.class);
        assertThatThrownBy(() -> read(" ".repeat(InputFile.MAX_BYTES + 1))).hasMessageContaining("16 MiB");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"bundle-v1.json", "container.json", "service.yaml", "service.toml", "mistakes/socketcall.json"})
    void readsAlikeHoweverItWasSaved(String name) throws Exception {
        String text = Files.readString(fixture(name));
        List<Bundle> clean = bundles(text.getBytes(UTF_8));
        String windows = text.replace("\n", "\r\n");
        for (byte[] bytes : List.of(
                ("\ufeff" + windows).getBytes(UTF_8),
                windows.getBytes(UTF_16),
                text.getBytes(UTF_16LE),
                text.replace('\n', '\r').getBytes(UTF_8))) {
            assertThat(bundles(bytes)).isEqualTo(clean);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bundle-v1.json",
                "container.json",
                "service.yaml",
                "service.toml",
                "mistakes/socketcall.json",
                "raw"
            })
    void damagedInputLoadsOrGivesALocatedError(String name) throws Exception {
        byte[] whole = name.equals("raw")
                ? PolicyReader.read(fixture("container.json"))
                        .bundle()
                        .stack()
                        .filters()
                        .get(0)
                        .bytes()
                : Files.readAllBytes(fixture(name));
        Random random = new Random(1);
        int errors = 0;
        for (int round = 0; round < 400; round++) {
            byte[] bytes = Arrays.copyOf(whole, round % 4 == 0 ? random.nextInt(whole.length) : whole.length);
            for (int edits = round % 4; edits > 0; edits--) {
                bytes[random.nextInt(bytes.length)] =
                        random.nextBoolean() ? (byte) random.nextInt() : whole[random.nextInt(whole.length)];
            }
            try {
                bundles(bytes).forEach(bundle -> effective(bundle).syscalls());
            } catch (PolicyException e) {
                assertThat(e.getMessage())
                        .startsWith(folder.resolve("p") + ":")
                        .doesNotContain("\n", "Exception", "Source:");
                errors++;
            }
        }
        assertThat(errors).isGreaterThan(100);
    }

    private List<Bundle> bundles(byte[] bytes) throws IOException, PolicyException {
        return readAll(Files.write(folder.resolve("p"), bytes), List.of(), X86).stream()
                .map(LoadedPolicy::bundle)
                .toList();
    }
}
