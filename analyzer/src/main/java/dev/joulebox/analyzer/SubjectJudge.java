package dev.joulebox.analyzer;

import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.prerequisite.Term;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.Namespace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Holds prerequisites against one subject, on each architecture that it may run on. The worst answer stands. */
final class SubjectJudge {
    /** {@code revision} is empty where the kernel would not enforce the whole policy, which is then another one. */
    private record Target(Arch arch, Optional<String> revision, boolean mayTraceHost, TermEvaluator evaluator) {}

    /** They are read when first needed, which for most hosts and subjects is never. */
    private static final class Powers {
        static final Term HOST_CONTROL;
        static final Term HOST_MEMORY;

        static {
            try {
                Prerequisites tables = new Prerequisites(new PolicyVocabulary());
                HOST_CONTROL = tables.hostControl();
                HOST_MEMORY = tables.hostMemory();
            } catch (CorpusException e) {
                throw new AssertionError("the bundled tables are valid", e);
            }
        }
    }

    private final List<Target> targets = new ArrayList<>();

    SubjectJudge(Subject subject, Host host) {
        for (int i = 0; i < subject.builds().size(); i++) {
            Bundle build = subject.builds().get(i);
            Bundle enforced = host.enforced(build);
            Optional<String> revision = Optional.of(subject.revisions().get(i))
                    .filter(any -> enforced.equals(build) && hasEveryRight(host, build));
            for (Arch arch : build.arch().map(List::of).orElseGet(host::architectures)) {
                targets.add(new Target(
                        arch,
                        revision,
                        mayTraceHost(enforced),
                        new TermEvaluator(new PolicyQuestions(enforced, arch, host))));
            }
        }
    }

    private static boolean mayTraceHost(Bundle bundle) {
        return bundle.capabilities()
                        .filter(held -> held.contains(Capability.SYS_PTRACE))
                        .isPresent()
                && bundle.namespaces()
                        .filter(own -> !own.contains(Namespace.PID))
                        .isPresent();
    }

    private static boolean hasEveryRight(Host host, Bundle bundle) {
        return bundle.landlock().stream()
                .flatMap(landlock -> landlock.layers().stream())
                .flatMap(layer -> layer.handled().stream())
                .allMatch(right -> right.sinceAbi() <= host.landlockAbi());
    }

    /** Whether it can run any code in the kernel, and so needs no modprobe to load a module. */
    boolean controlsHost() {
        return !worst(Powers.HOST_CONTROL, targets).isExcluded();
    }

    /** The route to every flaw that the policy is known to leave, through a process that its filter does not bind. */
    Optional<Verdict.Route> throughHost(Set<Arch> flawed) {
        List<Target> tracing = new ArrayList<>(on(flawed));
        tracing.removeIf(target -> !target.mayTraceHost());
        return tracing.isEmpty()
                ? Optional.empty()
                : Optional.of(worst(Powers.HOST_MEMORY, tracing))
                        .filter(evidence -> !evidence.isExcluded())
                        .map(evidence -> new Verdict.Route(
                                "a process of the host, whose memory it may write with CAP_SYS_PTRACE", evidence));
    }

    Evidence evaluate(Term term, Set<Arch> flawed) {
        return worst(term, on(flawed));
    }

    /** @param flawed the architectures that have the flaw. A subject that runs on none is judged on its own */
    private List<Target> on(Set<Arch> flawed) {
        List<Target> relevant = new ArrayList<>(targets);
        relevant.removeIf(target -> !flawed.contains(target.arch()));
        return relevant.isEmpty() ? targets : relevant;
    }

    Verdict verdict(Review.Trigger trigger, boolean stale, boolean cleared, Set<Arch> flawed) {
        List<Target> judged = on(flawed);
        Evidence evidence = worst(trigger.requires(), judged);
        Direct direct = switch (evidence.reach()) {
            case EXCLUDED -> Direct.BLOCKED;
            case OUTSIDE -> Direct.NO_GUEST_ENTRY;
            case ASSUMED, POSSIBLE -> Direct.REACHABLE;
        };
        List<Verdict.Route> routes = Stream.concat(
                        trigger.otherRoutes().stream()
                                .map(route -> new Verdict.Route(route.description(), worst(route.requires(), judged))),
                        direct == Direct.REACHABLE ? Stream.empty() : throughHost(flawed).stream())
                .toList();
        boolean open = routes.stream().anyMatch(route -> !route.evidence().isExcluded());
        // A stale review no longer vouches for the indirect paths, nor for having listed every route.
        Optional<Review.Exclusion> exclusion = open || stale ? Optional.empty() : exclusion(trigger, judged);
        Indirect indirect = open ? Indirect.OPEN : exclusion.isPresent() ? Indirect.EXCLUDED : Indirect.UNVERIFIED;

        Classification classification;
        if (cleared) {
            classification = Classification.PATCHED;
        } else if (direct == Direct.REACHABLE) {
            classification = Classification.DIRECT_REACHABLE;
        } else if (direct == Direct.NO_GUEST_ENTRY || open || stale || !trigger.everyRoute()) {
            classification = Classification.INDIRECT_UNVERIFIED;
        } else {
            classification = Classification.DIRECT_BLOCKED;
        }
        return new Verdict(
                classification,
                direct,
                indirect,
                Optional.of(evidence),
                routes,
                exclusion.map(Review.Exclusion::reason),
                Optional.empty(),
                List.of());
    }

    /** The review must speak of every build. */
    private static Optional<Review.Exclusion> exclusion(Review.Trigger trigger, List<Target> judged) {
        Optional<Review.Exclusion> first = Optional.empty();
        for (Target target : judged) {
            Optional<Review.Exclusion> claim = trigger.indirectExcluded().stream()
                    .filter(each -> target.revision().equals(Optional.of(each.policyRevision())))
                    .findFirst();
            if (claim.isEmpty()) {
                return claim;
            }
            first = first.or(() -> claim);
        }
        return first;
    }

    private static Evidence worst(Term term, List<Target> judged) {
        Evidence worst = judged.get(0).evaluator().evaluate(term);
        for (int i = 1; i < judged.size() && worst.reach() != Evidence.Reach.POSSIBLE; i++) {
            Evidence other = judged.get(i).evaluator().evaluate(term);
            worst = other.reach().compareTo(worst.reach()) > 0 ? other : worst;
        }
        return worst;
    }
}
