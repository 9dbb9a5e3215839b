package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;
import static java.util.stream.Collectors.joining;

import com.oracle.graal.python.pegparser.sst.AliasTy;
import com.oracle.graal.python.pegparser.sst.ArgTy;
import com.oracle.graal.python.pegparser.sst.ArgumentsTy;
import com.oracle.graal.python.pegparser.sst.ExceptHandlerTy;
import com.oracle.graal.python.pegparser.sst.ExprContextTy;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.KeywordTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import com.oracle.graal.python.pegparser.sst.TypeParamTy;
import dev.joulebox.python.translate.Outline.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes an {@link Outline}. A library module is split into parts, so that a function that nothing reaches links nothing.
 * All of a program's code counts as reached, since tests and plug-ins are called in ways that cannot be followed.
 */
final class Outliner {
    private static final Set<String> BY_NAME = Set.of("getattr", "hasattr", "attrgetter", "methodcaller");
    private static final Pattern IN_THE_CORE = Pattern.compile("(?i)utf-?8(-sig)?|ascii|latin-?1");
    private static final String ZONES = "/usr/share/zoneinfo";
    private static final int LONGEST_TEXT = 80;

    private final Outline outline = new Outline();
    private final Unit unit;
    private final boolean isLibrary;
    private final String module;
    /** What the imports inside the current function bind. */
    private final Map<String, Set<String>> localAliases = new HashMap<>();

    private String part = Outline.BODY;
    private String running = Outline.BODY;
    private @Nullable String owner;

    private Outliner(Unit unit) {
        this.unit = unit;
        isLibrary = unit.role == Unit.Role.LIBRARY;
        module = isLibrary ? unit.source.module() : Outline.PROGRAM;
    }

    static Outline of(Unit unit, List<StmtTy> body) {
        var outliner = new Outliner(unit);
        outliner.outline.part(Outline.BODY);
        body.forEach(outliner.isLibrary ? outliner::atImport : outliner::visit);
        return outliner.outline;
    }

    private void add(Kind kind, String value) {
        outline.add(part, kind, value);
    }

    private void within(String name, Runnable code) {
        String outer = part;
        outline.part(name);
        part = name;
        code.run();
        part = outer;
    }

    /** Sorts what a module or a class body holds into parts. */
    private void atImport(SSTNode node) {
        if (node instanceof StmtTy.FunctionDef definition) {
            function(definition);
        } else if (node instanceof StmtTy.AsyncFunctionDef definition) {
            function(Syntax.plain(definition));
        } else if (node instanceof StmtTy.ClassDef definition && owner == null) {
            classOf(definition);
        } else if (node instanceof StmtTy.Assign assignment) {
            list(assignment.targets).forEach(target -> assign(target, assignment.value));
        } else if (node instanceof StmtTy.AnnAssign assignment && assignment.value != null) {
            assign(assignment.target, assignment.value);
        } else if (node instanceof StmtTy.If branch && Platform.isMainTest(branch.test)) {
            running = Outline.MAIN_BLOCK;
            within(running, () -> list(branch.body).forEach(this::atImport));
            running = Outline.BODY;
            list(branch.orElse).forEach(this::atImport);
        } else if (node instanceof StmtTy.If || node instanceof StmtTy.Try || node instanceof ExceptHandlerTy) {
            Platform.possible(node).forEach(this::atImport);
        } else {
            visit(node);
        }
    }

    private void function(StmtTy.FunctionDef definition) {
        String name = owner == null ? definition.name : owner + "." + definition.name;
        for (ExprTy decorator : list(definition.decoratorList)) {
            visit(decorator);
            if (Syntax.lastName(decorator instanceof ExprTy.Call call ? call.func : decorator)
                    .contains("register")) {
                add(Kind.USE, module + ":" + name);
            }
        }
        within(definition.name.equals("__init_subclass__") ? running : name, () -> {
            list(definition.body).forEach(this::collectAliases);
            visit(definition.args);
            list(definition.body).forEach(this::visit);
            localAliases.clear();
        });
        if (owner != null) {
            outline.add(name, Kind.ACCEPTS, accepts(definition));
        }
    }

    /** A decorator may make anything of a function, such as a property whose value is called. */
    private static String accepts(StmtTy.FunctionDef definition) {
        ArgumentsTy arguments = definition.args;
        if (arguments == null || !list(definition.decoratorList).isEmpty()) {
            return "0 255 *";
        }
        int positional =
                list(arguments.posOnlyArgs).size() + list(arguments.args).size() - 1;
        var text = new StringBuilder(
                (positional - list(arguments.defaults).size()) + " " + (arguments.varArg != null ? 255 : positional));
        Syntax.parameters(arguments).forEach(parameter -> text.append(' ').append(parameter.arg));
        return text + (arguments.kwArg != null ? " *" : "");
    }

    private void classOf(StmtTy.ClassDef definition) {
        list(definition.decoratorList).forEach(this::visit);
        list(definition.keywords).forEach(this::visit);
        outline.part(definition.name);
        for (ExprTy base : list(definition.bases)) {
            ExprTy named = base instanceof ExprTy.Subscript generic ? generic.value : base;
            within(hasCall(base) ? running : definition.name, () -> refer(named, Kind.BASE, ""));
        }
        owner = definition.name;
        list(definition.body).forEach(this::atImport);
        owner = null;
    }

    /** A value that calls nothing matters only once its name is used. */
    private void assign(ExprTy target, ExprTy value) {
        if (target instanceof ExprTy.Tuple names
                && value instanceof ExprTy.Tuple values
                && list(names.elements).size() == list(values.elements).size()) {
            for (int i = 0; i < list(names.elements).size(); i++) {
                assign(names.elements[i], values.elements[i]);
            }
        } else if (target instanceof ExprTy.Subscript item
                && item.value instanceof ExprTy.Name table
                && owner == null
                && !hasCall(value)) {
            visit(item.slice);
            within(table.id, () -> visit(value));
        } else if (!(target instanceof ExprTy.Name name)) {
            if (!(target instanceof ExprTy.Attribute attribute && attribute.value instanceof ExprTy.Name)) {
                visit(target);
            }
            visit(value);
        } else if (hasCall(value)) {
            outline.part(owner == null ? name.id : owner);
            visit(value);
        } else if (owner == null) {
            within(name.id, () -> refer(value, Kind.ALIAS, ""));
        } else if (value instanceof ExprTy.Name other && outline.parts().containsKey(owner + "." + other.id)) {
            String method = owner + "." + other.id;
            List<Outline.Fact> signatures = outline.part(method).stream()
                    .filter(fact -> fact.kind() == Kind.ACCEPTS)
                    .toList();
            outline.part(owner + "." + name.id).addAll(signatures);
            outline.add(owner + "." + name.id, Kind.USE, module + ":" + method);
        } else {
            within(owner, () -> refer(value, Kind.VALUE, ""));
        }
    }

    private static boolean hasCall(SSTNode node) {
        return node instanceof ExprTy.Call
                || (!(node instanceof ExprTy.Lambda)
                        && Syntax.children(node).stream().anyMatch(Outliner::hasCall));
    }

    private void collectAliases(SSTNode node) {
        bindings(node)
                .forEach((name, reference) -> localAliases
                        .computeIfAbsent(name, key -> new LinkedHashSet<>())
                        .add(reference));
        Syntax.children(node).stream()
                .filter(child -> !(child instanceof ExprTy))
                .forEach(this::collectAliases);
    }

    /** The names that an import statement binds, each with its reference. */
    private Map<String, String> bindings(SSTNode node) {
        var bound = new LinkedHashMap<String, String>();
        if (node instanceof StmtTy.Import statement) {
            for (AliasTy alias : statement.names) {
                String root = Imports.root(alias.name);
                bound.put(alias.asName != null ? alias.asName : root, (alias.asName != null ? alias.name : root) + ":");
            }
        } else if (node instanceof StmtTy.ImportFrom statement && from(statement) != null) {
            for (AliasTy alias : statement.names) {
                bound.put(alias.asName != null ? alias.asName : alias.name, from(statement) + ":" + alias.name);
            }
        }
        return bound;
    }

    /** Gives null for a program's relative import, which never leads to the library. */
    private @Nullable String from(StmtTy.ImportFrom statement) {
        return isLibrary || statement.level == 0 ? Imports.absolute(unit.source, statement) : null;
    }

    private void imports(SSTNode node) {
        if (node instanceof StmtTy.Import statement) {
            list(statement.names).forEach(alias -> add(Kind.IMPORT, alias.name));
        }
        bindings(node).forEach((name, reference) -> {
            if (node instanceof StmtTy.ImportFrom) {
                String source = reference.substring(0, reference.indexOf(':'));
                add(Kind.IMPORT, source);
                add(Kind.IMPORT, reference.replace(':', '.'));
                if (name.equals("*")) {
                    outline.add(Outline.BODY, Kind.STAR, source);
                } else if (!isLibrary) {
                    add(Kind.USE, reference);
                }
            }
            if (!name.equals("*") && (!isLibrary || part.equals(running) || unit.scopes.isDeclaredGlobal(name))) {
                outline.add(name, Kind.ALIAS, reference);
            }
        });
    }

    private void visit(@Nullable SSTNode node) {
        if (node instanceof ExprTy.Name || node instanceof ExprTy.Attribute) {
            refer((ExprTy) node, isLibrary ? Kind.USE : Kind.VALUE, "");
        } else if (node instanceof ExprTy.Call call) {
            call(call);
        } else if (node instanceof StmtTy.Import || node instanceof StmtTy.ImportFrom) {
            imports(node);
        } else if (isLibrary && (node instanceof ArgTy || (node instanceof ExprTy.Compare && !hasCall(node)))) {
            // Neither an annotation nor a comparison can call the function that it names.
            visitBuiltins(node);
        } else if (node != null) {
            note(node);
            Platform.possible(node).forEach(this::visit);
        }
    }

    /** Some builtins and attributes must be linked even to be named. */
    private void visitBuiltins(SSTNode node) {
        if (node instanceof ExprTy.Name name
                && unit.scopes.isGlobal(name)
                && !unit.scopes.binds(name.id)
                && !name.id.equals("open")) {
            add(Kind.USE, "builtins:" + name.id);
        } else if (node instanceof ExprTy.Attribute attribute && isOfAnObject(attribute)) {
            add(Kind.WORD, attribute.attr);
        }
        Syntax.children(node).forEach(this::visitBuiltins);
    }

    /** Such an attribute may be a property, which runs even if its value is only compared. */
    private boolean isOfAnObject(ExprTy.Attribute attribute) {
        return !(attribute.value instanceof ExprTy.Name name && unit.scopes.isGlobal(name));
    }

    private void note(SSTNode node) {
        if (node instanceof StmtTy.TryStar) {
            add(Kind.USE, "builtins:BaseExceptionGroup");
            add(Kind.IMPORT, "_groups");
        } else if (node instanceof TypeParamTy || node instanceof StmtTy.TypeAlias) {
            add(Kind.IMPORT, "typing");
        } else if (!isLibrary && node instanceof KeywordTy keyword && keyword.arg != null) {
            add(Kind.NAME, keyword.arg);
        }
        String text = Syntax.text(node);
        if (!isLibrary && text != null && text.startsWith(ZONES)) {
            add(Kind.NAME, ZONES);
        } else if (!isLibrary && text != null && text.length() <= LONGEST_TEXT && Imports.isDotted(text)) {
            add(Kind.TEXT, text);
            if (text.equals("namereplace")) {
                add(Kind.IMPORT, "codecs");
                add(Kind.USE, "codecs:lookup_error");
            }
        }
    }

    private void call(ExprTy.Call call) {
        String callee = Syntax.lastName(call.func);
        List<ExprTy> arguments = list(call.args);
        refer(call.func, Kind.USE, shape(call));
        if (Survey.IMPORT_BY_NAME.contains(callee) && !arguments.isEmpty()) {
            String name = Syntax.text(arguments.get(0));
            if (name == null) {
                add(Kind.COMPUTED_IMPORT, "");
            } else if (Imports.isDotted(name)) {
                add(callee.equals("run_module") ? Kind.RUN : Kind.IMPORT, name);
                add(Kind.VALUE, name + ":");
            }
        } else if (BY_NAME.contains(callee) && !arguments.isEmpty()) {
            byName(callee, arguments);
        }
        if (!isLibrary && mayNeedCodecs(callee, call)) {
            add(Kind.USE, "codecs:lookup");
        }
        if (isLibrary && (callee.equals("isinstance") || callee.equals("issubclass")) && arguments.size() == 2) {
            visit(arguments.get(0));
            visitBuiltins(arguments.get(1));
            return;
        }
        arguments.forEach(this::visit);
        list(call.keywords).forEach(this::visit);
    }

    /** Tells whether a call may name an encoding that the core lacks. */
    private static boolean mayNeedCodecs(String callee, ExprTy.Call call) {
        int place = switch (callee) {
            case "encode", "decode", "read_text" -> 0;
            case "str", "bytes", "bytearray", "TextIOWrapper", "write_text" -> 1;
            case "open" -> 3;
            default -> Integer.MAX_VALUE;
        };
        return Stream.concat(
                        list(call.args).stream().skip(place).limit(1),
                        list(call.keywords).stream()
                                .filter(keyword -> "encoding".equals(keyword.arg))
                                .map(keyword -> keyword.value))
                .map(Syntax::text)
                .anyMatch(name -> name == null || !IN_THE_CORE.matcher(name).matches());
    }

    private void byName(String callee, List<ExprTy> arguments) {
        boolean hasObject = callee.endsWith("attr") && arguments.size() > 1;
        ExprTy name = arguments.get(hasObject ? 1 : 0);
        String text = Syntax.text(name);
        String prefix = Syntax.prefix(name);
        if (text != null && Imports.isDotted(text) && !callee.equals("hasattr")) {
            Stream.of(text.split("\\.", -1)).forEach(word -> add(Kind.WORD, word));
            if (hasObject && Syntax.path(arguments.get(0)) != null) {
                references(arguments.get(0), "." + text).forEach(reference -> add(Kind.USE, reference));
            }
        } else if (text == null && Imports.isDotted(prefix)) {
            add(Kind.PREFIX, prefix);
        } else if (text == null && (!isLibrary || Set.of("self", "cls").contains(Syntax.lastName(arguments.get(0))))) {
            add(Kind.REFLECTS, Objects.requireNonNullElse(owner, ""));
        }
    }

    /** Gives "" if a star hides the shape, or it is long. */
    private static String shape(ExprTy.Call call) {
        List<KeywordTy> keywords = list(call.keywords);
        if (keywords.size() > 8
                || Displays.hasStar(list(call.args))
                || keywords.stream().anyMatch(keyword -> keyword.arg == null)) {
            return "";
        }
        return "(" + list(call.args).size()
                + keywords.stream().map(keyword -> "," + keyword.arg).collect(joining());
    }

    private void refer(ExprTy e, Kind kind, String shape) {
        String path = Syntax.path(e);
        if (path == null && e instanceof ExprTy.Attribute attribute) {
            add(Kind.WORD, attribute.attr + shape);
            visit(attribute.value);
            return;
        } else if (path == null) {
            visit(e);
            return;
        }
        if (e instanceof ExprTy.Name name && name.context != ExprContextTy.Load) {
            return;
        }
        List<String> references = references(e, "");
        references.forEach(reference -> add(kind, reference + (reference.endsWith(":") ? "" : shape)));
        String[] names = path.split("\\.", -1);
        for (int i = 1; i < names.length && (!isLibrary || references.isEmpty()); i++) {
            add(Kind.WORD, names[i] + (i == names.length - 1 ? shape : ""));
        }
        if (!isLibrary) {
            add(Kind.NAME, names[0]);
            // Another of the program's modules may pass on one of the library's, as in compat.os.remove.
            for (int i = 1; i < names.length - 1; i++) {
                add(kind, module + ":" + String.join(".", List.of(names).subList(i, names.length)));
            }
        }
    }

    /** All that a dotted name, followed by a suffix, may mean. */
    private List<String> references(ExprTy dotted, String suffix) {
        ExprTy start = dotted;
        while (start instanceof ExprTy.Attribute attribute) {
            start = attribute.value;
        }
        var head = (ExprTy.Name) start;
        String path = Syntax.path(dotted) + suffix;
        String rest = path.substring(head.id.length());
        var found = new ArrayList<String>();
        for (String alias : localAliases.getOrDefault(head.id, Set.of())) {
            found.add(alias + (alias.endsWith(":") && !rest.isEmpty() ? rest.substring(1) : rest));
        }
        boolean isGlobal = unit.scopes.isGlobal(head);
        if (isGlobal || !isLibrary) {
            found.add(module + ":" + path);
        }
        if (isGlobal && (!isLibrary || !unit.scopes.binds(head.id))) {
            found.add("builtins:" + path);
        }
        if (isGlobal && owner != null && outline.parts().containsKey(owner + "." + head.id) && !part.contains(".")) {
            outline.add(owner, Kind.USE, module + ":" + owner + "." + path);
        }
        return found;
    }
}
