package dev.joulebox.analyzer.gate;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.KernelVersion;
import dev.joulebox.policy.PolicyException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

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
     * The sections that some alike hosts are held to: they must pass against one of each list. A host that a section
     * names is held to that one alone, so that what was accepted on another host hides nothing on this.
     *
     * @throws CorpusException if it says nothing of such a host: what was accepted there was not accepted here
     */
    List<List<Acceptance>> serving(Assessment assessment) throws CorpusException {
        List<String> hosts = assessment.host().names();
        List<List<Acceptance>> required = new ArrayList<>();
        for (Acceptance section : sections) {
            if (hosts.stream().anyMatch(section.hosts()::contains)) {
                required.add(nearest(List.of(section), assessment));
            }
        }
        if (hosts.isEmpty() || !hosts.stream().allMatch(this::names)) {
            required.add(nearest(sections, assessment));
        }
        return required;
    }

    private boolean names(String host) {
        return sections.stream().anyMatch(section -> section.hosts().contains(host));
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
