package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.policy.Arch;
import dev.joulebox.toolchain.ConfinedTools.Output;
import dev.joulebox.toolchain.RejectedException.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One build, in a workspace of its own. The gate sees the source. The compiler and the linker see only the plan's
 * files, under numbers, so their output depends on nothing but the plan.
 */
final class Build {
    private static final String SOURCE = "/" + CompilerPolicy.SOURCE + "/";
    private static final String SCRATCH = "/" + CompilerPolicy.SCRATCH + "/";
    private static final String LIBRARY = "/" + CompilerPolicy.LIBRARY + "/";
    private static final Pattern STAGED_NAME = Pattern.compile(SOURCE + "(\\d{5})");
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
    private final List<String> labels = new ArrayList<>();
    private final Map<String, String> staged = new HashMap<>();

    Build(ConfinedTools tools, Source source, Arch arch, BuildOptions options, Path workspace) {
        this.tools = tools;
        this.source = source;
        this.arch = arch;
        this.options = options;
        this.workspace = workspace;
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
            String diagnostics = output.errors().lines().map(this::locate).collect(Collectors.joining("\n"));
            throw new RejectedException(Kind.REFUSED, shorten(diagnostics));
        }
        if (output.status() != 0) {
            throw new IOException("the gate failed: " + Text.printable(shorten(output.errors())));
        }
        return output.out().toByteArray();
    }

    Linked compileAndLink(Plan plan) throws IOException, RejectedException {
        Path files = folder("source");
        Path scratch = folder("scratch");
        // This process writes nothing once a tool has run.
        for (Map.Entry<String, byte[]> file : plan.files().entrySet()) {
            staged.put(file.getKey(), stage(files, file.getKey(), file.getValue()));
        }
        Set<String> own = plan.ownPackages();
        List<List<String>> compiles = new ArrayList<>();
        for (Plan.Unit unit : plan.packages()) {
            Files.createDirectories(scratch.resolve(unit.path() + ".a").getParent());
            compiles.add(compileArguments(unit, own, files));
        }
        for (List<String> arguments : compiles) {
            check(tools.run("compile", arguments, arch, files, scratch));
        }
        if (!plan.syntaxError().isEmpty()) {
            throw new RejectedException(Kind.DOES_NOT_COMPILE, shorten(locate(plan.syntaxError())));
        }
        Output linked = tools.run("link", linkArguments(plan), arch, files, scratch);
        check(linked);
        return new Linked(readBinary(scratch.resolve(".program")), linked.out().toString(UTF_8));
    }

    private List<String> compileArguments(Plan.Unit unit, Set<String> own, Path files) throws IOException {
        StringBuilder imports = new StringBuilder();
        for (String name : unit.imports()) {
            String archive = own.contains(name)
                    ? SCRATCH + name + ".a"
                    : LIBRARY + GuestLibrary.archiveOf(name, arch, options.support());
            imports.append("packagefile " + name + "=" + archive + "\n");
        }
        // Tracebacks show each file's own name. The flag's separators cannot be escaped.
        StringBuilder names = new StringBuilder();
        unit.files().forEach(name -> names.append(staged.get(name) + "=>./" + name.replaceAll("[;>]", "_") + ";"));

        List<String> arguments = new ArrayList<>(List.of(
                "-o=" + SCRATCH + unit.path() + ".a",
                "-p=" + unit.path(),
                "-lang=" + unit.language(),
                "-trimpath=" + names + "/" + CompilerPolicy.SOURCE,
                "-importcfg=" + stage(files, "importcfg", imports.toString().getBytes(UTF_8)),
                "-c=" + ConfinedTools.THREADS,
                "-complete",
                "-nolocalimports",
                "-dwarf=false",
                "-pack"));
        if (!unit.embeds().isEmpty()) {
            arguments.add("-embedcfg=" + stage(files, "embedcfg", embedConfiguration(unit)));
        }
        unit.files().forEach(name -> arguments.add(staged.get(name)));
        return arguments;
    }

    private byte[] embedConfiguration(Plan.Unit unit) throws IOException {
        Map<String, String> paths = new LinkedHashMap<>();
        for (List<String> matches : unit.embeds().values()) {
            matches.forEach(name -> paths.put(name, staged.get(unit.fileAt(name))));
        }
        return Json.write(Map.of("Patterns", unit.embeds(), "Files", paths));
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

    /** Writes a file under the next number, and returns its path in the sandbox. */
    private String stage(Path files, String label, byte[] content) throws IOException {
        String number = Integer.toString(100_000 + labels.size()).substring(1);
        labels.add(label);
        Files.write(files.resolve(number), content);
        return SOURCE + number;
    }

    private void check(Output output) throws RejectedException {
        if (output.status() == 0) {
            return;
        }
        String diagnostics = STAGED_NAME.matcher(shorten(output.errors())).replaceAll(match -> {
            int number = Integer.parseInt(match.group(1));
            return Matcher.quoteReplacement(
                    number < labels.size() ? source.display(labels.get(number)) : match.group());
        });
        throw new RejectedException(Kind.DOES_NOT_COMPILE, diagnostics.replace(SOURCE, ""));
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
