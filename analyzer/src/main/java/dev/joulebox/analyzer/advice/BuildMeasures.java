package dev.joulebox.analyzer.advice;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.advice.Measure.Kind;
import dev.joulebox.corpus.build.KernelArch;
import dev.joulebox.corpus.build.KernelBuild;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.corpus.host.Modprobe;
import dev.joulebox.corpus.host.Modules;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.policy.format.Origin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** For a host with a config: the options that could be turned off, and the modules that could be blocked. */
final class BuildMeasures {
    private static final String EXPERT = "CONFIG_EXPERT";
    private static final int MAX_FOLDERS = 3;

    private final Assessment assessment;
    private final Host host;
    private final KernelConfig config;
    private final KernelBuild build;
    private final List<KernelArch> architectures;
    private final Tally tally;

    /** For each option, how many files of open CVEs need it, by folder. */
    private final Map<String, Map<String, Integer>> folders = new HashMap<>();

    /** The options that a loaded module needs. */
    private final Set<String> inUse = new HashSet<>();

    BuildMeasures(Assessment assessment, KernelConfig config, KernelBuild build) {
        this.assessment = assessment;
        this.host = assessment.host();
        this.config = config;
        this.build = build;
        this.architectures = host.kernelArchitectures();
        this.tally = new Tally(assessment, assessment.untrusted());
        assessment.open().stream()
                .flatMap(finding -> files(finding).stream())
                .distinct()
                .forEach(this::note);
    }

    private void note(String file) {
        Set<String> options = build.needs(file, architectures);
        String folder = file.substring(0, Math.max(0, file.lastIndexOf('/')));
        options.forEach(option ->
                folders.computeIfAbsent(option, any -> new HashMap<>()).merge(folder, 1, Integer::sum));
        if (build.holders(file, architectures).stream()
                .flatMap(holders -> holders.modules().stream())
                .anyMatch(module -> host.isLoaded(module).orElse(false))) {
            inUse.addAll(options);
        }
    }

    List<Candidate> candidates() {
        List<Candidate> candidates = new ArrayList<>();
        KernelBuild forExperts = build.with(config.with(EXPERT, true));
        tally.by(this::options).forEach((option, estimate) -> {
            boolean plain = build.canTurnOff(option, architectures);
            if (plain || forExperts.canTurnOff(option, architectures)) {
                candidates.add(turningOff(option, !plain, estimate));
            }
        });
        tally.by(this::soleModule).forEach((module, estimate) -> candidates.add(blocking(module, estimate)));
        return candidates;
    }

    Gain inUnloadedModules() {
        return tally.of(assessment.open().stream()
                .filter(finding -> {
                    Set<String> modules = modules(finding);
                    return !modules.isEmpty()
                            && modules.stream()
                                    .noneMatch(module -> host.isLoaded(module).orElse(true));
                })
                .toList());
    }

    private List<String> files(Finding finding) {
        return finding.files().stream()
                .filter(file -> !build.leavesOut(file, architectures))
                .toList();
    }

    /** Those of which each is enough to turn off. A review that names options overrules the record's files. */
    private Collection<String> options(Finding finding) {
        List<String> named =
                assessment.reviews().find(finding.id()).map(Review::config).orElse(List.of());
        if (!named.isEmpty()) {
            return named.stream().filter(config::isOn).toList();
        }
        List<String> files = files(finding);
        Set<String> options = new TreeSet<>(files.isEmpty() ? Set.of() : build.needs(files.get(0), architectures));
        files.stream().skip(1).forEach(file -> options.retainAll(build.needs(file, architectures)));
        return options;
    }

    /** None if some of its code may lie in the kernel proper. */
    private Set<String> modules(Finding finding) {
        Set<String> modules = new TreeSet<>();
        for (String file : files(finding)) {
            Optional<KernelBuild.Holders> holders = build.holders(file, architectures);
            if (holders.isEmpty() && !finding.isReviewed()) {
                return Set.of();
            }
            holders.ifPresent(found -> modules.addAll(found.modules()));
        }
        return modules;
    }

    private Set<String> soleModule(Finding finding) {
        Modules known = host.machine().modules();
        Set<String> loadable = modules(finding).stream()
                .filter(module -> host.isLoaded(module).orElse(true)
                        || !(known.blocked().contains(module) || known.isKnownMissing(module)))
                .collect(Collectors.toCollection(TreeSet::new));
        return loadable.size() == 1 || finding.isReviewed() ? loadable : Set.of();
    }

    private Candidate turningOff(String option, boolean needsExpert, Gain estimate) {
        Optional<String> obstacle = inUse.contains(option)
                ? Optional.of("A module that is loaded needs it.")
                : Optional.of("It takes a kernel of your own building.")
                        .filter(any -> host.kernel().identity().isPresent());
        return new Candidate(
                Kind.CONFIG,
                obstacle.isPresent() || Risks.of(Kind.CONFIG, option, "").disruptive(),
                estimate,
                () -> {
                    Measure.Risk risk = Risks.of(Kind.CONFIG, option, "The kernel loses " + code(option) + ".");
                    return new Measure(
                            Kind.CONFIG,
                            option,
                            Optional.empty(),
                            "Turn off " + option,
                            Optional.of(new Origin.Paste(
                                    "in the kernel's config, and run make olddefconfig",
                                    (needsExpert ? EXPERT + "=y\n" : "") + "# " + option + " is not set")),
                            obstacle.map(risk::worse).orElse(risk));
                },
                setup -> setup.on(
                        was -> was.withConfig((needsExpert ? config.with(EXPERT, true) : config).with(option, false))));
    }

    /** The folders in which most of the option's CVEs lie. */
    private String code(String option) {
        Map<String, Integer> counts = folders.getOrDefault(option, Map.of());
        return counts.isEmpty()
                ? "what the option builds"
                : counts.entrySet().stream()
                        .sorted(Map.Entry.<String, Integer>comparingByValue(Comparator.reverseOrder())
                                .thenComparing(Map.Entry.comparingByKey()))
                        .limit(MAX_FOLDERS)
                        .map(Map.Entry::getKey)
                        .collect(Collectors.joining(", ", "what the option builds, in ", ""));
    }

    private Candidate blocking(String module, Gain estimate) {
        Measure.Risk usual = Risks.of(Kind.MODULE, module, "Whatever needs the module fails.");
        Measure.Risk risk = host.isLoaded(module)
                .map(loaded -> loaded
                        ? usual.worse("It is loaded, so something may use it; the block counts once it is unloaded.")
                        : new Measure.Risk("It is not loaded now. " + usual.mayBreak(), false))
                .orElseGet(() -> new Measure.Risk(
                        usual.mayBreak() + " The block counts only while lsmod does not show it.", usual.disruptive()));
        return new Candidate(
                Kind.MODULE,
                risk.disruptive(),
                estimate,
                () -> new Measure(
                        Kind.MODULE,
                        module,
                        Optional.empty(),
                        "Block the module " + module,
                        Optional.of(Modprobe.block(module))
                                .map(block -> new Origin.Paste("in " + block.place(), block.line())),
                        risk),
                setup -> setup.on(was -> was.withBlocked(module)));
    }
}
