package dev.joulebox.analyzer.report;

import static dev.joulebox.analyzer.report.Terminal.count;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.gate.GateResult.Breach;
import dev.joulebox.analyzer.gate.GateResult.State;
import dev.joulebox.analyzer.gate.Rule;
import dev.joulebox.analyzer.gate.Waiver;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.Fix;
import dev.joulebox.corpus.HostStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What failed and what to do, in a few lines. The terminal and Markdown each lay these out. */
public final class GateSummary {
    private static final int MAX_ITEMS = 5;
    private static final int MAX_NAMES = 4;

    /** One point, and the lines that go under it. */
    record Item(String text, List<String> details) {
        static Item of(String text) {
            return new Item(text, List.of());
        }
    }

    record Section(String heading, List<Item> items) {}

    private final Assessment assessment;
    private final GateResult gate;
    private final boolean all;

    public GateSummary(Assessment assessment, GateResult gate, boolean all) {
        this.assessment = assessment;
        this.gate = gate;
        this.all = all;
    }

    public void write(Layout out) {
        out.title(headline());
        out.text(basis());
        for (Section section : sections()) {
            out.heading(section.heading());
            for (Item item : section.items()) {
                out.item(item.text());
                item.details().forEach(out::detail);
            }
        }
    }

    String headline() {
        return "Gate " + (gate.passed() ? "passed" : "FAILED") + " for " + Preamble.named(assessment.host());
    }

    String basis() {
        return Words.funnel(assessment) + "; "
                + count(assessment.subjects().size(), "subject") + ", judged on " + Preamble.architectures(assessment)
                + ". Data date: " + Preamble.dataDate(assessment)
                + ". Rules: " + Words.join(gate.rules()) + "."
                + gate.baseline()
                        .map(file -> " Baseline: " + file + ", which already has "
                                + count(gate.breaches(State.KNOWN).size(), "finding") + " that would fail.")
                        .orElse(
                                gate.rules().contains(Rule.WIDENED)
                                        ? " With no --baseline, no policy is compared."
                                        : "");
    }

    List<Section> sections() {
        List<Section> sections = new ArrayList<>();
        sections.add(new Section(
                gate.incomplete().isEmpty()
                        ? "The data is incomplete, and the rules let that pass"
                        : "incomplete-data: the data is incomplete",
                assessment.incomplete().stream().map(Item::of).toList()));
        sections.add(new Section(
                "Nothing to judge", gate.nothingToJudge().stream().map(Item::of).toList()));
        sections.add(widened());
        sections.add(failures("Known to be exploited, and exposed", Breach::exploited));
        for (Rule rule : Rule.values()) {
            sections.add(failures(
                    rule.toString(),
                    breach -> !breach.exploited() && breach.rules().get(0) == rule));
        }
        sections.add(waived());
        sections.add(new Section(
                "Waivers to renew or remove",
                gate.idleWaivers().stream()
                        .map(idle -> Item.of(Words.idle(idle)))
                        .toList()));
        sections.add(new Section(
                "Waivers to shorten",
                gate.longWaivers().stream()
                        .map(waiver -> Item.of(Words.overAYear(waiver)))
                        .toList()));
        sections.add(new Section(
                "Notes",
                Stream.concat(gate.notes().stream(), Preamble.notes(assessment).stream())
                        .filter(note -> !gate.nothingToJudge().contains(note))
                        .map(Item::of)
                        .toList()));
        sections.add(new Section("Next", nextSteps()));
        return sections.stream().filter(section -> !section.items().isEmpty()).toList();
    }

    /** A line for each waiver, since one of an area or of every subject may hold thousands of findings. */
    private Section waived() {
        Map<Waiver, List<Breach>> byWaiver = gate.breaches(State.WAIVED).stream()
                .collect(Collectors.groupingBy(
                        breach -> breach.waiver().orElseThrow(), LinkedHashMap::new, Collectors.toList()));
        List<Item> items = new ArrayList<>();
        byWaiver.forEach((waiver, breaches) -> {
            List<String> cves = breaches.stream()
                    .map(breach -> Words.name(breach.finding()))
                    .distinct()
                    .toList();
            List<Rule> rules = breaches.stream()
                    .flatMap(breach -> breach.rules().stream())
                    .distinct()
                    .sorted()
                    .toList();
            Map<String, Subject> subjects = new LinkedHashMap<>();
            breaches.forEach(breach -> subjects.put(breach.subject().name(), breach.subject()));
            String what =
                    waiver.area().isPresent() ? count(cves.size(), "CVE") + " of " + waiver.covers() : cves.get(0);
            items.add(new Item(
                    what + (cves.size() == 1 ? " is " : " are ") + Words.join(rules) + " for "
                            + names(List.copyOf(subjects.values())) + ". " + Words.waiver(waiver),
                    all && waiver.area().isPresent() ? List.of(Words.join(cves)) : List.of()));
        });
        return new Section("Waived", items);
    }

    private Section widened() {
        List<Item> items = new ArrayList<>();
        for (GateResult.Widening widening : gate.widenings()) {
            List<String> gains = widening.gains();
            List<String> shown = new ArrayList<>(all ? gains : gains.subList(0, Math.min(MAX_ITEMS, gains.size())));
            if (shown.size() < gains.size()) {
                shown.add("and " + (gains.size() - shown.size()) + " more");
            }
            items.add(Item.of(Words.widening(new GateResult.Widening(widening.subject(), widening.against(), shown))));
        }
        return new Section("widened: " + count(items.size(), "subject"), capped(items, items.size()));
    }

    /** Each CVE stands under the first rule that it breaks; the exposed come first, then those with a name, then the newest. */
    private Section failures(String heading, Predicate<Breach> belongs) {
        Map<CveId, List<Breach>> byCve = gate.breaches(State.FAILS).stream()
                .filter(belongs)
                .sorted(Comparator.comparing((Breach breach) ->
                                !breach.finding().verdict(breach.subject()).isExposed())
                        .thenComparing(breach -> breach.finding().why().name().isEmpty())
                        .thenComparing(breach -> breach.finding().id(), Comparator.reverseOrder()))
                .collect(Collectors.groupingBy(
                        breach -> breach.finding().id(), LinkedHashMap::new, Collectors.toList()));
        List<Item> items = byCve.values().stream()
                .limit(all ? byCve.size() : MAX_ITEMS)
                .map(GateSummary::failure)
                .toList();
        return new Section(heading + ": " + count(byCve.size(), "CVE"), capped(items, byCve.size()));
    }

    private static Item failure(List<Breach> breaches) {
        Finding finding = breaches.get(0).finding();
        Map<String, List<Subject>> byAdvice = new LinkedHashMap<>();
        for (Breach breach : breaches) {
            String witness = finding.verdict(breach.subject()).evidence().stream()
                    .filter(evidence -> !evidence.isExcluded())
                    .flatMap(evidence -> evidence.witnesses().stream())
                    .map(call -> "Witness: " + call + ". ")
                    .findFirst()
                    .orElse("");
            byAdvice.computeIfAbsent(witness + String.join(" ", breach.remedies()), key -> new ArrayList<>())
                    .add(breach.subject());
        }
        return new Item(
                Words.headline(finding),
                byAdvice.entrySet().stream()
                        .map(advice -> "For " + names(advice.getValue()) + ". " + advice.getKey())
                        .toList());
    }

    private List<Item> nextSteps() {
        List<Finding> failing = gate.breaches(State.FAILS).stream()
                .collect(Collectors.toMap(breach -> breach.finding().id(), Breach::finding, (first, same) -> first))
                .values()
                .stream()
                .toList();
        List<Item> steps = new ArrayList<>();
        List<Fix> fixes = failing.stream()
                .filter(finding -> finding.host().status() == HostStatus.AFFECTED)
                .flatMap(finding -> finding.host().fixedIn().stream())
                .filter(fix -> fix.updates(assessment.host().kernel()))
                .toList();
        Optional<Fix> newest = fixes.stream().reduce((a, b) -> a.includes(b) ? a : b);
        if (newest.isPresent() && failing.size() > 1) {
            long fixed = fixes.stream().filter(newest.get()::includes).count();
            steps.add(Item.of("Upgrading to " + newest.get().label() + " fixes " + Terminal.number(fixed) + " of the "
                    + count(failing.size(), "failing CVE") + "."));
        }
        if (gate.breaches(State.FAILS).stream().anyMatch(Breach::exploited)) {
            steps.add(
                    Item.of("No baseline accepts a CVE that is known to be exploited and is exposed. Close it, or name"
                            + " it in a --waivers file, with an owner and an expiry."));
        }
        if (!gate.breaches(State.FAILS).stream().allMatch(Breach::exploited)) {
            steps.add(Item.of("To accept a finding for a time, add it to a --waivers file. To accept today's findings"
                    + " and fail only on new ones, run gate --write-baseline FILE and give that as --baseline."));
        }
        if (!gate.widenings().isEmpty()) {
            steps.add(Item.of("If the wider policy is meant, renew the baseline with gate --write-baseline FILE."));
        }
        return steps;
    }

    private List<Item> capped(List<Item> items, int total) {
        if (all || total <= MAX_ITEMS) {
            return items;
        }
        List<Item> shown = new ArrayList<>(items.subList(0, MAX_ITEMS));
        shown.add(Item.of("and " + Terminal.number(total - MAX_ITEMS) + " more; --all lists them."));
        return shown;
    }

    private static String names(List<Subject> subjects) {
        return subjects.size() > MAX_NAMES
                ? count(subjects.size(), "subject")
                : Words.join(subjects.stream().map(Subject::name).toList());
    }
}
