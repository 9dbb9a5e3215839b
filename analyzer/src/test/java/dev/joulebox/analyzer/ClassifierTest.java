package dev.joulebox.analyzer;

import static dev.joulebox.analyzer.Cases.review;
import static dev.joulebox.analyzer.Policies.allowing;
import static dev.joulebox.analyzer.Policies.confined;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.Layer;
import dev.joulebox.corpus.RecordSource;
import dev.joulebox.corpus.RecordText;
import dev.joulebox.corpus.SourceRecord;
import dev.joulebox.corpus.VersionFacts;
import dev.joulebox.corpus.facts.PairFacts;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.io.BundleJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassifierTest {
    private static String statuses(Verdict verdict) {
        return verdict.classification() + " " + verdict.direct() + " " + verdict.indirect();
    }

    private static String statuses(Assessment assessment) {
        return statuses(
                assessment.findings().get(0).verdict(assessment.subjects().get(0)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    {syscall: bpf}                                   | direct-blocked blocked unverified
                    {syscall: write}                                 | direct-reachable reachable unverified
                    {allOf: [{syscall: write}, {syscall: bpf}]}      | direct-blocked blocked unverified
                    {anyOf: [{syscall: write}, {syscall: bpf}]}      | direct-reachable reachable unverified
                    {host: a rare card}                              | direct-reachable reachable unverified
                    {always: a page fault}                           | direct-reachable reachable unverified
                    {secondTask: anywhere}                           | direct-reachable reachable unverified
                    {allOf: [{host: a rare card}, {syscall: bpf}]}   | direct-blocked blocked unverified
                    {outside: a packet}                              | indirect-unverified no-guest-entry unverified
                    {allOf: [{outside: a packet}, {host: a card}]}   | indirect-unverified no-guest-entry unverified
                    {anyOf: [{outside: a packet}, {syscall: bpf}]}   | indirect-unverified no-guest-entry unverified
                    {anyOf: [{outside: a packet}, {syscall: write}]} | direct-reachable reachable unverified
                    {allOf: [{outside: a packet}, {syscall: write}]} | direct-reachable reachable unverified
                    """)
    void thePrerequisiteDecides(String requires, String expected) throws Exception {
        assertThat(statuses(Cases.verdict(review(requires), confined(allowing()))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "6.18.30, patched reachable unverified",
        "6.0.5, patched reachable unverified",
        "6.18.30-acme, direct-reachable reachable unverified",
        "6.19.0-rc2, direct-reachable reachable unverified"
    })
    void onlyAHostKnownToBeFreeIsPatchedAndItKeepsItsDirectStatus(String kernel, String expected) throws Exception {
        assertThat(statuses(Cases.assess(review("{syscall: write}"), confined(allowing()), Host.of(kernel))))
                .isEqualTo(expected);
    }

    @Test
    void oneKnownTriggerIsNeverDirectBlocked() throws Exception {
        String review = review("{syscall: bpf}").replace("routes: every", "routes: one-known");
        assertThat(statuses(Cases.verdict(review, confined(allowing()))))
                .isEqualTo("indirect-unverified blocked unverified");
    }

    @Test
    void factsWithoutATriggerAreUnreviewed() throws Exception {
        String facts = review("").substring(0, review("").indexOf("trigger:"));
        assertThat(statuses(Cases.verdict(facts, confined(allowing())))).isEqualTo("unreviewed unreviewed unverified");
    }

    @Test
    void indirectIsExcludedForOneRevisionAndNeverWhileARouteIsOpen() throws Exception {
        Bundle audited = confined(allowing());
        Bundle open = confined(allowing("mremap"));
        String review =
                review("{syscall: bpf}") + """
                  otherRoutes: [{route: moving a mapping, requires: {syscall: mremap}}]
                  indirectExcluded: [{policyRevision: "%s", reason: audited}, {policyRevision: "%s", reason: wrong}]
                """.formatted(BundleJson.revision(audited), BundleJson.revision(open));
        assertThat(statuses(Cases.verdict(review, audited))).isEqualTo("direct-blocked blocked excluded");
        assertThat(statuses(Cases.verdict(review, confined(allowing("getpid")))))
                .isEqualTo("direct-blocked blocked unverified");
        assertThat(statuses(Cases.verdict(review, open))).isEqualTo("indirect-unverified blocked open");
    }

    @Test
    void blockedEvidenceNamesEachExcludedTermAndItsLayers() throws Exception {
        Evidence evidence = Cases.verdict(
                        review(
                                "{allOf: [{syscall: write}, {syscall: bpf}, {capability: CAP_SYS_TIME, scope: initial}]}"),
                        confined(allowing()))
                .evidence()
                .orElseThrow();
        assertThat(evidence.excludedTerms())
                .map(term -> term.label() + " " + term.layers())
                .containsExactly("bpf [seccomp]", "holding CAP_SYS_TIME in the initial user namespace [capabilities]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    architectures: [riscv]   |         |                         | NOT_AFFECTED
                    architectures: [aarch64] |         |                         | NOT_AFFECTED
                    architectures: [riscv]   | X86_64  |                         | NOT_AFFECTED
                    architectures: [x86_64]  | X86_64  |                         | AFFECTED
                    architectures: [i386]    | X86_64  |                         | AFFECTED
                    config: [CONFIG_A]       |         | # CONFIG_A is not set   | NOT_AFFECTED
                    config: [CONFIG_A]       |         | CONFIG_A=m              | AFFECTED
                    config: [CONFIG_A]       |         | # CONFIG_AB is not set  | AFFECTED
                    note: none               | X86_64  | # CONFIG_A is not set   | AFFECTED
                    """)
    void hostFactsClearOnlyWhatTheReviewNames(String claim, Arch arch, String config, HostStatus expected)
            throws Exception {
        Host host = new Host(
                KernelRelease.parse("6.18.20"),
                Optional.ofNullable(arch),
                config == null ? Optional.empty() : Optional.of(KernelConfig.parse("config", config)));
        Assessment assessment = Cases.assess(claim + "\n" + review("{syscall: bpf}"), confined(allowing()), host);
        assertThat(assessment.findings().get(0).host().status()).isEqualTo(expected);
    }

    @Test
    void aReviewOfAnotherTextIsStaleAndVouchesForLess() throws Exception {
        RecordText reviewed = RecordText.of("A flaw in bpf.", "", List.of(), List.of("kernel/bpf/core.c"));
        RecordText changed = RecordText.of("A flaw in bpf, and in write.", "", List.of(), reviewed.files());
        Reviews reviews = Cases.reviews(review("{syscall: bpf}")
                .replace("date: 2026-08-21}", "date: 2026-08-21, record: \"" + reviewed.digest() + "\"}"));
        assertThat(statuses(against(reviewed, reviews))).isEqualTo("direct-blocked blocked unverified");
        Assessment stale = against(changed, reviews);
        assertThat(stale.findings().get(0).why().stale()).isTrue();
        assertThat(statuses(stale)).isEqualTo("indirect-unverified blocked unverified");
    }

    private static Assessment against(RecordText text, Reviews reviews) throws Exception {
        SourceRecord record = new SourceRecord(
                CveId.parse(Cases.CVE),
                new RecordSource(RecordSource.Kind.KERNEL_CNA, "", "record.json", Optional.of(Cases.TODAY)),
                false,
                "",
                PairFacts.of(List.of(VersionFacts.Pair.parse("6.1", "never"))),
                Optional.empty(),
                text);
        Layer feed = new Layer(List.of(record), Map.of(), Layer.EMPTY.epss(), List.of(), List.of());
        return Classifier.assess(
                Corpus.merge(reviews.records(), List.of(feed), Optional.empty()),
                reviews,
                List.of(Subject.of("app", Role.GUEST, confined(allowing()))),
                Host.of("6.18.20"),
                Cases.TODAY);
    }
}
