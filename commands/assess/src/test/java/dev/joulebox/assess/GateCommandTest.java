package dev.joulebox.assess;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.analyzer.output.Format;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.testing.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GateCommandTest {
    private static final Map<String, String> ON_2026_08_22 = Map.of("SOURCE_DATE_EPOCH", "1787400000");
    private static final String OFFLINE = "--fail-on=direct-reachable,indirect-open,unreviewed,widened";
    private static final String WAIVER = """
            waiversVersion: 1
            waivers:
              - cve: CVE-2026-43499
                subject: app
                reason: The kernel is replaced next week
                owner: platform
                expires: 2026-08-22
            """;

    @TempDir
    Path folder;

    private Path narrow;
    private Path wide;
    private Path baseline;

    @BeforeEach
    void policies() throws Exception {
        narrow = Policies.save(folder.resolve("narrow"), "app");
        wide = Policies.save(folder.resolve("wide"), "app", "futex", "clone");
        baseline = baseline("6.18.20", narrow);
    }

    private Path baseline(String kernel, Path policy, Object... more) throws Exception {
        Path file = Files.createTempFile(folder, "baseline", ".json");
        run(List.of("--kernel", kernel, "--policy", policy, "--format=json", "--output", file), more)
                .exits(0);
        return file;
    }

    private static Run run(List<Object> first, Object... more) {
        List<Object> args = new ArrayList<>(first);
        args.addAll(List.of(more));
        return Run.with(ON_2026_08_22, false, args.toArray());
    }

    private Run gate(Path policy, Object... more) {
        return run(List.of("gate", "--kernel=6.18.20", "--policy", policy), more);
    }

    private static List<String> breaches(Run run, String cve) {
        return run.json()
                .at("/gate/breaches")
                .valueStream()
                .filter(breach -> breach.path("cve").asText().equals(cve))
                .map(breach -> breach.path("subject").asText() + " "
                        + breach.path("state").asText())
                .toList();
    }

    @Test
    void wideningByFutexAndThreadsFailsAndNamesGhostLock() {
        assertThat(gate(narrow, OFFLINE, "--baseline", baseline).exits(0).out()).startsWith("Gate passed");
        assertThat(gate(wide, OFFLINE, "--baseline", baseline).exits(1).words())
                .startsWith("Gate FAILED")
                .containsSubsequence("widened: 1 subject", "app admits more than in the baseline", "x86_64 futex")
                .containsSubsequence(
                        "CVE-2026-43499 (GhostLock)",
                        "Witness: x86_64 futex 0x0 0xb.",
                        "Linux 6.18.27 fixes it.",
                        "give up clone.");
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void theExitStatusIsTheSameInEveryFormat(Format format) throws Exception {
        String flag = "--format=" + format;
        gate(narrow, OFFLINE, "--baseline", baseline, flag).exits(0);
        Run failed = gate(wide, OFFLINE, "--baseline", baseline, flag).exits(1);
        assertThat(failed.out()).contains("CVE-2026-43499");
        assertThat(failed.out() + failed.err()).contains("Gate FAILED");
        Path cut = Files.writeString(
                folder.resolve("cut.json"), Files.readString(wide).substring(0, 200));
        gate(cut, OFFLINE, flag).exits(2);
    }

    @Test
    void byDefaultIncompleteDataFailsEvenAgainstABaseline() {
        assertThat(gate(narrow, "--baseline", baseline).exits(1).words())
                .contains("incomplete-data: the data is incomplete - No whole kernel feed");
    }

    @Test
    void aNarrowerPolicyPassesAndAWiderOneFailsUnderAnyName() throws Exception {
        Path wideBaseline = baseline("6.18.20", wide);
        gate(narrow, OFFLINE, "--baseline", wideBaseline).exits(0);
        gate(Policies.save(folder, "other"), "--fail-on=widened", "--baseline", wideBaseline)
                .exits(0);
        assertThat(gate(Policies.save(folder, "renamed", "getpid"), "--fail-on=widened", "--baseline", baseline)
                        .exits(1)
                        .words())
                .contains("renamed is new", "getpid");
    }

    @Test
    void widenedAloneNeverPassesWithoutABaseline() {
        assertThat(gate(narrow, "--fail-on=widened").exits(1).words()).contains("no --baseline to compare with");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    trusted                 | no subject is a trusted one
                    trusted,widened         | no subject is a trusted one
                    widened,incomplete-data | no --baseline to compare with
                    stale-review            | no CNA's record was read
                    """)
    void aRuleWithNothingToJudgeNeverPassesAlone(String rules, String why) {
        assertThat(gate(narrow, "--fail-on=" + rules).exits(1).words()).contains("judges nothing", why);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    6.18.20             | 6.18.45                | 0 |
                    6.8.0-45-generic    | 6.8.0-101-generic      | 0 |
                    6.8.0-45-generic    | 6.11.0-9-generic       | 0 |
                    6.1.0-50-amd64      | 6.1.0-52-amd64         | 0 |
                    6.1.0-50-amd64      | 6.12.90+deb13.1-amd64  | 1 | linux 6.12.100-1 fixes it
                    6.18.4-g0a1b2c3d4e5 | 6.18.5-g9f8e7d6c-dirty | 0 |
                    6.18.40-generic     | 6.18.40                | 1 | Gate FAILED
                    6.18.40-generic     | 5.10.1                 | 2 | an older branch
                    6.18.20             | 6.12.80                | 2 | an older branch
                    6.8.0-45-generic    | 6.8.0-31-generic       | 2 | an older build
                    6.8.0-45-generic    | 6.12.0-55.el10.x86_64  | 2 | another vendor's
                    """)
    void aBaselineServesAcrossAnUpgradeAndNoFurther(String then, String now, int status, String why) throws Exception {
        Run run = run(List.of("gate", "--kernel", now, "--policy", wide, OFFLINE, "--baseline", baseline(then, wide)))
                .exits(status);
        assertThat(run.out() + run.err()).contains(why == null ? "Gate passed" : why);
    }

    @Test
    void aBaselineOfOneArchitectureServesNoOther() throws Exception {
        Path x86 = folder.resolve("x86.json");
        run(List.of("--kernel=6.18.20", "--arch=x86_64", "--format=json", "-o", x86));
        List<Object> gate = List.of("gate", "--kernel=6.18.20", OFFLINE, "--baseline", x86);
        run(gate, "--arch=x86_64").exits(0);
        assertThat(run(gate, "--arch=aarch64").exits(2).err()).contains("baseline of x86_64 alone");
        run(gate).exits(2);

        Path both = folder.resolve("both.json");
        run(List.of("--kernel=6.18.20", "--format=json", "-o", both));
        for (Arch arch : Arch.values()) {
            run(List.of("gate", "--kernel=6.18.20", OFFLINE, "--baseline", both, "--arch=" + arch))
                    .exits(0);
        }
    }

    @Test
    void aGuestInheritsNothingFromATrustedPartOfItsName() throws Exception {
        Path ours = folder.resolve("ours.json");
        run(List.of("--kernel=6.18.20", "--arch=x86_64", "--format=json", "-o", ours));
        Run run =
                gate(Policies.save(folder, "compiler", "futex", "clone"), OFFLINE, "--format=json", "--baseline", ours);
        assertThat(breaches(run, "CVE-2026-43499")).containsExactly("compiler fails");
    }

    @Test
    void moreThanSyscallsCanWiden() throws Exception {
        Path socket = Files.writeString(
                folder.resolve("app.json"),
                BundleJson.write(
                        BundleJson.read(narrow).withDescriptors(List.of(Descriptor.of(1, Descriptor.Kind.SOCKET)))));
        assertThat(gate(socket, "--fail-on=widened", "--baseline", baseline)
                        .exits(1)
                        .words())
                .contains("socket");
    }

    @Test
    void aBaselineAcceptsWhatItHadAndNothingWorse() throws Exception {
        Run same = gate(wide, OFFLINE, "--format=json", "--baseline", baseline("6.18.20", wide))
                .exits(0);
        assertThat(breaches(same, "CVE-2026-43499")).containsExactly("app known");
        Run downgraded = gate(wide, OFFLINE, "--format=json", "--baseline", baseline("6.18.56", wide))
                .exits(1);
        assertThat(breaches(downgraded, "CVE-2026-43499")).containsExactly("app fails");
    }

    @Test
    void aNewCveFailsAsUnreviewedAndAgainWhenItsReviewFindsAnOpenRoute() throws Exception {
        String reviewed =
                Cases.review("{syscall: bpf}") + "  otherRoutes: [{route: a fault, requires: {always: a fault}}]\n";
        Path facts =
                Files.writeString(folder.resolve("facts.yaml"), reviewed.substring(0, reviewed.indexOf("trigger:")));
        Path review = Files.writeString(folder.resolve("review.yaml"), reviewed);
        assertThat(gate(narrow, OFFLINE, "--baseline", baseline, "--reviews", facts)
                        .exits(1)
                        .words())
                .contains("unreviewed: 1 CVE", "review new " + Cases.CVE);
        assertThat(gate(narrow, OFFLINE, "--baseline", baseline, "--reviews", review)
                        .exits(1)
                        .words())
                .contains("indirect-open: 1 CVE", "Giving up system calls would not close it");

        Path hadIt = baseline("6.18.20", narrow, "--reviews", facts);
        assertThat(gate(narrow, OFFLINE, "--baseline", hadIt, "--reviews", review)
                        .exits(1)
                        .words())
                .contains("indirect-open: 1 CVE");
        Path closed = Files.writeString(folder.resolve("closed.yaml"), Cases.review("{syscall: bpf}"));
        gate(narrow, OFFLINE, "--baseline", hadIt, "--reviews", closed).exits(0);

        Path oneRoute = baseline("6.18.20", narrow, "--reviews", review);
        gate(narrow, OFFLINE, "--baseline", oneRoute, "--reviews", review).exits(0);
        Files.writeString(closed, reviewed.replace("}}]", "}}, {route: exit, requires: {always: exit}}]"));
        gate(narrow, OFFLINE, "--baseline", oneRoute, "--reviews", closed).exits(1);

        gate(narrow, "--fail-on=unconfirmed", "--baseline", hadIt, "--reviews", review)
                .exits(1);
        Path confirmed = Files.writeString(
                review, reviewed.replace("date: 2026-08-21}", "date: 2026-08-21, confirmedBy: platform}"));
        gate(narrow, "--fail-on=unconfirmed", "--baseline", hadIt, "--reviews", confirmed)
                .exits(0);
    }

    @Test
    void anUnknownHostCountsAsOpen() {
        Run run = run(List.of("gate", "--kernel=6.18.56-acme", "--policy", wide, OFFLINE, "--format=json"))
                .exits(1);
        assertThat(breaches(run, "CVE-2026-43499")).containsExactly("app fails");
    }

    @Test
    void trustedSubjectsAreJudgedOnlyWhenAsked() throws Exception {
        Path review = Files.writeString(folder.resolve("r.yaml"), Cases.review("{syscall: mmap}"));
        List<Object> gate = List.of("gate", "--kernel=6.18.20", "--format=json", "--reviews", review);
        assertThat(breaches(run(gate, "--fail-on=default"), Cases.CVE)).doesNotContain("compiler fails");
        assertThat(breaches(run(gate, "--fail-on=Default, trusted"), Cases.CVE)).contains("compiler fails");
        assertThat(breaches(run(gate, "--fail-on=trusted"), Cases.CVE)).contains("compiler fails");
    }

    @Test
    void kevFailsOnAnExploitedCveEvenIfBlockedAndNeverPassesWithoutTheCatalogue() throws Exception {
        assertThat(gate(narrow, "--fail-on=kev").exits(1).words()).contains("No KEV catalogue was read");
        String catalogue = """
                {"catalogVersion": "%1$s", "dateReleased": "%1$sT12:00:00Z", "count": 1, "vulnerabilities": [
                  {"cveID": "CVE-2026-43499", "vendorProject": "Linux", "product": "Kernel", "dateAdded": "2024-01-01"}]}
                """;
        Path old = Files.writeString(folder.resolve("old.json"), catalogue.formatted("2024-01-10"));
        assertThat(run(List.of("gate", "--kernel=6.18.56", "--policy", narrow, "--fail-on=kev", "--feed", old))
                        .exits(1)
                        .words())
                .contains("The KEV catalogue", "2024-01-10");
        Path kev = Files.writeString(folder.resolve("kev.json"), catalogue.formatted("2026-08-20"));
        assertThat(gate(narrow, "--fail-on=kev", "--baseline", baseline, "--feed", kev)
                        .exits(1)
                        .words())
                .contains("kev: 1 CVE - CVE-2026-43499");
        run(List.of("gate", "--kernel=6.18.56", "--policy", narrow, "--fail-on=kev", "--feed", kev))
                .exits(0);
    }

    @Test
    void aWaiverHoldsThroughItsLastDayAndTheFindingStaysVisible() throws Exception {
        Path waivers = Files.writeString(folder.resolve("w.yaml"), WAIVER.replace("\n", "\r\n"), UTF_16);
        Run run = gate(wide, OFFLINE, "--waivers", waivers, "--format=json");
        assertThat(breaches(run, "CVE-2026-43499")).containsExactly("app waived");
        assertThat(run.finding("CVE-2026-43499")
                        .at("/subjects/app/classification")
                        .asText())
                .isEqualTo("direct-reachable");
        assertThat(gate(wide, OFFLINE, "--waivers", waivers).words())
                .contains("Waived by platform until 2026-08-22: The kernel is replaced next week.");
    }

    @Test
    void aWaiverPastedFromAChatReadsLikeATypedOne() throws Exception {
        Path waivers =
                Files.writeString(folder.resolve("w.yaml"), "```yaml\n" + WAIVER.replace(' ', '\u00a0') + "```\n");
        assertThat(breaches(gate(wide, OFFLINE, "--waivers", waivers, "--format=json"), "CVE-2026-43499"))
                .containsExactly("app waived");
    }

    @Test
    void expiredMispinnedAndUnusedWaiversAreReportedAndWaiveNothing() throws Exception {
        String pin = "\n    policyRevision: " + BundleJson.revision(BundleJson.read(narrow));
        Map<String, String> cases = Map.of(
                "expired", WAIVER.replace("2026-08-22", "2026-08-21"),
                "pinned", WAIVER.replace("owner: platform", "owner: platform" + pin),
                "unused", WAIVER.replace("subject: app", "subject: other"));
        for (Map.Entry<String, String> each : cases.entrySet()) {
            Path waivers = Files.writeString(folder.resolve("w.yaml"), each.getValue());
            Run run = gate(wide, OFFLINE, "--waivers", waivers, "--format=json").exits(1);
            assertThat(breaches(run, "CVE-2026-43499")).containsExactly("app fails");
            assertThat(run.json().at("/gate/idleWaivers/0/state").asText()).isEqualTo(each.getKey());
            assertThat(run.err()).contains("waives nothing");
        }
    }

    @Test
    void aWaiverNeedsEveryField() throws Exception {
        for (String key : List.of("cve", "subject", "reason", "owner", "expires")) {
            Path waivers = Files.writeString(folder.resolve("w.yaml"), WAIVER.replaceFirst(key + ": .*", key + ":"));
            assertThat(gate(wide, "--waivers", waivers).exits(2).err())
                    .contains("w.yaml: line 3", "'" + key + "' is missing");
        }
    }

    @Test
    void aBadBaselineIsAnErrorAndNeverAPass() throws Exception {
        String good = Files.readString(baseline);
        Map<String, String> cases = Map.of(
                good.substring(0, good.length() / 2),
                "not a JSON report",
                "",
                "it has no 'schemaVersion'",
                Files.readString(narrow),
                "it has no 'schemaVersion'",
                good.replace("\"schemaVersion\": 1", "\"schemaVersion\": 2"),
                "reads schemaVersion 1, not 2",
                good.replace("\"classification\":\"patched\"", "\"classification\":\"fine\""),
                "'fine'");
        for (Map.Entry<String, String> each : cases.entrySet()) {
            Path bad = Files.writeString(folder.resolve("bad.json"), each.getKey());
            assertThat(gate(narrow, OFFLINE, "--baseline", bad).exits(2).err()).contains("bad.json", each.getValue());
        }
        gate(narrow, OFFLINE, "--baseline", Files.writeString(baseline, good, UTF_16))
                .exits(0);
    }

    @Test
    void theRemedyNamesTheCodeThatNeedsTheCall() throws Exception {
        Path review = Files.writeString(
                folder.resolve("r.yaml"), Cases.review("{allOf: [{syscall: write}, {syscall: clock_nanosleep}]}"));
        JsonNode breach = run(
                        List.of("gate", "--kernel=6.18.20", "--format=json", "--reviews", review),
                        "--program",
                        Repository.fixture("clock.go"))
                .json()
                .at("/gate/breaches")
                .valueStream()
                .filter(node -> node.path("cve").asText().equals(Cases.CVE))
                .findFirst()
                .orElseThrow();
        assertThat(breach.path("remedies").toString()).contains("give up clock_nanosleep (needed by main.");
    }

    @Test
    void aProjectFileHoldsTheOptionsAndTheCommandLineWins() throws Exception {
        Path project = Files.writeString(folder.resolve("joulebox.yaml"), """
                projectVersion: 1
                kernel: 6.18.20
                policy: [narrow/app.json]
                baseline: %s
                failOn: [direct-reachable, widened]
                """.formatted(baseline.getFileName()));
        run(List.of("gate", "--project", project)).exits(0);
        run(List.of("gate", "--project", project, "--policy", wide)).exits(1);
        assertThat(run(List.of("--project", project, "--kernel=6.18.56"))
                        .exits(0)
                        .out())
                .contains("6.18.56", "app");

        Files.writeString(project, "kernel: 6.18.20\nwaver: w.yaml\n");
        assertThat(run(List.of("gate", "--project", project)).exits(2).err()).contains("line 2", "unknown key 'waver'");
    }
}
