package dev.joulebox.assess.options;

import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.assess.subjects.ImportFolders;
import dev.joulebox.assess.subjects.RuntimeSubjects;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.io.PolicySet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what to assess. */
final class SubjectOptions {
    record Selection(List<Subject> subjects, Scope scope) {}

    @Option(
            names = "--program",
            arity = "1..*",
            paramLabel = "PATH",
            description = "Compile and assess these instead of the reference programs.")
    private List<Path> programs = new ArrayList<>();

    @Option(
            names = "--home",
            paramLabel = "DIR",
            description = "The home that a Python program runs with, and may import from. Repeat it for others.")
    private List<Path> homes = new ArrayList<>();

    @Option(
            names = "--python-path",
            paramLabel = "DIR",
            description = "A folder in the PYTHONPATH of those runs. Repeat it for others.")
    private List<Path> pythonPath = new ArrayList<>();

    @Option(
            names = "--policy",
            arity = "1..*",
            paramLabel = "PATH",
            description =
                    "Assess these policies instead. In a folder, the *.bpf files are one stack, oldest first by name,"
                            + " and any other file is a policy of its own.")
    private List<Path> policies = new ArrayList<>();

    @Mixin
    private PolicyOptions policyOptions;

    /** The hosts of a fleet mostly read them alike. */
    private final Map<List<Object>, Selection> selections = new HashMap<>();

    Selection select(Host host, Invocation invocation) throws PolicyException, IOException {
        ReadOptions options = policyOptions.forHost(host.arch(), Optional.of(host));
        List<Object> reading = List.of(options, host.landlockAbi());
        Selection known = selections.get(reading);
        if (known == null) {
            known = select(options, host, invocation);
            selections.put(reading, known);
        }
        return known;
    }

    private Selection select(ReadOptions options, Host host, Invocation invocation)
            throws PolicyException, IOException {
        PolicySet read = policyOptions.read(policies, options, invocation);
        List<Subject> subjects = new ArrayList<>();
        for (PolicySet.Found found : read.policies()) {
            Subject subject = Subject.of(
                            found.policy().name(), Role.GUEST, found.policy().bundle())
                    .withRuntimes(found.policy().byRuntime())
                    .withVersions(found.policy().byVersion())
                    .withOrigin(found.origin());
            subjects.add(found.file().map(subject::from).orElse(subject));
        }
        if (subjects.isEmpty()) {
            policyOptions.requireUnused();
        }
        if (programs.isEmpty() && !(homes.isEmpty() && pythonPath.isEmpty())) {
            invocation.warn("--home and --python-path are for --program, and there is none");
        }
        List<Scope.Unconfined> unconfined = new ArrayList<>();
        if (subjects.isEmpty() || !programs.isEmpty()) {
            addOurOwn(subjects, unconfined, host, invocation);
        }
        return new Selection(
                SubjectNames.distinct(subjects),
                new Scope(unconfined, read.skipped(), options.runtime(), Map.of())
                        .forVersions(PolicyOptions.versions(options)));
    }

    private void addOurOwn(List<Subject> subjects, List<Scope.Unconfined> unconfined, Host host, Invocation invocation)
            throws PolicyException, IOException {
        RuntimeSubjects runtime = new RuntimeSubjects(host);
        unconfined.addAll(RuntimeSubjects.UNCONFINED);
        if (programs.isEmpty()) {
            subjects.addAll(runtime.referencePrograms());
            subjects.addAll(runtime.shells());
            unconfined.add(RuntimeSubjects.SUPERVISOR);
        } else {
            try (ProgressDisplay progress = new ProgressDisplay(invocation)) {
                var imports = new ImportFolders(homes, pythonPath, invocation.environment());
                subjects.addAll(
                        0,
                        runtime.compile(
                                programs,
                                imports,
                                invocation.environment(),
                                invocation.err(),
                                invocation::warn,
                                progress));
            }
        }
        subjects.addAll(runtime.toolchain(programs));
    }
}
