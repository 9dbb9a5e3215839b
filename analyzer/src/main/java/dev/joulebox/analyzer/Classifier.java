package dev.joulebox.analyzer;

import dev.joulebox.corpus.Corpus;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.HostVerdict;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.corpus.review.Reviews;
import dev.joulebox.plumbing.Lazy;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.format.ContainerRuntime;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Classification: a pure function of records, reviews, policies and host facts. */
public final class Classifier {
    private final Host host;
    private final Reviews reviews;
    private final List<Subject> subjects;
    private final Map<String, EffectivePolicy> policies = new HashMap<>();
    private final Judges judges;

    private final BuildJudge build;

    private final ModuleJudge modules;
    private final AreaJudge areas;
    private Optional<Boolean> subjectControlsHost = Optional.empty();

    /** Most findings share this. */
    private final Map<String, Verdict> unreviewedAndCleared;

    /** A classifier is for one thread at a time, and its assessments are for any. */
    public Classifier(Reviews reviews, List<Subject> subjects, Host host) {
        this(reviews, subjects, host, new Judges(requireFit(subjects, host), host));
    }

    /** For other subjects or another host. What the policies have answered serves it too, where that is the same. */
    public Classifier with(List<Subject> others, Host on) {
        return new Classifier(reviews, others, on, judges.of(requireFit(others, on), on));
    }

    Classifier(Reviews reviews, List<Subject> subjects, Host host, Judges judges) {
        this.judges = judges;
        this.host = host;
        this.reviews = reviews;
        this.subjects = List.copyOf(subjects);
        Set<Arch> architectures = EnumSet.noneOf(Arch.class);
        for (Subject subject : subjects) {
            architectures.addAll(subject.architectures(host));
            policies.computeIfAbsent(
                    subject.policyRevision(),
                    revision -> EffectivePolicy.of(host.enforced(subject.bundle()), host.arch(), host.landlockAbi()));
        }
        if (subjects.isEmpty()) {
            architectures.addAll(host.architectures());
        }
        build = new BuildJudge(host, architectures);
        modules = new ModuleJudge(host, build.kernels(), this::subjectControlsHost);
        areas = new AreaJudge(reviews.areas(), judges);
        unreviewedAndCleared = judges.verdicts(judge -> Verdict.unreviewed(true));
    }

    private static List<Subject> requireFit(List<Subject> subjects, Host host) {
        for (Subject subject : subjects) {
            List<Arch> own = subject.architectures(host);
            if (!host.architectures().containsAll(own)) {
                throw new IllegalArgumentException(subject.name() + " is a policy for " + own.get(0)
                        + ", and the host is " + host.architectures().get(0));
            }
        }
        return subjects;
    }

    /**
     * Assesses subjects that have distinct names.
     *
     * @throws IllegalArgumentException if one is a policy for another architecture than the host's
     */
    public static Assessment assess(
            Corpus corpus, Reviews reviews, List<Subject> subjects, Host host, LocalDate today) {
        return new Classifier(reviews, subjects, host).assess(corpus, today);
    }

    /** The records of an assessment's findings, of which only those that {@code status} leaves open are kept. */
    Assessment again(Assessment earlier, Function<Finding, HostVerdict> status) {
        List<Finding> open = new ArrayList<>();
        for (Finding finding : earlier.findings()) {
            HostVerdict verdict = status.apply(finding);
            if (!verdict.status().isCleared()) {
                open.add(finding(finding.record(), verdict, true, false));
            }
        }
        return assessment(earlier.corpus(), earlier.date(), open).within(earlier.scope());
    }

    /** What the build and the machine leave of a verdict by version. */
    HostVerdict status(CveRecord record, HostVerdict byVersion) {
        return byVersion.status().isCleared() ? byVersion : onMachine(record, byVersion, inBuild(record, byVersion));
    }

    public Assessment assess(Corpus corpus, LocalDate today) {
        return assessment(
                corpus, today, corpus.records().stream().map(this::finding).toList());
    }

    private Assessment assessment(Corpus corpus, LocalDate today, List<Finding> findings) {
        return new Assessment(
                host,
                today,
                corpus,
                reviews,
                corpus.coverage().incompleteness(host.kernel(), today),
                subjects,
                Map.copyOf(policies),
                judges,
                Scope.WHOLE,
                findings);
    }

    /** For each container runtime, how many verdicts on open CVEs naming it would change; empty where none matters. */
    public Map<ContainerRuntime, Integer> runtimeChanges(Assessment assessment) {
        List<Subject> open = subjects.stream()
                .filter(subject -> !subject.byRuntime().isEmpty())
                .toList();
        Map<ContainerRuntime, Integer> changes = new EnumMap<>(ContainerRuntime.class);
        if (!open.isEmpty()) {
            for (ContainerRuntime runtime : ContainerRuntime.values()) {
                List<Subject> narrowed = open.stream()
                        .filter(subject -> subject.byRuntime().containsKey(runtime))
                        .map(subject -> subject.under(runtime))
                        .toList();
                changes.put(runtime, with(narrowed, host).differences(assessment));
            }
        }
        return changes;
    }

    private int differences(Assessment assessment) {
        Map<String, Subject> earlier =
                assessment.subjects().stream().collect(Collectors.toMap(Subject::name, subject -> subject));
        int count = 0;
        for (Finding finding : assessment.open()) {
            Finding other = finding(finding.record(), finding.host(), true, finding.absentFromBuild());
            for (Subject subject : subjects) {
                Verdict was = finding.verdict(earlier.getOrDefault(subject.name(), subject));
                Verdict is = other.verdict(subject);
                count += was.direct() == is.direct()
                                && was.indirect() == is.indirect()
                                && was.area().equals(is.area())
                        ? 0
                        : 1;
            }
        }
        return count;
    }

    private Finding finding(CveRecord record) {
        HostVerdict byVersion = record.judge(host.kernel());
        if (byVersion.status().isCleared()) {
            return finding(record, byVersion, false, false);
        }
        HostVerdict byBuild = inBuild(record, byVersion);
        // Where the architecture is unknown, it was the subjects' policies that cleared it.
        return finding(
                record,
                onMachine(record, byVersion, byBuild),
                true,
                byBuild.status().isCleared() && host.arch().isPresent());
    }

    private HostVerdict inBuild(CveRecord record, HostVerdict byVersion) {
        return build.judge(record, byVersion, currentReview(record));
    }

    private HostVerdict onMachine(CveRecord record, HostVerdict byVersion, HostVerdict byBuild) {
        List<String> out = byBuild.status().isCleared() ? List.of() : modules.whyOut(record, currentReview(record));
        return out.isEmpty() ? byBuild : BuildJudge.cleared(byVersion, out);
    }

    private Optional<Review> currentReview(CveRecord record) {
        return reviews.find(record.id()).filter(found -> !found.isStale(record));
    }

    private boolean subjectControlsHost() {
        if (subjectControlsHost.isEmpty()) {
            subjectControlsHost = Optional.of(judges.anyControlsHost());
        }
        return subjectControlsHost.get();
    }

    private Finding finding(CveRecord record, HostVerdict status, boolean affectsVersion, boolean absentFromBuild) {
        Optional<Review> review = reviews.find(record.id());
        boolean cleared = status.status().isCleared();
        boolean stale = review.filter(found -> found.isStale(record)).isPresent();
        Rationale why = review.map(found -> Rationale.of(found, stale)).orElse(Rationale.NONE);
        Optional<Review.Trigger> trigger = review.flatMap(Review::trigger);
        if (trigger.isEmpty() && cleared) {
            return new Finding(record, status, affectsVersion, absentFromBuild, why, unreviewedAndCleared);
        }
        Lazy<Set<Arch>> flawed = new Lazy<>(
                () -> FlawPlace.of(record, review.filter(any -> !stale)).ours());
        Optional<Map<String, Verdict>> reviewed =
                trigger.map(known -> judges.verdicts(judge -> judge.verdict(known, stale, cleared, flawed.get())));
        if (reviewed.isPresent() && !stale) {
            return new Finding(record, status, affectsVersion, absentFromBuild, why, reviewed.get());
        }
        AreaJudge.Result inArea = areas.judge(record, flawed.get());
        return new Finding(
                record,
                status,
                affectsVersion,
                absentFromBuild,
                why.inAreas(inArea.areas(), inArea.gap()),
                reviewed.orElse(inArea.verdicts()));
    }
}
