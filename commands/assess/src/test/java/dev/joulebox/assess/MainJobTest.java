package dev.joulebox.assess;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainJobTest {
    private static final String GHOSTLOCK = "CVE-2026-43499";
    private static final List<String> CASES = List.of(GHOSTLOCK, "CVE-2026-46274", "CVE-2026-23111", "CVE-2025-38686");
    private static final List<String> PROGRAMS = List.of("hello", "goroutines", "clock", "files");

    @TempDir
    Path folder;

    private static String statuses(JsonNode verdict) {
        return verdict.path("classification").asText() + " "
                + verdict.path("direct").asText() + " "
                + verdict.path("indirect").asText();
    }

    private static Map<String, JsonNode> subjects(Run run) {
        return run.json()
                .path("subjects")
                .valueStream()
                .collect(Collectors.toMap(subject -> subject.path("name").asText(), subject -> subject));
    }

    @ParameterizedTest
    @CsvSource({"x86_64", "aarch64"})
    void theFourCasesArePatchedAndBlockedWithNoGoAndNoCache(String arch) {
        Map<String, String> bare =
                Map.of("PATH", "", "JOULEBOX_GOROOT", "/missing", "XDG_CACHE_HOME", folder.toString());
        Run run = Run.with(bare, false, "--kernel", "6.18.56", "--arch", arch, "--format", "json")
                .exits(0);
        for (String cve : CASES) {
            JsonNode finding = run.finding(cve);
            assertThat(finding.path("host").asText()).isEqualTo("patched");
            assertThat(PROGRAMS)
                    .allSatisfy(
                            name -> assertThat(statuses(finding.path("subjects").path(name)))
                                    .isEqualTo("patched blocked unverified"));
        }
        assertThat(subjects(run).get("hello").path("syscalls")).hasToString("[\"exit_group\",\"write\"]");
        assertThat(subjects(run).get("hello").at("/bundle/arch").asText()).isEqualTo(arch);
        assertThat(List.of("launch", "compiler", "translator"))
                .allSatisfy(
                        name -> assertThat(subjects(run).get(name).path("role").asText())
                                .isEqualTo("trusted"));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theShellIsInTheDefaultAssessmentOnlyAndAFolderOfBundlesCanBeAssessed() throws Exception {
        Run all = Run.of("--kernel", "6.18.56", "--format", "json").exits(0);
        assertThat(all.json().path("unconfined").findValuesAsText("name")).contains("playd");
        for (String name : List.of("shell", "shell-tty")) {
            JsonNode shell = subjects(all).get(name);
            assertThat(shell.path("role").asText()).isEqualTo("shell");
            assertThat(CASES)
                    .allSatisfy(cve -> assertThat(all.finding(cve)
                                    .at("/subjects/" + name + "/direct")
                                    .asText())
                            .isEqualTo("blocked"));
            Files.writeString(
                    folder.resolve("kept-" + name + ".json"),
                    shell.path("bundle").toString());
        }
        Run kept = Run.of("--kernel", "6.18.56", "--format", "json", "--policy", folder)
                .exits(0);
        assertThat(subjects(kept)).containsOnlyKeys("kept-shell", "kept-shell-tty");
        assertThat(kept.json().path("unconfined")).isEmpty();
    }

    @Test
    void compilingTheReferenceSourcesGivesTheSameFindings() {
        List<Object> args = new ArrayList<>(List.of("--kernel", "6.18.56", "--format", "json", "--program"));
        PROGRAMS.forEach(name -> args.add(Repository.fixture(name + ".go")));
        Run compiled = Run.of(args.toArray()).exits(0);
        Run shipped = Run.of("--kernel", "6.18.56", "--format", "json");
        for (String name : PROGRAMS) {
            assertThat(subjects(compiled).get(name).path("policyRevision"))
                    .isEqualTo(subjects(shipped).get(name).path("policyRevision"));
            assertThat(compiled.json().at("/summary/subjects/" + name))
                    .isNotEmpty()
                    .isEqualTo(shipped.json().at("/summary/subjects/" + name));
        }
    }

    @Test
    void aProgramThatDoesNotBuildIsBadInput() throws Exception {
        Path program = Files.writeString(folder.resolve("bad.go"), "package main\n\nimport _ \"os/exec\"\n");
        assertThat(Run.of("--kernel", "6.18.56", "--program", program).exits(2).err())
                .contains("bad.go:3:", "os/exec");
    }

    @Test
    void onAnOlderKernelGhostLockIsBlockedUntilFutexAndThreadsAreAllowed() throws Exception {
        assertThat(statuses(Run.of("--kernel", "6.18.20", "--format", "json")
                        .finding(GHOSTLOCK)
                        .at("/subjects/hello")))
                .isEqualTo("direct-blocked blocked unverified");
        JsonNode subjects = Run.of(
                        "--kernel=6.18.20",
                        "--format=json",
                        "--policy",
                        Policies.save(folder, "threads", "futex", "clone"),
                        Policies.save(folder, "alone", "futex", "mmap"))
                .finding(GHOSTLOCK)
                .path("subjects");
        assertThat(statuses(subjects.path("alone"))).isEqualTo("indirect-unverified blocked open");
        assertThat(statuses(subjects.path("threads"))).isEqualTo("direct-reachable reachable unverified");
        assertThat(subjects.at("/threads/evidence/witnesses").valueStream().map(JsonNode::asText))
                .containsExactly("x86_64 futex 0x0 0xb", "x86_64 futex 0x0 0xc", "x86_64 clone");
    }

    @Test
    void theWholeFeedIsClassified() throws Exception {
        Path feed = Needs.shared("data/cve/kernel-cna.tar.xz");
        JsonNode report = Run.of(
                        "--kernel=6.18.56", "--format=json", "--feed", feed, "--policy", Policies.save(folder, "a"))
                .exits(0)
                .json();
        List<String> inFeed = Files.readAllLines(Needs.shared("data/cve/kernel-cna-expected.tsv")).stream()
                .skip(1)
                .map(line -> line.substring(0, line.indexOf('\t')))
                .toList();
        Map<String, JsonNode> findings = report.path("findings")
                .valueStream()
                .collect(Collectors.toMap(finding -> finding.path("cve").asText(), finding -> finding));
        assertThat(report.path("dataDate").asText()).isEqualTo("2026-08-21");
        assertThat(inFeed).hasSize(14_626).allMatch(findings::containsKey);
        assertThat(inFeed.stream()
                        .map(findings::get)
                        .filter(finding -> finding.path("host").asText().equals("affected")
                                || finding.path("hostReasons").toString().contains("every subject runs on")))
                .hasSize(204);
        assertThat(findings.values())
                .filteredOn(finding -> !finding.has("review"))
                .allSatisfy(finding -> {
                    boolean cleared = finding.path("host").asText().matches("patched|not-affected");
                    assertThat(statuses(finding.at("/subjects/a")))
                            .isEqualTo((cleared ? "patched" : "unreviewed") + " unreviewed unverified");
                });
    }

    @Test
    void theTableIsShortSaysFirstThatDataIsIncompleteAndHasColourOnlyOnATerminal() {
        Run run = Run.of("--kernel", "6.18.56").exits(0);
        assertThat(run.words())
                .containsSubsequence("The data is incomplete", "Summary", "2026-08-21", "considered", "Needs attention")
                .contains(GHOSTLOCK + " GhostLock patched blocked blocked blocked blocked unverified");
        assertThat(run.out()).doesNotContain("\u001b");
        assertThat(run.out().lines().count()).isLessThan(80);
        assertThat(Run.with(Map.of(), true, "--kernel", "6.18.56").out()).contains("\u001b[32mblocked");
        assertThat(Run.with(Map.of("NO_COLOR", "1"), true, "--kernel", "6.18.56")
                        .out())
                .isEqualTo(run.out());
    }

    @Test
    void aSuffixedKernelIsUnknownUntilItsUpstreamIsNamed() {
        Run unknown = Run.of("--kernel", "6.18.56-acme", "--format", "json");
        assertThat(unknown.json()
                        .path("findings")
                        .valueStream()
                        .filter(finding ->
                                !finding.path("hostReasons").toString().contains("every subject runs on"))
                        .map(finding -> finding.path("host").asText()))
                .containsOnly("unknown");
        assertThat(unknown.finding(GHOSTLOCK).path("hostReasons").toString()).contains("--upstream");
        assertThat(Run.of("--kernel", "6.8.0-45-acme").words()).contains("--upstream");

        Run stated = Run.of("--kernel", "6.18.56-acme", "--upstream", "6.18.56", "--format", "json");
        assertThat(stated.json().path("upstream").asText()).isEqualTo("6.18.56");
        assertThat(stated.finding(GHOSTLOCK).path("host").asText()).isEqualTo("patched");
    }

    @Test
    void explainShowsTheTreeTheVersionsAndTheSources() throws Exception {
        Path threads = Policies.save(folder, "threads", "futex", "clone");
        Path none = Policies.save(folder, "none");
        Run run = Run.of("explain", "--kernel", "6.18.20", "--policy", none, threads, "cve-2026-43499")
                .exits(0);
        assertThat(run.words())
                .containsSubsequence(
                        "Host: affected",
                        "Fixed in 6.18.27",
                        "introduced in 2.6.39",
                        "model-labelled",
                        "Evidence for none [excluded] all of",
                        "FUTEX_WAIT_REQUEUE_PI seccomp refused by filter 0",
                        "Evidence for threads [possible] all of",
                        "Witness x86_64 futex 0x0 0xb",
                        "Sources - Red Hat: https://");
        assertThat(Run.of("explain", GHOSTLOCK, "--kernel", "6.18.20", "--all").words())
                .contains("[excluded] futex_time64(");
    }

    @Test
    void subjectsThatShareAFileNameStayApart() throws Exception {
        Path narrow = Policies.save(folder.resolve("a"), "app");
        Path wide = Policies.save(folder.resolve("b"), "app", "futex");
        assertThat(subjects(Run.of("--kernel=6.18.56", "--format=json", "--policy", narrow, wide, narrow)))
                .containsOnlyKeys(narrow.toString(), wide.toString());
    }

    @Test
    void aFailedRunLeavesTheOutputFileAsItWas() throws Exception {
        Path report = folder.resolve("reports/out.json");
        assertThat(Run.of("--kernel=6.18.56", "--format=json", "--output", report)
                        .exits(0)
                        .out())
                .isEmpty();
        String written = Files.readString(report);
        Run.of("--kernel=6.18.56", "--policy=missing", "--output", report).exits(2);
        assertThat(report).hasContent(written);
        Run.of("--kernel=6.18.56", "--output", report.resolve("below-a-file")).exits(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    --kernel 6.18.56 --host missing          | give one
                    --host missing                           | missing: no such file
                    --kernel six                             | 'six' is not a kernel release
                    --kernel 6.18.56 --upstream 6.18.1       | --upstream:
                    --kernel 6.18.56 --arch riscv            | is not x86_64 or aarch64
                    --kernel 6.18.56 --format xml            | --format
                    --kernel 6.18.56 --feed missing          | missing: no such file
                    --kernel 6.18.56 --policy missing        | no such file
                    --kernel 6.18.56 --program missing.go    | missing.go: no such file
                    --kernel 6.18.56 --reviews missing       | missing: no such file
                    --kernel 6.18.56 --config missing        | missing: no such file
                    --kernel 6.18.56 --data-date 21/08/2026  | is not a date
                    --kernel 6.18.56 gate                    | put --kernel after 'gate'
                    --kernal 6.18.56                         | --kernel
                    explain CVE-1999-0001 --kernel 6.18.56   | does not mean that the kernel is free of it
                    explain GhostLocks --kernel 6.18.56      | GhostLocks
                    gate --kernel 6.18.56 --fail-on reachble | 'reachble' is not one of
                    gate --kernel 6.18.56 --fail-on ,        | name at least one rule
                    """)
    void badUsageExitsWithTwoAndSaysWhy(String line, String message) {
        Run run = Run.of((Object[]) line.split(" ", -1)).exits(2);
        assertThat(run.err()).startsWith("joulebox-assess: ").contains(message).doesNotContain("Exception", "\tat ");
        assertThat(run.out()).isEmpty();
    }
}
