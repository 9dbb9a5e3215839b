package dev.joulebox.python.translate;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What each part of a module refers to, from which the modules to link are worked out. A part is the module's body, its
 * {@code __main__} block, a global name, or a method as {@code Class.name}.
 *
 * <p>A reference is {@code MODULE:a.b}, or {@code MODULE:} for the module itself. A name that is called may be followed
 * by the call's shape: {@code (2,key} stands for two positional arguments and the keyword {@code key}.
 */
public record Outline(Map<String, Set<Fact>> parts) {
    public static final String BODY = "<module>";
    public static final String MAIN_BLOCK = "<main>";
    /** The module that stands for all of a program's code. */
    public static final String PROGRAM = "__main__";

    private static final int LONGEST_FACT = 1000;
    private static final List<Kind> KINDS = List.of(Kind.values());

    public enum Kind {
        /** Imports a module. */
        IMPORT,
        /** Runs a module as {@code __main__}. */
        RUN,
        /** Takes every name of a module. */
        STAR,
        /** The part is another name for a reference. */
        ALIAS,
        USE,
        /** Keeps or passes on a reference. If that is a module, any attribute's name may mean a member of it. */
        VALUE,
        /** The part is a class that derives from a reference. */
        BASE,
        /** Names an attribute of an object whose class is unknown. */
        WORD,
        /** Computes an attribute's name, which starts so. */
        PREFIX,
        /** Computes an attribute's name: in the library, of {@code self}; in a program, perhaps from its strings. */
        REFLECTS,
        /** Computes a module's name. */
        COMPUTED_IMPORT,
        /** The part is a method that takes from {@code MIN} to {@code MAX} arguments by position, and these keywords. */
        ACCEPTS,
        /** A short string of the program. */
        TEXT,
        /** A variable or a keyword argument of the program. */
        NAME
    }

    public record Fact(Kind kind, String value) {}

    public Outline() {
        this(new LinkedHashMap<>());
    }

    public Set<Fact> part(String name) {
        return parts.computeIfAbsent(name, key -> new LinkedHashSet<>());
    }

    public void add(String part, Kind kind, String value) {
        part(part).add(new Fact(kind, value));
    }

    public void addAll(Outline other) {
        other.parts.forEach((name, facts) -> part(name).addAll(facts));
    }

    /** A line for each part, with tabs before its facts. */
    public String text() {
        var out = new StringBuilder();
        parts.forEach((name, facts) -> {
            out.append(name);
            facts.forEach(fact -> out.append('\t')
                    .append((char) ('a' + KINDS.indexOf(fact.kind)))
                    .append(fact.value));
            out.append('\n');
        });
        return out.toString();
    }

    /** A program's outline is untrusted, so what is no fact is passed over. */
    public static Outline parse(String text) {
        var outline = new Outline();

        for (String line : text.lines().toList()) {
            String[] fields = line.split("\t", -1);
            Set<Fact> facts = outline.part(fields[0]);
            for (int i = 1; i < fields.length; i++) {
                int kind = fields[i].isEmpty() ? -1 : fields[i].charAt(0) - 'a';
                if (kind >= 0 && kind < KINDS.size() && fields[i].length() <= LONGEST_FACT) {
                    facts.add(new Fact(KINDS.get(kind), fields[i].substring(1)));
                }
            }
        }
        return outline;
    }
}
