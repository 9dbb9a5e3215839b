package dev.joulebox.assess.policy;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.analyzer.history.History;
import dev.joulebox.assess.Run;
import dev.joulebox.policy.Arch;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyCommandTest {
    private static final String IO_URING = "CVE-2026-46274";
    private static final String NF_TABLES = "CVE-2026-23111";

    @TempDir
    Path folder;

    private static Path fixture(String name) {
        return Repository.fixture("policies/" + name);
    }

    private static Path real(String name) {
        return Needs.shared("data/policies/" + name);
    }

    private Run eval(Path calls) {
        return Run.of(
                "policy",
                "eval",
                "--policy",
                fixture("mistakes/socketcall.json"),
                "--calls",
                calls,
                "--arch",
                "x86_64");
    }

    @Test
    void evalPrintsOneActionALine() throws IOException {
        assertThat(eval(fixture("calls.txt")).exits(0).out()).isEqualTo("ALLOW\nERRNO(1)\nALLOW\nKILL_THREAD\nALLOW\n");
        Path sheet = Files.writeString(
                folder.resolve("calls.csv"), "ABI;Name;Arg\r\nX86_64;Socket;01\r\n;;\r\namd64;41;-1\r\n", UTF_16);
        assertThat(eval(sheet).exits(0).out()).isEqualTo("ALLOW\nERRNO(1)\n");
    }

    @ParameterizedTest
    @CsvSource({
        "mips read, is not one of the ABIs",
        "x86_64 socketcall, x86_64 has no system call",
        "x86_64 read 0x10000000000000000, is not a 64-bit number",
        "x86_64 read 1 2 3 4 5 6 7, at most 6 arguments"
    })
    void evalPrintsNothingWhenALineIsWrong(String line, String cause) throws IOException {
        Run run = eval(Files.writeString(folder.resolve("calls"), "x86_64 read\n" + line))
                .exits(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("calls:2: ", cause);
    }

    @Test
    void showNamesArgumentsAndHolesOfDockersProfile() {
        Run run = Run.of("policy", "show", real("moby/default.json"), "--arch", "x86_64")
                .exits(0);
        assertThat(run.words())
                .contains("ERRNO(1) when family (all 64 bits) is AF_ALG, AF_VSOCK")
                .contains(
                        "ALLOW when (flags & CLONE_NEWNS|CLONE_NEWCGROUP|CLONE_NEWUTS|CLONE_NEWIPC|CLONE_NEWUSER|CLONE_NEWPID|CLONE_NEWNET) == 0")
                .contains("i386 socketcall gets round the rules on socket")
                .contains("x86_64 socket 0x100000026 runs as AF_ALG")
                .contains("Unknown namespaces, capabilities");
        assertThat(run.err()).contains("Docker's default set is assumed");
    }

    @Test
    void showGoesStageByStageAndNamesTheDecidingFilter() {
        assertThat(Run.of("policy", "show", fixture("bundle-v1.json")).exits(0).words())
                .containsSubsequence(
                        "0 pipe, 1 pipe",
                        "/home bind",
                        "beneath /home: write_file, read_file",
                        "Stage launch",
                        "Stage final",
                        "ALLOW: exit_group, write",
                        "every other call: KILL_PROCESS by filter 1 (final)");
        JsonNode stage = Run.of("policy", "show", real("cbpf/systemd-252-stack"), "--format", "json")
                .exits(0)
                .json()
                .at("/subjects/0/stages/0");
        assertThat(stage.at("/holes").findValuesAsText("kind")).contains("compat-abi", "multiplexer", "io-uring");
        assertThat(stage.at("/abis/x86_64/calls/socket").toString()).contains("AF_UNIX", "ERRNO(97) by filter");
        assertThat(Run.of("policy", "show", fixture("container.json")).exits(0).words())
                .contains("mount /tmp is writable and not noexec");
    }

    @Test
    void showWritesABundleThatReadsBackAsTheSamePolicy() {
        Path bundle = folder.resolve("copy.json");
        Run.of("policy", "show", fixture("container.json"), "--bundle", "--output", bundle)
                .exits(0);
        assertThat(Run.of("policy", "diff", fixture("container.json"), bundle)
                        .exits(0)
                        .out())
                .startsWith("copy is equivalent to container\n")
                .doesNotContain("wider");
    }

    @Test
    void diffProvesAProfileEquivalentToLibseccompsFilter() {
        Path filter = real("cbpf/libseccomp-2.6.0/podman-owncaps-x86_64-tree.bpf");
        assertThat(Run.of(
                                "policy",
                                "diff",
                                real("podman/seccomp.json"),
                                filter,
                                "--caps",
                                "docker,-MKNOD,-net_raw,-CAP_AUDIT_WRITE",
                                "--arch",
                                "x86_64")
                        .exits(0)
                        .out())
                .contains("is equivalent");
    }

    @Test
    void diffListsWitnessesAndTheVerdictsThatChange() {
        JsonNode diff = Run.of(
                        "policy",
                        "diff",
                        real("moby/default.json"),
                        real("moby/default-2023-io_uring-allowed.json"),
                        "--arch",
                        "x86_64",
                        "--kernel",
                        "6.18.20",
                        "--caps",
                        "docker",
                        "--runtime",
                        "docker",
                        "--descriptors",
                        "pipe,pipe,pipe",
                        "--format",
                        "json",
                        "--fail-if-wider")
                .exits(1)
                .json();
        assertThat(diff.path("changes").findValuesAsText("witness"))
                .contains("x86_64 io_uring_setup", "x86_64 socket 0x26");
        assertThat(diff.path("verdicts")
                        .valueStream()
                        .filter(change -> change.path("cve").asText().equals(IO_URING)))
                .singleElement()
                .satisfies(change ->
                        assertThat(change.findValuesAsText("direct")).containsExactly("blocked", "reachable"));
    }

    @Test
    void anAssessmentAssumesNoCapabilitySet() {
        Path docker = real("moby/default.json");
        Run unknown = Run.of("--kernel", "6.18.1", "--policy", docker, "--descriptors", "none", "--format", "json")
                .exits(0);
        assertThat(unknown.finding(NF_TABLES).at("/subjects/default/direct").asText())
                .isEqualTo("reachable");
        Run stated = Run.of(
                        "--kernel",
                        "6.18.1",
                        "--policy",
                        docker,
                        "--descriptors",
                        "none",
                        "--caps",
                        "docker",
                        "--runtime",
                        "docker",
                        "--format",
                        "json")
                .exits(0);
        assertThat(stated.finding(NF_TABLES).at("/subjects/default/direct").asText())
                .isEqualTo("blocked");
        assertThat(Run.of("--kernel", "6.18.1", "--caps", "docker").exits(2).err())
                .contains("describe a --policy");
    }

    @Test
    void probeConfirmsARealStackAndRecordsIt() throws Exception {
        Needs.that(
                Files.exists(Path.of("/proc/sys/kernel/seccomp")) && Arch.host().isPresent(), "Linux with seccomp");
        Path store = folder.resolve("store.db");
        Path policy = fixture("container.json");
        JsonNode probe = Run.of("policy", "probe", policy, "--db", store, "--format", "json")
                .exits(0)
                .json();
        assertThat(probe.path("probeVersion").asInt()).isEqualTo(1);
        assertThat(probe.path("calls").findValuesAsText("status"))
                .contains("confirmed")
                .doesNotContain("disagrees");
        assertThat(probe.path("calls").findValuesAsText("call"))
                .anyMatch(call -> call.endsWith(" futex 0x0 0xb"))
                .noneMatch(call -> call.equals("x86_64 write"));
        Run.of("--kernel", "6.18.56", "--policy", policy, "--db", store, "--record")
                .exits(0);
        assertThat(new History(store).entries().get(0).probes()).hasSize(1);
    }

    @Test
    void misuseIsExplained() {
        assertThat(Run.of("policy").exits(2).err()).contains("show, eval, diff, probe");
        assertThat(Run.of("policy", "diff", fixture("container.json")).exits(2).err())
                .contains("name two policies");
        assertThat(Run.of("policy", "eval", fixture("service.yaml")).exits(2).err())
                .contains("--profile: base, service");
        assertThat(Run.of("policy", "show", fixture("container.json"), "--stage", "x")
                        .exits(2)
                        .err())
                .contains("stages: final");
        assertThat(Run.of("policy", "show", fixture("container.json"), "--caps", "root")
                        .exits(2)
                        .err())
                .contains("--caps: ");
    }
}
