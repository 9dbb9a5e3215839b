package dev.joulebox.assess;

import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.gate.GateResult;
import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.assess.init.CiJob;
import dev.joulebox.assess.init.ProjectText;
import dev.joulebox.assess.init.SubjectSearch;
import dev.joulebox.assess.options.AssessOptions;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.assess.subjects.ImportFolders;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.plumbing.AtomicFiles;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.python.Compilers;
import dev.joulebox.toolchain.RejectedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(
        name = "init",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = "joulebox-assess init [FOLDER] [OPTIONS]",
        description = "Find a folder's programs and policies, and write its joulebox.yaml and a first baseline."
                + " The options go into that file. Nothing is overwritten.")
final class InitCommand implements Callable<Integer> {
    private static final String CI = "--ci";
    private static final String THIS_MACHINE = "joulebox-host.json";

    private final Invocation invocation;

    @Spec
    private CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "FOLDER", description = "The default is the working folder.")
    private Path folder = Path.of("");

    @Option(names = CI, paramLabel = "SERVICE", description = "Also write a job for github or gitlab.")
    private CiJob.@Nullable Service service;

    /** They are copied by name, so that the file can hold whatever an assessment takes. */
    @SuppressWarnings("UnusedVariable")
    @Mixin
    private AssessOptions options;

    private final Map<Path, String> files = new LinkedHashMap<>();
    private @Nullable Compilers compilers;

    InitCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws Exception {
        if (!Files.isDirectory(folder)) {
            throw new UsageException(folder + ": no such folder");
        }
        Path project = ProjectFile.in(folder);
        Map<String, List<String>> keys = given();
        Optional<CiJob> job = service == null ? Optional.empty() : Optional.of(CiJob.of(service, project));
        job.ifPresent(each -> files.put(requireAbsent(each.file()), each.text()));
        Terminal out = invocation.terminal();
        if (job.isPresent() && keys.isEmpty() && Files.exists(project)) {
            write(out);
            out.text(job.get().next());
            return ExitStatus.DONE;
        }
        requireAbsent(project);
        Path baseline = requireAbsent(folder.resolve(ProjectText.BASELINE));
        boolean isHere = !keys.containsKey("kernel") && !keys.containsKey("host");
        if (isHere) {
            requireAbsent(folder.resolve(THIS_MACHINE));
            keys.put("host", List.of(THIS_MACHINE));
        }
        SubjectSearch survey =
                keys.containsKey("program") || keys.containsKey("policy") ? SubjectSearch.NOTHING : survey(keys);
        GateCommand.Outcome outcome = isHere ? judgeThisMachine(keys, baseline) : judge(keys, baseline);
        files.put(project, ProjectText.of(keys, survey.leftOut()));
        files.put(baseline, outcome.baseline().text());
        write(out);
        describe(outcome, keys, out);
        out.heading("Next");
        if (isHere) {
            out.item("The gate judges this machine. If you deploy on another, change `host` in " + project + ".");
        }
        advise(outcome, baseline, out);
        job.ifPresent(each -> out.item(each.next()));
        return ExitStatus.DONE;
    }

    private static Path requireAbsent(Path file) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new UsageException(file + " exists, and init overwrites nothing. To renew a baseline, run"
                    + " gate --write-baseline FILE; to add a job to a project, give init --ci and no other option");
        }
        return file;
    }

    /** The command line as the project file's keys. A path inside the folder, or given as relative, can then move with it. */
    private Map<String, List<String>> given() throws IOException {
        ParseResult parsed = spec.commandLine().getParseResult();
        if (parsed.hasMatchedOption("--pid")) {
            throw new UsageException("--pid: a project file cannot name a process. Save its policy with"
                    + " `policy show --pid N --bundle`, and give that as --policy");
        }
        Path top = folder.toRealPath();
        Map<String, List<String>> keys = new LinkedHashMap<>();
        for (OptionSpec option : spec.options()) {
            if (parsed.hasMatchedOption(option) && !option.longestName().equals(CI)) {
                List<String> values = new ArrayList<>();
                for (String value : option.arity().max() == 0 ? List.of("true") : option.stringValues()) {
                    values.add(isPath(option) ? from(top, Path.of(value)) : value);
                }
                keys.put(option.longestName().substring(2), values);
            }
        }
        return keys;
    }

    private static String from(Path top, Path path) throws IOException {
        Path place = path.toAbsolutePath().normalize();
        Path parent = place.getParent();
        if (parent != null && Files.isDirectory(parent)) {
            place = parent.toRealPath().resolve(place.getFileName());
        }
        if (path.isAbsolute() && !place.startsWith(top)) {
            return path.toString();
        }
        return place.equals(top) ? "." : top.relativize(place).toString();
    }

    private static boolean isPath(OptionSpec option) {
        return option.auxiliaryTypes()[0] == Path.class;
    }

    private SubjectSearch survey(Map<String, List<String>> keys) throws IOException, PolicyException {
        Arch arch = keys.getOrDefault("arch", List.of()).stream()
                .findFirst()
                .flatMap(Arch::named)
                .or(Arch::host)
                .orElse(Arch.X86_64);
        var imports = new ImportFolders(paths(keys, "home"), paths(keys, "python-path"), invocation.environment());
        SubjectSearch survey = SubjectSearch.of(folder, program -> fault(program, imports, arch));
        survey.leftOut().forEach((path, why) -> invocation.warn("left out " + ProjectText.reason(path, why)));
        if (!survey.hasSubjects() && !survey.leftOut().isEmpty()) {
            throw new UsageException("nothing that was found can be judged, so nothing was written."
                    + " Mend one, or name the subjects with --program or --policy");
        }
        if (!survey.programs().isEmpty()) {
            keys.put("program", survey.programs().stream().map(Path::toString).toList());
        }
        if (!survey.policies().isEmpty()) {
            keys.put("policy", survey.policies().stream().map(Path::toString).toList());
        }
        return survey;
    }

    private List<Path> paths(Map<String, List<String>> keys, String key) {
        return keys.getOrDefault(key, List.of()).stream().map(folder::resolve).toList();
    }

    private Optional<String> fault(Path program, ImportFolders imports, Arch arch) throws IOException {
        if (compilers == null) {
            compilers = new Compilers(invocation.environment(), invocation.err());
        }
        try {
            // The gate, which runs next, gives the warnings.
            imports.check(compilers, program, warning -> {});
            imports.compile(compilers, program, arch, Landlock.LATEST_ABI);
            return Optional.empty();
        } catch (RejectedException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    /** The baseline is made from the description that is kept, since CI will see that and never this machine. */
    private GateCommand.Outcome judgeThisMachine(Map<String, List<String>> keys, Path baseline) throws Exception {
        Path draft = Files.createTempFile("joulebox-host", ".json");
        try {
            if (AssessMain.run(List.of("host", "--output=" + draft), invocation) != ExitStatus.DONE) {
                throw new UsageException("name the kernel that you deploy on, with --kernel or --host");
            }
            files.put(folder.resolve(THIS_MACHINE), Files.readString(draft));
            Map<String, List<String>> drafted = new LinkedHashMap<>(keys);
            drafted.put("host", List.of(draft.toAbsolutePath().toString()));
            return judge(drafted, baseline);
        } finally {
            Files.delete(draft);
        }
    }

    /** As {@code gate --write-baseline} will with this project file. */
    private GateCommand.Outcome judge(Map<String, List<String>> keys, Path baseline)
            throws CorpusException, PolicyException, IOException {
        List<String> arguments = new ArrayList<>(List.of("--fail-on=" + String.join(",", ProjectText.RULES)));
        keys.forEach((key, values) -> values.forEach(value ->
                arguments.add("--" + key + "=" + (isPath(spec.findOption(key)) ? folder.resolve(value) : value))));
        GateCommand gate = new GateCommand(invocation);
        new CommandLine(gate).setExpandAtFiles(false).parseArgs(arguments.toArray(String[]::new));
        return gate.judge(Optional.of(baseline));
    }

    private void write(Terminal out) throws IOException {
        try (AtomicFiles drafts = new AtomicFiles()) {
            for (Map.Entry<Path, String> file : files.entrySet()) {
                drafts.add(file.getKey(), AtomicFiles.Kind.NEW, AtomicFiles.Content.of(file.getValue()));
            }
            drafts.commit();
        }
        out.title("Wrote " + Words.join(files.keySet()));
    }

    private static void describe(GateCommand.Outcome outcome, Map<String, List<String>> keys, Terminal out) {
        List<String> names = outcome.assessments().get(0).untrusted().stream()
                .map(Subject::name)
                .toList();
        boolean isOwn = keys.containsKey("program") || keys.containsKey("policy");
        out.field("Subjects", (isOwn ? "" : "none was found, so Joulebox's own: ") + Words.join(names));
        out.field(
                "Kernel",
                Words.join(outcome.assessments().stream()
                        .map(assessment -> assessment.host().kernel())
                        .distinct()
                        .toList()));
        out.field("Accepted", Terminal.count(outcome.baseline().size(), "CVE"));
        out.field("The gate", outcome.passed() ? "passes" : "FAILS");
    }

    private static void advise(GateCommand.Outcome outcome, Path baseline, Terminal out) {
        List<GateResult> results = outcome.results();
        List<String> gaps = results.stream()
                .flatMap(result -> Stream.concat(result.incomplete().stream(), result.nothingToJudge().stream()))
                .distinct()
                .toList();
        if (!gaps.isEmpty()) {
            out.item(
                    "The data is not whole. Run `joulebox-assess sync`, and then `joulebox-assess gate --write-baseline "
                            + baseline + "`.");
            gaps.forEach(out::detail);
        }
        List<String> exploited = results.stream()
                .flatMap(result -> result.breaches(GateResult.State.FAILS).stream())
                .map(breach -> Words.name(breach.finding()))
                .distinct()
                .toList();
        if (!exploited.isEmpty()) {
            out.item("No baseline accepts what is exposed and known to be exploited. Close or waive each of these;"
                    + " `joulebox-assess gate` says how.");
            out.detail(Words.join(exploited));
        }
        out.item("Commit these files, and run `joulebox-assess gate` before each release.");
    }
}
