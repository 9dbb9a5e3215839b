package dev.joulebox.toolchain;

import static java.util.stream.Collectors.toMap;

import dev.joulebox.golang.Digest;
import dev.joulebox.plumbing.Inert;
import dev.joulebox.toolchain.ConfinedTools.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Runs vet on a program's packages. The facts of a package with no findings are cached, and it is not read again. */
final class Vetting {
    private final Build build;
    private final Plan plan;
    private final Packages packages;
    private final GuestCache cache;
    private final List<String> checks;
    private final Map<String, Path> facts = new HashMap<>();

    /** With no {@code checks}, vet makes them all. */
    Vetting(Build build, Plan plan, Packages packages, GuestCache cache, List<String> checks) {
        this.build = build;
        this.plan = plan;
        this.packages = packages;
        this.cache = cache;
        this.checks = checks;
    }

    /** Returns what vet finds in the packages of one folder. It reads those that they import only for facts. */
    String findings(String folder) throws IOException, RejectedException {
        StringBuilder findings = new StringBuilder();
        for (Plan.Unit unit : plan.packages()) {
            findings.append(findings(unit, !unit.folder().equals(folder)));
        }
        return Inert.TEXT.apply(findings.toString());
    }

    private String findings(Plan.Unit unit, boolean factsOnly) throws IOException, RejectedException {
        List<String> informed =
                unit.imports().stream().filter(facts::containsKey).toList();
        String key = new Digest()
                .add("vet", packages.keyOf(unit), checks.toString(), informed.toString(), Boolean.toString(factsOnly))
                .hex();
        Optional<Path> cached = cache.findArchive(key);
        if (cached.isPresent()) {
            facts.put(unit.path(), cached.get());
            return "";
        }
        ToolRun tool = build.newToolRun();
        List<String> arguments = new ArrayList<>();
        checks.forEach(check -> arguments.add("-" + check));
        arguments.add(tool.add("vet.cfg", Json.write(configuration(tool, unit, informed, factsOnly))));
        Output output = tool.run("vet", arguments);
        String found = tool.diagnostics(output);
        if (output.status() == 0) {
            facts.put(unit.path(), found.isBlank() ? cache.storeArchive(key, tool.result()) : tool.result());
        }
        return found;
    }

    private Map<String, Object> configuration(ToolRun tool, Plan.Unit unit, List<String> informed, boolean factsOnly)
            throws IOException, RejectedException {
        List<String> files = new ArrayList<>();
        for (String name : unit.files()) {
            files.add(tool.add(name, plan.content(name)));
        }
        Map<String, String> importedFacts = new HashMap<>();
        for (String name : informed) {
            importedFacts.put(
                    name, tool.add(Packages.FOLDER + name + ".vetx", Objects.requireNonNull(facts.get(name))));
        }
        return Map.ofEntries(
                Map.entry("Compiler", "gc"),
                Map.entry("ImportPath", unit.path()),
                Map.entry("GoVersion", unit.language()),
                Map.entry("GoFiles", files),
                Map.entry("ImportMap", unit.imports().stream().collect(toMap(name -> name, name -> name))),
                Map.entry("PackageFile", packages.addImports(tool, unit)),
                Map.entry("PackageVetx", importedFacts),
                Map.entry("VetxOnly", factsOnly),
                Map.entry("VetxOutput", ToolRun.RESULT));
    }
}
