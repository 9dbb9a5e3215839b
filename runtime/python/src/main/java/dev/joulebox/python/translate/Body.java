package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.sst.ComprehensionTy;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import dev.joulebox.python.translate.NameScope.Variable;
import dev.joulebox.python.translate.source.Refusal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        CALLEE("m", "py.Callee"),
        NUMBER("n", "int"),
        ITEMS("p", "*[]py.V"),
        /** See {@link #scratch}. */
        SCRATCH("q", "py.V");

        private final String prefix;
        private final String type;

        Slot(String prefix, String type) {
            this.prefix = prefix;
            this.type = type;
        }
    }

    /** Starts a statement that only a body with entries needs, since its temporaries outlive their last use. */
    private static final String IF_RESTARTED = "?";

    final Unit unit;
    final Kind kind;
    final Blocks blocks = new Blocks(this);
    /** Whether closing the generator or coroutine could run any of its code. */
    boolean cleansUp;
    /** Whether that code would only close files that it reads. */
    boolean onlyReads;
    /** The innermost scope of the code being emitted. */
    NameScope scope;
    /** The loops and comprehensions around the code being emitted. */
    int loops;
    /** The variables that are certainly bound here, and so need no check. */
    Set<Variable> assigned = new HashSet<>();

    /** The parts of the assert that is being emitted, each with the variable that keeps its value. */
    final IdentityHashMap<SSTNode, String> watched = new IdentityHashMap<>();

    /** The expressions whose generators only a loop or a builtin will hold. */
    final IdentityHashMap<SSTNode, Claims.Claim> claims = new IdentityHashMap<>();

    private final List<String> prologue = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();
    private final Map<String, String> declarations = new LinkedHashMap<>();
    private final Map<Variable, String> variables = new LinkedHashMap<>();
    /** The fields of the structure s, in a generator. */
    private final Map<String, String> state = new LinkedHashMap<>();

    private final Map<String, String> sites = new HashMap<>();
    private final Set<String> fixed = new HashSet<>();
    private final Set<String> scratches = new LinkedHashSet<>();
    private final Set<String> callees = new HashSet<>();
    private final Set<String> targets = new HashSet<>();
    private final List<Integer> entries = new ArrayList<>();
    private EnumMap<Slot, Integer> slotsInUse = new EnumMap<>(Slot.class);
    /** The most that have been in use since the innermost {@link #scoped} began. */
    private EnumMap<Slot, Integer> mostSlots = new EnumMap<>(Slot.class);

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

    String goTo(int label) {
        targets.add("L" + label + ":");
        return "goto L" + label;
    }

    /**
     * Tells whether code here is worth writing inline, ahead of the call of the object model that does the same. Go takes
     * longer to compile that. Where lifetimes show, its variables could keep an object alive.
     */
    boolean isHot() {
        return unit.role != Unit.Role.LIBRARY
                && !unit.keepsLocals
                && unit.shortcuts < (loops > 0 ? Unit.MOST_SHORTCUTS : Unit.MOST_SHORTCUTS / 2)
                && watched.isEmpty()
                && (loops > 0 || (unit.role == Unit.Role.OWN && scope.host().kind == NameScope.Kind.FUNCTION));
    }

    /** Starts a piece of code inline, if it suits that. It must then be on one line, and never leave the body. */
    boolean inlines(SSTNode code) {
        int first = Syntax.line(code);
        if (!isHot() || first != code.getSourceRange().endLine || (kind != Kind.PLAIN && suspends(code))) {
            return false;
        } else if (!isAtLine(first)) {
            line(first);
        }
        return true;
    }

    private static boolean suspends(SSTNode code) {
        return Syntax.contains(
                code,
                node -> node instanceof ExprTy.Yield
                        || node instanceof ExprTy.YieldFrom
                        || node instanceof ExprTy.Await
                        || (node instanceof ComprehensionTy clause && clause.isAsync));
    }

    /** Emits a statement and a jump, for when each guard holds. A guard is what follows Go's {@code if}. */
    void shortcut(List<String> guards, String statement, int then) {
        unit.shortcuts++;
        var out = new StringBuilder();
        guards.forEach(guard -> out.append("if " + guard + " { "));
        emit(out + statement + "; " + goTo(then) + " }".repeat(guards.size()));
    }

    /** Gives a temporary that is lost at a yield or a restart. So {@link #hold} takes it for any other expression. */
    String scratch() {
        String name = Slot.SCRATCH.prefix + slotsInUse.merge(Slot.SCRATCH, 1, Integer::sum);
        scratches.add(name);
        return name;
    }

    /** Evaluates an expression into a variable of type py.V, which inline code may read often. */
    String operand(String expression) {
        return scratches.contains(expression) || variables.containsValue(expression) ? expression : copy(expression);
    }

    /** The same, for when other operands are evaluated before it is read. */
    String operand(String expression, SSTNode later) {
        return Syntax.contains(later, ExprTy.NamedExpr.class::isInstance) ? copy(expression) : operand(expression);
    }

    private String copy(String expression) {
        String name = scratch();
        emit(name + " = " + expression);
        return name;
    }

    /** Declares a variable, which a generator keeps in its state. */
    String declare(String name, String type) {
        (kind == Kind.PLAIN ? declarations : state).put(name, type);
        return kind == Kind.PLAIN ? name : "s." + name;
    }

    /** Gives a variable's value, or its cell if it is captured. */
    String variable(Variable variable) {
        return holder(variable) + (unit.keepsLocals && variable.captured ? ".(*py.Cell)" : "");
    }

    /** Gives the place of what {@link #variable} gives. */
    String holder(Variable variable) {
        return variables.computeIfAbsent(
                variable,
                key -> unit.keepsLocals
                        ? (kind == Kind.PLAIN ? "kept[" : "s.kept[") + variables.size() + "]"
                        : declare(
                                Go.identifier("v", variables.size(), variable.name),
                                variable.captured ? "*py.Cell" : "py.V"));
    }

    /** Gives the variables in the order of their first use. */
    Set<Variable> variables() {
        return variables.keySet();
    }

    /** Gives this function's cache for the attribute with a name. */
    String attribute(String name) {
        return sites.computeIfAbsent(
                scope.mangle(name), key -> unit.declare("a", key, "py.Attr{Name: " + Go.quote(key) + "}"));
    }

    /** Gives a variable that is free until the enclosing {@link #scoped} ends. */
    String temporary(Slot slot) {
        String name = declare(slot.prefix + slotsInUse.merge(slot, 1, Integer::sum), slot.type);
        mostSlots.merge(slot, slotsInUse.getOrDefault(slot, 0), Math::max);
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
        EnumMap<Slot, Integer> mostOutside = mostSlots;
        mostSlots = before.clone();
        code.run();
        slotsInUse = before;
        clearFreeTemporaries();
        mostOutside.forEach((slot, most) -> mostSlots.merge(slot, most, Math::max));
    }

    /** A stale temporary would keep an object alive that no variable names. */
    void clearFreeTemporaries() {
        for (Slot slot : unit.keepsLocals ? mostSlots.keySet() : Set.<Slot>of()) {
            for (int i = slotsInUse.getOrDefault(slot, 0) + 1; i <= mostSlots.getOrDefault(slot, 0); i++) {
                String nothing = slot == Slot.CALLEE ? "py.Callee{}" : "nil";
                emit(IF_RESTARTED + declare(slot.prefix + i, slot.type) + " = " + nothing);
            }
        }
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
        declarations.forEach((name, type) -> out.append("\tvar " + name + " " + type + "; _ = " + name + "\n"));
        boolean keeps = unit.keepsLocals && !variables.isEmpty();
        String kept = "[" + variables.size() + "]py.V";
        if (keeps && kind == Kind.PLAIN) {
            out.append("\tkept := (*" + kept + ")(f.Variables(" + variables.size() + ")); _ = kept\n");
        } else if (keeps) {
            state.put("kept", kept);
        }
        if (!state.isEmpty()) {
            out.append("\ts := &struct {\n");
            state.forEach((name, type) -> out.append("\t\t" + name + " " + type + "\n"));
            out.append("\t}{}\n\t_ = s\n");
        }
        prologue.forEach(statement -> out.append('\t').append(statement).append('\n'));
        // What is returned passes through this.
        String exit = !keeps ? "(" : kind == Kind.PLAIN ? Checkpoints.exit(this) + "(" : "py.Keeping(s.kept[:], ";
        boolean restarts = kind != Kind.PLAIN || !entries.isEmpty();
        if (restarts) {
            out.append("\treturn " + exit)
                    .append(kind == Kind.PLAIN ? "f.Guard(func() py.V {\n" : "f.Suspend(func(f *py.Frame) py.V {\n");
        }
        scratches.forEach(name -> out.append("\tvar " + name + " py.V; _ = " + name + "\n"));
        if (restarts) {
            out.append("\tswitch f.At {\n");
            entries.forEach(label -> out.append("\tcase " + label + ": " + goTo(label) + "\n"));
            out.append("\t}\n");
        }
        lines.add("return py.None");
        for (String statement : lines) {
            if (statement.startsWith(IF_RESTARTED)) {
                out.append(restarts ? "\t" + statement.substring(IF_RESTARTED.length()) + "\n" : "");
            } else if (keeps && !restarts && statement.startsWith("return ")) {
                out.append("\treturn " + exit + statement.substring("return ".length()) + ")\n");
            } else if (!statement.endsWith(":")) {
                out.append('\t').append(statement).append('\n');
            } else if (targets.contains(statement)) {
                out.append(statement).append('\n');
            }
        }
        return out.append(restarts ? "\t}))\n" : "").toString();
    }
}
