package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import dev.joulebox.python.translate.Body.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Translates loops. */
final class Loops {
    /** A loop's place. If it has a step, that is tried first, and the variable with the iterator may hold nil. */
    record Cursor(
            String iterator, boolean isAsync, @Nullable Step step) {}

    /** The Go that takes the next item without an iterator. */
    record Step(String hasNext, String item, String advance) {}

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
        Cursor cursor = start(b, source, isAsync);
        loop(b, s, body, otherwise, abandon, exhausted -> advance(b, cursor, target, exhausted));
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
        b.loops++;
        b.blocks.loop(next, end, abandon, () -> {
            b.scoped(() -> head.accept(exhausted));
            Statements.emit(b, body);
        });
        b.loops--;
        b.jump(next);
        b.place(exhausted);
        Claims.release(b, abandon);
        b.maybe(() -> Statements.emit(b, otherwise));
        b.place(end);
    }

    /** Evaluates what a loop goes through. Inline code needs no iterator for a range, a list or a tuple. */
    static Cursor start(Body b, ExprTy source, boolean isAsync) {
        b.loops++;
        boolean inline = !isAsync && b.isHot();
        b.loops--;
        if (inline && source instanceof ExprTy.Call call && isRange(b, call) && b.isAtLine(Syntax.line(call))) {
            var operands = new ArrayList<>(List.of(call.func));
            operands.addAll(list(call.args));
            List<String> values = Expressions.atLine(b, Syntax.line(call), Expressions.values(b, operands));
            String next = b.temporary(Slot.NUMBER);
            String step = b.temporary(Slot.NUMBER);
            String left = b.temporary(Slot.NUMBER);
            String other = b.temporary(Slot.ITERATOR);
            b.emit(String.join(", ", next, step, left, other) + " = " + Go.call("py.Count", values));
            var take = new Step(left + " > 0", Go.call("py.I", next), next + " += " + step + "; " + left + "--");
            return new Cursor(other, false, take);
        }
        String iterable = Expressions.value(b, source);
        if (!inline || source instanceof ExprTy.Call) {
            return iterator(b, iterable, isAsync);
        }
        String items = b.temporary(Slot.ITEMS);
        String other = b.temporary(Slot.ITERATOR);
        b.emit(items + ", " + other + " = " + Go.call("py.Walk", iterable));
        String next = b.store(Slot.NUMBER, "0");
        return new Cursor(
                other, false, new Step(next + " < len(*" + items + ")", "(*" + items + ")[" + next + "]", next + "++"));
    }

    private static boolean isRange(Body b, ExprTy.Call call) {
        List<ExprTy> arguments = list(call.args);
        return call.func instanceof ExprTy.Name name
                && name.id.equals("range")
                && b.unit.scopes.isBuiltin(b.scope, name.id)
                && !arguments.isEmpty()
                && arguments.size() <= 3
                && !Displays.hasStar(arguments)
                && list(call.keywords).isEmpty();
    }

    private static Cursor iterator(Body b, String iterable, boolean isAsync) {
        String iterator = isAsync
                ? b.store(Slot.VALUE, Go.call("py.AsyncIter", iterable))
                : b.store(Slot.ITERATOR, Go.call("py.Iter", iterable));
        return new Cursor(iterator, isAsync, null);
    }

    /** Binds the target to the next item, or jumps if there is none. */
    static void advance(Body b, Cursor cursor, ExprTy target, int exhausted) {
        if (cursor.isAsync) {
            String item =
                    Expressions.suspend(b, target, "Await", Go.call("py.AsyncNext", cursor.iterator), "AsyncReceived");
            b.jumpIf(item + " == nil", exhausted);
            Targets.assign(b, target, item);
            return;
        }
        List<ExprTy> targets = target instanceof ExprTy.Tuple pair
                        && list(pair.elements).size() == 2
                        && !Displays.hasStar(list(pair.elements))
                ? list(pair.elements)
                : List.of(target);
        boolean isPair = targets.size() == 2;
        boolean onlyNames = b.isHot() && targets.stream().allMatch(ExprTy.Name.class::isInstance);
        var items = new ArrayList<String>();
        targets.forEach(each -> items.add(onlyNames ? b.scratch() : b.temporary(Slot.VALUE)));
        String assign = String.join(", ", items) + " = ";
        int taken = b.label();
        if (cursor.step != null) {
            String item = isPair ? Go.call("py.Pair", cursor.step.item) : cursor.step.item;
            b.shortcut(List.of(cursor.step.hasNext), assign + item + "; " + cursor.step.advance, taken);
            b.jumpIf(cursor.iterator + " == nil", exhausted);
        }
        b.emit(assign + (isPair ? Go.call("py.NextPair", cursor.iterator) : cursor.iterator + ".Next()"));
        b.jumpIf(items.get(0) + " == nil", exhausted);
        b.place(taken);
        for (int i = 0; i < targets.size(); i++) {
            Targets.assign(b, targets.get(i), items.get(i));
        }
    }
}
