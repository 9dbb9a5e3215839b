package dev.joulebox.python.program;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The imports that another home or {@code PYTHONPATH} could answer otherwise, and so change the program's policy.
 *
 * @param required the modules that were not found
 * @param optional the same, of imports that are expected to fail
 * @param editsPath the program adds to {@code sys.path}, or loads files by their paths
 */
public record OpenImports(Set<String> required, Set<String> optional, boolean editsPath) {
    public OpenImports without(Predicate<String> isFound) {
        var left = new OpenImports(new TreeSet<>(required), new TreeSet<>(optional), editsPath);
        left.required.removeIf(isFound);
        left.optional.removeIf(isFound.or(required::contains));
        return left;
    }

    /** One line, of a mark and a name for each module. */
    String encode() {
        var words = new StringBuilder(String.valueOf(editsPath));
        required.forEach(name -> words.append(" !").append(name));
        optional.forEach(name -> words.append(" ?").append(name));
        return words.toString();
    }

    static OpenImports decode(String line) {
        List<String> words = List.of(line.split(" ", -1));
        var open = new OpenImports(new TreeSet<>(), new TreeSet<>(), Boolean.parseBoolean(words.get(0)));
        for (String word : words) {
            if (word.startsWith("!") || word.startsWith("?")) {
                (word.startsWith("!") ? open.required : open.optional).add(word.substring(1));
            }
        }
        return open;
    }
}
