package dev.joulebox.python.library;

import dev.joulebox.python.translate.Outline;
import dev.joulebox.python.translate.Outline.Fact;
import dev.joulebox.python.translate.Outline.Kind;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Finds the library's modules that a program can reach. Each right is a native module, so this decides the policy.
 *
 * <p>Importing a module reaches its body, but none of its functions. A function or a class is reached when reached code
 * names it. A method is reached when its class is, and reached code names an attribute so, in a call that the method
 * could accept. An import inside a function counts once the function is reached.
 */
final class Reach {
    /** More strings than this that name modules are a table, of which a program needs the entries that it names. */
    private static final int MOST_NAMED_MODULES = 24;

    private static final int LONGEST_CHAIN = 200;
    /** The analysis runs unconfined, on names from a program.  So its work is bounded. */
    private static final int MOST_REFERENCES = 2_000_000;

    private static final Part PROGRAM = new Part(Outline.PROGRAM, Outline.BODY);

    private static final Part CODEC_LOOKUP = new Part("_codecs", "lookup");

    private record Part(String module, String name) {
        @Override
        public String toString() {
            return name.equals(Outline.BODY) ? module : module + "." + name;
        }
    }

    private final Outline program;
    private final PythonLibrary library;
    /** The words of which the program must say one, for a part to be reached from its own module. */
    private final Map<String, List<String>> conditions = new HashMap<>();
    /** Each reached part, with the one that first reached it. */
    private final Map<Part, Part> reached = new LinkedHashMap<>();

    private final Deque<Part> pending = new ArrayDeque<>();
    /** The methods of reached classes, and the members of modules that are passed around, by their last names. */
    private final Map<String, Set<Part>> waiting = new LinkedHashMap<>();
    /** The shapes of the calls of each attribute's name, with a part that has one. */
    private final Map<String, Map<String, Part>> words = new HashMap<>();

    private final List<Map.Entry<String, Part>> prefixes = new ArrayList<>();
    private final Map<String, List<String>> stars = new HashMap<>();
    private final Set<String> followed = new HashSet<>();
    private final Set<String> said = new HashSet<>();
    private final Set<String> texts = new TreeSet<>();

    private Reach(Outline program, PythonLibrary library, String table) {
        this.program = program;
        this.library = library;
        for (String line : table.lines().toList()) {
            int bar = line.indexOf(" | ");
            if (bar > 0 && !line.startsWith("#")) {
                conditions.put(
                        line.substring(0, bar), List.of(line.substring(bar + 3).split(" ", -1)));
            }
        }
    }

    /** Gives each module to link, with the chain of parts that leads to it. */
    static Map<String, String> from(Outline program, PythonLibrary library, String conditions) throws IOException {
        var reach = new Reach(program, library, conditions);
        for (Fact fact : program.part(Outline.BODY)) {
            if (fact.kind() == Kind.TEXT) {
                reach.texts.add(fact.value());
            } else if (fact.kind() == Kind.NAME || fact.kind() == Kind.WORD) {
                reach.said.add(unshaped(fact.value()));
            }
        }
        reach.reach(PROGRAM, PROGRAM);
        while (!reach.pending.isEmpty()) {
            Part part = reach.pending.remove();
            reach.visit(part);
            if (part.equals(CODEC_LOOKUP)) {
                reach.linkNamedCodecs();
            }
        }
        var linked = new TreeMap<String, String>();
        for (Part part : reach.reached.keySet()) {
            if (part.name.equals(Outline.BODY) && !part.equals(PROGRAM)) {
                linked.put(part.module, reach.chain(part));
            }
        }
        return linked;
    }

    private String chain(Part last) {
        var names = new ArrayDeque<String>();
        for (Part part = last; !part.module.equals(Outline.PROGRAM); part = Objects.requireNonNull(reached.get(part))) {
            names.addFirst(part.toString());
        }
        return String.join(" -> ", names);
    }

    private Map<String, Set<Fact>> parts(String module) throws IOException {
        return (module.equals(Outline.PROGRAM) ? program : library.outline(module)).parts();
    }

    private Set<Fact> facts(Part part) throws IOException {
        return parts(part.module).getOrDefault(part.name, Set.of());
    }

    private void reach(Part part, Part from) {
        if (reached.putIfAbsent(part, from) == null) {
            pending.add(part);
        }
    }

    private boolean isAllowed(Part part) {
        List<String> needed = conditions.get(part.toString());
        return needed == null || needed.stream().anyMatch(word -> said.contains(word) || texts.contains(word));
    }

    private void visit(Part part) throws IOException {
        for (Fact fact : facts(part)) {
            String value = fact.value();
            switch (fact.kind()) {
                case IMPORT -> link(value, part);
                case RUN -> run(value, part);
                case USE, VALUE, BASE -> follow(value, fact.kind(), part);
                case WORD -> word(value, part);
                case PREFIX -> prefix(value, part);
                case REFLECTS -> reflect(part, value);
                case COMPUTED_IMPORT -> importByStrings(part);
                case STAR, ALIAS, ACCEPTS, TEXT, NAME -> {}
            }
        }
        for (String name :
                part.name.contains(".") ? Set.<String>of() : parts(part.module).keySet()) {
            if (name.startsWith(part.name) && name.startsWith(".", part.name.length())) {
                await(new Part(part.module, name), part);
            }
        }
    }

    /** Links a module and its parents, as far as they exist, and tells whether all do. */
    private boolean link(String module, Part from) {
        int dot = module.lastIndexOf('.');
        if (reached.containsKey(new Part(module, Outline.BODY))) {
            return true;
        } else if ((dot > 0 && !link(module.substring(0, dot), from)) || !library.has(module)) {
            return false;
        }
        reach(new Part(module, Outline.BODY), from);
        return true;
    }

    private void run(String module, Part from) {
        for (String name : List.of(module, module + ".__main__")) {
            if (link(name, from)) {
                reach(new Part(name, Outline.MAIN_BLOCK), from);
            }
        }
    }

    /** Reaches each part that a reference passes through. */
    private void follow(String reference, Kind kind, Part from) throws IOException {
        int colon = reference.indexOf(':');
        boolean isProgram = from.module.equals(Outline.PROGRAM);
        if (colon < 0 || !followed.add(kind + " " + from.module + " " + reference)) {
            return;
        }
        if (followed.size() > MOST_REFERENCES) {
            throw new IOException("the program refers to too many names; split it");
        }
        String module = reference.substring(0, colon);
        String chain = reference.substring(colon + 1);
        int dot = module.lastIndexOf('.');
        if (!link(module, from)) {
            if (dot > 0) {
                // As for os.path, which is an attribute of its parent.
                follow(append(module.substring(0, dot) + ":" + module.substring(dot + 1), chain), kind, from);
            }
        } else if (!chain.isEmpty()) {
            member(module, chain, kind, from, isProgram);
        } else if (kind == Kind.VALUE) {
            passAround(module, from);
        }
    }

    private void member(String module, String chain, Kind kind, Part from, boolean isProgram) throws IOException {
        String plain = unshaped(chain);
        int dot = plain.indexOf('.');
        String name = dot < 0 ? plain : plain.substring(0, dot);
        String rest = dot < 0 ? "" : chain.substring(dot + 1);
        var part = new Part(module, name);
        boolean isAlias = false;
        if (parts(module).containsKey(name)) {
            if (isProgram) {
                said.add(part.toString());
            } else if (kind != Kind.BASE && from.module.equals(module) && !isAllowed(part)) {
                return;
            }
            if (!module.equals(Outline.PROGRAM)) {
                reach(part, from);
            }
            for (Fact fact : facts(part)) {
                // An alias may name itself with something added, as in "x = x.y".
                if (fact.kind() == Kind.ALIAS
                        && rest.length() < LONGEST_CHAIN
                        && !fact.value().startsWith(Outline.PROGRAM)) {
                    follow(append(fact.value(), rest), kind, from);
                    isAlias = true;
                }
            }
        } else if (!module.equals(Outline.PROGRAM) && library.has(module + "." + name)) {
            follow(module + "." + name + ":" + rest, kind, from);
            return;
        } else if (parts(module).containsKey("__getattr__") && !from.module.equals(module)) {
            reach(new Part(module, "__getattr__"), from);
        }
        for (String source : starred(module)) {
            follow(source + ":" + chain, kind, from);
            isAlias |= !parts(module).containsKey(name);
        }
        if (!isAlias && !rest.isEmpty() && !module.equals(Outline.PROGRAM)) {
            attributes(module, name, rest, from);
        }
    }

    /** What follows a class may be a method of its own. Anything else is an attribute of an unknown object. */
    private void attributes(String module, String name, String rest, Part from) throws IOException {
        String[] names = rest.split("\\.", -1);
        var method = new Part(module, name + "." + unshaped(names[0]));
        boolean isMethod = parts(module).containsKey(method.name);
        if (isMethod && isAllowed(method)) {
            reach(method, from);
        }
        for (int i = isMethod ? 1 : 0; i < names.length; i++) {
            // A method that is taken from its class is called with one argument more.
            word(i == 0 && Character.isUpperCase(name.charAt(0)) ? unshaped(names[i]) : names[i], from);
        }
    }

    private static String append(String reference, String rest) {
        return rest.isEmpty() || reference.endsWith(":") ? reference + rest : reference + "." + rest;
    }

    private static String unshaped(String name) {
        int shape = name.indexOf('(');
        return shape < 0 ? name : name.substring(0, shape);
    }

    private void passAround(String module, Part from) throws IOException {
        if (module.equals(Outline.PROGRAM)) {
            return;
        }
        for (String name : parts(module).keySet()) {
            if (!name.contains(".") && !name.startsWith("<")) {
                await(new Part(module, name), from);
            }
        }
        for (String source : starred(module)) {
            follow(source + ":", Kind.VALUE, from);
        }
    }

    /** The library's modules whose names a module takes with a star. */
    private List<String> starred(String module) throws IOException {
        List<String> sources = stars.get(module);
        if (sources == null) {
            sources = facts(new Part(module, Outline.BODY)).stream()
                    .filter(fact -> fact.kind() == Kind.STAR)
                    .map(Fact::value)
                    .filter(library::has)
                    .toList();
            stars.put(module, sources);
        }
        return sources;
    }

    private void await(Part member, Part from) throws IOException {
        String name = member.name.substring(member.name.indexOf('.') + 1);
        if (name.startsWith("__") && name.endsWith("__")) {
            if (member.name.contains(".") && !name.equals("__del__")) {
                wake(member, "", from);
            }
        } else if (waiting.computeIfAbsent(name, key -> new LinkedHashSet<>()).add(member)) {
            for (var use : new TreeMap<>(words.getOrDefault(name, Map.of())).entrySet()) {
                wake(member, use.getKey(), use.getValue());
            }
            for (var prefix : List.copyOf(prefixes)) {
                wakeByPrefix(member, prefix.getKey(), prefix.getValue());
            }
        }
    }

    private void word(String shaped, Part from) throws IOException {
        String name = unshaped(shaped);
        String shape = shaped.substring(name.length());
        if (words.computeIfAbsent(name, key -> new TreeMap<>()).putIfAbsent(shape, from) == null) {
            for (Part member : List.copyOf(waiting.getOrDefault(name, Set.of()))) {
                wake(member, shape, from);
            }
        }
    }

    private void prefix(String start, Part from) throws IOException {
        prefixes.add(Map.entry(start, from));
        for (Part member : waiting.values().stream().flatMap(Set::stream).toList()) {
            wakeByPrefix(member, start, from);
        }
    }

    /** The library computes only the names of methods in the same module. */
    private void wakeByPrefix(Part member, String start, Part from) throws IOException {
        if (member.name.startsWith(start, member.name.indexOf('.') + 1)
                && (from.equals(PROGRAM) || from.module.equals(member.module))) {
            wake(member, "", from);
        }
    }

    private void wake(Part member, String shape, Part from) throws IOException {
        if (!member.name.contains(".")) {
            follow(member.module + ":" + member.name, Kind.VALUE, from);
            return;
        }
        for (Fact fact : facts(member)) {
            if (fact.kind() == Kind.ACCEPTS && accepts(fact.value(), shape) && isAllowed(member)) {
                reach(member, from);
            }
        }
    }

    /** So a string's {@code replace(old, new)} is not taken for {@code Path.replace(target)}. */
    private static boolean accepts(String signature, String shape) {
        if (shape.isEmpty()) {
            return true;
        }
        List<String> takes = List.of(signature.split(" ", -1));
        List<String> given = List.of(shape.substring(1).split(",", -1));
        List<String> keywords = given.subList(1, given.size());
        int positional = given.get(0).matches("\\d{1,3}") ? Integer.parseInt(given.get(0)) : 0;
        return positional <= Integer.parseInt(takes.get(1))
                && positional + keywords.size() >= Integer.parseInt(takes.get(0))
                && (takes.contains("*") || takes.containsAll(keywords));
    }

    private void reflect(Part from, String owner) throws IOException {
        if (from.equals(PROGRAM)) {
            for (String text : texts) {
                word(text, from);
            }
        } else if (!owner.isEmpty()) {
            for (String name : parts(from.module).keySet()) {
                if (name.startsWith(owner + ".")) {
                    wake(new Part(from.module, name), "", from);
                }
            }
        }
    }

    /** The library computes the names that it is given, as in {@code patch("os.getcwd")}, and those have a dot. */
    private void importByStrings(Part from) throws IOException {
        List<String> named = texts.stream()
                .filter(text -> from.equals(PROGRAM) || text.contains("."))
                .filter(text -> library.has(text.split("\\.", -1)[0]))
                .toList();
        for (String text : named) {
            if (named.size() <= MOST_NAMED_MODULES || said.contains(text.substring(text.lastIndexOf('.') + 1))) {
                if (library.has(text) || from.equals(PROGRAM) || namesAMember(text)) {
                    follow(text + ":", Kind.VALUE, PROGRAM);
                }
            }
        }
    }

    private void linkNamedCodecs() {
        for (String text : texts) {
            String module = "encodings." + text.toLowerCase(Locale.ROOT).replace('-', '_');
            if (!link(module, CODEC_LOOKUP)) {
                link(module + "_codec", CODEC_LOOKUP);
            }
        }
    }

    /** Tells {@code os.getcwd} from the name of a file, such as {@code random.txt}. */
    private boolean namesAMember(String text) throws IOException {
        String[] names = text.split("\\.", -1);
        return reached.containsKey(new Part(names[0], Outline.BODY))
                || library.has(names[0] + "." + names[1])
                || parts(names[0]).containsKey(names[1]);
    }
}
