package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import dev.joulebox.python.translate.Body.Slot;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Translates loops. */
final class Loops {
    private Loops() {}

    static void whileLoop(Body b, StmtTy.While s) {
        loop(b, s, list(s.body), list(s.orElse), null, exhausted -> Conditions.jump(b, s.test, false, exhausted));
    }

    static void forLoop(Body b, StmtTy.For s) {
        forLoop(b, s, s.target, s.iter, list(s.body), list(s.orElse));
    }

    static void asyncForLoop(Body b, StmtTy.AsyncFor s) {
        forLoop(b, s, s.target, s.iter, list(s.body), list(s.orElse));
    }

    private static void forLoop(
            Body b, StmtTy s, ExprTy target, ExprTy source, List<StmtTy> body, List<StmtTy> otherwise) {
        boolean isAsync = s instanceof StmtTy.AsyncFor;
        String abandon = Claims.loop(b, source, isAsync);
        String iterator = iterator(b, Expressions.value(b, source), isAsync);
        loop(b, s, body, otherwise, abandon, exhausted -> advance(b, iterator, isAsync, target, exhausted));
    }

    private static void loop(
            Body b, StmtTy s, List<StmtTy> body, List<StmtTy> otherwise, @Nullable String abandon, IntConsumer head) {
        int next = b.label();
        int exhausted = b.label();
        int end = b.label();
        b.place(next);
        b.line(Syntax.line(s));
        if (b.unit.role != Unit.Role.LIBRARY) {
            b.emit("py.Turn()");
        }
        b.blocks.loop(next, end, abandon, () -> {
            b.scoped(() -> head.accept(exhausted));
            Statements.emit(b, body);
        });
        b.jump(next);
        b.place(exhausted);
        Claims.release(b, abandon);
        b.maybe(() -> Statements.emit(b, otherwise));
        b.place(end);
    }

    static String iterator(Body b, String iterable, boolean isAsync) {
        return isAsync
                ? b.store(Slot.VALUE, Go.call("py.AsyncIter", iterable))
                : b.store(Slot.ITERATOR, Go.call("py.Iter", iterable));
    }

    /** Binds the target to the next item, or jumps if there is none. */
    static void advance(Body b, String iterator, boolean isAsync, ExprTy target, int exhausted) {
        if (!isAsync
                && target instanceof ExprTy.Tuple pair
                && list(pair.elements).size() == 2
                && !Displays.hasStar(list(pair.elements))) {
            String first = b.temporary(Slot.VALUE);
            String second = b.temporary(Slot.VALUE);
            b.emit(first + ", " + second + " = " + Go.call("py.NextPair", iterator));
            b.jumpIf(first + " == nil", exhausted);
            Targets.assign(b, pair.elements[0], first);
            Targets.assign(b, pair.elements[1], second);
            return;
        }
        String item = isAsync
                ? Expressions.suspend(b, target, "Await", Go.call("py.AsyncNext", iterator), "AsyncReceived")
                : b.store(Slot.VALUE, iterator + ".Next()");
        b.jumpIf(item + " == nil", exhausted);
        Targets.assign(b, target, item);
    }
}
