package dev.joulebox.analyzer;

import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.CveRecord;
import dev.joulebox.corpus.HostVerdict;
import dev.joulebox.corpus.KernelRelease;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes one assessment again after a change, with the same records and reviews. A result holds only the open findings.
 * It is for one thread at a time.
 */
public final class Reassessor {
    private final Assessment first;
    private final Map<KernelRelease, Map<CveId, HostVerdict>> byVersion = new HashMap<>();

    public Reassessor(Assessment first) {
        this.first = first;
    }

    public Assessment assess(Host host, List<Subject> subjects) {
        Classifier classifier = classifier(host, subjects);
        Map<CveId, HostVerdict> versions = byVersion.computeIfAbsent(host.kernel(), unseen -> new HashMap<>());
        boolean sameKernel = host.kernel().equals(first.host().kernel());
        return classifier.again(first, finding -> {
            CveRecord record = finding.record();
            return sameKernel && !finding.affectsVersion()
                    ? finding.host()
                    : classifier.status(
                            record, versions.computeIfAbsent(record.id(), unseen -> record.judge(host.kernel())));
        });
    }

    /** {@code current}, with another policy for the subject of this name. The other subjects' verdicts may be left out. */
    public Assessment replacing(Assessment current, Subject changed) {
        Host host = current.host();
        if (ModuleJudge.speaks(host)) {
            // Whether a module stays out turns on every subject.
            return assess(
                    host,
                    current.subjects().stream()
                            .map(subject -> subject.name().equals(changed.name()) ? changed : subject)
                            .toList());
        }
        return classifier(host, List.of(changed)).again(current, Finding::host);
    }

    private Classifier classifier(Host host, List<Subject> subjects) {
        return new Classifier(first.reviews(), subjects, host, first.judges().of(subjects, host));
    }
}
