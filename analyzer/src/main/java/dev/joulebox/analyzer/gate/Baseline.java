package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Host;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.KernelVersion;
import dev.joulebox.policy.PolicyException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a team has accepted, on one host or on several. */
public final class Baseline {
    static final int VERSION = 1;

    private final String file;
    private final List<Acceptance> sections;

    Baseline(String file, List<Acceptance> sections) {
        this.file = file;
        this.sections = List.copyOf(sections);
    }

    /** Reads what {@link #text} gave, or a JSON report. */
    public static Baseline read(Path file) throws CorpusException, PolicyException {
        return BaselineReader.read(file);
    }

    public String text() {
        return BaselineWriter.text(sections);
    }

    public String file() {
        return file;
    }

    /** How many CVEs it accepts, for any subject on any host. */
    public long size() {
        return sections.stream()
                .flatMap(section -> section.standings().keySet().stream())
                .distinct()
                .count();
    }

    /**
     * The sections that some alike hosts must all pass against. What was accepted on one host hides nothing on another,
     * so a host that no section names gets only the policies of those that name others.
     *
     * @throws CorpusException if it says nothing of such a kernel: what was accepted there was not accepted here
     */
    List<Acceptance> serving(Assessment assessment) throws CorpusException {
        List<String> hosts = assessment.host().names();
        if (hosts.isEmpty()) {
            return nearest(sections, assessment);
        }
        List<Acceptance> required = new ArrayList<>();
        Set<String> names = Set.copyOf(hosts);
        for (Acceptance section : sections) {
            if (section.hosts().stream().anyMatch(names::contains)) {
                required.addAll(nearest(List.of(section), assessment));
            }
        }
        if (!unnamed(assessment.host()).isEmpty()) {
            for (Acceptance section : nearest(sections, assessment)) {
                required.add(section.hosts().isEmpty() ? section : section.withoutFindings());
            }
        }
        return required;
    }

    /** For the user, if some of these hosts have no section of their own and none that is for any host. */
    Optional<String> leftOut(Host host) {
        List<String> unnamed = unnamed(host);
        if (unnamed.isEmpty()
                || sections.stream().anyMatch(section -> section.hosts().isEmpty())) {
            return Optional.empty();
        }
        return Optional.of("The baseline does not name " + host.named(unnamed).label()
                + ", so it accepts no CVE there. Write it again with every host, or with --kernel for any host.");
    }

    private List<String> unnamed(Host host) {
        Set<String> names = new LinkedHashSet<>(host.names());
        sections.forEach(section -> section.hosts().forEach(names::remove));
        return List.copyOf(names);
    }

    /** Those of this very kernel, or else of the newest that it can be an upgrade from, or else of the next. */
    private List<Acceptance> nearest(List<Acceptance> among, Assessment assessment) throws CorpusException {
        List<Acceptance> related = among.stream()
                .filter(section -> section.whyNotFor(assessment).isEmpty())
                .toList();
        if (related.isEmpty()) {
            throw new CorpusException(
                    file,
                    "",
                    (among.size() > 1 ? "none of its " + among.size() + " hosts serves. In the first, " : "")
                            + among.get(0).whyNotFor(assessment).orElseThrow());
        }
        String kernel = assessment.host().kernel().toString();
        List<Acceptance> same = related.stream()
                .filter(section -> section.kernel().toString().equals(kernel))
                .toList();
        if (!same.isEmpty()) {
            return same;
        }
        KernelVersion now = assessment.host().kernel().effective().numbers();
        List<KernelVersion> versions =
                related.stream().map(Acceptance::version).sorted().toList();
        Optional<KernelVersion> earlier =
                versions.stream().filter(version -> !version.isAfter(now)).max(Comparator.naturalOrder());
        return related.stream()
                .filter(section -> section.version().equals(earlier.orElse(versions.get(0))))
                .toList();
    }
}
