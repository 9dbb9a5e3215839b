package dev.joulebox.assess.subjects;

import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Role;
import dev.joulebox.analyzer.Scope.Unconfined;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.corpus.Progress;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.python.Compilers;
import dev.joulebox.python.PythonSource;
import dev.joulebox.python.TranslatorPolicy;
import dev.joulebox.shell.policy.ShellPolicy;
import dev.joulebox.toolchain.Guest;
import dev.joulebox.toolchain.Reason;
import dev.joulebox.toolchain.RejectedException;
import dev.joulebox.toolchain.ShippedBundles;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Joulebox's own programs and parts, as subjects for one host. Only {@link #compile} needs Go or Linux. */
public final class RuntimeSubjects {
    public static final List<Unconfined> UNCONFINED =
            List.of(new Unconfined("launcher", "It sets up each sandbox, and so runs outside all of them."));

    /** It comes with {@link #shells}. */
    public static final Unconfined SUPERVISOR =
            new Unconfined("playd", "It keeps the sessions and answers the shell's requests, outside every sandbox.");

    /** This machine's comes first: its build is the one that reports show. */
    private final List<Arch> architectures;

    private final int landlockAbi;

    /** For each architecture that the host may have. */
    public RuntimeSubjects(Host host) {
        this.architectures = host.architectures().stream()
                .sorted(Comparator.comparing(arch -> !Arch.host().equals(Optional.of(arch))))
                .toList();
        this.landlockAbi = host.landlockAbi();
    }

    public List<Subject> referencePrograms() {
        return ShippedBundles.REFERENCE_PROGRAMS.stream()
                .map(name -> subject(name, Role.GUEST, (arch, abi) -> ShippedBundles.reference(name, arch, abi))
                        .from(Path.of("fixtures", name + ".go")))
                .toList();
    }

    /** The shell on pipes, as in a session, and on a terminal. */
    public List<Subject> shells() {
        return List.of(
                subject("shell", Role.SHELL, ShellPolicy::bundle),
                subject("shell-tty", Role.SHELL, ShellPolicy::interactive));
    }

    /** What these programs pass through; given none, what any may. */
    public List<Subject> toolchain(List<Path> programs) {
        List<Subject> parts = new ArrayList<>();
        parts.add(subject("launch", Role.TRUSTED, ShippedBundles::widestLaunchStage));
        parts.add(subject("compiler", Role.TRUSTED, ShippedBundles::compiler));
        if (programs.isEmpty() || programs.stream().anyMatch(PythonSource::isPython)) {
            parts.add(subject("translator", Role.TRUSTED, TranslatorPolicy::bundle));
        }
        return parts;
    }

    private Subject subject(String name, Role role, BiFunction<Arch, Integer, Bundle> build) {
        return Subject.ofBuilds(
                name,
                role,
                architectures.stream()
                        .map(arch -> build.apply(arch, landlockAbi))
                        .toList());
    }

    /** A program that is missing or rejected has no policy: that is a {@link PolicyException}. */
    public List<Subject> compile(
            List<Path> programs,
            ImportFolders imports,
            Map<String, String> environment,
            PrintStream log,
            Consumer<String> warn,
            Progress progress)
            throws IOException, PolicyException {
        for (Path program : programs) {
            if (!Files.exists(program)) {
                throw new PolicyException(program + ": no such file or folder");
            }
        }
        PrefacedLog slowSteps = new PrefacedLog(log);
        Compilers compilers = new Compilers(environment, slowSteps);
        List<Subject> subjects = new ArrayList<>();
        for (Path program : programs) {
            List<Guest> builds = new ArrayList<>();
            for (Arch arch : architectures) {
                slowSteps.setPreface(builds.isEmpty() ? Optional.empty() : Optional.of(whyAlso(arch)));
                try {
                    if (builds.isEmpty()) {
                        imports.check(compilers, program, warn);
                    }
                    builds.add(imports.compile(compilers, program, arch, landlockAbi));
                } catch (RejectedException e) {
                    if (builds.isEmpty()) {
                        throw new PolicyException(
                                program + " cannot be assessed, since it does not build:\n" + e.getMessage(), e);
                    }
                    log.println(
                            Text.printable(program + " does not build for " + arch + ", so it is not judged there"));
                }
            }
            subjects.add(Subject.ofBuilds(
                            nameOf(program),
                            Role.GUEST,
                            builds.stream().map(Guest::bundle).toList())
                    .from(program)
                    .withBroughtInBy(callers(builds)));
            progress.report("compiling", subjects.size(), programs.size());
        }
        return subjects;
    }

    private String whyAlso(Arch other) {
        return "Building for " + other + " too, since nothing names the host's architecture. The first time can take a"
                + " minute; --arch " + architectures.get(0) + " skips it";
    }

    private static String nameOf(Path program) {
        String name = Objects.toString(program.toAbsolutePath().normalize().getFileName(), "root");
        return Files.isDirectory(program) ? name : name.replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    /** The start of each chain: the program's own function, and what it calls. */
    private static Map<String, List<String>> callers(List<Guest> builds) {
        return builds.stream()
                .flatMap(guest -> guest.reasons().stream())
                .filter(reason -> !reason.chain().isEmpty())
                .collect(Collectors.groupingBy(
                        Reason::syscall,
                        Collectors.mapping(
                                reason -> reason.chain().stream().limit(2).collect(Collectors.joining(" -> ")),
                                Collectors.collectingAndThen(
                                        Collectors.toList(),
                                        chains -> chains.stream().distinct().toList()))));
    }
}
