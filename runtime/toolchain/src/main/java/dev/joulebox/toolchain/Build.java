package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joulebox.plumbing.Consulted;
import dev.joulebox.plumbing.Inert;
import dev.joulebox.policy.Arch;
import dev.joulebox.toolchain.ConfinedTools.Output;
import dev.joulebox.toolchain.RejectedException.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** One build, in a workspace of its own. The API check sees the source; each later tool, only parts of its plan. */
final class Build {
    private static final int API_REJECTED = 1;
    /** The largest program of embedded files, with room for its code. */
    private static final int MOST_BINARY_BYTES = 160 << 20;

    /** {@code references} is the linker's listing, or empty. */
    @SuppressWarnings("ArrayRecordComponent") // It is configured in place, and never compared.
    record Linked(byte[] binary, String references) {}

    private final ConfinedTools tools;
    private final GoSource source;
    private final Arch arch;
    private final BuildOptions options;
    private final Path workspace;
    private final AtomicInteger toolRuns = new AtomicInteger();

    Build(ConfinedTools tools, GoSource source, Arch arch, BuildOptions options, Path workspace) {
        this.tools = tools;
        this.source = source;
        this.arch = arch;
        this.options = options;
        this.workspace = workspace;
    }

    /** Returns the plan as the API check printed it. */
    byte[] checkApi() throws IOException, RejectedException {
        List<String> arguments = new ArrayList<>(List.of(
                "-arch=" + GuestLibrary.goArch(arch).goName(),
                "-facts=" + ToolRun.LIBRARY,
                "-support=" + options.support().map(SupportLibrary::modulePath).orElse(""),
                "-test=" + options.tests()));
        arguments.addAll(source.flags());
        Optional<Path> watched = source.folder().filter(folder -> Consulted.isNoting());
        watched.ifPresent(folder -> arguments.add("-seen"));
        arguments.add("--");
        arguments.addAll(source.targets());
        Path written = Files.createDirectory(workspace.resolve("source"));
        Path root = source.root(written);
        Path scratch = Files.createDirectory(workspace.resolve("apicheck"));
        Output output = root.equals(written)
                ? tools.run(written, "apicheck", arguments, target(), scratch)
                : tools.runOn(root, "apicheck", arguments, arch, scratch);
        if (output.status() == 0) {
            watched.ifPresent(folder -> Consulted.reported(output.err(), Map.of("/", folder)));
            return output.out().toByteArray();
        }
        String errors = output.firstErrors();
        if (output.status() == API_REJECTED) {
            throw new RejectedException(
                    Kind.REFUSED, errors.lines().map(this::locate).collect(joining("\n")));
        }
        throw new IOException("the API check failed: " + Inert.TEXT.apply(errors));
    }

    Linked link(Plan plan, Packages packages) throws IOException, RejectedException {
        ToolRun tool = newToolRun();
        // The library comes first, so that no package of the program's can stand in for one of ours.
        List<String> arguments = new ArrayList<>();
        libraryFolders().forEach(folder -> arguments.add("-L=" + folder));
        arguments.addAll(List.of(
                "-L=" + ToolRun.INPUT + Packages.FOLDER,
                "-o=" + ToolRun.RESULT,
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
        for (String importPath : plan.ownPackages()) {
            String archive = packages.addArchive(tool, importPath);
            if (importPath.equals("main")) {
                arguments.add(archive);
            }
        }
        Output output = tool.runOrReject("link", arguments);
        if (Files.size(tool.result()) > MOST_BINARY_BYTES) {
            throw new RejectedException(
                    Kind.TOO_LARGE, "the linked program is larger than " + (MOST_BINARY_BYTES >> 20) + " MiB");
        }
        return new Linked(Files.readAllBytes(tool.result()), output.out().toString(UTF_8));
    }

    ToolRun newToolRun() throws IOException {
        return new ToolRun(tools, target(), source, workspace.resolve("tool" + toolRuns.incrementAndGet()));
    }

    private ConfinedTools.Target target() {
        return new ConfinedTools.Target(arch, options.support());
    }

    List<String> libraryFolders() {
        return libraryFolders(arch, options.support());
    }

    /** Where a tool looks for the standard library, and then for the support library. */
    static List<String> libraryFolders(Arch arch, Optional<SupportLibrary> support) {
        return List.of(
                ToolRun.LIBRARY + GuestLibrary.archiveFolder(arch, Optional.empty()),
                ToolRun.LIBRARY + GuestLibrary.archiveFolder(arch, support));
    }

    /** Where a tool finds a package of the standard or the support library. */
    String inLibrary(String importPath) {
        return ToolRun.LIBRARY + GuestLibrary.archiveOf(importPath, arch, options.support());
    }

    /** Changes with the tools, the target and the libraries. */
    String libraryIdentity() {
        return GuestCache.VERSION + " " + tools.identity() + " " + GuestLibrary.archiveFolder(arch, options.support());
    }

    /** Rewrites the path at the start of one of the API check's lines as the user would write it. */
    String locate(String line) {
        int end = line.indexOf(':');
        return end <= 0 ? line : source.display(line.substring(0, end)) + line.substring(end);
    }
}
