package dev.joulebox.analyzer.advice;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.advice.Measure.Kind;
import dev.joulebox.corpus.host.Setting;
import dev.joulebox.policy.format.Origin;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The sysctls that the host has and could close. */
final class SettingMeasures {
    private static final Set<Setting> OF_USER_NAMESPACES =
            Set.of(Setting.MAX_USER_NAMESPACES, Setting.UNPRIVILEGED_USERNS_CLONE);

    private SettingMeasures() {}

    /** @param inUnloadedModules what it would be worth if no more modules could load */
    static List<Candidate> of(Assessment assessment, Reliance reliance, Gain inUnloadedModules) {
        List<Subject> untrusted = assessment.untrusted();
        Map<Object, Gain> gains = new Tally(assessment, untrusted).by(finding -> shared(finding, untrusted, reliance));
        gains.put(Setting.MODULES_DISABLED, inUnloadedModules);
        boolean runsJoulebox = !assessment.scope().unconfined().isEmpty();
        return Stream.of(Setting.values())
                .filter(setting -> assessment.host().offers(setting)
                        && !gains.getOrDefault(setting, Gain.NONE).equals(Gain.NONE))
                .map(setting -> closing(
                        setting,
                        gains.getOrDefault(setting, Gain.NONE),
                        runsJoulebox && OF_USER_NAMESPACES.contains(setting)))
                .toList();
    }

    /** What all the subjects that are exposed to it rely on. */
    private static Set<Object> shared(Finding finding, List<Subject> subjects, Reliance reliance) {
        return subjects.stream()
                .map(finding::verdict)
                .filter(verdict -> verdict.isExposed())
                .map(reliance::of)
                .reduce((some, others) -> {
                    Set<Object> both = new HashSet<>(some);
                    both.retainAll(others);
                    return both;
                })
                .orElse(Set.of());
    }

    private static Candidate closing(Setting setting, Gain estimate, boolean disruptive) {
        return new Candidate(
                Kind.SYSCTL,
                disruptive,
                estimate,
                () -> new Measure(
                        Kind.SYSCTL,
                        setting.toString(),
                        Optional.empty(),
                        "Set " + setting + " to " + setting.closingValue(),
                        Optional.of(
                                setting == Setting.MODULES_DISABLED
                                        // A file of sysctl.d would act before the boot has loaded what it needs.
                                        ? new Origin.Paste(
                                                "in a script that runs once the machine is up",
                                                "sysctl " + setting + "=" + setting.closingValue())
                                        : new Origin.Paste("in a file of /etc/sysctl.d", setting.line())),
                        new Measure.Risk(setting.mayBreak(), disruptive)),
                setup -> setup.on(host -> host.withSetting(setting, setting.closingValue())));
    }
}
