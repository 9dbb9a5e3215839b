package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;
import static java.util.stream.Collectors.joining;

import com.oracle.graal.python.pegparser.sst.BoolOpTy;
import com.oracle.graal.python.pegparser.sst.CmpOpTy;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.KeywordTy;
import com.oracle.graal.python.pegparser.sst.OperatorTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import com.oracle.graal.python.pegparser.sst.UnaryOpTy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * Translates assert. In a test file, the value of each part of the test is kept as it is evaluated, and a failure hands
 * them all to {@code _pytest/explain.py}, with a plan that gives the shape of the expression.
 */
final class Asserts {
    private final StringJoiner plan = new StringJoiner(" ");
    private final List<SSTNode> parts = new ArrayList<>();

    private Asserts() {}

    static void emit(Body b, StmtTy.Assert s) {
        int passed = b.label();
        if (b.unit.explainsAsserts) {
            new Asserts().explained(b, s, passed);
        } else {
            Conditions.jump(b, s.test, true, passed);
            b.emit("panic(py.AssertionFailed(" + (s.msg == null ? "" : Expressions.value(b, s.msg)) + "))");
        }
        b.place(passed);
    }

    private void explained(Body b, StmtTy.Assert s, int passed) {
        if (s.test instanceof ExprTy.Tuple tuple && !list(tuple.elements).isEmpty()) {
            b.emit(Go.call("py.Call", helper("always_true")));
        }
        describe(s.test);
        String unset = b.unit.string(plan.toString());
        var arguments = new ArrayList<>(List.of(helper("failed"), unset, unset));
        for (SSTNode part : parts) {
            String kept = b.store(Body.Slot.VALUE, unset);
            b.watched.put(part, kept);
            arguments.add(kept);
        }
        b.jumpIf(Go.call("py.Truth", Expressions.value(b, s.test)), passed);
        b.watched.clear();
        if (s.msg != null) {
            arguments.set(2, b.hold(Expressions.value(b, s.msg)));
        }
        b.line(Syntax.line(s));
        b.emit("panic(" + Go.call("py.Raise", Go.call("py.Call", arguments), "nil") + ")");
    }

    private static String helper(String name) {
        return Go.call("py.GetAttr", Imports.load("_pytest.explain"), Go.quote(name));
    }

    private void describe(SSTNode e) {
        if (e instanceof ExprTy.Name name) {
            add(e, "name " + name.id, List.of());
        } else if (e instanceof ExprTy.Attribute attribute) {
            add(e, "attribute " + attribute.attr, List.of(attribute.value));
        } else if (e instanceof ExprTy.Call call) {
            var operands = new ArrayList<SSTNode>(List.of(call.func));
            operands.addAll(list(call.args));
            operands.addAll(list(call.keywords));
            add(e, "call -", operands);
        } else if (e instanceof KeywordTy keyword) {
            String kind = keyword.arg == null ? "prefix " : "keyword ";
            add(e, kind + Objects.requireNonNullElse(keyword.arg, "**"), List.of(keyword.value));
        } else if (e instanceof ExprTy.Starred starred) {
            add(e, "prefix *", List.of(starred.value));
        } else if (e instanceof ExprTy.UnaryOp unary && !Expressions.isConstant(unary)) {
            add(e, "prefix " + sign(unary.op), List.of(unary.operand));
        } else if (e instanceof ExprTy.BinOp binary) {
            add(e, "infix " + sign(binary.op), List.of(binary.left, binary.right));
        } else if (e instanceof ExprTy.BoolOp chain) {
            add(e, chain.op == BoolOpTy.And ? "infix and" : "infix or", list(chain.values));
        } else if (e instanceof ExprTy.Compare compare) {
            var operands = new ArrayList<SSTNode>(List.of(compare.left));
            operands.addAll(list(compare.comparators));
            add(e, "compare " + list(compare.ops).stream().map(Asserts::sign).collect(joining(",")), operands);
        } else {
            add(e, "value -", List.of());
        }
    }

    private void add(SSTNode part, String kindAndDetail, List<? extends SSTNode> operands) {
        parts.add(part);
        plan.add(kindAndDetail + " " + operands.size());
        operands.forEach(this::describe);
    }

    private static String sign(UnaryOpTy operator) {
        return switch (operator) {
            case Not -> "not";
            case Invert -> "~";
            case UAdd -> "+";
            case USub -> "-";
        };
    }

    private static String sign(OperatorTy operator) {
        return switch (operator) {
            case Add -> "+";
            case Sub -> "-";
            case Mult -> "*";
            case MatMult -> "@";
            case Div -> "/";
            case FloorDiv -> "//";
            case Mod -> "%";
            case Pow -> "**";
            case LShift -> "<<";
            case RShift -> ">>";
            case BitOr -> "|";
            case BitXor -> "^";
            case BitAnd -> "&";
        };
    }

    private static String sign(CmpOpTy operator) {
        return switch (operator) {
            case Eq -> "==";
            case NotEq -> "!=";
            case Lt -> "<";
            case LtE -> "<=";
            case Gt -> ">";
            case GtE -> ">=";
            case Is -> "is";
            case IsNot -> "is_not";
            case In -> "in";
            case NotIn -> "not_in";
        };
    }
}
