package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.BoolOpTy;
import com.oracle.graal.python.pegparser.sst.ConstantValue;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.OperatorTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.UnaryOpTy;
import dev.joulebox.python.translate.Body.Slot;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates an expression to a Go expression of type py.V, which the caller must evaluate exactly once. */
final class Expressions {
    static final String LIST_ITEM = "list.Items[at]";

    private Expressions() {}

    /** Gives None for an expression that was left out. */
    static String value(Body b, @Nullable ExprTy e) {
        String kept = b.watched.get(e);
        if (kept == null) {
            return Claims.iterator(b, e, unwatched(b, e));
        }
        b.emit(kept + " = " + unwatched(b, e));
        return Claims.iterator(b, e, kept);
    }

    private static String unwatched(Body b, @Nullable ExprTy e) {
        if (e == null) {
            return b.constant(Go.NONE);
        } else if (e instanceof ExprTy.Constant constant) {
            return b.constant(b.unit.constant(constant.value));
        } else if (e instanceof ExprTy.Name name) {
            Refusals.checkName(b, name);
            return Names.load(b, name.id);
        } else if (e instanceof ExprTy.Attribute attribute) {
            boolean inline = b.inlines(e);
            return attribute(b, b.attribute(attribute.attr), value(b, attribute.value), inline);
        } else if (e instanceof ExprTy.Call call) {
            return Calls.call(b, call);
        } else if (e instanceof ExprTy.BinOp binary) {
            return Arithmetic.suits(binary.op, binary.left, binary.right) && b.inlines(e)
                    ? Arithmetic.value(b, binary)
                    : apply(b, e, "py." + operator(binary.op), values(b, binary.left, binary.right));
        } else if (e instanceof ExprTy.Subscript subscript && inlinesItem(b, subscript)) {
            String owner = b.operand(value(b, subscript.value), subscript.slice);
            return listItem(b, owner, b.operand(value(b, subscript.slice)));
        } else if (e instanceof ExprTy.Subscript subscript) {
            return subscript.slice instanceof ExprTy.Slice slice && slice.step == null
                    ? apply(b, e, "py.GetSlice", values(b, subscript.value, slice.lower, slice.upper))
                    : apply(b, e, "py.GetItem", values(b, subscript.value, subscript.slice));
        } else if (e instanceof ExprTy.Slice slice) {
            return Go.call("py.NewSlice", values(b, slice.lower, slice.upper, slice.step));
        } else if (e instanceof ExprTy.UnaryOp unary) {
            return unary(b, unary);
        } else if (e instanceof ExprTy.Compare compare) {
            return Conditions.comparison(b, compare);
        } else if (e instanceof ExprTy.JoinedStr joined) {
            return Go.call("py.Join", values(b, list(joined.values)));
        } else if (e instanceof ExprTy.FormattedValue field) {
            List<String> parts = values(b, field.value, field.formatSpec);
            String conversion = field.conversion > 0 ? "'" + (char) field.conversion + "'" : "0";
            return Go.call("py.Field", parts.get(0), conversion, field.formatSpec == null ? "nil" : parts.get(1));
        } else if (e instanceof ExprTy.Lambda lambda) {
            return Definitions.lambda(b, lambda);
        } else if (!Comprehensions.clauses(e).isEmpty()) {
            return Comprehensions.value(b, e);
        }
        return withControlFlow(b, e);
    }

    static String attribute(Body b, String site, String owner, boolean inline) {
        if (!inline) {
            return Go.call(site + ".Get", owner);
        }
        String object = b.operand(owner);
        String result = b.scratch();
        int done = b.label();
        b.shortcut(List.of(result + " = " + Go.call(site + ".Slot", object) + "; " + result + " != nil"), "", done);
        b.emit(result + " = " + Go.call(site + ".Get", object));
        b.place(done);
        return result;
    }

    static boolean inlinesItem(Body b, ExprTy.Subscript e) {
        return b.loops > 0 && Arithmetic.mayBeIndex(e.slice) && b.inlines(e);
    }

    /** Gives the guards under which {@link #LIST_ITEM} is a subscript of two variables. */
    static List<String> isListItem(String owner, String key) {
        return List.of(
                "list, ok := " + owner + ".(*py.List); ok",
                "key, ok := " + key + ".(py.Int); ok",
                "at := key.Value(); uint(at) < uint(len(list.Items))");
    }

    static String listItem(Body b, String owner, String key) {
        String result = b.scratch();
        int done = b.label();
        b.shortcut(isListItem(owner, key), result + " = " + LIST_ITEM, done);
        b.emit(result + " = " + Go.call("py.GetItem", owner, key));
        b.place(done);
        return result;
    }

    static List<String> values(Body b, @Nullable ExprTy... expressions) {
        return values(b, Arrays.asList(expressions));
    }

    static List<String> values(Body b, List<? extends @Nullable ExprTy> expressions) {
        return b.inOrder(deferred(b, expressions));
    }

    static List<Supplier<String>> deferred(Body b, List<? extends @Nullable ExprTy> expressions) {
        var operands = new ArrayList<Supplier<String>>();
        for (ExprTy expression : expressions) {
            operands.add(() -> value(b, expression));
        }
        return operands;
    }

    private static String apply(Body b, ExprTy at, String function, List<String> operands) {
        return Go.call(function, atLine(b, Syntax.line(at), operands));
    }

    /** Makes a traceback show the right line of a statement that has several. */
    static List<String> atLine(Body b, int line, List<String> operands) {
        if (b.isAtLine(line)) {
            return operands;
        }
        var held = new ArrayList<String>();
        operands.forEach(operand -> held.add(b.hold(operand)));
        b.line(line);
        return held;
    }

    static String operator(OperatorTy operator) {
        return switch (operator) {
            case Mult -> "Mul";
            case MatMult -> "MatMul";
            case Div -> "TrueDiv";
            case BitOr -> "Or";
            case BitXor -> "Xor";
            case BitAnd -> "And";
            case Add, Sub, Mod, Pow, LShift, RShift, FloorDiv -> operator.name();
        };
    }

    static boolean isConstant(ExprTy e) {
        if (e instanceof ExprTy.UnaryOp unary && unary.op == UnaryOpTy.USub) {
            return unary.operand instanceof ExprTy.Constant number
                    && (number.value.kind == ConstantValue.Kind.LONG || number.value.kind == ConstantValue.Kind.DOUBLE);
        }
        return e instanceof ExprTy.Constant
                || (e instanceof ExprTy.Tuple tuple
                        && list(tuple.elements).stream().allMatch(Expressions::isConstant));
    }

    private static String unary(Body b, ExprTy.UnaryOp e) {
        if (isConstant(e)) {
            ConstantValue number = ((ExprTy.Constant) e.operand).value;
            return b.constant(
                    number.kind == ConstantValue.Kind.LONG
                            ? b.unit.integer(
                                    BigInteger.valueOf(number.getLong()).negate())
                            : b.unit.share("k", "", Go.call("py.Neg", b.unit.constant(number))));
        }
        return switch (e.op) {
            case Not -> "py.Bool(!" + Conditions.test(b, e.operand) + ")";
            case Invert -> Go.call("py.Invert", value(b, e.operand));
            case UAdd -> Go.call("py.Pos", value(b, e.operand));
            case USub -> Go.call("py.Neg", value(b, e.operand));
        };
    }

    private static String withControlFlow(Body b, ExprTy e) {
        if (e instanceof ExprTy.BoolOp chain) {
            String result = b.temporary(Slot.VALUE);
            int end = b.label();
            for (int i = 0; i < chain.values.length; i++) {
                if (i > 0) {
                    b.jumpIf((chain.op == BoolOpTy.And ? "!" : "") + Go.call("py.Truth", result), end);
                }
                b.emit(result + " = " + value(b, chain.values[i]));
            }
            b.place(end);
            return result;
        } else if (e instanceof ExprTy.IfExp choice) {
            String result = b.temporary(Slot.VALUE);
            int otherwise = b.label();
            int end = b.label();
            Conditions.jump(b, choice.test, false, otherwise);
            b.emit(result + " = " + value(b, choice.body));
            b.jump(end);
            b.place(otherwise);
            b.emit(result + " = " + value(b, choice.orElse));
            b.place(end);
            return result;
        } else if (e instanceof ExprTy.NamedExpr named) {
            String result = b.hold(value(b, named.value));
            b.maybe(() -> Targets.assign(b, named.target, result));
            return result;
        } else if (e instanceof ExprTy.Await await) {
            return await(b, e, value(b, await.value));
        } else if (e instanceof ExprTy.Yield yielded) {
            return suspend(b, e, "Yield", value(b, yielded.value), "Received");
        } else if (e instanceof ExprTy.YieldFrom from) {
            if (b.isAsync()) {
                throw b.syntaxError(e, "'yield from' inside async function");
            }
            String release = Claims.loop(b, from.value, false);
            String result = suspend(b, e, "YieldFrom", value(b, from.value), "Received");
            Claims.release(b, release);
            return result;
        }
        return Displays.value(b, e);
    }

    static String await(Body b, SSTNode at, String awaitable) {
        return suspend(b, at, "Await", awaitable, "Received");
    }

    /** Leaves the body through one method of the frame, and reads what resumed it with another. */
    static String suspend(Body b, SSTNode at, String leave, String operand, String receive) {
        if (leave.equals("Await") && !b.isAsync()) {
            throw b.syntaxError(at, "'await' outside async function; call asyncio.run on an 'async def' instead");
        } else if (b.kind == Body.Kind.PLAIN) {
            throw b.syntaxError(at, "'yield' outside function");
        }
        int resume = b.entry();
        b.emit("return f." + leave + "(" + resume + ", " + operand + ")");
        b.place(resume);
        return b.store(Slot.VALUE, "f." + receive + "()");
    }
}
