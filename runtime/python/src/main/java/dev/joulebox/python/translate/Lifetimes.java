package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ConstantValue;
import com.oracle.graal.python.pegparser.sst.ExceptHandlerTy.ExceptHandler;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Decides whether a program could notice when its objects are dropped, and marks the statements of such a program at
 * which the runtime may look for them. The other half is settle.go.
 */
final class Lifetimes {
    /** The library's modules whose own variables must last too, since they hold mortals or take weak references. */
    static final Set<String> LIBRARY_MODULES =
            Set.of("weakref", "_weakrefset", "tempfile", "shelve", "dbm.dumb", "fileinput");

    private static final Set<String> MODULES = Set.of(
            "weakref",
            "_weakref",
            "gzip",
            "bz2",
            "lzma",
            "zipfile",
            "tarfile",
            "shelve",
            "dbm",
            "wave",
            "aifc",
            "sunau");
    /** Classes of mortals, and the methods that can leave a context manager's generator with nothing to finish it. */
    private static final Pattern WORDS = Pattern.compile(
            "TemporaryDirectory|NamedTemporaryFile|FileInput|\\w*IOBase|BufferedWriter|BufferedRandom|__enter__|pop_all");

    private static final Set<String> OPENERS = Set.of("open", "ZipFile", "scandir");
    /** The decorators of generators that are read to their ends. */
    private static final Set<String> DRIVERS = Set.of("contextmanager", "asynccontextmanager", "fixture");

    private static final Set<String> CATCH_CLOSE = Set.of("GeneratorExit", "BaseException");
    private static final Set<String> REMOVALS = Set.of("clear", "discard", "pop", "popitem", "popleft", "remove");

    private Lifetimes() {}

    static boolean show(Survey survey, List<StmtTy> module) {
        return survey.imports.stream().anyMatch(wanted -> MODULES.contains(Imports.root(wanted.module())))
                || survey.words.stream().anyMatch(WORDS.asMatchPredicate())
                || module.stream().anyMatch(statement -> has(statement, Lifetimes::definesMortal, true));
    }

    private static boolean definesMortal(SSTNode node) {
        if (node instanceof StmtTy.AsyncFunctionDef definition) {
            return definesMortal(Syntax.plain(definition));
        }
        return node instanceof StmtTy.FunctionDef definition
                && (definition.name.equals("__del__")
                        || (cleansUp(list(definition.body), Lifetimes::isYield)
                                && list(definition.decoratorList).stream().noneMatch(each -> says(each, DRIVERS))));
    }

    /** Tells whether closing a generator or a coroutine with this body could run any of it. */
    static boolean cleansUp(List<StmtTy> body, Body.Kind kind) {
        return kind != Body.Kind.PLAIN && cleansUp(body, node -> kind == Body.Kind.COROUTINE || isYield(node));
    }

    private static boolean cleansUp(List<StmtTy> body, Predicate<SSTNode> suspends) {
        return body.stream()
                .anyMatch(statement -> has(statement, node -> seesClose(node) && has(node, suspends, false), false));
    }

    /** Tells whether all that closing a generator could run is the end of {@code with open(...)}, for reading. */
    static boolean onlyReads(List<StmtTy> body) {
        Predicate<SSTNode> doesMore = node -> seesClose(node)
                && has(node, Lifetimes::isYield, false)
                && !(node instanceof StmtTy.With with
                        && list(with.items).stream().allMatch(item -> opensForReading(item.contextExpr)));
        return body.stream().noneMatch(statement -> has(statement, doesMore, false));
    }

    private static boolean opensForReading(ExprTy e) {
        return e instanceof ExprTy.Call call
                && OPENERS.contains(Syntax.lastName(call.func))
                && !has(call, part -> String.valueOf(Syntax.text(part)).matches("[wax][bt+]*([:|]\\w*)?"), false);
    }

    private static boolean isYield(SSTNode node) {
        return node instanceof ExprTy.Yield || node instanceof ExprTy.YieldFrom;
    }

    private static boolean seesClose(SSTNode node) {
        if (node instanceof StmtTy.Try attempt) {
            return !list(attempt.finalBody).isEmpty()
                    || list(attempt.handlers).stream()
                            .map(handler -> ((ExceptHandler) handler).type)
                            .anyMatch(type -> type == null || says(type, CATCH_CLOSE));
        }
        return node instanceof StmtTy.With || node instanceof StmtTy.AsyncWith || node instanceof StmtTy.TryStar;
    }

    private static boolean says(SSTNode node, Set<String> names) {
        return has(node, part -> names.contains(Syntax.lastName(part)), false);
    }

    private static boolean has(SSTNode node, Predicate<SSTNode> test, boolean inFunctions) {
        boolean isFunction = node instanceof StmtTy.FunctionDef || node instanceof StmtTy.AsyncFunctionDef;
        if (test.test(node)) {
            return true;
        }
        // A stream would take ten frames for each level of syntax.
        for (SSTNode child : inFunctions || !isFunction ? Syntax.children(node) : List.<SSTNode>of()) {
            if (has(child, test, inFunctions)) {
                return true;
            }
        }
        return false;
    }

    static boolean areMarked(Body b) {
        return b.unit.keepsLocals && b.unit.role != Unit.Role.LIBRARY;
    }

    /** Emits a statement between the calls that it needs. */
    static void mark(Body b, StmtTy s, Runnable statement) {
        String method =
                s instanceof StmtTy.Expr e && e.value instanceof ExprTy.Call call ? Syntax.lastName(call.func) : "";
        if (s instanceof StmtTy.Assert || method.matches("print|write|assert.*")) {
            b.emit("py.Look()");
        }
        boolean clears = s instanceof StmtTy.Assign assignment
                && assignment.value instanceof ExprTy.Constant constant
                && constant.value.kind == ConstantValue.Kind.NONE;
        List<ExprTy> emptied = s instanceof StmtTy.Delete delete
                ? list(delete.targets)
                : clears ? list(((StmtTy.Assign) s).targets) : List.of();
        boolean emptiesVariable = emptied.stream().anyMatch(target -> isBoundName(b, target));
        statement.run();
        if (emptiesVariable
                || (!clears && emptied.stream().anyMatch(ExprTy.Name.class::isInstance))
                || (s instanceof StmtTy.For loop && wrapsCall(loop.iter))) {
            b.emit("py.Dropped()");
        } else if (REMOVALS.contains(method) || !emptied.stream().allMatch(ExprTy.Name.class::isInstance)) {
            b.emit("py.Look()");
        } else if (!(s instanceof StmtTy.Return || s instanceof StmtTy.Raise) && has(s, Lifetimes::mayDrop, false)) {
            settle(b);
        }
    }

    static void settle(Body b) {
        if (areMarked(b)) {
            b.emit("py.Settle()");
        }
    }

    /** Gives the method that ends a call which keeps its variables in its frame. */
    static String exit(Body b) {
        return areMarked(b) && !b.scope.name.matches("__(init|new|post_init)__") ? "f.Return" : "f.Leave";
    }

    private static boolean isBoundName(Body b, ExprTy target) {
        if (!(target instanceof ExprTy.Name name) || b.scope.kind == NameScope.Kind.CLASS) {
            return false;
        }
        NameScope.Variable variable = b.scope.resolve(b.scope.mangle(name.id));
        return variable == null || variable.captured || b.assigned.contains(variable);
    }

    /** As in {@code csv.reader(rows())}, which holds the generator out of sight. */
    private static boolean wrapsCall(ExprTy e) {
        return e instanceof ExprTy.Call call
                && !Syntax.lastName(call.func).equals("range")
                && list(call.args).stream().anyMatch(argument -> has(argument, ExprTy.Call.class::isInstance, false));
    }

    private static boolean mayDrop(SSTNode node) {
        return node instanceof ExprTy.Call
                || node instanceof ExprTy.Await
                || node instanceof StmtTy.Assign
                || node instanceof StmtTy.AnnAssign;
    }
}
