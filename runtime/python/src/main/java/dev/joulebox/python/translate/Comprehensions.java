package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ComprehensionTy;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import dev.joulebox.python.translate.Loops.Cursor;
import java.util.List;

/** Translates comprehensions, which run inline as in Python 3.12, and generator expressions. */
final class Comprehensions {
    private Comprehensions() {}

    /** Gives no clauses for a node that is no comprehension. */
    static List<ComprehensionTy> clauses(SSTNode node) {
        if (node instanceof ExprTy.ListComp e) {
            return list(e.generators);
        } else if (node instanceof ExprTy.SetComp e) {
            return list(e.generators);
        } else if (node instanceof ExprTy.DictComp e) {
            return list(e.generators);
        }
        return node instanceof ExprTy.GeneratorExp e ? list(e.generators) : List.of();
    }

    static String value(Body b, ExprTy e) {
        List<ComprehensionTy> clauses = clauses(e);
        NameScope scope = b.unit.scopes.of(e);
        ComprehensionTy first = clauses.get(0);
        if (e instanceof ExprTy.GeneratorExp generator) {
            return generator(b, generator, scope, Expressions.value(b, first.iter));
        }
        String release = Claims.loop(b, first.iter, first.isAsync);
        Cursor cursor = Loops.start(b, first.iter, first.isAsync);
        String result = b.hold(
                e instanceof ExprTy.ListComp
                        ? "py.NewList()"
                        : e instanceof ExprTy.SetComp ? "py.SetOf()" : "py.DictOf()");
        Names.freshCells(b, scope);
        b.within(scope, () -> b.maybe(() -> loop(b, clauses, cursor, () -> add(b, e, result))));
        Claims.release(b, release);
        if (b.unit.keepsLocals) {
            scope.bound.values().forEach(variable -> b.emit(b.holder(variable) + " = nil"));
        }
        return result;
    }

    private static void add(Body b, ExprTy e, String result) {
        if (e instanceof ExprTy.DictComp pairs) {
            List<String> pair = Expressions.values(b, pairs.key, pairs.value);
            b.emit(Go.call("py.DictSet", result, pair.get(0), pair.get(1)));
        } else if (e instanceof ExprTy.SetComp set) {
            b.emit(Go.call("py.SetAdd", result, Expressions.value(b, set.element)));
        } else {
            b.emit(Go.call("py.ListAppend", result, Expressions.value(b, ((ExprTy.ListComp) e).element)));
        }
    }

    private static void loop(Body b, List<ComprehensionTy> clauses, Cursor cursor, Runnable innermost) {
        ComprehensionTy clause = clauses.get(0);
        int next = b.label();
        int end = b.label();
        b.place(next);
        b.loops++;
        Loops.advance(b, cursor, clause.target, end);
        list(clause.ifs).forEach(condition -> Conditions.jump(b, condition, false, next));
        if (clauses.size() == 1) {
            innermost.run();
        } else {
            ComprehensionTy inner = clauses.get(1);
            String release = Claims.loop(b, inner.iter, inner.isAsync);
            loop(b, clauses.subList(1, clauses.size()), Loops.start(b, inner.iter, inner.isAsync), innermost);
            Claims.release(b, release);
        }
        b.loops--;
        b.jump(next);
        b.place(end);
    }

    /** The outermost iterator is made at once, and is the argument of a generator function. */
    private static String generator(Body b, ExprTy.GeneratorExp e, NameScope scope, String iterable) {
        boolean isAsync = e.generators[0].isAsync;
        Body inner = Definitions.open(b.unit, scope, scope.awaits ? Body.Kind.ASYNC_GENERATOR : Body.Kind.GENERATOR);
        String iterator = inner.temporary(isAsync ? Body.Slot.VALUE : Body.Slot.ITERATOR);
        inner.atCall(iterator + " = " + Go.call(isAsync ? "py.AsyncIter" : "py.Iter", "a[0]"));
        inner.line(Syntax.line(e));
        loop(
                inner,
                clauses(e),
                new Cursor(iterator, isAsync, null),
                () -> Expressions.suspend(inner, e, "Yield", Expressions.value(inner, e.element), "Received"));
        String code = Definitions.code(inner, Definitions.oneParameter(".0"), Syntax.line(e), null);
        String function = Definitions.closure(b, scope, code);
        Claims.Claim claim = b.claims.get(e);
        return claim == null
                ? Go.call("py.Call", function, iterable)
                : Go.call(Go.call("py.Claim", "" + claim.label(), function) + ".Call", iterable);
    }
}
