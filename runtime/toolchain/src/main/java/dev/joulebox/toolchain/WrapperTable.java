package dev.joulebox.toolchain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** {@code wrappers.txt}: what a linked symbol means for a program's policy. */
final class WrapperTable {
    static final String RESOURCE = "wrappers.txt";
    /** Stands among the symbols for a go statement outside the runtime. */
    static final String GO_STATEMENT = "go";

    /** Begins what stands among the symbols for a name that the API check saw in the source. */
    static final String NAME = "name:";

    static final WrapperTable INSTANCE = new WrapperTable(Resources.text(RESOURCE));

    /** A condition is a grant that an earlier row gave, or a symbol. */
    private record Row(String symbol, List<Grant> grants, List<String> conditions) {}

    private final List<Row> rows = new ArrayList<>();
    private final Set<String> rejected = new TreeSet<>();
    private final Set<String> all = new HashSet<>();

    private WrapperTable(String text) {
        String section = "";
        for (String line : text.lines().toList()) {
            if (line.startsWith("[")) {
                section = line;
            } else if (!line.isBlank() && !line.startsWith("#")) {
                List<String> words = Arrays.stream(line.split(" ", -1))
                        .filter(word -> !word.isEmpty())
                        .toList();
                read(section, words);
            }
        }
    }

    private void read(String section, List<String> words) {
        if (section.equals("[granted]")) {
            int end = words.contains("if") ? words.indexOf("if") : words.size();
            List<Grant> grants =
                    words.subList(1, end).stream().map(Grant::valueOf).toList();
            List<String> conditions = words.stream().skip(end + 1L).toList();
            rows.add(new Row(qualified(words.get(0)), grants, conditions));
            all.add(qualified(words.get(0)));
            return;
        }
        for (String word : words) {
            all.add(qualified(word));
            if (section.equals("[rejected]")) {
                rejected.add(qualified(word));
            }
        }
    }

    private static String qualified(String name) {
        return name.contains(".") || name.equals(GO_STATEMENT) ? name : "syscall." + name;
    }

    boolean knows(String symbol) {
        return all.contains(symbol);
    }

    Optional<String> firstRejected(Set<String> linked) {
        return rejected.stream().filter(linked::contains).findFirst();
    }

    /** Each grant that the linked symbols call for, with the first symbol that does. */
    Map<Grant, String> grants(Set<String> linked) {
        Map<Grant, String> granted = new EnumMap<>(Grant.class);
        Set<String> names = new HashSet<>();
        for (Row row : rows) {
            boolean met = row.conditions().stream().allMatch(name -> linked.contains(name) || names.contains(name));
            if (met && linked.contains(row.symbol())) {
                for (Grant grant : row.grants()) {
                    granted.putIfAbsent(grant, row.symbol());
                    names.add(grant.name());
                }
            }
        }
        return granted;
    }
}
