package dev.joulebox.toolchain;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * What the API check tells the compiler to do. It has read hostile input, so each value that becomes a path or an
 * argument is checked here.
 *
 * @param packages each after all that it imports; the last is {@code main}
 * @param files by their paths from the source's root, which serve as labels only
 * @param names those of a few telling identifiers that the source holds
 * @param syntaxError if not empty, the program is rejected whatever the compiler says
 */
record Plan(List<Unit> packages, Map<String, byte[]> files, List<String> names, String godebug, String syntaxError) {
    private static final Pattern PATH_ELEMENT = Pattern.compile("[\\w~][\\w.~+-]*");
    private static final Pattern LANGUAGE = Pattern.compile("go1(\\.\\d{1,3})?");
    private static final Pattern SETTINGS = Pattern.compile("[\\w.=,]*");
    private static final int MOST_PACKAGES = 2_100;
    private static final int MOST_FILES = 25_000;

    /**
     * One package.
     *
     * @param embeds maps a pattern to files, whose names are relative to {@code folder}
     * @param counters for each file that is to have coverage counters, the name of their variable
     */
    record Unit(
            String path,
            String folder,
            String language,
            List<String> files,
            List<String> imports,
            Map<String, List<String>> embeds,
            Map<String, String> counters,
            String coverMode) {
        String fileAt(String relative) {
            return folder.equals(".") ? relative : folder + "/" + relative;
        }

        Unit withoutImports() {
            return new Unit(path, folder, language, files, List.of(), embeds, counters, coverMode);
        }

        /** Its sources and the files that it embeds. */
        Set<String> inputs() {
            Set<String> inputs = new LinkedHashSet<>(files);
            embeds.values().forEach(matches -> matches.forEach(name -> inputs.add(fileAt(name))));
            return inputs;
        }
    }

    static Plan parse(byte[] json) throws IOException {
        JsonNode tree = Json.read(json);
        check(tree.path("files").size() <= MOST_FILES && tree.path("packages").size() <= MOST_PACKAGES);
        Map<String, byte[]> files = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> file : tree.path("files").properties()) {
            byte[] content = file.getValue().binaryValue();
            files.put(file.getKey(), content == null ? new byte[0] : content);
        }
        List<Unit> packages = new ArrayList<>();
        for (JsonNode node : tree.path("packages")) {
            packages.add(unit(node, files.keySet()));
        }
        checkOrder(packages);
        String godebug = tree.path("godebug").asText();
        check(SETTINGS.matcher(godebug).matches());
        check(!packages.isEmpty() && packages.get(packages.size() - 1).path().equals("main"));
        return new Plan(
                packages,
                files,
                Json.strings(tree.path("names")),
                godebug,
                tree.path("syntaxError").asText());
    }

    /** No package comes twice, or before one of the program's that it imports. */
    private static void checkOrder(List<Unit> packages) throws IOException {
        Set<String> imported = new TreeSet<>();
        Set<String> planned = new TreeSet<>();
        for (Unit unit : packages) {
            imported.addAll(unit.imports());
            check(planned.add(unit.path()) && !imported.contains(unit.path()));
        }
    }

    private static Unit unit(JsonNode node, Set<String> known) throws IOException {
        Map<String, List<String>> embeds = new LinkedHashMap<>();
        node.path("embeds").properties().forEach(entry -> embeds.put(entry.getKey(), Json.strings(entry.getValue())));
        Map<String, String> counters = new TreeMap<>();
        node.path("counters")
                .properties()
                .forEach(entry -> counters.put(entry.getKey(), entry.getValue().asText()));
        Unit unit = new Unit(
                node.path("path").asText(),
                node.path("folder").asText(),
                node.path("language").asText(),
                Json.strings(node.path("files")),
                Json.strings(node.path("imports")),
                embeds,
                counters,
                node.path("coverMode").asText());
        check(unit.coverMode().matches("|set|count|atomic") && unit.files().containsAll(counters.keySet()));
        check(counters.values().stream().allMatch(name -> name.matches("\\w{1,64}")));
        check(isImportPath(unit.path()) && unit.imports().stream().allMatch(Plan::isImportPath));
        check(Set.copyOf(unit.imports()).size() == unit.imports().size());
        check(LANGUAGE.matcher(unit.language()).matches());
        check(!unit.files().isEmpty() && known.containsAll(unit.inputs()));
        return unit;
    }

    byte[] content(String name) {
        return Objects.requireNonNull(files.get(name));
    }

    Unit main() {
        return packages.get(packages.size() - 1);
    }

    /** A plan of tests, without the main package that the API check wrote for them. */
    Plan withoutTestMain() {
        return syntaxError.isEmpty()
                ? new Plan(packages.subList(0, packages.size() - 1), files, names, godebug, "")
                : this;
    }

    boolean hasCounters() {
        return packages.stream().anyMatch(unit -> !unit.counters().isEmpty());
    }

    Set<String> ownPackages() {
        Set<String> paths = new TreeSet<>();
        packages.forEach(unit -> paths.add(unit.path()));
        return paths;
    }

    Set<String> libraryImports() {
        Set<String> imports = new TreeSet<>();
        packages.forEach(unit -> imports.addAll(unit.imports()));
        imports.removeAll(ownPackages());
        return imports;
    }

    private static boolean isImportPath(String path) {
        return List.of(path.split("/", -1)).stream().allMatch(PATH_ELEMENT.asMatchPredicate());
    }

    private static void check(boolean holds) throws IOException {
        if (!holds) {
            throw new IOException("the API check's plan is malformed");
        }
    }
}
