package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.sst.SSTNode;
import dev.joulebox.python.translate.NameScope.Variable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * The Go function for one Python function, class body or module.
 *
 * <p>Its code is flat: all variables are declared first, and all control flow is {@code goto}. Go allows no jump into a
 * block, and flat code can be entered at any label, which is how a generator goes on after a yield and how an exception
 * reaches its handler. An expression becomes a Go expression, after any statements that it needs.
 */
final class Body {
    enum Kind {
        PLAIN,
        GENERATOR,
        COROUTINE,
        ASYNC_GENERATOR
    }

    /** The Go types of temporary variables. */
    enum Slot {
        VALUE("t", "py.V"),
        VALUES("u", "[]py.V"),
        ITERATOR("it", "py.Iterator"),
        EXCEPTION("e", "*py.Exception"),
        CALLEE("m", "py.Callee");

        private final String prefix;
        private final String type;

        Slot(String prefix, String type) {
            this.prefix = prefix;
            this.type = type;
        }
    }

    final Unit unit;
    final Kind kind;
    final Blocks blocks = new Blocks(this);
    /** The innermost scope of the code being emitted. */
    NameScope scope;
    /** The variables that are certainly bound here, and so need no check. */
    Set<Variable> assigned = new HashSet<>();

    /** The parts of the assert that is being emitted, each with the variable that keeps its value. */
    final IdentityHashMap<SSTNode, String> watched = new IdentityHashMap<>();

    private final List<String> prologue = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();
    private final Map<String, String> declarations = new LinkedHashMap<>();
    private final Map<Variable, String> variables = new HashMap<>();
    private final Map<String, String> sites = new HashMap<>();
    private final Set<String> fixed = new HashSet<>();
    private final Set<String> callees = new HashSet<>();
    private final Set<String> targets = new HashSet<>();
    private final List<Integer> entries = new ArrayList<>();
    private EnumMap<Slot, Integer> slotsInUse = new EnumMap<>(Slot.class);
    private int labels;
    private int line;

    Body(Unit unit, NameScope scope, Kind kind) {
        this.unit = unit;
        this.scope = scope;
        this.kind = kind;
    }

    boolean isAsync() {
        return kind == Kind.COROUTINE || kind == Kind.ASYNC_GENERATOR;
    }

    Refusal syntaxError(SSTNode at, String problem) {
        return unit.refusal(at, "SyntaxError: " + problem);
    }

    void emit(String statement) {
        lines.add(statement);
    }

    /** Adds a statement that runs at the call, even in a generator. */
    void atCall(String statement) {
        prologue.add(statement);
    }

    void line(int number) {
        line = number;
        emit("f.Line = " + number);
    }

    boolean isAtLine(int number) {
        return line == number;
    }

    int label() {
        return ++labels;
    }

    /** Makes a label at which the runtime can restart the body. */
    int entry() {
        entries.add(label());
        return labels;
    }

    void place(int label) {
        lines.add("L" + label + ":");
    }

    void jump(int label) {
        emit(goTo(label));
    }

    void jumpIf(String condition, int label) {
        emit("if " + condition + " { " + goTo(label) + " }");
    }

    private String goTo(int label) {
        targets.add("L" + label + ":");
        return "goto L" + label;
    }

    /** Declares a variable, which a generator keeps in its state. */
    String declare(String name, String type) {
        declarations.put(name, type);
        return kind == Kind.PLAIN ? name : "s." + name;
    }

    String variable(Variable variable) {
        return variables.computeIfAbsent(
                variable,
                key -> declare(
                        Go.identifier("v", declarations.size(), variable.name),
                        variable.captured ? "*py.Cell" : "py.V"));
    }

    /** Gives this function's cache for the attribute with a name. */
    String attribute(String name) {
        return sites.computeIfAbsent(
                scope.mangle(name), key -> unit.declare("a", key, "py.Attr{Name: " + Go.quote(key) + "}"));
    }

    /** Gives a variable that is free until the enclosing {@link #scoped} ends. */
    String temporary(Slot slot) {
        String name = declare(slot.prefix + slotsInUse.merge(slot, 1, Integer::sum), slot.type);
        fixed.add(name);
        return name;
    }

    String store(Slot slot, String expression) {
        String temporary = temporary(slot);
        emit(temporary + " = " + expression);
        return temporary;
    }

    /** Evaluates an expression now, unless later would give the same. */
    String hold(String expression) {
        return fixed.contains(expression)
                ? expression
                : store(callees.contains(expression) ? Slot.CALLEE : Slot.VALUE, expression);
    }

    /** Marks an expression as a py.Callee, the only operand that is not a py.V. */
    String callee(String expression) {
        callees.add(expression);
        return expression;
    }

    /** Marks an expression as one whose value never changes. */
    String constant(String expression) {
        fixed.add(expression);
        return expression;
    }

    /** Frees the temporaries of a statement. An expression must keep its own: see {@link #inOrder}. */
    void scoped(Runnable code) {
        EnumMap<Slot, Integer> before = slotsInUse.clone();
        code.run();
        // A stale temporary would keep an object alive that no variable names.
        for (Slot slot : unit.keepsLocals ? slotsInUse.keySet() : Set.<Slot>of()) {
            for (int i = before.getOrDefault(slot, 0) + 1; i <= slotsInUse.getOrDefault(slot, 0); i++) {
                emit(declare(slot.prefix + i, slot.type) + (slot == Slot.CALLEE ? " = py.Callee{}" : " = nil"));
            }
        }
        slotsInUse = before;
    }

    void within(NameScope inner, Runnable code) {
        NameScope outer = scope;
        scope = inner;
        code.run();
        scope = outer;
    }

    /** Emits code that may not run, and gives what is bound at its end. */
    Set<Variable> maybe(Runnable code) {
        Set<Variable> before = new HashSet<>(assigned);
        code.run();
        Set<Variable> after = assigned;
        assigned = before;
        return after;
    }

    /** Translates operands from left to right. If one needs statements, those before it are evaluated first. */
    List<String> inOrder(List<Supplier<String>> operands) {
        var results = new ArrayList<String>();
        int settled = 0;
        for (Supplier<String> operand : operands) {
            int start = lines.size();
            String result = operand.get();
            if (lines.size() > start) {
                List<String> needed = new ArrayList<>(lines.subList(start, lines.size()));
                lines.subList(start, lines.size()).clear();
                for (; settled < results.size(); settled++) {
                    results.set(settled, hold(results.get(settled)));
                }
                lines.addAll(needed);
            }
            results.add(result);
        }
        return results;
    }

    /** Gives the text between the braces of the Go function. */
    String finish() {
        var out = new StringBuilder();
        if (kind == Kind.PLAIN) {
            declarations.forEach((name, type) -> out.append("\tvar " + name + " " + type + "; _ = " + name + "\n"));
        } else if (!declarations.isEmpty()) {
            out.append("\ts := &struct {\n");
            declarations.forEach((name, type) -> out.append("\t\t" + name + " " + type + "\n"));
            out.append("\t}{}\n\t_ = s\n");
        }
        if (unit.keepsLocals && kind == Kind.PLAIN && !variables.isEmpty()) {
            out.append("\tdefer py.Keep(&" + String.join(", &", new TreeSet<>(variables.values())) + ")\n");
        }
        prologue.forEach(statement -> out.append('\t').append(statement).append('\n'));
        boolean restarts = kind != Kind.PLAIN || !entries.isEmpty();
        if (restarts) {
            out.append(
                    kind == Kind.PLAIN
                            ? "\treturn f.Guard(func() py.V {\n"
                            : "\treturn f.Suspend(func(f *py.Frame) py.V {\n");
            out.append("\tswitch f.At {\n");
            entries.forEach(label -> out.append("\tcase " + label + ": " + goTo(label) + "\n"));
            out.append("\t}\n");
        }
        for (String statement : lines) {
            boolean isLabel = statement.endsWith(":");
            if (!isLabel || targets.contains(statement)) {
                out.append(isLabel ? "" : "\t").append(statement).append('\n');
            }
        }
        return out.append(restarts ? "\treturn py.None\n\t})\n" : "\treturn py.None\n")
                .toString();
    }
}
