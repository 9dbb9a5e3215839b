package dev.joulebox.assess.corpus;

import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.corpus.FeedInfo;
import dev.joulebox.corpus.PreCna;
import dev.joulebox.corpus.Problem;
import dev.joulebox.corpus.RecordSource;
import dev.joulebox.corpus.date.DataDate;
import dev.joulebox.corpus.feed.Reading;
import dev.joulebox.corpus.signal.KevCatalogue;
import dev.joulebox.corpus.store.Changes;
import java.util.List;
import java.util.Optional;

/** Tells what an import or a sync brought, what it left out, and why. */
final class ImportSummary {
    private static final int MAX_PROBLEMS_SHOWN = 50;
    private static final int MAX_FEEDS_SHOWN = 3;
    private static final int MAX_PUBLICATIONS_SHOWN = 20;

    private final Invocation invocation;
    private final Terminal out;

    ImportSummary(Invocation invocation) {
        this.invocation = invocation;
        this.out = invocation.terminal();
    }

    void write(String headline, Reading reading, Changes changes) {
        List<Problem> problems = reading.problems();
        problems.stream().limit(MAX_PROBLEMS_SHOWN).forEach(problem -> invocation.warn(problem.toString()));
        if (problems.size() > MAX_PROBLEMS_SHOWN) {
            invocation.warn("and " + (problems.size() - MAX_PROBLEMS_SHOWN) + " more");
        }
        out.line(headline);
        if (!reading.records().isEmpty() || !reading.distros().bulletins().isEmpty()) {
            out.field("Records", records(reading));
            out.field(
                    "Changes",
                    Terminal.number(changes.added()) + " new, " + Terminal.number(changes.updated()) + " updated, "
                            + Terminal.number(changes.unchanged()) + " unchanged");
        }
        boolean preCna = reading.records().stream()
                .anyMatch(record -> record.source().kind().isPreCna());
        feeds(reading.feeds().stream()
                .filter(feed -> !preCna || feed.namesReleases())
                .toList());
        if (preCna) {
            out.field(
                    "Coverage", (PreCna.isWhole(reading.records()) ? "the whole" : "a part") + " of linux_kernel_cves");
        }
        reading.distros().feeds().stream()
                .map(feed -> (feed.whole() ? "" : "a part of ") + feed.publication() + ", " + asOf(feed.date()))
                .distinct()
                .limit(MAX_PUBLICATIONS_SHOWN)
                .forEach(text -> out.field("Coverage", text));
        if (!reading.kev().isEmpty()) {
            out.field("KEV", Terminal.count(reading.kev().size(), "CVE") + " of all products");
            reading.catalogues().stream()
                    .map(ImportSummary::describe)
                    .distinct()
                    .limit(MAX_FEEDS_SHOWN)
                    .forEach(text -> out.field("Coverage", text));
        }
        if (!reading.epss().isEmpty()) {
            out.field("EPSS", Terminal.count(reading.epss().size(), "score"));
        }
        reading.skipped()
                .forEach((reason, count) -> out.field("Skipped", Terminal.number(count) + ": " + reason.label()));
        if (!problems.isEmpty()) {
            out.field(
                    "Unreadable",
                    Terminal.number(problems.size())
                            + ", listed on standard error. A CVE whose record is unreadable is never cleared by it.");
        }
        invocation.out().flush();
    }

    private static String records(Reading reading) {
        if (reading.distros().bulletins().isEmpty()
                && reading.records().stream()
                        .allMatch(record -> record.source().kind() == RecordSource.Kind.ADVISORY)) {
            return "citations for " + Terminal.count(reading.countCves(false), "CVE");
        }
        long rejected = reading.countCves(true);
        return Terminal.count(reading.countCves(false), "kernel CVE")
                + (rejected == 0 ? "" : ", and " + Terminal.count(rejected, "rejected id"));
    }

    private void feeds(List<FeedInfo> feeds) {
        List<FeedInfo> whole = feeds.stream().filter(FeedInfo::whole).toList();
        (whole.isEmpty() ? feeds : whole)
                .stream()
                        .map(ImportSummary::describe)
                        .distinct()
                        .limit(MAX_FEEDS_SHOWN)
                        .forEach(text -> out.field("Coverage", text));
    }

    private static String describe(KevCatalogue catalogue) {
        return catalogue
                        .gap()
                        .map(why -> "a part of the KEV catalogue (" + why + "), ")
                        .orElse("the whole KEV catalogue, ")
                + asOf(catalogue.date());
    }

    private static String describe(FeedInfo feed) {
        return (feed.whole() ? "the whole kernel feed, " : "not the whole kernel feed, ") + asOf(feed.date());
    }

    private static String asOf(Optional<DataDate> known) {
        return known.map(date ->
                        "as of " + date.day() + " (from " + date.origin().label() + ")")
                .orElse("of unknown date (state it with --data-date)");
    }
}
