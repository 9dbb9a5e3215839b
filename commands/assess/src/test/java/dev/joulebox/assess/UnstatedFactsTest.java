package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.analyzer.output.Format;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A verdict holds for every value of what the user did not say, and what was said must agree. */
class UnstatedFactsTest {
    private static final String GHOSTLOCK = "CVE-2026-43499";
    private static final String GATED = """
            {"defaultAction": "SCMP_ACT_ERRNO", "syscalls": [
              {"names": ["write", "exit_group"], "action": "SCMP_ACT_ALLOW"},
              {"names": ["futex", "io_uring_setup"], "action": "SCMP_ACT_ALLOW", "includes": %s}]}
            """;

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Run profile(String includes, Object... more) throws IOException {
        List<Object> args = new ArrayList<>(List.of(more));
        args.addAll(List.of("--caps=none", "--descriptors=pipe,pipe,pipe", "--format=json", "--policy"));
        args.add(file("app.json", GATED.formatted(includes)));
        return Run.of(args.toArray()).exits(0);
    }

    private static String direct(Run run, String cve, String subject) {
        return run.finding(cve).at("/subjects/" + subject + "/direct").asText();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    arm64 | 6.18.20                 |         |                 | reachable | x86_64 aarch64
                    amd64 | 6.18.20                 |         |                 | reachable | x86_64 aarch64
                    arm64 | 6.18.20                 | x86_64  |                 | blocked   | x86_64
                    arm64 | 6.18.20                 |         | CONFIG_X86_64=y | blocked   | x86_64
                    arm64 | 6.18.20                 |         | CONFIG_ARM64=y  | reachable | aarch64
                    amd64 | 6.18.20-1.el11.aarch64  |         |                 | blocked   | aarch64
                    arm64 | 6.18.20+deb14-amd64     |         |                 | blocked   | x86_64
                    """)
    void aProfileIsJudgedOnEachArchitectureThatTheHostMayHave(
            String only, String kernel, String arch, String config, String direct, String judgedOn) throws Exception {
        List<Object> args = new ArrayList<>(List.of("--kernel", kernel, "--runtime=docker"));
        if (arch != null) {
            args.add("--arch=" + arch);
        }
        if (config != null) {
            args.add("--config=" + file("config", config));
        }
        Run run = profile("{\"arches\": [\"" + only + "\"]}", args.toArray());
        assertThat(direct(run, GHOSTLOCK, "app")).isEqualTo(direct);
        assertThat(run.json().at("/subjects/0/architectures").valueStream().map(JsonNode::asText))
                .containsExactly(judgedOn.split(" "));
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void everyFormatNamesTheArchitectures(Format format) throws Exception {
        String both = format == Format.JSON ? "[ \"x86_64\", \"aarch64\" ]" : "x86_64 and aarch64";
        assertThat(Run.of("--kernel=6.18.56", "--format=" + format)
                        .exits(0)
                        .words()
                        .replace("\\_", "_"))
                .contains(both);
        assertThat(Run.of("gate", "--kernel=6.18.56", "--format=" + format)
                        .words()
                        .replace("\\_", "_"))
                .contains(both);
    }

    @Test
    void subjectsOfDifferentArchitecturesAreToldApart() throws Exception {
        assertThat(Run.of(
                                "--kernel=6.18.56",
                                "--policy",
                                Repository.fixture("bundles/aarch64/hello.json"),
                                Repository.fixture("bundles/x86_64/clock.json"),
                                Repository.fixture("bundles/x86_64/files.json"))
                        .words())
                .contains("Judged on aarch64 for hello; x86_64 for the others");
    }

    @Test
    void flawsOfArchitecturesThatNoSubjectRunsOnAreCleared() throws Exception {
        Path arm = file("arm.yaml", "architectures: [aarch64]\n" + Cases.review("{syscall: write}"));
        Run ours = Run.of("--kernel=6.18.20", "--format=json", "--reviews", arm);
        for (String foreign : List.of("CVE-2026-53108", "CVE-2026-64082")) {
            assertThat(ours.finding(foreign).path("host").asText()).isEqualTo("not-affected");
        }
        assertThat(ours.finding(Cases.CVE).path("host").asText()).isEqualTo("affected");
        assertThat(ours.finding(Cases.CVE)
                        .at("/subjects/hello/evidence/witnesses/0")
                        .asText())
                .startsWith("aarch64 write");

        Path x86 = Repository.fixture("bundles/x86_64/hello.json");
        assertThat(Run.of("--kernel=6.18.20", "--format=json", "--reviews", arm, "--policy", x86)
                        .finding(Cases.CVE)
                        .path("host")
                        .asText())
                .isEqualTo("not-affected");
    }

    @Test
    void ourOwnProgramsAreJudgedOnBothOfTheirBuilds() throws Exception {
        // Only x86-64 has arch_prctl, and only its launch stage needs it.
        Path review = file("r.yaml", Cases.review("{syscall: arch_prctl, exact: true}"));
        Map.of("--all", "reachable", "--arch=x86_64", "reachable", "--arch=aarch64", "blocked")
                .forEach((arch, direct) -> assertThat(direct(
                                Run.of("--kernel=6.18.20", "--format=json", "--reviews", review, arch),
                                Cases.CVE,
                                "launch"))
                        .isEqualTo(direct));
    }

    @Test
    void theReportSaysWhatNamingTheRuntimeWouldChange() throws Exception {
        String gated = "{\"caps\": [\"CAP_SYS_ADMIN\"]}";
        Run any = profile(gated, "--kernel=6.18.20");
        assertThat(direct(any, "CVE-2026-46274", "app")).isEqualTo("reachable");
        for (String runtime : List.of("docker", "containerd")) {
            Run named = profile(gated, "--kernel=6.18.20", "--runtime=" + runtime);
            JsonNode before = any.json().path("findings");
            JsonNode after = named.json().path("findings");
            long changed = IntStream.range(0, before.size())
                    .filter(i -> before.get(i).path("host").asText().matches("affected|unknown"))
                    .filter(i -> Stream.of("/subjects/app/direct", "/subjects/app/indirect")
                            .anyMatch(key ->
                                    !before.get(i).at(key).equals(after.get(i).at(key))))
                    .count();
            assertThat(any.json().at("/runtimeChanges/" + runtime).asLong(-1)).isEqualTo(changed);
            assertThat(changed > 0).isEqualTo(runtime.equals("docker"));
            assertThat(named.json().path("runtime").asText()).isEqualTo(runtime);
        }
        assertThat(any.json().path("notes").toString()).contains("--runtime would change");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    6.18.20          | --config=# Linux/x86 6.12.43 Kernel Configuration   | config of Linux 6.12.43
                    6.1.20           | --config=# Linux/x86 6.12.43 Kernel Configuration   | config of Linux 6.12.43
                    6.18.20          | --config=# Linux/riscv 6.18.2 Kernel Configuration  | config for riscv
                    6.18.20          | --config=CONFIG_X86_32=y                            | config for i386
                    6.18.20-1-arm64  | --config=CONFIG_X86_64=y                            | another architecture
                    6.18.20-1-arm64  | --config=# Linux/x86 6.18.20 Kernel Configuration   | another architecture
                    6.18.20-1-amd64  | --arch=aarch64                                      | another architecture
                    6.1.0-9.x86_64   | --arch=arm64                                        | another architecture
                    6.1.0-9.ppc64le  | --all                                               | only x86_64 and aarch64
                    6.1.0-9-686-pae  | --all                                               | only x86_64 and aarch64
                    6.1.21-v7l+      | --all                                               | only x86_64 and aarch64
                    5.15.0-9-generic | --upstream=6.18.56                                  | cannot equal 6.18.56
                    6.18.56-acme     | --upstream=6.18.20                                  | cannot equal 6.18.20
                    """)
    void factsThatContradictEachOtherAreRefused(String kernel, String option, String message) throws Exception {
        String given = option.startsWith("--config=")
                ? "--config=" + file("config", option.substring("--config=".length()) + "\nCONFIG_A=y\n")
                : option;
        Run run = Run.of("--kernel", kernel, given).exits(2);
        assertThat(run.err()).contains(message);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"6.8.0-686-generic", "6.6.31+rpt-rpi-v8", "6.8.0-45-generic-64k", "5.15.153.1-microsoft-standard-WSL2"})
    void aNameThatTellsNoArchitectureLeavesItOpen(String kernel) {
        assertThat(Host.of(kernel).arch()).isEmpty();
    }

    @Test
    void whatOneRuntimeAlwaysAllowedHidesNoWideningUnderAnother() throws Exception {
        Path baseline = file(
                "baseline.json",
                profile("{\"caps\": [\"CAP_SYS_ADMIN\"]}", "--kernel=6.18.20").out());
        Path app = folder.resolve("app.json");
        List<Object> gate = List.of(
                "gate",
                "--kernel=6.18.20",
                "--fail-on=widened",
                "--caps=none",
                "--descriptors=pipe,pipe,pipe",
                "--baseline",
                baseline,
                "--policy",
                app);
        Run.of(gate.toArray()).exits(0);
        Files.writeString(app, GATED.formatted("{}"));
        assertThat(Run.of(gate.toArray()).exits(1).words()).contains("futex");
        Run.of(Stream.concat(gate.stream(), Stream.of("--runtime=docker")).toArray())
                .exits(1);
        Run.of(Stream.concat(gate.stream(), Stream.of("--runtime=containerd")).toArray())
                .exits(0);
    }

    @Test
    void aConfigWithNoKernelIsNotDropped() throws Exception {
        assertThat(Run.of("policy", "show", Policies.save(folder, "app"), "--config", file("config", "CONFIG_A=y"))
                        .exits(2)
                        .err())
                .contains("name the kernel");
    }

    @Test
    void aSkippedPolicyIsNamedAndFailsTheGate() throws Exception {
        Path policies = folder.resolve("policies");
        Policies.save(policies, "app");
        Files.writeString(policies.resolve("README.md"), "Our policies");
        Object[] gate = {"gate", "--kernel=6.18.56", "--fail-on=unreviewed", "--policy", policies, "--format=json"};
        Path baseline = file("baseline.json", Run.of(gate).out());
        Object[] known = Stream.concat(Stream.of(gate), Stream.of("--baseline", baseline))
                .toArray();
        assertThat(Run.of(known).exits(0).json().path("skipped").toString()).contains("README.md");

        Files.writeString(policies.resolve("web.conf"), "profile: unconfined\n");
        assertThat(Run.of(known).exits(1).json().at("/gate/nothingToJudge").toString())
                .contains("web.conf");
    }

    @Test
    void aReviewCountsUnderAnyNameAndOtherFilesAreNamed() throws Exception {
        Path reviews = Files.createDirectory(folder.resolve("reviews"));
        Files.writeString(reviews.resolve("flaw.YAML.txt"), Cases.review("{syscall: write}"));
        Files.writeString(reviews.resolve("flaw.yaml~"), Cases.review("{syscall: bpf}"));
        Run run = Run.of("--kernel=6.18.20", "--format=json", "--reviews", reviews);
        assertThat(direct(run, Cases.CVE, "hello")).isEqualTo("reachable");
        assertThat(run.err()).contains("skipped", "flaw.yaml~");
    }

    @Test
    void aProjectsModifiersDescribeItsOwnSubjectsAlone() throws Exception {
        Path open = file("open.json", "{\"defaultAction\": \"SCMP_ACT_ALLOW\"}");
        Path other = file("other.json", "{\"defaultAction\": \"SCMP_ACT_ALLOW\"}");
        file("inner.json", "{\"defaultAction\": \"SCMP_ACT_ERRNO\"}");
        Path project = file("joulebox.yaml", """
                projectVersion: 1
                kernel: 6.18.20
                policy: open.json
                with: inner.json
                descriptors: [pipe, pipe, pipe]
                caps: none
                """);
        assertThat(direct(Run.of("--project", project, "--format=json"), GHOSTLOCK, "open"))
                .isEqualTo("blocked");
        assertThat(direct(Run.of("--project", project, "--format=json", "--policy", open), GHOSTLOCK, "open"))
                .isEqualTo("blocked");
        Run foreign = Run.of("--project", project, "--format=json", "--policy", other);
        assertThat(direct(foreign, GHOSTLOCK, "other")).isEqualTo("reachable");
        assertThat(foreign.err()).contains("leaving out with, caps, descriptors");
    }

    @Test
    void aProjectsDateIsNoWordOnOtherRecords() throws Exception {
        Path project = file("joulebox.yaml", "projectVersion: 1\nkernel: 6.18.20\ndata-date: 2026-08-20\n");
        Run run = Run.of("--project", project, "--format=json", "--feed", Repository.fixture("records/kernel-cna"));
        assertThat(run.json().path("dataDate").asText()).isNotEqualTo("2026-08-20");
    }
}
