package dev.joulebox.analyzer;

import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.build.KernelArch;
import dev.joulebox.corpus.build.KernelBuild;
import dev.joulebox.corpus.host.Modules;
import dev.joulebox.corpus.host.Setting;
import dev.joulebox.corpus.review.Review;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Whether a flaw that the build holds lies in modules that this machine has not loaded, and cannot load. */
final class ModuleJudge {
    private final Host host;
    private final Modules modules;
    private final List<KernelArch> architectures;
    private final BooleanSupplier subjectLoadsModules;

    /** @param subjectLoadsModules whether any subject can load a module without modprobe, or bring its own */
    ModuleJudge(Host host, List<KernelArch> architectures, BooleanSupplier subjectLoadsModules) {
        this.host = host;
        this.modules = host.machine().modules();
        this.architectures = architectures;
        this.subjectLoadsModules = subjectLoadsModules;
    }

    /** Whether the machine's facts can clear anything. */
    static boolean speaks(Host host) {
        Modules modules = host.machine().modules();
        return host.build().isPresent()
                && (modules.loaded().isPresent() || !modules.unloaded().isEmpty());
    }

    /**
     * The sentences that clear the flaw, or none.
     *
     * @param review never a stale one
     */
    List<String> whyOut(CveRecord record, Optional<Review> review) {
        if (!speaks(host)) {
            return List.of();
        }
        KernelBuild build = host.build().orElseThrow();
        Set<String> needed = review.map(Review::config).orElse(List.of()).stream()
                .map(option -> option.toUpperCase(Locale.ROOT))
                .collect(Collectors.toSet());
        List<String> compiled = FlawPlace.files(record).stream()
                .filter(file -> !build.leavesOut(file, architectures))
                .toList();
        if (needed.isEmpty()) {
            return whyOut(compiled);
        }
        // A record's files are those of the fix, so they count only where the review's options agree with them.
        if (compiled.stream().anyMatch(file -> !Collections.disjoint(build.needs(file, architectures), needed))) {
            List<String> sentences = whyOut(compiled);
            if (!sentences.isEmpty()) {
                return sentences;
            }
        }
        return needed.stream()
                .sorted()
                .map(option -> byOption(option, compiled))
                .filter(sentences -> !sentences.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /**
     * The flaw needs an option that makes a module of some of its files. The fix may touch headers and other modules too.
     * Code of the kernel proper may test the option itself, and so rules this out.
     */
    private List<String> byOption(String option, List<String> compiled) {
        KernelBuild build = host.build().orElseThrow();
        List<String> own = new ArrayList<>();
        for (String file : compiled) {
            Optional<KernelBuild.Holders> holders = build.holders(file, architectures);
            if (holders.isEmpty() && !file.endsWith(".h")) {
                return List.of();
            } else if (holders.isPresent() && build.needs(file, architectures).contains(option)) {
                own.add(file);
            }
        }
        boolean makesModule = own.stream()
                .flatMap(file -> build.holders(file, architectures).stream())
                .anyMatch(holders -> holders.options().equals(Set.of(option)));
        List<String> sentences = new ArrayList<>(makesModule ? whyOut(own) : List.of());
        if (!sentences.isEmpty()) {
            sentences.add(0, "The review says that the flaw needs " + option + ", which is m.");
        }
        return sentences;
    }

    private List<String> whyOut(List<String> files) {
        KernelBuild build = host.build().orElseThrow();
        Set<String> names = new TreeSet<>();
        for (String file : files) {
            Optional<KernelBuild.Holders> holders = build.holders(file, architectures);
            if (holders.isEmpty()
                    || holders.get().modules().stream()
                            .anyMatch(name -> whyUnloadable(name).isEmpty())) {
                return List.of();
            }
            names.addAll(holders.get().modules());
        }
        List<String> sentences = new ArrayList<>();
        if (!names.isEmpty()) {
            sentences.add("By " + build.source() + ", " + String.join(", ", files)
                    + (files.size() == 1 ? " is" : " are") + " compiled only into the module"
                    + (names.size() == 1 ? " " : "s ") + String.join(", ", names) + ".");
        }
        names.forEach(name -> sentences.add("On this host " + name + " is not loaded, and "
                + whyUnloadable(name).orElseThrow() + "."));
        return sentences;
    }

    private Optional<String> whyUnloadable(String module) {
        if (modules.isLoaded(module).orElse(true)) {
            return Optional.empty();
        } else if (host.machine().closing(Setting.MODULES_DISABLED).isPresent()) {
            return Optional.of(Setting.MODULES_DISABLED.line() + " lets no module load");
        }
        boolean blocked = modules.blocked().contains(module);
        return (blocked || modules.isKnownMissing(module)) && !subjectLoadsModules.getAsBoolean()
                ? Optional.of(blocked ? "it is blocked" : "it is not installed")
                : Optional.empty();
    }
}
