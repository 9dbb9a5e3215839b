package dev.joulebox.analyzer.cli;

import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Scope;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.cli.policy.PolicyOptions;
import dev.joulebox.analyzer.subjects.RuntimeSubjects;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.io.LoadedPolicy;
import dev.joulebox.policy.io.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what to assess. */
final class SubjectOptions {
    record Selection(List<Subject> subjects, List<Scope.Unconfined> unconfined) {}

    @Option(
            names = "--program",
            arity = "1..*",
            paramLabel = "PATH",
            description = "Compile and assess these instead of the reference programs.")
    private List<Path> programs = new ArrayList<>();

    @Option(
            names = "--policy",
            arity = "1..*",
            paramLabel = "PATH",
            description = "Assess these policies instead. A folder of *.bpf files is one stack, oldest first by name;"
                    + " a folder of *.json files is a policy for each.")
    private List<Path> policies = new ArrayList<>();

    @Mixin
    private PolicyOptions policyOptions;

    Selection select(Host host, Invocation invocation) throws PolicyException, IOException {
        List<Subject> subjects = new ArrayList<>();
        ReadOptions options = policyOptions.forHost(host.arch(), Optional.of(host));
        for (Path path : policyFiles()) {
            for (LoadedPolicy policy : policyOptions.read(path, options, invocation)) {
                subjects.add(
                        Subject.of(policy.name(), Role.GUEST, policy.bundle()).from(path));
            }
        }
        for (LoadedPolicy process : policyOptions.readProcesses(options, invocation)) {
            subjects.add(Subject.of(process.name(), Role.GUEST, process.bundle()));
        }
        if (subjects.isEmpty()) {
            policyOptions.requireUnused();
        }
        if (!subjects.isEmpty() && programs.isEmpty()) {
            return new Selection(SubjectNames.distinct(subjects), List.of());
        }
        RuntimeSubjects runtime = new RuntimeSubjects(host);
        List<Scope.Unconfined> unconfined = new ArrayList<>(RuntimeSubjects.UNCONFINED);
        if (programs.isEmpty()) {
            subjects.addAll(runtime.referencePrograms());
            subjects.addAll(runtime.shells());
            unconfined.add(RuntimeSubjects.SUPERVISOR);
        } else {
            try (ProgressDisplay progress = new ProgressDisplay(invocation)) {
                subjects.addAll(0, runtime.compile(programs, invocation.environment(), invocation.err(), progress));
            }
        }
        subjects.addAll(runtime.toolchain(programs));
        return new Selection(SubjectNames.distinct(subjects), unconfined);
    }

    /** A folder with no raw filter stands for its JSON files, as does playd's folder of the bundles that ran. */
    private List<Path> policyFiles() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path path : policies) {
            List<Path> inside = List.of();
            if (Files.isDirectory(path) && Files.isReadable(path)) {
                try (Stream<Path> entries = Files.list(path)) {
                    inside = entries.sorted().toList();
                }
            }
            List<Path> documents =
                    inside.stream().filter(file -> hasExtension(file, ".json")).toList();
            boolean isStack = documents.isEmpty() || inside.stream().anyMatch(file -> hasExtension(file, ".bpf"));
            files.addAll(isStack ? List.of(path) : documents);
        }
        return files;
    }

    private static boolean hasExtension(Path file, String extension) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }
}
