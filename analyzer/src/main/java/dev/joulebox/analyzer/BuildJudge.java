package dev.joulebox.analyzer;

import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.HostStatus;
import dev.joulebox.corpus.HostVerdict;
import dev.joulebox.corpus.LazySentences;
import dev.joulebox.corpus.build.BuildCondition.Truth;
import dev.joulebox.corpus.build.KernelArch;
import dev.joulebox.corpus.build.KernelBuild;
import dev.joulebox.corpus.build.KernelModule;
import dev.joulebox.corpus.host.Setting;
import dev.joulebox.corpus.review.Review;
import dev.joulebox.policy.Arch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether the code of a flaw that the kernel's version has is in this build of it. */
final class BuildJudge {
    private final Host host;
    private final Set<Arch> architectures;

    /** @param architectures those that the host may have, as far as the user's word and the subjects tell */
    BuildJudge(Host host, Set<Arch> architectures) {
        this.host = host;
        this.architectures = architectures;
    }

    /**
     * An open verdict by version, which the architecture or the config can turn to not-affected.
     *
     * @param review never a stale one, which read another record: the flaw may now be known to lie elsewhere too
     */
    HostVerdict judge(CveRecord record, HostVerdict byVersion, Optional<Review> review) {
        List<String> needed = review.map(Review::config).orElse(List.of());
        Optional<String> absent = elsewhere(record, review).or(() -> configuredOut(needed));
        if (absent.isPresent()) {
            return cleared(byVersion, List.of(absent.get()));
        } else if (host.build().isEmpty()) {
            return byVersion;
        }
        KernelBuild build = host.build().get();
        List<String> files = FlawPlace.files(record);
        boolean unbuilt = !files.isEmpty() && files.stream().allMatch(file -> build.leavesOut(file, kernels()));
        if (unbuilt && needed.isEmpty()) {
            return cleared(byVersion, new LazySentences(() -> notCompiled(build, files)));
        }
        // A record's files are those of the fix. Whoever read the code knows better which options the flaw needs.
        List<String> more = unbuilt
                ? List.of("The record's files are not compiled, but the review says that the flaw needs "
                        + String.join(" and ", needed) + ", which the kernel's config does not turn off.")
                : new LazySentences(() -> inModules(build, files));
        return new HostVerdict(byVersion.status(), joined(byVersion, more), byVersion.fixedIn(), byVersion.unfixed());
    }

    static HostVerdict cleared(HostVerdict byVersion, List<String> why) {
        return new HostVerdict(HostStatus.NOT_AFFECTED, joined(byVersion, why), Optional.empty());
    }

    private static List<String> joined(HostVerdict byVersion, List<String> more) {
        return new LazySentences(
                () -> Stream.concat(byVersion.reasons().stream(), more.stream()).toList());
    }

    private Optional<String> elsewhere(CveRecord record, Optional<Review> review) {
        FlawPlace place = FlawPlace.of(record, review);
        if (!Collections.disjoint(place.ours(), architectures)) {
            return Optional.empty();
        }
        // A folder's name is no proof where a Makefile is seen to reach into it.
        if (review.map(Review::architectures).orElse(List.of()).isEmpty()
                && FlawPlace.files(record).stream().anyMatch(this::isReached)) {
            return Optional.empty();
        }
        String names = architectures.stream().map(Arch::toString).collect(Collectors.joining(" or "));
        return Optional.of(place.why()
                + (host.arch().isPresent() ? ", and the host is " : ", and every subject runs on ") + names + ".");
    }

    private boolean isReached(String file) {
        return host.build().flatMap(build -> build.compiles(file, kernels())).orElse(Truth.NO) != Truth.NO;
    }

    private Optional<String> configuredOut(List<String> needed) {
        String needs = "The review says that the flaw needs ";
        Optional<String> stated = host.config()
                .flatMap(file -> needed.stream().filter(file::isOff).findFirst())
                .map(option -> needs + option + ", which the kernel's config turns off.");
        return stated.or(() -> host.build()
                .flatMap(build -> needed.stream()
                        .flatMap(option -> build
                                .whyOff(option, kernels())
                                .map(why -> needs + option + ". By " + build.source() + ", " + why + ".")
                                .stream())
                        .findFirst()));
    }

    /** A sentence for each cause. */
    private List<String> notCompiled(KernelBuild build, List<String> files) {
        Map<String, List<String>> byCause = new LinkedHashMap<>();
        for (String file : files) {
            byCause.computeIfAbsent(build.whyNotCompiled(file, kernels()).orElseThrow(), any -> new ArrayList<>())
                    .add(file);
        }
        List<String> sentences = new ArrayList<>();
        byCause.forEach((why, some) ->
                sentences.add("By " + build.source() + ", " + subject(some) + " not compiled: " + why + "."));
        return sentences;
    }

    private List<String> inModules(KernelBuild build, List<String> files) {
        Map<KernelModule, List<String>> byModule = new LinkedHashMap<>();
        for (String file : files) {
            build.modules(file, kernels())
                    .forEach(module -> byModule.computeIfAbsent(module, any -> new ArrayList<>())
                            .add(file));
        }
        List<String> sentences = new ArrayList<>();
        byModule.forEach((module, some) -> sentences.add("By " + build.source() + ", " + subject(some)
                + " in the module " + module.name() + ". That clears nothing: " + whyLoadable(module) + "."));
        return sentences;
    }

    private String whyLoadable(KernelModule module) {
        Optional<Boolean> loaded = host.isLoaded(module.name());
        if (loaded.orElse(false)) {
            return "it is loaded";
        } else if (!host.machine().modules().blocked().contains(module.name())
                && host.machine().closing(Setting.MODULES_DISABLED).isEmpty()) {
            return module.loadedBy();
        }
        return loaded.isEmpty()
                ? "it is blocked, but may have been loaded before"
                : "it is blocked, but the flaw may lie in other code too, or a subject may load modules itself";
    }

    private static String subject(List<String> files) {
        return String.join(", ", files) + (files.size() == 1 ? " is" : " are");
    }

    List<KernelArch> kernels() {
        return kernels(architectures);
    }

    static List<KernelArch> kernels(Collection<Arch> architectures) {
        return architectures.stream()
                .map(arch -> switch (arch) {
                    case X86_64 -> KernelArch.X86_64;
                    case AARCH64 -> KernelArch.AARCH64;
                })
                .toList();
    }
}
