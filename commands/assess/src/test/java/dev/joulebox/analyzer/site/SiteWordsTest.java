package dev.joulebox.analyzer.site;

import static dev.joulebox.analyzer.site.Sites.KERNEL;
import static dev.joulebox.analyzer.site.Sites.folderWith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joulebox.analyzer.Cases;
import dev.joulebox.analyzer.Classifier;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Policies;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.load.ReviewLoader;
import dev.joulebox.assess.Run;
import dev.joulebox.assess.subjects.RuntimePolicies;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.testing.Repository;
import dev.joulebox.toolchain.ShippedBundles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each sentence that an input could make false follows that input, or stops generation. */
class SiteWordsTest {
    private static final String GHOSTLOCK = "CVE-2026-43499";

    @TempDir
    Path folder;

    private Document index(String kernel, Object... options) throws IOException {
        Sites.generate(kernel, folder.resolve("site"), options).exits(0);
        return Jsoup.parse(folder.resolve("site/index.html"));
    }

    private String refusal(Object... options) throws IOException {
        return Sites.generate(KERNEL, folder.resolve("site"), options).exits(2).err();
    }

    private String featuring(String cve, String moreCopy) throws IOException {
        Path content = folderWith(folder.resolve("content"), "site.yaml", "cases: [" + cve + ", CVE-2024-1086]");
        return "--content=" + folderWith(content, "copy.yaml", "featured:\n  case: " + cve + "\n" + moreCopy);
    }

    private String review(String text) throws IOException {
        return "--reviews=" + Files.writeString(folder.resolve("review.yaml"), text);
    }

    private String hello() {
        return "--policy=" + Repository.fixture("bundles/" + Arch.host().orElseThrow() + "/hello.json");
    }

    private static String ghostLock() throws IOException {
        return Files.readString(Repository.root().resolve("cve-corpus/reviews/2026/" + GHOSTLOCK + ".yaml"));
    }

    @Test
    void theDefaultPageKeepsItsOwnWordsAndNamesEveryBuild() throws IOException {
        Document index = index(KERNEL);
        assertThat(index.text())
                .contains(
                        "GhostLock needs threads and a futex. A guest has neither.",
                        "often exclude io_uring, netfilter and userfaultfd too",
                        "More disclosures, fewer interfaces",
                        "for all products",
                        "A changed record makes its review stale",
                        "as the compiler emitted it",
                        "the clock reaches the timers",
                        "assessed apart from the guests'",
                        "Judged on x86_64 and aarch64",
                        "It was not run on ")
                .doesNotContain("Origin", "one known trigger", "by the word of");
        assertThat(index.select("#featured").text()).doesNotContain("Caveat");
        assertThat(index.select(".inventory tbody tr")
                        .first()
                        .select(".build a")
                        .eachText())
                .containsExactlyInAnyOrder("x86_64", "aarch64");
    }

    @Test
    void anotherFeaturedCaseIsToldInItsReviewsWords() throws IOException {
        Document index = index("6.18.45", featuring("CVE-2026-31431", ""));
        assertThat(index.select("#featured").text())
                .contains("Copy Fail needs an AF_ALG socket.", "The code serves AEAD requests")
                .doesNotContain("futex", "thread", "requeue", "both operations");
        assertThat(index.select("#matrix").text()).doesNotContain("io_uring, netfilter and userfaultfd");
        assertThat(index.select("#method").text()).doesNotContain("makes its review stale");
    }

    @Test
    void aBundledSentenceInOwnCopyKeepsItsPremise() throws IOException {
        String kept = """
                  title: "{featured} needs threads and a futex. A guest has neither."
                  can: [A guest cannot issue the documented trigger. Its filter refuses both operations., Ours.]
                  panel: {if: featured-as-written, then: Theirs., else: "Ours, of {featuredNeeds}."}
                """;
        assertThat(index(KERNEL, hello(), featuring("CVE-2026-46274", kept))
                        .select("#featured")
                        .text())
                .contains("CVE-2026-46274 needs an io_uring ring.", "Ours.", "Ours, of an io_uring ring.")
                .doesNotContain("futex", "both operations");
    }

    @Test
    void aTeamsReviewOfGhostLockDecidesItsWords() throws IOException {
        String confirmed = ghostLock().replace("  by: model-labelled\n", "  by: model-labelled\n  confirmedBy: us\n");
        assertThat(index(KERNEL, hello(), review(confirmed)).select("#featured").text())
                .contains("needs threads and a futex");
        String other = Cases.review("{syscall: bpf}").replace(Cases.CVE, GHOSTLOCK);
        assertThat(index(KERNEL, hello(), review(other)).select("#featured").text())
                .contains("needs a made-up entry", "It is made up.")
                .doesNotContain("futex", "comes from the public record");
    }

    @Test
    void oneKnownTriggerAndAnOpenRouteAreSaid() throws IOException {
        String partial = Cases.review("{syscall: bpf}").replace("routes: every", "routes: one-known")
                + "  otherRoutes: [{route: by writing, requires: {syscall: write}}]\n";
        Document index = index(KERNEL, hello(), review(partial), featuring(Cases.CVE, ""));
        assertThat(index.select("#featured").text())
                .contains("The known trigger of " + Cases.CVE, "no other trigger", "a guest's policy leaves open");
        assertThat(index.select("#" + Cases.CVE + " summary").text()).contains("one known trigger");
        assertThat(index.select("#matrix .legend dt").eachText()).contains("open");
    }

    @Test
    void aStaleReviewIsNotFeatured() throws IOException {
        Path feed = folderWith(folder.resolve("feed"), GHOSTLOCK + ".json", """
                {"dataType": "CVE_RECORD", "dataVersion": "5.1",
                 "cveMetadata": {"assignerOrgId": "f4215fc3-5b6b-47ff-a258-f7189bd81038", "cveId": "%s", "state": "PUBLISHED"},
                 "containers": {"cna": {"title": "Another", "descriptions": [{"lang": "en", "value": "It is in read."}],
                   "affected": [{"product": "Linux", "vendor": "Linux", "defaultStatus": "affected", "programFiles": ["fs/a.c"],
                     "versions": [{"version": "6.1", "status": "affected"}]}]}}}
                """.formatted(GHOSTLOCK));
        assertThat(refusal(hello(), "--feed", feed)).contains("its record has changed since it was reviewed");
    }

    @Test
    void guestsFromElsewhereAreNotCreditedToTheCompilerNorKnownByTheirPaths() throws Exception {
        Document index = index(
                KERNEL,
                "--policy",
                Policies.save(folder.resolve("a"), "app"),
                Policies.save(folder.resolve("b"), "app", "userfaultfd", "ioctl"));
        assertThat(index.text())
                .contains("Origin Not every guest's policy", "app.json (2)", "Only those that are listed here")
                .doesNotContain(
                        "derived from the code",
                        "as the compiler emitted it",
                        "A guest is a static native program",
                        "Native guest",
                        "the clock reaches",
                        "userfaultfd too");
        assertThat(Sites.read(folder.resolve("site")).toString()).doesNotContain(folder.toString());
    }

    @Test
    void aStatedUpstreamAndAnotherChartAreNotPassedOffAsOurs() throws IOException {
        Path content = folderWith(
                folder.resolve("content"),
                "cve-counts.csv",
                "year,quarter,published,verified,source\n2024,1,200,yes,Kernel CNA\n2025,1,150,no,NVD");
        Document index = index("6.12.95-acme", "--upstream=6.12.95", hello(), "--content", content);
        assertThat(index.select("#scope").text()).contains("equals upstream 6.12.95 by the word of Securely");
        assertThat(index.select("#landscape").text())
                .contains("NVD, and not verified")
                .doesNotContain("More disclosures", "for all products");
        assertThat(index.select("#capability").text()).contains("It was not run under Landlock ABI 6");
    }

    @Test
    void aClaimMustHoldForEveryBuildAndOnTheKernelsConfig() throws Exception {
        Bundle wide = Policies.confined(Policies.allowing("futex"));
        Subject guest =
                Subject.ofBuilds("app", Role.GUEST, List.of(ShippedBundles.reference("hello", Arch.AARCH64, 7), wide));
        var reviews = ReviewLoader.bundled();
        var corpus = Corpus.merge(reviews.records(), List.of(), Optional.empty());
        var assessment = Classifier.assess(corpus, reviews, List.of(guest), Host.of(KERNEL), Cases.TODAY);
        assertThatThrownBy(() -> Site.of(assessment, SiteContent.load(Optional.empty()), ""))
                .hasMessageContaining("app may call futex on x86_64");

        Path config = Files.writeString(
                folder.resolve("config"),
                "CONFIG_64BIT=y\nCONFIG_MMU=y\n# CONFIG_SECCOMP_FILTER is not set\n# CONFIG_USER_NS is not set\n");
        assertThat(refusal(hello(), "--config", config))
                .contains("\"a seccomp filter per program\" fails", "\"a guest has its own namespaces\" fails");
    }

    @Test
    void aTranscriptMustBeOfThePagesArchitectureAndOfTodaysGuest() throws IOException {
        Arch other = Arch.host().orElseThrow() == Arch.X86_64 ? Arch.AARCH64 : Arch.X86_64;
        assertThat(refusal("--arch=" + other)).contains("and the page is about " + other);

        String recorded = Files.readString(Sites.transcript());
        Path file = folder.resolve("transcript.json");
        Object[] command = {"site", "--kernel", KERNEL, "-o", folder.resolve("site"), hello(), "--transcript", file};
        Files.writeString(file, recorded.replaceFirst("(\"guestRevision\"\\W+sha256:)\\w+", "$1" + "0".repeat(64)));
        assertThat(Run.of(command).exits(2).err()).contains("where the guest's is");
        Files.writeString(file, recorded.replaceFirst("(?s)(\"controls\".*?\"exitStatus\"\\W+)126", "$10"));
        assertThat(Run.of(command).exits(2).err()).contains("did not pass");
    }

    @Test
    void whereTheTestDidNotRunTheShellsPolicyHasEachControl() {
        Bundle shell = new RuntimePolicies().testedShell(Arch.AARCH64, 1);
        assertThat(CapabilityCover.missingControl(shell)).isEmpty();
        assertThat(CapabilityCover.missingControl(Confinement.grant(shell, "/", Set.of(LandlockRight.EXECUTE))))
                .hasValueSatisfying(why -> assertThat(why).contains("no Landlock layer"));
        assertThat(CapabilityCover.missingControl(
                        Confinement.mount(shell, Mount.bind("/more", "more"), Confinement.READ_WRITE)))
                .hasValue("mounts /more without noexec");
    }

    @Test
    void theTeamsReportNamesArchitecturesAndNotes() {
        Document report =
                Jsoup.parse(Run.of("--kernel", KERNEL, "--format=html").exits(0).out());
        assertThat(report.select("#subjects tbody tr").eachText())
                .isNotEmpty()
                .allMatch(row -> row.contains("x86_64 and aarch64"));
        assertThat(report.select("#notes").text()).contains("--arch narrows it");
    }
}
