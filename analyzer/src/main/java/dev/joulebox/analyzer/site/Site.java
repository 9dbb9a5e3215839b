package dev.joulebox.analyzer.site;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.html.Templates;
import dev.joulebox.analyzer.report.Preamble;
import dev.joulebox.analyzer.report.Report;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.plumbing.Inert;
import dev.joulebox.policy.io.BundleJson;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The public site. One exists only for an assessment that bears out its claims. */
public final class Site {
    private static final int MAX_FILE_NAME = 60;

    /** {@code syscalls} are those that any build may make. */
    record SubjectView(String name, String role, List<String> syscalls, List<PolicyView> builds) {}

    private final Assessment whole;
    private final Assessment listed;
    private final SiteContent content;
    private final String kernelBuild;

    private Site(Assessment whole, Assessment listed, SiteContent content, String kernelBuild) {
        this.whole = whole;
        this.listed = listed;
        this.content = content;
        this.kernelBuild = kernelBuild;
    }

    /** {@code kernelBuild} is empty when it is not known. */
    public static Site of(Assessment assessment, SiteContent content, String kernelBuild)
            throws SiteException, CorpusException {
        return new Site(
                assessment, Listing.of(assessment, content.cases, content.copy.featured()), content, kernelBuild);
    }

    /** Every file, by its path in the site, already checked. */
    public Map<String, String> render(CapabilityResult capability, OwnPolicies own, Templates templates, Instant time)
            throws SiteException, CorpusException, IOException {
        List<String> untested = CapabilityCover.untested(capability, listed, own);
        List<CaseView> cases = content.cases.stream().map(this::view).toList();
        Map<String, String> files = new TreeMap<>();
        List<SubjectView> subjects = subjects(files);
        Map<String, Object> model = model(cases, subjects, capability, untested, own);

        files.put("index.html", page(templates, "index.ftlh", "", model, Map.of()));
        files.put("methodology.html", page(templates, "methodology.ftlh", "", model, Map.of()));
        for (CaseView view : cases) {
            files.put("cases/" + view.id() + ".html", page(templates, "case.ftlh", "../", model, view));
        }
        for (SubjectView subject : subjects) {
            for (PolicyView build : subject.builds()) {
                files.put("policies/" + build.file() + ".html", page(templates, "policy.ftlh", "../", model, build));
            }
        }
        files.put(
                "assets/site.css",
                templates.asset("base.css") + templates.asset("site.css") + templates.asset("figures.css"));
        files.put("assets/icon.svg", templates.asset("icon.svg"));
        files.putAll(Downloads.of(new Report(listed, Optional.empty(), time), content.publisher));
        SiteCheck.verify(files, whole);
        return files;
    }

    private Map<String, Object> model(
            List<CaseView> cases,
            List<SubjectView> policies,
            CapabilityResult capability,
            List<String> untested,
            OwnPolicies own)
            throws CorpusException {
        Surface surface = Surface.of(listed);
        CaseView featured = view(content.copy.featured());
        Map<String, String> facts = facts(surface, featured, untested);
        Set<Premise> holding = Premise.holding(whole, content, capability, untested, own);
        Map<String, Object> model = new HashMap<>();
        model.put("facts", facts);
        model.put("copy", content.copy.fill(facts, holding));
        model.put("holds", holding.stream().map(Premise::toString).toList());
        model.put("hasConfig", listed.host().config().isPresent());
        model.put("incomplete", listed.incomplete());
        model.put("surface", Templates.data(surface));
        model.put("chart", Templates.data(Chart.of(content.quarters)));
        model.put("capability", Templates.data(capability));
        model.put("cases", Templates.data(cases));
        model.put("featured", Templates.data(featured));
        model.put("policies", Templates.data(policies));
        model.put(
                "policyOf",
                Templates.data(policies.stream().collect(Collectors.toMap(SubjectView::name, view -> view))));
        model.put("unconfined", Templates.data(listed.scope().unconfined()));
        return model;
    }

    /** What the copy may name in braces. */
    private Map<String, String> facts(Surface surface, CaseView featured, List<String> untested) {
        Map<String, String> facts = new HashMap<>();
        facts.put("publisher", content.publisher);
        facts.put("contact", content.contact);
        facts.put("kernel", listed.host().kernel().toString());
        facts.put(
                "upstream",
                listed.host().kernel().statedUpstream().map(Object::toString).orElse(""));
        facts.put("kernelBuild", kernelBuild);
        facts.put("analysisDate", listed.date().toString());
        facts.put("dataDate", Words.dataDay(listed).orElse("unknown"));
        facts.put("version", Version.current());
        facts.put("reviewsRevision", listed.reviewsRevision());
        facts.put(
                "labelled",
                listed.findings().stream()
                        .map(finding -> finding.why()
                                .attribution()
                                .map(CaseView::labelled)
                                .orElse("not signed"))
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(", or ")));
        facts.put("example", surface.example());
        facts.put("abi", surface.abi());
        facts.put("abiCalls", String.valueOf(surface.cells().size()));
        facts.put("exampleCalls", String.valueOf(surface.admitted().size()));
        facts.put("firstYear", String.valueOf(content.quarters.get(0).year()));
        facts.put("architectures", Preamble.architectures(listed));
        facts.put("untested", String.join(" or ", untested));
        // A case without a name goes by its subsystem in lists, but it is not the subsystem that has a trigger.
        facts.put("featured", featured.name().equals(featured.subsystem()) ? featured.id() : featured.name());
        facts.put("featuredNeeds", featured.prerequisite().replaceFirst("\\.$", ""));
        facts.put(
                "featuredTitle",
                featured.title().isEmpty() ? featured.id() : featured.title().replaceFirst("\\.$", ""));
        facts.put("featuredReasoning", featured.reasoning());
        facts.put("featuredNote", featured.note());
        return facts;
    }

    private CaseView view(CveId id) {
        return CaseView.of(listed.find(id).orElseThrow(), listed.subjects());
    }

    /** Adds the bundle of each build to the files. */
    private List<SubjectView> subjects(Map<String, String> files) {
        List<SubjectView> views = new ArrayList<>();
        for (Subject subject : listed.subjects()) {
            List<GuestBuild> builds = GuestBuild.of(subject, listed.host());
            List<PolicyView> pages = new ArrayList<>();
            for (GuestBuild build : builds) {
                String file = fileName(subject.name() + (pages.isEmpty() ? "" : "-" + build.arch()), files.keySet());
                files.put(bundlePath(file), Inert.JSON.apply(BundleJson.write(build.bundle())));
                pages.add(PolicyView.of(build, file, listed.host()));
            }
            views.add(new SubjectView(subject.name(), subject.role().toString(), GuestBuild.syscalls(builds), pages));
        }
        return views;
    }

    /** A subject's name is the user's text. Its file's name must be safe, and distinct where letter case is ignored. */
    private static String fileName(String name, Set<String> taken) {
        String plain = name.toLowerCase(Locale.ROOT).replaceAll("\\W+", "-").replaceAll("^-|-$", "");
        String stem = plain.isEmpty() ? "subject" : plain.substring(0, Math.min(plain.length(), MAX_FILE_NAME));
        String file = stem;
        for (int n = 2; taken.contains(bundlePath(file)); n++) {
            file = stem + "-" + n;
        }
        return file;
    }

    private static String bundlePath(String file) {
        return "policies/" + file + ".json";
    }

    private static String page(
            Templates templates, String template, String root, Map<String, Object> shared, Object own)
            throws CorpusException {
        Map<String, Object> model = new HashMap<>(shared);
        model.put("root", root);
        model.put("page", Templates.data(own));
        return templates.render(template, model);
    }
}
