package dev.joulebox.analyzer;

import static dev.joulebox.analyzer.Policies.allowing;
import static dev.joulebox.analyzer.Policies.bare;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.KernelVersion;
import dev.joulebox.corpus.Progress;
import dev.joulebox.corpus.load.CorpusLoader;
import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.corpus.review.Area;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.corpus.review.ReviewFiles;
import dev.joulebox.corpus.review.ReviewReader;
import dev.joulebox.corpus.review.ReviewText;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.io.PolicyReader;
import dev.joulebox.testing.Needs;
import dev.joulebox.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reviews that ship, held against the real feeds and against labels that were made apart from them. */
class BundledReviewsTest {
    private static final String KERNEL = "6.18.56";

    private static Reviews reviews;
    private static Corpus bundled;
    private static Corpus feed;

    @BeforeAll
    static void readReviews() throws CorpusException {
        reviews = Reviews.NONE.with(ReviewFiles.bundled(new ReviewReader(new Prerequisites(new PolicyVocabulary()))));
        bundled = Corpus.merge(reviews.records(), List.of(), Optional.empty());
    }

    /** The kernel CNA's records alone, with no bundled fact mixed in. */
    private static synchronized Corpus feed() throws CorpusException {
        if (feed == null) {
            feed = CorpusLoader.load(
                    List.of(),
                    Optional.empty(),
                    List.of(Needs.shared("data/cve/kernel-cna.tar.xz")),
                    Optional.empty(),
                    Progress.NONE);
        }
        return feed;
    }

    private static JsonNode shared(String path) throws IOException {
        return new ObjectMapper().readTree(Needs.shared(path).toFile());
    }

    private static boolean hasTrigger(String cve) {
        return reviews.find(CveId.parse(cve)).flatMap(Review::trigger).isPresent();
    }

    private static Assessment assess(Bundle bundle) {
        return Classifier.assess(
                bundled, reviews, List.of(Subject.of("app", Role.GUEST, bundle)), Host.of(KERNEL), Cases.TODAY);
    }

    private static Assessment assessReference(String program) throws Exception {
        return assess(PolicyReader.read(Repository.fixture("bundles/x86_64/" + program + ".json"))
                .bundle());
    }

    private static Verdict verdict(Assessment assessment, String cve) {
        return assessment
                .find(CveId.parse(cve))
                .orElseThrow()
                .verdict(assessment.subjects().get(0));
    }

    @Test
    void eachIsNamedForItsCveAndSaysWhoMadeItFromWhat() throws CorpusException {
        assertThat(reviews.all())
                .hasSameSizeAs(ReviewFiles.list(Repository.root().resolve("cve-corpus/reviews")))
                .allSatisfy(review -> {
                    assertThat(review.file()).endsWith(review.cve() + ".yaml");
                    assertThat(review.signature().orElseThrow().by()).isEqualTo(Review.MODEL_LABELLED);
                    assertThat(review.sources())
                            .extracting(Review.Source::url)
                            .contains("https://www.cve.org/CVERecord?id=" + review.cve());
                    assertThat(review.versions()).isPresent();
                });
        assertThat(reviews.all()).extracting(Review::title).doesNotContain("").doesNotHaveDuplicates();
    }

    @Test
    void oneWithoutATriggerSaysWhy() {
        assertThat(reviews.all())
                .filteredOn(review -> review.trigger().isEmpty())
                .allSatisfy(review -> assertThat(review.note()).isPresent());
    }

    @Test
    void everyCveOpenOnTheReferenceKernelIsBundledAndMostHaveATrigger() throws Exception {
        KernelRelease kernel = KernelRelease.parse(KERNEL);
        List<CveId> open = feed().records().stream()
                .filter(record -> !record.judge(kernel).status().isCleared())
                .map(CveRecord::id)
                .toList();
        assertThat(open).hasSize(204);
        assertThat(assess(bare(allowing())).findings())
                .filteredOn(finding -> !finding.record().judge(kernel).status().isCleared())
                .extracting(Finding::id)
                .isEqualTo(open);
        assertThat(open).filteredOn(id -> hasTrigger(id.toString())).hasSizeGreaterThanOrEqualTo(150);
    }

    @Test
    void everyUpstreamKernelEntryOfKevHasATrigger() throws IOException {
        List<String> ids = new ArrayList<>();
        for (JsonNode entry :
                shared("data/cve/kev/known_exploited_vulnerabilities.json").get("vulnerabilities")) {
            // The other vendors' kernel entries are flaws of drivers that upstream does not have.
            if (entry.get("vendorProject").asText().matches("Linux|Android")
                    && entry.get("product").asText().endsWith("Kernel")) {
                ids.add(entry.get("cveID").asText());
            }
        }
        assertThat(ids).hasSize(31).allMatch(BundledReviewsTest::hasTrigger);
    }

    @Test
    void eachCarriesTheDigestOfTheRecordInTheFeed() throws CorpusException {
        for (Review review : reviews.all()) {
            assertThat(review.signature().orElseThrow().recordDigest())
                    .as(review.file())
                    .isEqualTo(feed().find(review.cve()).flatMap(CveRecord::digest));
        }
    }

    /** Too narrow a list clears a kernel that has the flaw. arm64 builds some files of arch/arm. */
    @Test
    void theArchitecturesAreThoseOfTheRecordsFiles() throws CorpusException {
        Map<String, List<String>> ours =
                Map.of("x86", List.of("x86_64", "i386"), "arm64", List.of("aarch64"), "arm", List.of("arm", "aarch64"));
        Pattern ofOne = Pattern.compile("(?:arch|drivers(?=/s390)|drivers/platform(?=/x86))/(\\w+)/.*");
        int limited = 0;
        for (Review review : reviews.all()) {
            List<Matcher> files = feed().find(review.cve()).map(CveRecord::files).orElse(List.of()).stream()
                    .filter(file -> !file.startsWith("include/"))
                    .map(ofOne::matcher)
                    .toList();
            Set<String> expected = new HashSet<>();
            if (files.stream().allMatch(Matcher::matches)) {
                files.forEach(file -> expected.addAll(ours.getOrDefault(file.group(1), List.of(file.group(1)))));
            }
            if (!files.isEmpty()) {
                assertThat(review.architectures()).as(review.file()).containsExactlyInAnyOrderElementsOf(expected);
                limited += expected.isEmpty() ? 0 : 1;
            }
        }
        assertThat(limited).isGreaterThan(10);
    }

    @Test
    void theVersionFactsGiveTheReferenceAnswers() throws IOException {
        List<String> lines = Files.readAllLines(Needs.shared("data/cve/kernel-cna-expected.tsv"));
        String[] kernels = lines.get(0).split("\t", -1);
        int compared = 0;
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split("\t", -1);
            Optional<CveRecord> record = bundled.find(CveId.parse(cells[0]));
            for (int i = 1; record.isPresent() && i < cells.length; i++, compared++) {
                assertThat(record.get()
                                .judge(KernelRelease.parse(kernels[i]))
                                .status()
                                .label())
                        .as("%s on %s", cells[0], kernels[i])
                        .isEqualTo(cells[i].equals("fixed") ? "patched" : cells[i]);
            }
        }
        assertThat(compared).isGreaterThan(7 * 204);
    }

    @Test
    void theVersionFactsNeverClearWhatTheFeedCallsAffected() throws CorpusException {
        Set<KernelRelease> kernels = releasesAroundEveryBound();
        assertThat(kernels).hasSizeGreaterThan(500);
        List<String> wronglyCleared = new ArrayList<>();
        for (CveRecord ours : bundled.records()) {
            feed().find(ours.id())
                    .ifPresent(theirs -> kernels.stream()
                            .filter(kernel -> ours.judge(kernel).status().isCleared()
                                    && !theirs.judge(kernel).status().isCleared())
                            .forEach(kernel -> wronglyCleared.add(ours.id() + " on " + kernel)));
        }
        assertThat(wronglyCleared).isEmpty();
    }

    private static Set<KernelRelease> releasesAroundEveryBound() {
        Set<KernelRelease> releases = new HashSet<>();
        reviews.all().stream()
                .flatMap(review -> review.versions().orElseThrow().facts().pairs().stream())
                .flatMap(pair -> Stream.concat(pair.introduced().stream(), pair.fixed().stream()))
                .distinct()
                .forEach(bound -> neighbours(bound).forEach(text -> releases.add(KernelRelease.parse(text))));
        return releases;
    }

    private static List<String> neighbours(KernelVersion bound) {
        String text = bound.toString();
        if (bound.isMainline()) {
            return List.of(text, text + ".999");
        }
        int patch = Integer.parseInt(text.substring(text.lastIndexOf('.') + 1));
        return List.of(text, bound.branch() + "." + (patch - 1));
    }

    /**
     * The labels assume one task, no inherited descriptor and no knowledge of mounts or namespaces. Each difference
     * that is listed here errs toward reachable.
     */
    @Test
    void directVerdictsAgreeWithTheEntryPointLabels() throws Exception {
        JsonNode labels = shared("data/entry-points.json");
        Map<String, Assessment> assessments = new TreeMap<>();
        for (Map.Entry<String, JsonNode> policy : labels.at("/meta/policies").properties()) {
            assessments.put(policy.getKey(), assess(labelledPolicy(policy.getValue())));
        }
        Map<String, Direct> meanings = Map.of(
                "blocked", Direct.BLOCKED, "not_blocked", Direct.REACHABLE, "outside_policy", Direct.NO_GUEST_ENTRY);
        Map<String, Direct> differences = new TreeMap<>();
        int compared = 0;
        assertThat(labels.get("cases")).hasSize(48);
        for (JsonNode label : labels.get("cases")) {
            String cve = label.get("id").asText();
            assertThat(hasTrigger(cve)).as(cve).isTrue();
            for (Map.Entry<String, JsonNode> expected : label.path("expected").properties()) {
                Direct ours = verdict(assessments.get(expected.getKey()), cve).direct();
                if (ours != meanings.get(expected.getValue().get("verdict").asText())) {
                    differences.put(cve + " " + expected.getKey(), ours);
                }
                compared++;
            }
        }
        assertThat(compared).isEqualTo(32 * 3);
        assertThat(differences)
                .isEqualTo(Map.of(
                        // The label asks for timer_create. The record also names clock_nanosleep, which makes a timer
                        // on a CPU clock, and that clock may be of a process outside a sandbox with no pid namespace.
                        "CVE-2025-38352 file_io_clock", Direct.REACHABLE));
    }

    private static Bundle labelledPolicy(JsonNode policy) throws Exception {
        List<String> calls = new ArrayList<>();
        policy.path("allow").forEach(call -> calls.add(call.asText()));
        Set<Capability> capabilities = new HashSet<>();
        policy.get("capabilities")
                .forEach(
                        name -> capabilities.add(Capability.named(name.asText()).orElseThrow()));
        Bundle filter = calls.isEmpty()
                ? PolicyReader.read(Needs.shared("data/policies/cbpf/libseccomp-2.6.0/docker-x86_64-tree.bpf"))
                        .bundle()
                : bare(allowing(calls.toArray(String[]::new)));
        return filter.withArch(Arch.X86_64)
                .withCapabilities(capabilities)
                .withDescriptors(List.of())
                .withTasks(1);
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = """
                    CVE-2026-43299 | a read from Btrfs under the home
                    CVE-2026-43053 | freeing an inode on XFS
                    CVE-2026-64600 | a write to XFS, whose second writer may be outside
                    CVE-2026-64067 | a home on a network filesystem
                    CVE-2026-72440 | the RAID array under the home
                    CVE-2026-64019 | the NVMe driver under the home
                    CVE-2026-23374 | the block tracer, in the task that submits I/O
                    CVE-2026-68086 | opening a file for writing
                    CVE-2020-8428  | opening with O_CREAT
                    CVE-2024-46701 | listing a folder of /tmp
                    CVE-2026-46017 | page migration, and exit
                    CVE-2026-52949 | reclaim, which calls the shrinker of a GPU driver
                    """)
    void codeThatOrdinaryCallsReachIsReachableForTheFilesGuest(String cve, String route) throws Exception {
        assertThat(verdict(assessReference("files"), cve).direct()).as(route).isEqualTo(Direct.REACHABLE);
    }

    @Test
    void aGuestWithNoFilesStillUsesMemory() throws Exception {
        Assessment hello = assessReference("hello");
        assertThat(verdict(hello, "CVE-2026-46017").direct()).isEqualTo(Direct.REACHABLE);
        Verdict swapOnRaid = verdict(hello, "CVE-2026-72440");
        assertThat(swapOnRaid.indirect()).isEqualTo(Indirect.OPEN);
        assertThat(swapOnRaid.classification()).isEqualTo(Classification.INDIRECT_UNVERIFIED);
    }

    @ParameterizedTest(name = "{2}")
    @CsvSource(delimiter = '|', textBlock = """
                    CVE-2026-31648 | REACHABLE      | a page fault on a mapped file
                    CVE-2026-46093 | REACHABLE      | a shrinker
                    CVE-2026-53126 | REACHABLE      | the block throttle, which allocating memory sets off
                    CVE-2026-64435 | REACHABLE      | the audit record of a crash
                    CVE-2026-31628 | REACHABLE      | a flaw of the processor
                    CVE-2026-64074 | BLOCKED        | statmount
                    CVE-2026-31554 | BLOCKED        | futex_requeue
                    CVE-2026-72066 | BLOCKED        | a file of sysfs
                    CVE-2026-68092 | NO_GUEST_ENTRY | early boot
                    """)
    void coreCodeIsJudgedByItsOwnWayIn(String cve, Direct expected, String route) throws Exception {
        assertThat(verdict(assessReference("hello"), cve).direct()).as(route).isEqualTo(expected);
    }

    /** A prerequisite that nothing can meet would call its CVE blocked under every policy. */
    @Test
    void nothingIsBlockedWithoutAPolicy() throws Exception {
        Assessment open = assess(bare(FilterBuilder.withDefault(Action.ALLOW).otherAbis(Action.ALLOW)));
        assertThat(open.findings()).allSatisfy(finding -> {
            Verdict verdict = finding.verdict(open.subjects().get(0));
            assertThat(verdict.direct()).as(finding.id().toString()).isNotEqualTo(Direct.BLOCKED);
            verdict.evidence()
                    .ifPresent(evidence -> assertThat(evidence.parts())
                            .as(finding.id().toString())
                            .noneMatch(part -> part.label().startsWith("control of the host")));
            assertThat(verdict.routes()).noneMatch(route -> route.evidence().isExcluded());
        });
    }

    @Test
    void everyEntryOfABundledAreaExpands() throws Exception {
        assertThat(ReviewFiles.bundledAreas(new ReviewReader(new Prerequisites(new PolicyVocabulary()))))
                .flatExtracting(Area::entries)
                .isNotEmpty()
                .allSatisfy(entry -> {
                    assertThat(entry.requires()).isInstanceOf(Term.OrBypass.class);
                    assertThat(entry.calls().get()).doesNotContain("");
                });
    }

    @Test
    void thePackedReviewsAreWhatTheirFilesSay() throws Exception {
        ReviewReader reader = new ReviewReader(new Prerequisites(new PolicyVocabulary()));
        List<Review> packed = ReviewFiles.bundled(reader);
        List<ReviewText> texts = ReviewFiles.bundledTexts();
        assertThat(packed).hasSameSizeAs(texts).isNotEmpty();
        for (int i = 0; i < texts.size(); i++) {
            assertThat(packed.get(i))
                    .usingRecursiveComparison()
                    .withEqualsForType(Objects::equals, Review.Trigger.class)
                    .isEqualTo(texts.get(i).read(reader));
        }
    }
}
