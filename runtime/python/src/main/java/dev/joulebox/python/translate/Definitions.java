package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ArgTy;
import com.oracle.graal.python.pegparser.sst.ArgumentsTy;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import com.oracle.graal.python.pegparser.sst.TypeParamTy;
import dev.joulebox.python.translate.Body.Kind;
import dev.joulebox.python.translate.NameScope.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Translates what has a body of its own: modules, functions, lambdas, classes and type aliases. */
final class Definitions {
    private static final String TYPING = Imports.load("typing");

    private Definitions() {}

    /** Gives the Go variable with the module's code. */
    static String module(Unit unit, List<StmtTy> statements) {
        Body body = open(unit, unit.scopes.module, Kind.PLAIN);
        Statements.emit(body, statements);
        return code(body, "", 1, Syntax.docstring(statements));
    }

    /** Starts a body with its cells in place. */
    static Body open(Unit unit, NameScope scope, Kind kind) {
        var body = new Body(unit, scope, kind);
        for (int i = 0; i < scope.free.size(); i++) {
            body.atCall(body.holder(scope.free.get(i)) + " = f.Cell(" + i + ")");
        }
        for (Variable variable : scope.bound.values()) {
            if (variable.captured) {
                body.atCall(body.holder(variable) + " = new(py.Cell)");
            }
        }
        return body;
    }

    static String oneParameter(String name) {
        return "Names: " + Go.strings(List.of(name)) + ", Positional: 1";
    }

    /** Ends a body, and gives the Go variable that describes it. */
    static String code(Body body, String signature, int line, @Nullable ExprTy doc) {
        NameScope scope = body.scope;
        var fields = new StringBuilder("py.Code{Name: " + Go.quote(scope.name) + ", Qualname: "
                + Go.quote(scope.qualifiedName()) + ", Unit: &" + body.unit.name + ", Line: " + line
                + ", Signature: py.Signature{"
                + signature + "}");
        fields.append(
                switch (body.kind) {
                    case PLAIN -> "";
                    case GENERATOR -> ", Kind: py.GeneratorCode";
                    case COROUTINE -> ", Kind: py.CoroutineCode";
                    case ASYNC_GENERATOR -> ", Kind: py.AsyncGeneratorCode";
                });
        if (body.blocks.hasHandlers) {
            fields.append(", HasHandlers: true");
        }
        // A file that nothing can look at is closed when it is collected.
        if (body.cleansUp && (body.unit.keepsLocals || !body.onlyReads)) {
            fields.append(", CleansUp: true, OnlyReads: " + body.onlyReads);
        }
        if (scope.kind == NameScope.Kind.FUNCTION) {
            appendVariables(fields, body);
        }
        if (doc != null) {
            fields.append(", Doc: ").append(Expressions.value(body, doc));
        }
        if (!scope.free.isEmpty()) {
            fields.append(", Free: ")
                    .append(Go.strings(
                            scope.free.stream().map(cell -> cell.name).toList()));
        }
        return body.unit.declare(
                "c", scope.name, fields + ", Body: " + body.unit.function(scope.name, body.finish()) + "}");
    }

    private static void appendVariables(StringBuilder fields, Body body) {
        var locals = new LinkedHashSet<String>();
        var others = new TreeSet<String>();
        for (Variable variable : body.variables()) {
            if (variable.owner.host() == body.scope && !variable.isParameter) {
                (variable.captured ? others : locals).add(variable.name);
            }
        }
        var cells = new ArrayList<String>();
        body.scope.bound.values().stream()
                .filter(variable -> variable.isParameter && variable.captured)
                .forEach(variable -> cells.add(variable.name));
        cells.addAll(others);
        fields.append(locals.isEmpty() ? "" : ", Locals: " + Go.quote(String.join(" ", locals)));
        fields.append(cells.isEmpty() ? "" : ", Cells: " + Go.quote(String.join(" ", cells)));
    }

    /** Makes a function of some code and the cells that it captures. */
    static String closure(Body outer, NameScope scope, String code) {
        var arguments = new ArrayList<>(List.of("&" + code));
        scope.free.forEach(cell -> arguments.add(outer.variable(cell)));
        return Go.call("py.NewFunction", arguments);
    }

    /** Binds the parameters, and gives the fields of their signature. */
    private static String parameters(Body body, @Nullable ArgumentsTy arguments) {
        var names = new ArrayList<String>();
        for (ArgTy parameter : Syntax.parameters(arguments)) {
            Variable variable = body.scope.bind(parameter.arg);
            body.atCall(body.variable(variable) + (variable.captured ? ".Value" : "") + " = a[" + names.size() + "]");
            variable.isParameter = true;
            body.assigned.add(variable);
            names.add(variable.name);
        }
        if (arguments == null || names.isEmpty()) {
            return "";
        }
        int positionalOnly = list(arguments.posOnlyArgs).size();
        return "Names: " + Go.strings(names) + ", Positional: "
                + (positionalOnly + list(arguments.args).size())
                + (positionalOnly > 0 ? ", PositionalOnly: " + positionalOnly : "")
                + (arguments.varArg != null ? ", VarArgs: true" : "")
                + (arguments.kwArg != null ? ", VarKeywords: true" : "");
    }

    /** Evaluates the defaults of the positional and of the keyword-only parameters. Each is None if there are none. */
    private static List<String> defaults(Body b, @Nullable ArgumentsTy arguments) {
        if (arguments == null) {
            return List.of(Go.NONE, Go.NONE);
        }
        List<ExprTy> positional = list(arguments.defaults);
        String first =
                positional.isEmpty() ? Go.NONE : b.hold(Go.call("py.NewTuple", Expressions.values(b, positional)));
        var pairs = new ArrayList<String>();
        for (int i = 0; i < list(arguments.kwDefaults).size(); i++) {
            if (arguments.kwDefaults[i] != null) {
                pairs.add(b.unit.string(b.scope.mangle(arguments.kwOnlyArgs[i].arg)));
                pairs.add(b.hold(Expressions.value(b, arguments.kwDefaults[i])));
            }
        }
        return List.of(first, pairs.isEmpty() ? Go.NONE : Go.call("py.DictOf", pairs));
    }

    private static String complete(String function, List<String> defaults, String annotations) {
        return defaults.equals(List.of(Go.NONE, Go.NONE)) && annotations.equals(Go.NONE)
                ? function
                : Go.call("py.WithDefaults", defaults.get(0), defaults.get(1), annotations, function);
    }

    static String lambda(Body b, ExprTy.Lambda e) {
        NameScope scope = b.unit.scopes.of(e);
        List<String> defaults = defaults(b, e.args);
        Body body = open(b.unit, scope, scope.yields ? Kind.GENERATOR : Kind.PLAIN);
        String signature = parameters(body, e.args);
        body.line(Syntax.line(e.body));
        body.blocks.leaveFunction(Expressions.value(body, e.body));
        return complete(closure(b, scope, code(body, signature, Syntax.line(e), null)), defaults, Go.NONE);
    }

    static void function(Body b, StmtTy.FunctionDef s, NameScope scope, boolean isAsync) {
        Refusals.checkDefinition(b, s);
        List<String> decorators = decorators(b, s.decoratorList);
        List<String> defaults = defaults(b, s.args);
        List<String> typeParameters = typeParameters(b, s.typeParams, scope);
        var annotations = new ArrayList<String>();
        b.within(around(scope), () -> {
            // CPython has the positional-only ones after the other positional ones.
            var ordered = new ArrayList<>(Syntax.parameters(s.args));
            if (s.args != null) {
                int first = list(s.args.posOnlyArgs).size();
                Collections.rotate(ordered.subList(0, first + list(s.args.args).size()), -first);
            }
            ordered.forEach(p -> annotate(b, annotations, b.scope.mangle(p.arg), p.annotation));
            annotate(b, annotations, "return", s.returns);
        });
        Kind generator = isAsync ? Kind.ASYNC_GENERATOR : Kind.GENERATOR;
        Body body = open(b.unit, scope, scope.yields ? generator : isAsync ? Kind.COROUTINE : Kind.PLAIN);
        String signature = parameters(body, s.args);
        body.cleansUp = b.unit.role != Unit.Role.LIBRARY && Lifetimes.cleansUp(list(s.body), body.kind);
        body.onlyReads = body.cleansUp && scope.yields && Lifetimes.onlyReads(list(s.body));
        Statements.emit(body, list(s.body));
        int firstLine = Syntax.line(decorators.isEmpty() ? s : s.decoratorList[0]);
        String function = complete(
                closure(b, scope, code(body, signature, firstLine, Syntax.docstring(list(s.body)))),
                defaults,
                annotations.isEmpty() ? Go.NONE : Go.call("py.DictOf", annotations));
        bind(b, s.name, function, typeParameters, decorators);
    }

    private static void annotate(Body b, List<String> pairs, String name, @Nullable ExprTy annotation) {
        if (annotation != null) {
            pairs.add(b.unit.string(name));
            pairs.add(b.hold(Spelling.annotation(b, annotation)));
        }
    }

    static void classOf(Body b, StmtTy.ClassDef s) {
        NameScope scope = b.unit.scopes.of(s);
        List<String> decorators = decorators(b, s.decoratorList);
        List<String> typeParameters = typeParameters(b, s.typeParams, scope);
        var parts = new ArrayList<>(List.of(closure(b, scope, classBody(b.unit, s, scope)), Go.quote(s.name)));
        b.within(around(scope), () -> {
            String bases = b.hold(Displays.listOf(b, list(s.bases)));
            if (!typeParameters.isEmpty()) {
                String generic = Go.call("py.GetAttr", TYPING, "\"Generic\"");
                b.emit(Go.call(
                        "py.ListAppend",
                        bases,
                        Go.call("py.GetItem", generic, Go.call("py.NewTuple", typeParameters))));
            }
            parts.add(Go.call("py.ListItems", bases));
            parts.add(Calls.keywords(b, "py.TypeType", list(s.keywords)));
        });
        b.line(Syntax.line(s));
        bind(b, s.name, Go.call("py.BuildClass", parts), typeParameters, decorators);
    }

    private static String classBody(Unit unit, StmtTy.ClassDef s, NameScope scope) {
        Body body = open(unit, scope, Kind.PLAIN);
        body.atCall(body.declare(Names.NAMESPACE, "py.V") + " = a[0]");
        if (scope.classCell.captured) {
            body.atCall(body.holder(scope.classCell) + " = new(py.Cell)");
        }
        body.line(Syntax.line(s));
        Names.store(body, "__module__", unit.global("__name__") + ".Get()");
        Names.store(body, "__qualname__", unit.string(scope.qualifiedName()));
        if (list(s.body).stream().anyMatch(Definitions::annotates)) {
            body.emit(Go.call("py.AnnotationsOf", Names.NAMESPACE));
        }
        ExprTy doc = Syntax.docstring(list(s.body));
        if (doc != null) {
            Names.store(body, "__doc__", Expressions.value(body, doc));
        }
        Statements.emit(body, list(s.body));
        if (scope.classCell.captured) {
            body.emit("return " + body.variable(scope.classCell));
        }
        return code(body, oneParameter(Names.NAMESPACE), Syntax.line(s), null);
    }

    private static boolean annotates(SSTNode node) {
        boolean hasOwnScope = node instanceof StmtTy.FunctionDef
                || node instanceof StmtTy.AsyncFunctionDef
                || node instanceof StmtTy.ClassDef
                || node instanceof ExprTy;
        return node instanceof StmtTy.AnnAssign
                || (!hasOwnScope && Syntax.children(node).stream().anyMatch(Definitions::annotates));
    }

    static void typeAlias(Body b, StmtTy.TypeAlias s) {
        NameScope scope = b.unit.scopes.of(s);
        String name = ((ExprTy.Name) s.name).id;
        String parameters = Go.call("py.NewTuple", typeParameters(b, s.typeParams, scope));
        String lazyValue = postponed(b, scope, s.value);
        String type = Go.call("py.GetAttr", TYPING, "\"TypeAliasType\"");
        String keywords = b.unit.keywordNames(List.of("type_params", "_lazy"));
        Names.store(
                b, name, Go.call("py.CallKw", type, keywords, b.unit.string(name), lazyValue, parameters, "py.True"));
    }

    /** Makes a function that gives the value of an alias or a bound. In a class, its default is the namespace. */
    private static String postponed(Body b, NameScope scope, ExprTy value) {
        Body body = open(b.unit, scope, Kind.PLAIN);
        boolean seesClass = b.scope.host().kind == NameScope.Kind.CLASS;
        if (seesClass) {
            body.atCall(body.declare(Names.NAMESPACE, "py.V") + " = a[0]");
        }
        body.line(Syntax.line(value));
        body.blocks.leaveFunction(Expressions.value(body, value));
        String code = code(body, seesClass ? oneParameter(Names.NAMESPACE) : "", Syntax.line(value), null);
        String defaults = seesClass ? Go.call("py.NewTuple", Names.NAMESPACE) : Go.NONE;
        return complete(closure(b, scope, code), List.of(defaults, Go.NONE), Go.NONE);
    }

    /** Gives the scope in which a definition's annotations and bases are evaluated. */
    private static NameScope around(NameScope scope) {
        return Objects.requireNonNull(scope.parent);
    }

    private static List<String> typeParameters(Body b, TypeParamTy @Nullable [] written, NameScope scope) {
        var values = new ArrayList<String>();
        if (!list(written).isEmpty()) {
            Names.freshCells(b, around(scope));
        }
        for (TypeParamTy parameter : list(written)) {
            String name = Syntax.name(parameter);
            ExprTy bound = parameter instanceof TypeParamTy.TypeVar variable ? variable.bound : null;
            String kind = Go.quote(parameter.getClass().getSimpleName());
            b.within(around(scope), () -> {
                String lazy = bound == null ? Go.NONE : postponed(b, b.unit.scopes.of(parameter), bound);
                String isConstrained = String.valueOf(bound instanceof ExprTy.Tuple);
                String value = b.hold(Go.call("py.TypeParameter", kind, b.unit.string(name), lazy, isConstrained));
                Names.store(b, name, value);
                values.add(value);
            });
        }
        return values;
    }

    private static List<String> decorators(Body b, ExprTy @Nullable [] written) {
        var values = new ArrayList<String>();
        list(written).forEach(decorator -> values.add(b.hold(Expressions.value(b, decorator))));
        return values;
    }

    private static void bind(
            Body b, String name, String definition, List<String> typeParameters, List<String> decorators) {
        String value = definition;
        if (!typeParameters.isEmpty()) {
            value = b.hold(value);
            b.emit(Go.call("py.SetAttr", value, "\"__type_params__\"", Go.call("py.NewTuple", typeParameters)));
        }
        for (int i = decorators.size() - 1; i >= 0; i--) {
            value = Go.call("py.Call", decorators.get(i), value);
        }
        Names.store(b, name, value);
    }
}
