package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.sst.BoolOpTy;
import com.oracle.graal.python.pegparser.sst.CmpOpTy;
import com.oracle.graal.python.pegparser.sst.ConstantValue;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.UnaryOpTy;
import java.util.List;

/** Translates comparisons, and tests whose result is known to be a Go bool. */
final class Conditions {
    private Conditions() {}

    /** Jumps to a label if the truth of an expression is as wanted. */
    static void jump(Body b, ExprTy e, boolean wanted, int label) {
        if (e instanceof ExprTy.UnaryOp unary && unary.op == UnaryOpTy.Not) {
            jump(b, unary.operand, !wanted, label);
        } else if (e instanceof ExprTy.BoolOp chain) {
            boolean decisive = chain.op == BoolOpTy.Or;
            int past = b.label();
            for (int i = 0; i < chain.values.length - 1; i++) {
                jump(b, chain.values[i], decisive, decisive == wanted ? label : past);
            }
            jump(b, chain.values[chain.values.length - 1], wanted, label);
            b.place(past);
        } else if (e instanceof ExprTy.Compare compare && compare.ops.length > 1) {
            int past = b.label();
            String left = b.hold(Expressions.value(b, compare.left));
            for (int i = 0; i < compare.ops.length; i++) {
                String right = b.hold(Expressions.value(b, compare.comparators[i]));
                ExprTy before = i == 0 ? compare.left : compare.comparators[i - 1];
                if (Arithmetic.suits(compare.ops[i], before, compare.comparators[i]) && b.isHot()) {
                    Arithmetic.jumpUnless(b, compare.ops[i], left, right, wanted ? past : label);
                } else {
                    b.jumpIf("!" + holds(compare.ops[i], left, right), wanted ? past : label);
                }
                left = right;
            }
            if (wanted) {
                b.jump(label);
            }
            b.place(past);
        } else if (e instanceof ExprTy.Compare compare
                && Arithmetic.suits(compare.ops[0], compare.left, compare.comparators[0])
                && b.inlines(e)) {
            Arithmetic.jump(b, compare.ops[0], compare.left, compare.comparators[0], wanted, label);
        } else {
            b.jumpIf((wanted ? "" : "!") + test(b, e), label);
        }
    }

    /** Gives a Go bool that can take a "!" in front. */
    static String test(Body b, ExprTy e) {
        if (e instanceof ExprTy.Compare compare && compare.ops.length == 1) {
            List<String> operands = Expressions.values(b, compare.left, compare.comparators[0]);
            return holds(compare.ops[0], operands.get(0), operands.get(1));
        } else if (e instanceof ExprTy.Constant constant && constant.value.kind == ConstantValue.Kind.BOOLEAN) {
            return String.valueOf(constant.value.getBoolean());
        }
        return Go.call("py.Truth", Expressions.value(b, e));
    }

    static String holds(CmpOpTy operator, String left, String right) {
        return switch (operator) {
            case Eq -> Go.call("py.Equal", left, right);
            case NotEq -> Go.call("py.NotEqual", left, right);
            case Lt -> Go.call("py.Less", left, right);
            case LtE -> Go.call("py.LessEq", left, right);
            case Gt -> Go.call("py.Greater", left, right);
            case GtE -> Go.call("py.GreaterEq", left, right);
            case Is -> right.equals(Go.NONE) ? Go.call("py.IsNone", left) : Go.call("py.Is", left, right);
            case IsNot -> "!" + holds(CmpOpTy.Is, left, right);
            case In -> Go.call("py.In", left, right);
            case NotIn -> "!" + holds(CmpOpTy.In, left, right);
        };
    }

    /** Gives the value of a comparison, which a class may make anything. */
    static String comparison(Body b, ExprTy.Compare e) {
        if (e.ops.length == 1) {
            List<String> operands = Expressions.values(b, e.left, e.comparators[0]);
            return result(e.ops[0], operands.get(0), operands.get(1));
        }
        String result = b.temporary(Body.Slot.VALUE);
        String left = b.hold(Expressions.value(b, e.left));
        int end = b.label();
        for (int i = 0; i < e.ops.length; i++) {
            if (i > 0) {
                b.jumpIf("!" + Go.call("py.Truth", result), end);
            }
            String right = b.hold(Expressions.value(b, e.comparators[i]));
            b.emit(result + " = " + result(e.ops[i], left, right));
            left = right;
        }
        b.place(end);
        return result;
    }

    private static String result(CmpOpTy operator, String left, String right) {
        return switch (operator) {
            case Eq, Lt, Gt -> Go.call("py.Compare", "py." + operator, left, right);
            case NotEq -> Go.call("py.Compare", "py.Ne", left, right);
            case LtE -> Go.call("py.Compare", "py.Le", left, right);
            case GtE -> Go.call("py.Compare", "py.Ge", left, right);
            case Is, IsNot, In, NotIn -> Go.call("py.Bool", holds(operator, left, right));
        };
    }
}
