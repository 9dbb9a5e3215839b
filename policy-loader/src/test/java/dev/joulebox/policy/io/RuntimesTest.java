package dev.joulebox.policy.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.engine.Change;
import dev.joulebox.policy.engine.PolicyDiff;
import dev.joulebox.policy.format.ContainerRuntime;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A profile under each engine, runtime and architecture, and under all of them at once. */
class RuntimesTest {
    private static final ReadOptions CLOSED = ReadOptions.NONE.withCapabilities(Set.of());

    private static final String[] CALLS = {"socket", "socketcall", "ioctl", "mseal"};

    @TempDir
    Path folder;

    private LoadedPolicy read(String text, ReadOptions options) throws IOException, PolicyException {
        return PolicyReader.read(Files.writeString(folder.resolve("p"), text.replace('`', '"')), options);
    }

    private static LoadedPolicy fixture(String name, ReadOptions options) throws PolicyException {
        return PolicyReader.read(Repository.fixture("policies/runtimes/" + name + ".json"), options);
    }

    private static boolean runs(Bundle bundle, Abi abi, String name, long... args) {
        return bundle.stack().outcome(SyscallCall.of(abi, name, args)).mayRun();
    }

    @Test
    void withNoArchitectureEachHostGetsItsOwnRules() throws PolicyException {
        Bundle bundle =
                fixture("arm-only", CLOSED.withRuntime(ContainerRuntime.DOCKER)).bundle();
        assertThat(bundle.arch()).isEmpty();
        assertThat(runs(bundle, Abi.AARCH64, "futex")).isTrue();
        assertThat(runs(bundle, Abi.X86_64, "futex")).isFalse();
        assertThat(runs(bundle, Abi.X86_64, "write")).isTrue();
        assertThat(runs(bundle, Abi.I386, "write")).isFalse();
        assertThat(runs(bundle, Abi.ARM, "write")).isFalse();
    }

    @Test
    void theHostsOwnAbiIsCoveredThoughTheProfileListsAnother() throws Exception {
        Bundle bundle = read("{`defaultAction`:`SCMP_ACT_ALLOW`,`architectures`:[`SCMP_ARCH_X86`]}", CLOSED)
                .bundle();
        assertThat(Stream.of(Abi.values()).filter(abi -> runs(bundle, abi, "write")))
                .containsExactly(Abi.X86_64, Abi.I386, Abi.AARCH64);
    }

    @Test
    void aProfileTooLargeForOneFilterOnBothHostsGetsOneForEach() throws Exception {
        String rules = IntStream.range(0, 900)
                .mapToObj(i -> "{`names`:[`ioctl`,`fcntl`,`prctl`],`action`:`SCMP_ACT_ALLOW`,`args`:[{`index`:1,"
                        + "`op`:`SCMP_CMP_EQ`,`value`:" + 2 * i + "}]}")
                .collect(Collectors.joining(","));
        Bundle bundle = read("{`defaultAction`:`SCMP_ACT_ERRNO`,`syscalls`:[" + rules + "]}", CLOSED)
                .bundle();
        assertThat(bundle.stack().filters()).hasSize(2);
        for (Abi abi : Abi.values()) {
            assertThat(runs(bundle, abi, "ioctl", 0, 1798))
                    .as("%s", abi)
                    .isEqualTo(abi == abi.arch().nativeAbi());
            assertThat(runs(bundle, abi, "ioctl", 0, 1797)).isFalse();
        }
    }

    /** The last column names the runtimes under which x86_64 {@code dup(0)} runs. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            `SCMP_ACT_ERRNO` | {`names`:[`dup`],`action`:`SCMP_ACT_ALLOW`,`includes`:{`caps`:[`CAP_BPF`]}}   | containerd
            `SCMP_ACT_ERRNO` | {`names`:[`dup`],`action`:`SCMP_ACT_ALLOW`,`excludes`:{`arches`:[`amd64`]}}   | containerd
            `SCMP_ACT_ERRNO` | {`names`:[`dup`],`action`:`SCMP_ACT_ALLOW`,`includes`:{`minKernel`:`9.0`}}    | podman containerd cri-o
            `SCMP_ACT_ERRNO` | {`names`:[`dup`],`action`:`SCMP_ACT_ALLOW`,`ıncludes`:{`caps`:[`CAP_BPF`]}}   | docker podman containerd cri-o
            `SCMP_ACT_ALLOW` | {`names`:[`dup`],`action`:`SCMP_ACT_KILL`,`excludes`:{`minKernel`:`4.8`}}     | docker
            `SCMP_ACT_ALLOW` | {`names`:[`dup`],`action`:`SCMP_ACT_KILL`,`includes`:{`caps`:[`CAP_BPF`]}}    | docker podman cri-o
            `SCMP_ACT_ALLOW` | {`name`:`dup`,`action`:`SCMP_ACT_KILL`}                                       | containerd
            `SCMP_ACT_ERRNO` | {`name`:`dup`,`action`:`SCMP_ACT_ALLOW`}                                      | docker podman cri-o
            `SCMP_ACT_ERRNO` | {`names`:[`dup`],`action`:`SCMP_ACT_ERRNO`,`errno`:`ENOSYS`},{`names`:[`dup`],`action`:`SCMP_ACT_ALLOW`} | docker containerd
            `SCMP_ACT_ERRNO`,`defaultErrnoRet`:38 | {`names`:[`dup`],`action`:`SCMP_ACT_ERRNO`},{`names`:[`dup`],`action`:`SCMP_ACT_ALLOW`} | docker
            """)
    void aCallRunsIfOneRuntimeLetsIt(String otherwise, String entries, String runtimes) throws Exception {
        String text = "{`defaultAction`:" + otherwise + ",`syscalls`:[" + entries + "]}";
        ReadOptions options = CLOSED.withKernel(new ReadOptions.Kernel(6, 18));
        LoadedPolicy unstated = read(text, options);
        assertThat(runs(unstated.bundle(), Abi.X86_64, "dup")).isTrue();
        List<String> running = new ArrayList<>();
        for (ContainerRuntime runtime : ContainerRuntime.values()) {
            LoadedPolicy named = read(text, options.withRuntime(runtime));
            assertThat(named.bundle()).isEqualTo(unstated.under(runtime));
            assertThat(named.byRuntime()).isEmpty();
            if (runs(named.bundle(), Abi.X86_64, "dup")) {
                running.add(runtime.toString());
            }
        }
        assertThat(String.join(" ", running)).isEqualTo(runtimes);
        assertThat(unstated.byRuntime().isEmpty()).isEqualTo(running.size() == 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"`names`:[`dup\\u0000`]", "`names\\u0000`:[`dup`]"})
    void aTextThatCReadsShorterThanGoIsRefused(String member) {
        assertThatThrownBy(() -> read(
                        "{`defaultAction`:`SCMP_ACT_KILL`,`syscalls`:[{`action`:`SCMP_ACT_ALLOW`," + member + "}]}",
                        CLOSED))
                .hasMessageContainingAll("p:1:", "a zero character");
    }

    @Test
    void anUnstatedKernelMayBeAny() throws Exception {
        String text = "{`defaultAction`:`SCMP_ACT_ALLOW`,`syscalls`:[{`names`:[`dup`],`action`:`SCMP_ACT_KILL`,"
                + "`includes`:{`minKernel`:`5.10`}}]}";
        ReadOptions docker = CLOSED.withRuntime(ContainerRuntime.DOCKER);
        assertThat(runs(read(text, docker).bundle(), Abi.X86_64, "dup")).isTrue();
        assertThat(runs(
                        read(text, docker.withKernel(new ReadOptions.Kernel(5, 10)))
                                .bundle(),
                        Abi.X86_64,
                        "dup"))
                .isFalse();
    }

    @Test
    void crunMayStopAtTheSixthCondition() throws PolicyException {
        Bundle verdict = fixture("seven-conditions", CLOSED).bundle();
        assertThat(runs(verdict, Abi.X86_64, "socket", 16)).isTrue();
        assertThat(runs(verdict, Abi.X86_64, "socket", 11)).isFalse();
        Bundle nominal = fixture(
                        "seven-conditions", CLOSED.withArch(Arch.X86_64).withNominal(true))
                .bundle();
        assertThat(runs(nominal, Abi.X86_64, "socket", 16)).isFalse();
    }

    @Test
    void aDenialCountsOnlyIfEveryLibseccompKnowsTheCall() throws Exception {
        String text = "{`defaultAction`:`SCMP_ACT_ALLOW`,`syscalls`:[{`names`:[`io_uring_setup`,`process_madvise`,"
                + "`futex_wait`],`action`:`SCMP_ACT_ERRNO`}]}";
        Bundle bundle = read(text, CLOSED).bundle();
        assertThat(runs(bundle, Abi.X86_64, "io_uring_setup")).isFalse();
        assertThat(runs(bundle, Abi.X86_64, "process_madvise")).isTrue();
        assertThat(runs(bundle, Abi.AARCH64, "futex_wait")).isTrue();
    }

    @Test
    void everyCallFromAfterLinux58MayBeUnknownToLibseccomp() throws Exception {
        List<String> names = Abi.AARCH64.syscalls().entrySet().stream()
                .filter(call ->
                        call.getValue() > Abi.AARCH64.number("faccessat2").orElseThrow())
                .map(Map.Entry::getKey)
                .toList();
        Bundle bundle = read(
                        "{`defaultAction`:`SCMP_ACT_ALLOW`,`syscalls`:[{`action`:`SCMP_ACT_ERRNO`,`names`:[`"
                                + String.join("`,`", names) + "`]}]}",
                        CLOSED)
                .bundle();
        assertThat(names).hasSizeGreaterThan(25).allMatch(name -> runs(bundle, Abi.AARCH64, name));
    }

    private static String manifest(String version, String metadata, String spec, String baseRules) {
        String head = "apiVersion: security-profiles-operator.x-k8s.io/" + version + "\nkind: SeccompProfile\n";
        return head + "metadata: {name: a" + metadata + "}\nspec: {defaultAction: SCMP_ACT_ERRNO, " + spec + "}\n---\n"
                + head + "metadata: {name: b, namespace: one}\nspec: {defaultAction: SCMP_ACT_ERRNO, syscalls: ["
                + baseRules + "]}\n";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            v1beta1 | ~~                                    | syscalls: [ONLY_UNIX]                     | ~~        | false
            v1beta1 | ~~                                    | disabled: false, syscalls: [ONLY_UNIX]    | ~~        | false
            v1beta1 | ~~                                    | disabled: true                            | ~~        | true
            v1      | ~~                                    | state: Disabled                           | ~~        | true
            v1      | , labels: {spo.x-k8s.io/partial: 'y'} | syscalls: []                              | ~~        | true
            v1      | ~~                                    | Syscalls: [ONLY_UNIX]                     | ~~        | true
            v1beta1 | ~~                                    | baseProfileName: b, syscalls: [ONLY_UNIX] | ~~        | true
            v1      | ~~                                    | baseProfileName: b, syscalls: [ONLY_UNIX] | ~~        | false
            v1      | ~~                                    | baseProfileName: b, syscalls: [ONLY_UNIX] | ONLY_UNIX | true
            v1      | ~~ | baseProfileName: b, syscalls: [{names: [socket], action: SCMP_ACT_KILL}] | {names: [socket], action: SCMP_ACT_ALLOW} | true
            v1      | ~~ | defaultErrnoRet: 38, syscalls: [{names: [socket], action: SCMP_ACT_ERRNO}, {names: [socket], action: SCMP_ACT_LOG}] | ~~ | true
            """)
    void aSeccompProfileMeansWhateverTheOperatorMayInstall(
            String version, String metadata, String spec, String base, boolean runs) throws Exception {
        String text = manifest(version, metadata, spec, base)
                .replace("ONLY_UNIX", "{names: [socket], action: SCMP_ACT_ALLOW, args: [{op: SCMP_CMP_EQ, value: 1}]}");
        Bundle bundle = ReadersTest.readAll(Files.writeString(folder.resolve("p"), text), List.of(), CLOSED)
                .get(0)
                .bundle();
        assertThat(bundle.arch()).isEmpty();
        assertThat(runs(bundle, Abi.AARCH64, "socket", 16)).isEqualTo(runs);
    }

    @Test
    void aBaseOfAnotherNamespaceIsNotTheBase() {
        assertThatThrownBy(() -> read(manifest("v1beta1", ", namespace: two", "baseProfileName: b", ""), CLOSED))
                .hasMessageContaining("another namespace");
    }

    @Test
    void containerdsReadingIsWhatAPodReallyGot() throws PolicyException {
        Path pod = Needs.shared("data/services/pods/localhost-docker");
        Bundle live = PolicyReader.read(pod.resolve("live.json")).bundle();
        ReadOptions options = CLOSED.withArch(Arch.X86_64);
        LoadedPolicy profile = PolicyReader.read(pod.resolve("profile.json"), options);
        assertThat(widenings(profile.under(ContainerRuntime.CONTAINERD), live)).isEmpty();
        assertThat(widenings(profile.bundle(), live)).isEmpty();
        assertThat(widenings(profile.under(ContainerRuntime.DOCKER), live)).isNotEmpty();
    }

    @Test
    void noRealContainerGotMoreCallsThanItsConfigurationIsReadToAllow() throws Exception {
        try (Stream<Path> files = Files.walk(Needs.shared("data/services"))) {
            List<Path> configs =
                    files.filter(file -> file.endsWith("config.json")).toList();
            assertThat(configs).hasSizeGreaterThan(15);
            for (Path config : configs) {
                Bundle live =
                        PolicyReader.read(config.resolveSibling("live.json")).bundle();
                assertThat(widenings(PolicyReader.read(config).bundle(), live))
                        .as("%s", config)
                        .isEmpty();
            }
        }
    }

    /** What the second's filters let run on its hosts, and the first's do not. */
    private static List<Change> widenings(Bundle first, Bundle second) {
        return PolicyDiff.of(Bundle.of(first.stack()), Bundle.of(second.stack()), second.arch(), Landlock.LATEST_ABI)
                .widenings();
    }

    @Test
    void whatIsLeftUnstatedNeverNarrowsAProfile() throws Exception {
        Random random = new Random(13);
        int wider = 0;
        for (int round = 0; round < 150; round++) {
            String text = profile(random);
            Bundle unstated = read(text, ReadOptions.NONE).bundle();
            for (int each = 0; each < 4; each++) {
                ReadOptions options = ReadOptions.NONE.withNominal(random.nextInt(4) == 0);
                options = each > 0 ? options.withArch(pick(random, Arch.values())) : options;
                options = each != 1 ? options.withRuntime(pick(random, ContainerRuntime.values())) : options;
                options = random.nextBoolean()
                        ? options.withKernel(new ReadOptions.Kernel(pick(random, 4, 5, 6), 9))
                        : options;
                options = random.nextBoolean()
                        ? options.withCapabilities(pick(random, Set.of(), Set.of(Capability.BPF)))
                        : options;
                Bundle stated = read(text, options).bundle();
                for (int sample = 0; sample < 400; sample++) {
                    Abi abi = pick(random, Abi.values());
                    String name = pick(random, CALLS);
                    long[] args = random.longs(3, 0, 9).toArray();
                    if (abi.number(name).isPresent()
                            && stated.arch().map(abi.arch()::equals).orElse(true)) {
                        boolean always = runs(unstated, abi, name, args);
                        boolean here = runs(stated, abi, name, args);
                        assertThat(always || !here)
                                .as("%s %s %s under %s with %s", abi, name, args, text, options)
                                .isTrue();
                        wider += always && !here ? 1 : 0;
                    }
                }
            }
        }
        assertThat(wider).isGreaterThan(1000);
    }

    private static String profile(Random random) {
        List<String> entries = new ArrayList<>();
        for (int left = 1 + random.nextInt(6); left > 0; left--) {
            String name = pick(random, CALLS);
            String conditions = IntStream.range(0, pick(random, 0, 0, 1, 1, 2, 7))
                    .mapToObj(i -> "{`index`:" + random.nextInt(3) + ",`op`:`SCMP_CMP_"
                            + pick(random, "EQ", "EQ", "EQ", "NE", "LT") + "`,`value`:" + random.nextInt(9) + "}")
                    .collect(Collectors.joining(","));
            String gate = pick(
                    random, "`caps`:[`CAP_BPF`]", "`arches`:[`arm64`]", "`arches`:[`amd64`]", "`minKernel`:`5.10`");
            entries.add("{"
                    + pick(random, "`names`:[`" + name + "`]", "`names`:[`" + name + "`]", "`name`:`" + name + "`")
                    + ",`action`:`SCMP_ACT_"
                    + pick(random, "ALLOW`", "ALLOW`", "ERRNO`", "ERRNO`,`errnoRet`:38", "ERRNO`,`errno`:`ENOSYS`")
                    + pick(random, "", ",`includes`:{" + gate + "}", ",`excludes`:{" + gate + "}")
                    + ",`args`:[" + conditions + "]}");
        }
        return "{`defaultAction`:`SCMP_ACT_"
                + pick(random, "ALLOW`", "ERRNO`", "ERRNO`,`defaultErrnoRet`:38", "ERRNO`,`defaultErrno`:`ENOSYS`")
                + pick(
                        random,
                        "",
                        ",`architectures`:[`SCMP_ARCH_X86`,`SCMP_ARCH_ARM`]",
                        ",`archMap`:[{`architecture`:`SCMP_ARCH_X86_64`,`subArchitectures`:[`SCMP_ARCH_X86`,`SCMP_ARCH_X32`]}]")
                + ",`syscalls`:[" + String.join(",", entries) + "]}";
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
