package dev.joulebox.analyzer;

import static dev.joulebox.analyzer.Policies.allowing;
import static dev.joulebox.analyzer.Policies.bare;
import static dev.joulebox.analyzer.Policies.confined;
import static dev.joulebox.analyzer.Policies.withHome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.load.ReviewLoader;
import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.Progress;
import dev.joulebox.corpus.host.Machine;
import dev.joulebox.corpus.host.Modules;
import dev.joulebox.corpus.load.CorpusLoader;
import dev.joulebox.corpus.review.Area;
import dev.joulebox.corpus.review.Areas;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.policy.Abi;
import dev.joulebox.policy.Action;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Descriptor;
import dev.joulebox.policy.FilterBuilder;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tries to prove each bundled area wrong. A hit is code that was really entered, in an area that we call shut. */
class AreaChallengeTest {
    private static final Host HOST =
            new Host(KernelRelease.parse("6.18.20-undecided"), Optional.of(Arch.X86_64), Optional.empty());
    private static final String[] FILE_CALLS =
            "openat read fsync lseek fstat ftruncate close mkdirat renameat newfstatat getdents64 unlinkat"
                    .split(" ", -1);

    private static Reviews reviews;
    private static Reviews areasAlone;
    private static Corpus feed;

    @BeforeAll
    static void read() throws CorpusException {
        reviews = ReviewLoader.bundled();
        areasAlone = Reviews.NONE.withAreas(reviews.areas().all());
        feed = CorpusLoader.load(
                List.of(),
                Optional.empty(),
                List.of(Needs.shared("data/cve/kernel-cna.tar.xz")),
                Optional.empty(),
                Progress.NONE);
    }

    private static Subject guest(String name, Bundle bundle) {
        return Subject.of(name, Role.GUEST, bundle);
    }

    /** An unprivileged process that sees its host's proc, sysfs and a few harmless devices. */
    private static Bundle container(String... denied) throws PolicyException {
        FilterBuilder filter = FilterBuilder.withDefault(Action.ALLOW).allow(Abi.X86_64, "read");
        List.of(denied).forEach(call -> filter.rule(Abi.X86_64, call, Action.KILL_PROCESS));
        return confined(filter)
                .withLandlock(new Landlock(0, List.of()))
                .withMounts(List.of(
                        Mount.bind("/", "root", Mount.Flag.NODEV),
                        Mount.of("/proc", "proc", Mount.Flag.NODEV),
                        Mount.of("/sys", "sysfs", Mount.Flag.NODEV, Mount.Flag.RO),
                        Mount.bind("/dev/null", "device:/dev/null"),
                        Mount.bind("/dev/urandom", "device:/dev/urandom")));
    }

    private static Bundle jail(boolean userNamespaces, boolean rings) throws PolicyException {
        List<String> denied = new ArrayList<>();
        denied.addAll(userNamespaces ? List.of() : List.of("unshare", "setns", "clone", "clone3"));
        denied.addAll(rings ? List.of() : List.of("io_uring_setup"));
        return container(denied.toArray(String[]::new));
    }

    private static boolean isShut(Verdict verdict) {
        return verdict.area().filter(area -> area != AreaStatus.OPEN).isPresent();
    }

    private static List<String> names(Finding finding) {
        return finding.why().areas().stream().map(Rationale.AreaNote::name).toList();
    }

    /** The traced processes inherited a console beside their pipes. What their host says shuts the most. */
    @Test
    void noFileThatReallyRanIsShutForTheWorkloadThatRanIt() throws Exception {
        List<Descriptor> console =
                List.of(Descriptor.of(0, Descriptor.Kind.TERMINAL), Descriptor.of(1, Descriptor.Kind.PIPE));
        Bundle hello = confined(allowing()).withDescriptors(console);
        Bundle files = withHome(allowing(FILE_CALLS)).withDescriptors(console);
        Host traced = HOST.withMachine(
                new Machine(Map.of(), Modules.UNKNOWN, Optional.empty(), Optional.of(Set.of("ext4", "tmpfs")), true));
        Map<String, SubjectJudge> judges = new HashMap<>();
        Map.of("tmpfs", files, "ext4", files, "shell", jail(false, false).withDescriptors(console), "", hello)
                .forEach((name, bundle) -> judges.put(name, new SubjectJudge(guest(name, bundle), traced)));
        List<String> lines = Files.readAllLines(Needs.shared("data/kernel-build/seen-running.tsv"));
        List<String> hits = new ArrayList<>();
        int inAreas = 0;
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split("\t", -1);
            SubjectJudge judge = judges.getOrDefault(cells[0], judges.get(""));
            Optional<Area> area = reviews.areas().of(cells[1]);
            inAreas += area.isPresent() ? 1 : 0;
            area.filter(found -> found.entries().stream()
                            .map(entry -> judge.evaluate(entry.requires(), Set.of(Arch.X86_64)))
                            .allMatch(evidence -> evidence.reach().compareTo(Evidence.Reach.OUTSIDE) <= 0))
                    .ifPresent(found -> hits.add(found.name() + ": " + cells[1] + " ran for " + cells[0]));
        }
        report("seen-running", hits);
        assertThat(inAreas).isGreaterThan(100);
        assertThat(hits).isEmpty();
    }

    /**
     * A trace may show where an object was allocated, or another task's stack, so a hit need not be a missing entry. It
     * costs that CVE its area all the same.
     */
    @Test
    void fewStackTracesShowACallThatTheAreaDoesNotAdmitAndNoAreaSpeaksForThose() throws Exception {
        Subject hello = guest("hello", confined(allowing()));
        List<String> hits = new ArrayList<>();
        int traced = 0;
        for (Finding finding : Classifier.assess(feed, areasAlone, List.of(hello), HOST, Cases.TODAY)
                .open()) {
            Areas.Cover cover = reviews.areas().of(finding.record().files());
            List<String> calls = finding.record().tracedCalls();
            if (calls.size() == 1
                    && cover.elsewhere().isEmpty()
                    && !cover.areas().isEmpty()) {
                traced++;
                if (cover.areas().stream().noneMatch(area -> area.admits(calls.get(0)))) {
                    hits.add(names(finding) + ": " + finding.id() + " through " + calls.get(0));
                    assertThat(finding.verdict(hello).area()).isEmpty();
                }
            }
        }
        report("stack traces, of " + traced, hits);
        assertThat(traced).isGreaterThan(500);
        assertThat(hits).hasSizeLessThan(traced / 25);
    }

    @Test
    void noFlawThatKernelCtfEnteredFromItsJailIsShutForSuchAJail() throws Exception {
        Map<String, Subject> jails = new HashMap<>();
        Map<CveId, Set<String>> entered = new TreeMap<>();
        try (Stream<Path> files = Files.list(Needs.shared("data/cve/kernelctf"))) {
            for (Path file : files.toList()) {
                String text = Files.readString(file);
                boolean userNamespaces = text.contains("\"userns\"");
                boolean rings = text.contains("\"io_uring\"");
                String name = "jail" + (userNamespaces ? "+userns" : "") + (rings ? "+io_uring" : "");
                jails.put(name, guest(name, jail(userNamespaces, rings)));
                entered.computeIfAbsent(
                                CveId.parse(file.getFileName().toString().split("_", -1)[0]), id -> new TreeSet<>())
                        .add(name);
            }
        }
        List<String> hits = new ArrayList<>();
        int compared = 0;
        for (Finding finding : Classifier.assess(feed, areasAlone, List.copyOf(jails.values()), HOST, Cases.TODAY)
                .only(entered.keySet())
                .findings()) {
            compared += finding.why().areasSpeak() ? 1 : 0;
            entered.get(finding.id()).stream()
                    .filter(name -> isShut(finding.verdict(jails.get(name))))
                    .forEach(name -> hits.add(names(finding) + ": " + finding.id() + " from " + name));
        }
        report("kernelCTF, of " + compared, hits);
        assertThat(compared).isGreaterThan(30);
        assertThat(hits).isEmpty();
    }

    @Test
    void noEntryThatACvesOwnReviewFindsReachableIsShutByItsArea() throws Exception {
        List<Subject> subjects = List.of(
                guest("hello", confined(allowing())),
                guest("files", withHome(allowing(FILE_CALLS))),
                guest("sockets", confined(allowing("socket", "sendmsg", "setsockopt", "ioctl", "connect", "bind"))),
                guest("memory", confined(allowing("mmap", "munmap", "madvise", "clone", "futex"))),
                guest("jail", jail(false, false)),
                guest("jail+userns", jail(true, true)),
                guest("open", bare(FilterBuilder.withDefault(Action.ALLOW).otherAbis(Action.ALLOW))));
        Map<CveId, Finding> byArea = Classifier.assess(feed, areasAlone, subjects, HOST, Cases.TODAY).open().stream()
                .collect(Collectors.toMap(Finding::id, finding -> finding));
        List<String> hits = new ArrayList<>();
        int compared = 0;
        for (Finding own :
                Classifier.assess(feed, reviews, subjects, HOST, Cases.TODAY).open()) {
            Finding area = byArea.get(own.id());
            if (own.isReviewed() && area != null && area.why().areasSpeak()) {
                compared++;
                subjects.stream()
                        .filter(subject ->
                                own.verdict(subject).direct() == Direct.REACHABLE && isShut(area.verdict(subject)))
                        .findFirst()
                        .ifPresent(subject -> hits.add(names(area) + ": " + own.id() + " for " + subject.name()));
            }
        }
        report("reviews, of " + compared, hits);
        assertThat(compared).isGreaterThan(100);
        assertThat(hits).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"6.18.20, 95", "6.12.80, 95", "6.6.100, 85", "6.1.150, 85", "5.15.190, 85", "5.10.240, 85"})
    void nearlyEveryOpenCveHasAReviewOrAnArea(String kernel, double percent) throws Exception {
        Subject anywhere =
                guest("open", bare(FilterBuilder.withDefault(Action.ALLOW).otherAbis(Action.ALLOW)));
        Funnel funnel = new Funnel(Classifier.assess(feed, reviews, List.of(anywhere), Host.of(kernel), Cases.TODAY));
        System.out.println(kernel + ": " + funnel.accountedFor() + " of " + funnel.built());
        assertThat(100.0 * funnel.accountedFor() / funnel.built()).isGreaterThanOrEqualTo(percent);
    }

    @Test
    void everyAreaIsModelLabelledAndSaysWhereEachEntryLies() {
        assertThat(reviews.areas().all()).isNotEmpty().allSatisfy(area -> {
            assertThat(area.signature().by()).isEqualTo(Review.MODEL_LABELLED);
            assertThat(area.file()).isEqualTo("bundled:" + area.name() + ".yaml");
            assertThat(area.entries())
                    .allSatisfy(entry -> assertThat(entry.code()).isNotEmpty());
        });
    }

    private static void report(String source, List<String> hits) {
        System.out.println(hits.size() + " hits: " + source);
        hits.stream().sorted().forEach(hit -> System.out.println("  " + hit));
    }
}
