package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Lifetimes.has;
import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ConstantValue;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import java.util.List;
import java.util.Set;

/** Marks the statements at which the runtime looks for dropped objects. The other half is settle.go. */
final class Checkpoints {
    private static final Set<String> REMOVALS = Set.of("clear", "discard", "pop", "popitem", "popleft", "remove");

    private Checkpoints() {}

    static boolean apply(Body b) {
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
        } else if (!(s instanceof StmtTy.Return || s instanceof StmtTy.Raise) && has(s, Checkpoints::mayDrop, false)) {
            b.emit("py.Settle()");
        }
    }

    /** Gives the method that ends a call which keeps its variables in its frame. */
    static String exit(Body b) {
        return apply(b) && !b.scope.name.matches("__(init|new|post_init)__") ? "f.Return" : "f.Leave";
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
