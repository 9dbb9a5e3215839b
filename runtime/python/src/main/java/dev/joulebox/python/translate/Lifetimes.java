package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ExceptHandlerTy.ExceptHandler;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import com.oracle.graal.python.pegparser.sst.WithItemTy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Decides whether a program could notice when its objects are dropped. Only such a program pays for finding out. */
final class Lifetimes {
    /** The library's modules whose own variables must last too, since they hold mortals or take weak references. */
    static final Set<String> LIBRARY_MODULES =
            Set.of("weakref", "_weakrefset", "tempfile", "shelve", "dbm.dumb", "fileinput");

    /** The modules with files that have an ending to write, or that are removed. */
    private static final String FILE_MODULES = "gzip|bz2|lzma|zipfile|tarfile|shelve|dbm|dbm\\.dumb|wave|aifc|sunau";

    private static final Pattern FILE_MAKERS = Pattern.compile(
            "(" + FILE_MODULES
                    + ")(\\.(open|(?!Bad)\\w*(File|Shelf|_write)(\\.\\w*open)?))?|tempfile\\.(TemporaryDirectory|NamedTemporaryFile)");
    /** Classes of mortals, and the methods that can leave a context manager's generator with nothing to finish it. */
    private static final Pattern WORDS =
            Pattern.compile("FileInput|\\w*IOBase|BufferedWriter|BufferedRandom|__enter__|pop_all");
    /** What a program needs in order to see whether a file that it reads has been closed. */
    private static final Set<String> SEE_CLOSING = Set.of("closed", "mock_open", "patch", "monkeypatch", "mocker");

    private static final Set<String> OPENERS = Set.of("open", "ZipFile", "scandir");
    /** The decorators of generators that are read to their ends. */
    private static final Set<String> DRIVERS = Set.of("contextmanager", "asynccontextmanager", "fixture");

    private static final Set<String> CATCH_CLOSE = Set.of("GeneratorExit", "BaseException");

    private Lifetimes() {}

    /** Tells whether a program could notice when its objects are dropped. */
    static boolean show(List<Unit> program) {
        var functions = new ArrayList<StmtTy.FunctionDef>();
        program.forEach(unit -> unit.statements.forEach(statement -> gather(statement, functions)));
        boolean seesClosing =
                says(program, SEE_CLOSING) || functions.stream().anyMatch(function -> OPENERS.contains(function.name));
        boolean hasFiles = program.stream().anyMatch(unit -> imports(unit, FILE_MODULES));
        return functions.stream().anyMatch(function -> definesMortal(function, seesClosing))
                || program.stream()
                        .anyMatch(unit -> imports(unit, "_?weakref")
                                || (imports(unit, "gc") && says(program, Set.of("__subclasses__")))
                                || unit.survey.words.stream().anyMatch(WORDS.asMatchPredicate())
                                || mayDropFile(unit, hasFiles));
    }

    private static void gather(SSTNode node, List<StmtTy.FunctionDef> functions) {
        if (node instanceof StmtTy.FunctionDef definition) {
            functions.add(definition);
        } else if (node instanceof StmtTy.AsyncFunctionDef definition) {
            functions.add(Syntax.plain(definition));
        }
        for (SSTNode child : Syntax.children(node)) {
            if (!(child instanceof ExprTy)) {
                gather(child, functions);
            }
        }
    }

    private static boolean says(List<Unit> program, Set<String> words) {
        return program.stream().anyMatch(unit -> !Collections.disjoint(unit.survey.words, words));
    }

    private static boolean imports(Unit unit, String modules) {
        return unit.survey.imports.stream().anyMatch(wanted -> wanted.module().matches(modules));
    }

    private static boolean has(Unit unit, Predicate<SSTNode> test) {
        return unit.statements.stream().anyMatch(statement -> has(statement, test, true));
    }

    /** Tells whether a module names a maker of such files, or of streams over them, other than in a with statement. */
    private static boolean mayDropFile(Unit unit, boolean hasFiles) {
        if (!hasFiles && !imports(unit, "tempfile")) {
            return false;
        } else if (unit.survey.importsAll
                || unit.survey.strings.stream().anyMatch(text -> text.matches(FILE_MODULES))) {
            return true;
        }
        // A node is met before its parts, and may excuse them.
        Set<SSTNode> excused = Collections.newSetFromMap(new IdentityHashMap<>());
        return has(unit, node -> {
            if (node instanceof StmtTy.With with) {
                for (WithItemTy item : with.items) {
                    excused.add(item.contextExpr instanceof ExprTy.Call call ? call.func : item.contextExpr);
                }
            } else if (node instanceof ExprTy.Attribute attribute) {
                excused.add(attribute.value);
            } else if (hasFiles && node instanceof ExprTy.Call call && !excused.contains(call.func)) {
                String callee = Syntax.lastName(call.func);
                return callee.equals("TextIOWrapper")
                        || (callee.equals("open") && call.func instanceof ExprTy.Attribute && !opensForReading(call));
            }
            String path = node instanceof ExprTy e && !excused.contains(e) ? unit.survey.path(e) : null;
            return path != null && FILE_MAKERS.matcher(path).matches();
        });
    }

    private static boolean definesMortal(StmtTy.FunctionDef function, boolean seesClosing) {
        return function.name.equals("__del__")
                || (cleansUp(list(function.body), Lifetimes::isYield)
                        && (seesClosing || !onlyReads(list(function.body)))
                        && list(function.decoratorList).stream().noneMatch(each -> says(each, DRIVERS)));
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

    static boolean has(SSTNode node, Predicate<SSTNode> test, boolean inFunctions) {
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
}
