package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ExceptHandlerTy;
import com.oracle.graal.python.pegparser.sst.ExceptHandlerTy.ExceptHandler;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import com.oracle.graal.python.pegparser.sst.WithItemTy;
import dev.joulebox.python.translate.Body.Slot;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Translates try and with. A finally block is emitted once for each way out of its try. */
final class Handlers {
    static final String RERAISE = "panic(f.Reraise())";

    private Handlers() {}

    static void attempt(Body b, StmtTy.Try s) {
        List<ExceptHandlerTy> clauses = list(s.handlers);
        Runnable guarded = clauses.isEmpty()
                ? () -> Statements.emit(b, list(s.body))
                : () -> withClauses(b, list(s.body), list(s.orElse), caught -> choose(b, clauses, caught));
        withFinalBlock(b, guarded, list(s.finalBody));
    }

    static void attemptGroup(Body b, StmtTy.TryStar s) {
        withFinalBlock(
                b,
                () -> withClauses(b, list(s.body), list(s.orElse), caught -> split(b, list(s.handlers), caught)),
                list(s.finalBody));
    }

    private static void withFinalBlock(Body b, Runnable code, List<StmtTy> finalBlock) {
        if (finalBlock.isEmpty()) {
            code.run();
        } else {
            withCleanup(b, code, () -> Statements.emit(b, finalBlock));
        }
    }

    private static void withCleanup(Body b, Runnable code, Runnable cleanup) {
        guard(b, code, cleanup, () -> {}, caught -> {
            cleanup.run();
            b.emit(RERAISE);
        });
    }

    private static void withClauses(Body b, List<StmtTy> body, List<StmtTy> otherwise, Consumer<String> clauses) {
        guard(b, () -> Statements.emit(b, body), () -> {}, () -> Statements.emit(b, otherwise), clauses);
    }

    /**
     * Emits protected code. {@code onExit} runs on each way out but an exception, {@code onSuccess} after falling off
     * the end, and {@code onException} while the exception is being handled.
     */
    private static void guard(
            Body b, Runnable code, Runnable onExit, Runnable onSuccess, Consumer<String> onException) {
        int handler = b.entry();
        int end = b.label();
        b.maybe(() -> {
            b.blocks.protect(handler, () -> b.maybe(code), onExit);
            onSuccess.run();
        });
        b.jump(end);
        String caught = b.blocks.caught(handler);
        b.maybe(() -> b.blocks.handle(caught, () -> onException.accept(caught)));
        b.place(end);
    }

    private static void choose(Body b, List<ExceptHandlerTy> clauses, String caught) {
        int handled = b.label();
        for (int i = 0; i < clauses.size(); i++) {
            var clause = (ExceptHandler) clauses.get(i);
            int next = b.label();
            if (clause.type != null) {
                b.line(Syntax.line(clause));
                b.jumpIf("!" + Go.call(caught + ".Matches", Expressions.value(b, clause.type)), next);
            } else if (i < clauses.size() - 1) {
                throw b.syntaxError(clause, "default 'except:' must be last");
            }
            b.maybe(() -> run(b, clause, caught));
            b.jump(handled);
            b.place(next);
        }
        b.emit(RERAISE);
        b.place(handled);
    }

    private static void run(Body b, ExceptHandler clause, String exception) {
        if (clause.name == null) {
            Statements.emit(b, list(clause.body));
            return;
        }
        Names.store(b, clause.name, exception);
        withCleanup(b, () -> Statements.emit(b, list(clause.body)), () -> Names.forget(b, clause.name));
    }

    /** Runs each except* clause on its part of a group. The module _groups keeps the account. */
    private static void split(Body b, List<ExceptHandlerTy> clauses, String caught) {
        String account = b.hold(Go.call("py.CallMethod", "py.Import(\"_groups\")", "\"Account\"", caught));
        for (ExceptHandlerTy written : clauses) {
            var clause = (ExceptHandler) written;
            int next = b.label();
            String type = Expressions.value(b, clause.type);
            String part =
                    b.store(Slot.EXCEPTION, "py.AsRaised(py.CallMethod(" + account + ", \"take\", " + type + "))");
            b.jumpIf(part + " == nil", next);
            guard(
                    b,
                    () -> b.blocks.handle(part, () -> run(b, clause, part)),
                    () -> {},
                    () -> {},
                    raised -> b.emit(Go.call("py.CallMethod", account, "\"add\"", raised)));
            b.place(next);
        }
        b.emit("if rest := py.AsRaised(py.CallMethod(" + account + ", \"rest\")); rest != nil { panic(rest) }");
    }

    static void with(Body b, List<WithItemTy> items, List<StmtTy> body, boolean isAsync) {
        if (items.isEmpty()) {
            Statements.emit(b, body);
            return;
        }
        WithItemTy item = items.get(0);
        int line = Syntax.line(item.contextExpr);
        UnaryOperator<String> result = call -> isAsync ? Expressions.await(b, item.contextExpr, call) : call;
        String manager = b.hold(Expressions.value(b, item.contextExpr));
        String exit = b.hold(Go.call("py.ContextExit", manager, "" + isAsync));
        String entered = b.hold(result.apply(Go.call("py.ContextEnter", manager, "" + isAsync)));
        Runnable inside = () -> {
            if (item.optionalVars != null) {
                Targets.assign(b, item.optionalVars, entered);
            }
            with(b, items.subList(1, items.size()), body, isAsync);
        };
        Runnable leave = () -> {
            b.line(line);
            b.emit("_ = " + result.apply(Go.call("py.CallExit", exit, "nil")));
        };
        guard(b, inside, leave, () -> {}, caught -> {
            b.line(line);
            b.emit("if !py.Truth(" + result.apply(Go.call("py.CallExit", exit, caught)) + ") { " + RERAISE + " }");
        });
    }
}
