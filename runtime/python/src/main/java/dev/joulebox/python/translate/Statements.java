package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import java.util.List;
import java.util.Set;

/** Translates the simple statements, and hands on the others. */
final class Statements {
    private Statements() {}

    static void emit(Body b, List<StmtTy> statements) {
        for (StmtTy s : statements) {
            boolean doesNothing = s instanceof StmtTy.Pass
                    || s instanceof StmtTy.Global
                    || s instanceof StmtTy.Nonlocal
                    || (s instanceof StmtTy.Expr expression
                            && expression.value instanceof ExprTy.Constant
                            && !echoes(b));
            if (!doesNothing) {
                b.line(Syntax.line(s));
                if (Checkpoints.apply(b)) {
                    Checkpoints.mark(b, s, () -> b.scoped(() -> simple(b, s)));
                } else {
                    b.scoped(() -> simple(b, s));
                }
            }
        }
    }

    private static boolean echoes(Body b) {
        return b.unit.isExample && b.scope.kind == NameScope.Kind.MODULE;
    }

    private static void simple(Body b, StmtTy s) {
        if (s instanceof StmtTy.Expr expression) {
            String value = Expressions.value(b, expression.value);
            b.emit(
                    echoes(b)
                            ? Go.call("py.CallMethod", Imports.load("sys"), Go.quote("displayhook"), value)
                            : "_ = " + value);
        } else if (s instanceof StmtTy.Assign assignment) {
            Targets.assignment(b, assignment);
        } else if (s instanceof StmtTy.AugAssign assignment) {
            Targets.augmented(b, assignment);
        } else if (s instanceof StmtTy.AnnAssign assignment) {
            Targets.annotated(b, assignment);
        } else if (s instanceof StmtTy.Delete delete) {
            list(delete.targets).forEach(target -> Targets.delete(b, target));
        } else if (s instanceof StmtTy.Return result) {
            returnFrom(b, result);
        } else if (s instanceof StmtTy.Break || s instanceof StmtTy.Continue) {
            b.blocks.leaveLoop(s, s instanceof StmtTy.Break);
        } else if (s instanceof StmtTy.Raise raise) {
            raise(b, raise);
        } else if (s instanceof StmtTy.Assert check) {
            Asserts.emit(b, check);
        } else if (s instanceof StmtTy.Import statement) {
            Imports.plain(b, statement);
        } else if (s instanceof StmtTy.ImportFrom statement) {
            Imports.from(b, statement);
        } else if (s instanceof StmtTy.TypeAlias alias) {
            Definitions.typeAlias(b, alias);
        } else {
            compound(b, s);
        }
    }

    private static void compound(Body b, StmtTy s) {
        if (s instanceof StmtTy.If branch) {
            branch(b, branch);
        } else if (s instanceof StmtTy.For loop) {
            Loops.forLoop(b, loop);
        } else if (s instanceof StmtTy.AsyncFor loop) {
            Loops.asyncForLoop(b, loop);
        } else if (s instanceof StmtTy.While loop) {
            Loops.whileLoop(b, loop);
        } else if (s instanceof StmtTy.FunctionDef definition) {
            Definitions.function(b, definition, b.unit.scopes.of(s), false);
        } else if (s instanceof StmtTy.AsyncFunctionDef definition) {
            Definitions.function(b, Syntax.plain(definition), b.unit.scopes.of(s), true);
        } else if (s instanceof StmtTy.ClassDef definition) {
            Definitions.classOf(b, definition);
        } else if (s instanceof StmtTy.Try attempt) {
            Handlers.attempt(b, attempt);
        } else if (s instanceof StmtTy.TryStar attempt) {
            Handlers.attemptGroup(b, attempt);
        } else if (s instanceof StmtTy.With with) {
            Handlers.with(b, list(with.items), list(with.body), false);
        } else if (s instanceof StmtTy.AsyncWith with) {
            Handlers.with(b, list(with.items), list(with.body), true);
        } else {
            Patterns.match(b, (StmtTy.Match) s);
        }
    }

    private static void returnFrom(Body b, StmtTy.Return s) {
        if (b.scope.kind != NameScope.Kind.FUNCTION) {
            throw b.syntaxError(s, "'return' outside function");
        } else if (s.value != null && b.kind == Body.Kind.ASYNC_GENERATOR) {
            throw b.syntaxError(s, "'return' with value in async generator");
        }
        b.blocks.leaveFunction(Expressions.value(b, s.value));
    }

    private static void raise(Body b, StmtTy.Raise s) {
        if (s.exc == null) {
            b.emit(Handlers.RERAISE);
            return;
        }
        List<String> parts = Expressions.atLine(b, Syntax.line(s), Expressions.values(b, s.exc, s.cause));
        b.emit("panic(" + Go.call("py.Raise", parts.get(0), s.cause == null ? "nil" : parts.get(1)) + ")");
    }

    private static void branch(Body b, StmtTy.If s) {
        int otherwise = b.label();
        int end = b.label();
        b.scoped(() -> Conditions.jump(b, s.test, false, otherwise));
        Set<NameScope.Variable> boundIfTrue = b.maybe(() -> emit(b, list(s.body)));
        if (!list(s.orElse).isEmpty()) {
            b.jump(end);
        }
        b.place(otherwise);
        emit(b, list(s.orElse));
        b.assigned.retainAll(boundIfTrue);
        b.place(end);
    }
}
