package dev.joulebox.python.translate;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The modules of the library and what each needs. A module is linked only if the program can reach it, since what is
 * linked decides the policy.
 *
 * <p>As text, each line is {@code module NAME GO-PACKAGE}, {@code import NAME MODULE [WORD...]} or {@code uses NAME
 * WORD...}.
 */
public final class LibraryIndex {
    /** The builtins, and sys.stdin, that are in modules of their own. The core's builtins.go has the same table. */
    private static final Map<String, String> BY_WORD = Map.of(
            "open", "_open",
            "input", "_stdin",
            "stdin", "_stdin",
            "memoryview", "_memoryview",
            "ExceptionGroup", "_groups",
            "BaseExceptionGroup", "_groups");

    /** An import with words is followed only if one of them is mentioned. */
    private record Need(String module, List<String> words) {}

    private record Entry(String goPackage, List<Need> needs, List<String> uses) {}

    private final Map<String, Entry> entries = new TreeMap<>();

    final Refusals refusals;

    private LibraryIndex(Refusals refusals) {
        this.refusals = refusals;
    }

    /** The text of refusals.txt may follow the index, after an empty line. */
    public static LibraryIndex parse(String text) {
        List<String> lines = text.lines().toList();
        int end = lines.contains("") ? lines.indexOf("") : lines.size();
        var index = new LibraryIndex(new Refusals(lines.subList(end, lines.size())));
        for (String line : lines.subList(0, end)) {
            List<String> fields = List.of(line.split(" ", -1));
            Entry entry = index.entries.computeIfAbsent(
                    fields.get(1), name -> new Entry(fields.get(2), new ArrayList<>(), new ArrayList<>()));
            if (fields.get(0).equals("import")) {
                entry.needs.add(new Need(fields.get(2), fields.subList(3, fields.size())));
            } else if (fields.get(0).equals("uses")) {
                entry.uses.addAll(fields.subList(2, fields.size()));
            }
        }
        return index;
    }

    public Set<String> modules() {
        return Collections.unmodifiableSet(entries.keySet());
    }

    /** Gives the Go packages for a program that imports some modules and mentions some words. */
    Set<String> goPackages(Collection<String> imported, Set<String> mentioned) {
        var words = new HashSet<>(mentioned);
        var linked = new HashSet<String>();
        imported.forEach(module -> addWithParents(linked, module));
        BY_WORD.forEach((word, module) -> addWithParents(linked, mentioned.contains(word) ? module : ""));
        var packages = new TreeSet<String>();
        for (int known = -1; known != linked.size() + words.size(); ) {
            known = linked.size() + words.size();
            for (String module : List.copyOf(linked)) {
                Entry entry = entries.get(module);
                if (entry != null) {
                    packages.add(entry.goPackage);
                    words.addAll(entry.uses);
                    for (Need need : entry.needs) {
                        if (need.words.isEmpty() || !Collections.disjoint(words, need.words)) {
                            addWithParents(linked, need.module);
                        }
                    }
                }
            }
        }
        packages.remove(Translator.CORE);
        return packages;
    }

    private static void addWithParents(Set<String> modules, String module) {
        for (String name = module; !name.isEmpty(); name = Imports.parent(name)) {
            modules.add(name);
        }
    }
}
