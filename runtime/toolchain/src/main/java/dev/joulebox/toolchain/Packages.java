package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.Digest;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.toolchain.RejectedException.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/**
 * A program's own packages, compiled. Each is a {@link ToolRun} that sees its files and the archives it imports,
 * and its cache key covers exactly those. So programs share an unchanged package, and none can affect it.
 */
final class Packages {
    /** Where a tool finds the program's archives, each at its import path. */
    static final String FOLDER = "packages/";

    private record Archive(String key, Path file) {}

    private final Build build;
    private final Plan plan;
    private final GuestCache cache;
    private final Map<String, FutureTask<Archive>> archives = new LinkedHashMap<>();

    private Packages(Build build, Plan plan, GuestCache cache) {
        this.build = build;
        this.plan = plan;
        this.cache = cache;
    }

    /** Rejects the program with the errors of the first package, in the plan's order, that has any. */
    static Packages compile(Build build, Plan plan, GuestCache cache) throws IOException, RejectedException {
        return compile(build, plan, cache, Optional.empty());
    }

    /** The same, where the main package may have been compiled already. */
    static Packages compile(Build build, Plan plan, GuestCache cache, Optional<Path> main)
            throws IOException, RejectedException {
        Packages packages = new Packages(build, plan, cache);
        for (Plan.Unit unit : plan.packages()) {
            packages.archives.put(unit.path(), new FutureTask<>(() -> packages.compile(unit, main)));
        }
        // A task waits only for tasks that were queued before it, so the pool cannot deadlock.
        ExecutorService threads = Executors.newFixedThreadPool(ConfinedTools.THREADS);
        try {
            packages.archives.values().forEach(threads::execute);
            for (Plan.Unit unit : plan.packages()) {
                packages.await(unit.path());
            }
        } finally {
            stop(threads);
        }
        if (!plan.syntaxError().isEmpty()) {
            throw new RejectedException(Kind.DOES_NOT_COMPILE, build.locate(plan.syntaxError()));
        }
        return packages;
    }

    /** Compiles a main package whose imports are not known, and so can only be of the library. */
    static Path compileAlone(Build build, Plan plan) throws IOException, RejectedException {
        ToolRun tool = build.newToolRun();
        List<String> search =
                build.libraryFolders().stream().map(folder -> "-I=" + folder).toList();
        tool.runOrReject("compile", arguments(build, plan, tool, plan.main(), search));
        return tool.result();
    }

    /** Gives a tool the archive of one of the program's packages, and returns its path in the sandbox. */
    String addArchive(ToolRun tool, String importPath) throws IOException, RejectedException {
        return tool.add(FOLDER + importPath + ".a", await(importPath).file());
    }

    /** Gives a tool what a package imports, and returns the path in the sandbox for each import. */
    Map<String, String> addImports(ToolRun tool, Plan.Unit unit) throws IOException, RejectedException {
        Map<String, String> paths = new LinkedHashMap<>();
        for (String name : unit.imports()) {
            paths.put(name, archives.containsKey(name) ? addArchive(tool, name) : build.inLibrary(name));
        }
        return paths;
    }

    /** Covers the package's files and all that it imports. */
    String keyOf(Plan.Unit unit) throws IOException, RejectedException {
        return await(unit.path()).key();
    }

    private Archive compile(Plan.Unit unit, Optional<Path> main) throws IOException, RejectedException {
        String key = key(unit);
        // The linked program has an entry of its own.
        boolean shared = !unit.path().equals("main");
        Optional<Path> cached = shared ? cache.findArchive(key) : main;
        if (cached.isPresent()) {
            return new Archive(key, cached.get());
        }
        ToolRun tool = build.newToolRun();
        StringBuilder imports = new StringBuilder();
        addImports(tool, unit).forEach((name, path) -> imports.append("packagefile " + name + "=" + path + "\n"));
        String importFlag =
                "-importcfg=" + tool.addNamed("importcfg", imports.toString().getBytes(UTF_8));
        tool.runOrReject("compile", arguments(build, plan, tool, unit, List.of(importFlag)));
        return new Archive(key, shared ? cache.storeArchive(key, tool.result()) : tool.result());
    }

    private String key(Plan.Unit unit) throws IOException, RejectedException {
        Digest digest = new Digest().add(build.libraryIdentity(), "package").add(Json.write(unit));
        for (String name : unit.imports()) {
            digest.add(archives.containsKey(name) ? await(name).key() : "");
        }
        unit.inputs().forEach(name -> digest.add(plan.content(name)));
        return digest.hex();
    }

    private static List<String> arguments(
            Build build, Plan plan, ToolRun tool, Plan.Unit unit, List<String> importFlags)
            throws IOException, RejectedException {
        Map<String, String> paths = new HashMap<>();
        for (String name : unit.inputs()) {
            paths.put(name, tool.add(name, Counters.source(build, plan, unit, name)));
        }
        // Tracebacks show each file's own name. The flag's separators cannot be escaped.
        StringBuilder names = new StringBuilder();
        unit.files().forEach(name -> names.append(paths.get(name) + "=>./" + name.replaceAll("[;>]", "_") + ";"));

        List<String> arguments = new ArrayList<>(List.of(
                "-o=" + ToolRun.RESULT,
                "-p=" + unit.path(),
                "-lang=" + unit.language(),
                "-trimpath=" + names + "/" + CompilerPolicy.SOURCE,
                "-c=" + ConfinedTools.THREADS,
                "-complete",
                "-nolocalimports",
                "-dwarf=false",
                "-pack"));
        arguments.addAll(importFlags);
        if (!unit.embeds().isEmpty()) {
            Map<String, String> embedded = new LinkedHashMap<>();
            for (List<String> matches : unit.embeds().values()) {
                matches.forEach(name -> embedded.put(name, paths.get(unit.fileAt(name))));
            }
            byte[] configuration = Json.write(Map.of("Patterns", unit.embeds(), "Files", embedded));
            arguments.add("-embedcfg=" + tool.add("embedcfg", configuration));
        }
        unit.files().forEach(name -> arguments.add(paths.get(name)));
        return arguments;
    }

    private Archive await(String importPath) throws IOException, RejectedException {
        return Threads.await(Objects.requireNonNull(archives.get(importPath)), RejectedException.class);
    }

    /** No tool may be left running in a workspace that is about to be deleted, even if the caller is interrupted. */
    private static void stop(ExecutorService threads) {
        threads.shutdownNow();
        boolean interrupted = false;
        while (!threads.isTerminated()) {
            try {
                threads.awaitTermination(1, TimeUnit.MINUTES);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
