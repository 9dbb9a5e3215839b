package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.joulebox.policy.Arch;
import dev.joulebox.toolchain.ConfinedTools.Output;
import dev.joulebox.toolchain.RejectedException.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One build, in a workspace of its own. The gate sees the source. The compiler and the linker see only the plan's
 * files, so their output depends on nothing but the plan.
 */
final class Build {
    private static final String SCRATCH = "/" + CompilerPolicy.SCRATCH + "/";
    private static final String LIBRARY = "/" + CompilerPolicy.LIBRARY + "/";
    private static final int GATE_REJECTED = 1;
    private static final int MOST_DIAGNOSTIC_CHARS = 16_384;
    /** The largest program of embedded files, with room for its code. */
    private static final int MOST_BINARY_BYTES = 160 << 20;

    /** {@code references} is the linker's listing, or empty. */
    @SuppressWarnings("ArrayRecordComponent") // It is sealed in place, and never compared.
    record Linked(byte[] binary, String references) {}

    private final ConfinedTools tools;
    private final Source source;
    private final Arch arch;
    private final BuildOptions options;
    private final Path workspace;
    private final Path scratch;

    Build(ConfinedTools tools, Source source, Arch arch, BuildOptions options, Path workspace) {
        this.tools = tools;
        this.source = source;
        this.arch = arch;
        this.options = options;
        this.workspace = workspace;
        this.scratch = workspace.resolve("scratch");
    }

    /** Returns the plan as the gate printed it. */
    byte[] gate() throws IOException, RejectedException {
        List<String> arguments = new ArrayList<>(List.of(
                "-arch=" + GuestLibrary.goArch(arch).goName(),
                "-facts=" + LIBRARY,
                "-support=" + options.support().map(SupportLibrary::modulePath).orElse(""),
                "-test=" + options.tests(),
                "--"));
        arguments.addAll(source.targets());
        Output output = tools.run("gate", arguments, arch, source.root(folder("input")), folder("gate"));
        if (output.status() == GATE_REJECTED) {
            String diagnostics = output.errors().lines().map(this::locate).collect(joining("\n"));
            throw new RejectedException(Kind.REFUSED, shorten(diagnostics));
        }
        if (output.status() != 0) {
            throw new IOException("the gate failed: " + Text.printable(shorten(output.errors())));
        }
        return output.out().toByteArray();
    }

    Linked compileAndLink(Plan plan) throws IOException, RejectedException {
        StagedFiles files = new StagedFiles(folder("source"), plan);
        compile(plan, files);
        Output linked = check(tools.run("link", linkArguments(plan), arch, files.folder(), scratch), files);
        return new Linked(readBinary(scratch.resolve(".program")), linked.out().toString(UTF_8));
    }

    /** Returns what vet finds in the packages of one folder. It reads those that they import only for facts. */
    String vet(Plan plan, String folder) throws IOException, RejectedException {
        StagedFiles files = new StagedFiles(folder("source"), plan);
        compile(plan, files);
        StringBuilder findings = new StringBuilder();
        Set<String> own = plan.ownPackages();
        for (Plan.Unit unit : plan.packages()) {
            Map<String, Object> configuration = Map.of(
                    "Compiler", "gc",
                    "ImportPath", unit.path(),
                    "GoVersion", unit.language(),
                    "GoFiles", unit.files().stream().map(files::pathOf).toList(),
                    "ImportMap", unit.imports().stream().collect(toMap(name -> name, name -> name)),
                    "PackageFile", unit.imports().stream().collect(toMap(name -> name, name -> archiveOf(name, own))),
                    "PackageVetx",
                            unit.imports().stream().filter(own::contains).collect(toMap(name -> name, Build::factsOf)),
                    "VetxOnly", !unit.folder().equals(folder),
                    "VetxOutput", factsOf(unit.path()));
            String path = files.add("vet.cfg", Json.write(configuration));
            findings.append(tools.run("vet", List.of(path), arch, files.folder(), scratch)
                    .errors());
        }
        return Text.printable(files.relabel(shorten(findings.toString()), source));
    }

    private static String factsOf(String importPath) {
        return SCRATCH + importPath + ".vetx";
    }

    private void compile(Plan plan, StagedFiles files) throws IOException, RejectedException {
        // This process writes nothing in the scratch folder once a tool has run.
        for (Plan.Unit unit : plan.packages()) {
            Files.createDirectories(scratch.resolve(unit.path() + ".a").getParent());
        }
        Set<String> own = plan.ownPackages();
        for (Plan.Unit unit : plan.packages()) {
            check(tools.run("compile", compileArguments(unit, own, files), arch, files.folder(), scratch), files);
        }
        if (!plan.syntaxError().isEmpty()) {
            throw new RejectedException(Kind.DOES_NOT_COMPILE, shorten(locate(plan.syntaxError())));
        }
    }

    private List<String> compileArguments(Plan.Unit unit, Set<String> own, StagedFiles files) throws IOException {
        StringBuilder imports = new StringBuilder();
        unit.imports().forEach(name -> imports.append("packagefile " + name + "=" + archiveOf(name, own) + "\n"));
        // Tracebacks show each file's own name. The flag's separators cannot be escaped.
        StringBuilder names = new StringBuilder();
        unit.files().forEach(name -> names.append(files.pathOf(name) + "=>./" + name.replaceAll("[;>]", "_") + ";"));

        List<String> arguments = new ArrayList<>(List.of(
                "-o=" + archiveOf(unit.path(), own),
                "-p=" + unit.path(),
                "-lang=" + unit.language(),
                "-trimpath=" + names + "/" + CompilerPolicy.SOURCE,
                "-importcfg=" + files.add("importcfg", imports.toString().getBytes(UTF_8)),
                "-c=" + ConfinedTools.THREADS,
                "-complete",
                "-nolocalimports",
                "-dwarf=false",
                "-pack"));
        if (!unit.embeds().isEmpty()) {
            Map<String, String> paths = new LinkedHashMap<>();
            for (List<String> matches : unit.embeds().values()) {
                matches.forEach(name -> paths.put(name, files.pathOf(unit.fileAt(name))));
            }
            byte[] configuration = Json.write(Map.of("Patterns", unit.embeds(), "Files", paths));
            arguments.add("-embedcfg=" + files.add("embedcfg", configuration));
        }
        unit.files().forEach(name -> arguments.add(files.pathOf(name)));
        return arguments;
    }

    private String archiveOf(String importPath, Set<String> own) {
        return own.contains(importPath)
                ? SCRATCH + importPath + ".a"
                : LIBRARY + GuestLibrary.archiveOf(importPath, arch, options.support());
    }

    private List<String> linkArguments(Plan plan) {
        // The library comes first, so that no package of the program's can stand in for one of ours.
        List<String> arguments = new ArrayList<>(List.of(
                "-L=" + LIBRARY + GuestLibrary.shelf(arch, Optional.empty()),
                "-L=" + LIBRARY + GuestLibrary.shelf(arch, options.support()),
                "-L=" + SCRATCH,
                "-o=" + SCRATCH + ".program",
                "-buildmode=exe",
                "-linkmode=internal",
                "-w",
                "-dumpdep=" + options.explained()));
        if (!plan.godebug().isEmpty()) {
            arguments.add("-X=runtime.godebugDefault=" + plan.godebug());
        }
        if (options.tests()) {
            arguments.add("-X=testing.testBinary=1");
        }
        arguments.add(SCRATCH + "main.a");
        return arguments;
    }

    private Output check(Output output, StagedFiles files) throws RejectedException {
        if (output.status() != 0) {
            throw new RejectedException(Kind.DOES_NOT_COMPILE, files.relabel(shorten(output.errors()), source));
        }
        return output;
    }

    /** Rewrites the path at the start of one of the gate's lines as the user would write it. */
    private String locate(String line) {
        int end = line.indexOf(':');
        return end <= 0 ? line : source.display(line.substring(0, end)) + line.substring(end);
    }

    private static String shorten(String text) {
        return text.length() <= MOST_DIAGNOSTIC_CHARS ? text : text.substring(0, MOST_DIAGNOSTIC_CHARS) + "...";
    }

    private static byte[] readBinary(Path file) throws IOException, RejectedException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException("the linker wrote no program");
        }
        if (Files.size(file) > MOST_BINARY_BYTES) {
            throw new RejectedException(
                    Kind.TOO_LARGE, "the linked program is larger than " + (MOST_BINARY_BYTES >> 20) + " MiB");
        }
        try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
            return in.readAllBytes();
        }
    }

    private Path folder(String name) throws IOException {
        return Files.createDirectory(workspace.resolve(name));
    }
}
