package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.sst.CmpOpTy;
import com.oracle.graal.python.pegparser.sst.ConstantValue;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.OperatorTy;
import com.oracle.graal.python.pegparser.sst.UnaryOpTy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes arithmetic and comparisons inline, for operands that turn out to be all small ints or all floats.
 *
 * <p>An expression's operands are evaluated first, into variables. Then its operators are tried on Go's numbers, which
 * has no effect unless every guard holds. Otherwise the object model does them all again, and so decides everything
 * about overflow, other classes and errors. An operator is never put off past an operand whose evaluation could be seen.
 */
final class Arithmetic {
    /** A longer expression is done in parts, since each operator nests Go's blocks deeper. */
    private static final int MOST_OPERATORS = 12;
    /** A float holds every int up to this. */
    private static final long MOST_EXACT = 1L << 53;

    private static final Map<CmpOpTy, String> COMPARISONS = Map.of(
            CmpOpTy.Eq,
            "==",
            CmpOpTy.NotEq,
            "!=",
            CmpOpTy.Lt,
            "<",
            CmpOpTy.LtE,
            "<=",
            CmpOpTy.Gt,
            ">",
            CmpOpTy.GtE,
            ">=");

    private sealed interface Term {
        /** Gives the Go expression that leaves everything to the object model. */
        String general();

        Stream<Term> parts();
    }

    /** A variable, or a constant with its number, which is a Long or a Double. */
    private record Operand(String general, @Nullable Number number) implements Term {
        @Override
        public Stream<Term> parts() {
            return Stream.of(this);
        }
    }

    private record Operation(OperatorTy operator, boolean inPlace, Term left, Term right) implements Term {
        @Override
        public String general() {
            return Go.call(
                    (inPlace ? "py.I" : "py.") + Expressions.operator(operator), left.general(), right.general());
        }

        @Override
        public Stream<Term> parts() {
            return Stream.concat(Stream.concat(left.parts(), right.parts()), Stream.of(this));
        }
    }

    private Arithmetic() {}

    /** Tells whether an operator is worth trying on numbers. */
    static boolean suits(OperatorTy operator, ExprTy left, ExprTy right) {
        return operator != OperatorTy.Pow && operator != OperatorTy.MatMult && mayBeNumber(left) && mayBeNumber(right);
    }

    static boolean suits(CmpOpTy operator, ExprTy left, ExprTy right) {
        return COMPARISONS.containsKey(operator) && mayBeNumber(left) && mayBeNumber(right);
    }

    static boolean mayBeIndex(ExprTy e) {
        return mayBeNumber(e) && !(e instanceof ExprTy.UnaryOp);
    }

    private static boolean mayBeNumber(ExprTy e) {
        if (e instanceof ExprTy.BinOp binary) {
            return mayBeNumber(binary.left) && mayBeNumber(binary.right);
        }
        return number(e) != null
                || e instanceof ExprTy.Name
                || e instanceof ExprTy.Attribute
                || e instanceof ExprTy.Call
                || e instanceof ExprTy.IfExp
                || e instanceof ExprTy.UnaryOp
                || (e instanceof ExprTy.Subscript item && !(item.slice instanceof ExprTy.Slice));
    }

    /** Gives null unless the expression is a literal that Go can write: a small int, or a finite float but -0.0. */
    private static @Nullable Number number(ExprTy e) {
        boolean isNegative = e instanceof ExprTy.UnaryOp unary && unary.op == UnaryOpTy.USub;
        if (!((isNegative ? ((ExprTy.UnaryOp) e).operand : e) instanceof ExprTy.Constant constant)) {
            return null;
        } else if (constant.value.kind == ConstantValue.Kind.LONG && constant.value.getLong() < 1L << 62) {
            return Long.valueOf(isNegative ? -constant.value.getLong() : constant.value.getLong());
        } else if (constant.value.kind != ConstantValue.Kind.DOUBLE) {
            return null;
        }
        double size = constant.value.getDouble();
        return Double.isFinite(size) && (size != 0 || !isNegative) ? Double.valueOf(isNegative ? -size : size) : null;
    }

    static String value(Body b, ExprTy.BinOp e) {
        return settle(b, term(b, e)).general();
    }

    /** Gives the result of an augmented assignment, from the expression that reads its target. */
    static String augmented(Body b, OperatorTy operator, String target, ExprTy value) {
        return settle(b, operation(b, operator, true, new Operand(b.operand(target), null), value))
                .general();
    }

    /** Jumps to a label if a comparison's truth is as wanted. */
    static void jump(Body b, CmpOpTy operator, ExprTy left, ExprTy right, boolean wanted, int label) {
        Term first = before(b, term(b, left), right);
        compare(b, operator, first, term(b, right), wanted, label);
    }

    /** The same for one link of a chain, whose operands have been evaluated. */
    static void jumpUnless(Body b, CmpOpTy operator, String left, String right, int label) {
        compare(b, operator, new Operand(b.operand(left), null), new Operand(b.operand(right), null), false, label);
    }

    private static void compare(Body b, CmpOpTy operator, Term left, Term right, boolean wanted, int label) {
        int past = b.label();
        String not = wanted ? "" : "!";
        // The object model compares two floats about as fast.
        boolean isBare = left instanceof Operand && right instanceof Operand;
        for (Attempt attempt : attempts(List.of(left, right), isBare)) {
            String test = attempt.of(left) + " " + COMPARISONS.get(operator) + " " + attempt.of(right);
            b.shortcut(attempt.guards, "if " + not + "(" + test + ") { " + b.goTo(label) + " }", past);
        }
        b.jumpIf(not + Conditions.holds(operator, left.general(), right.general()), label);
        b.place(past);
    }

    private static Term term(Body b, ExprTy e) {
        if (e instanceof ExprTy.BinOp binary && suits(binary.op, binary.left, binary.right)) {
            return operation(b, binary.op, false, term(b, binary.left), binary.right);
        }
        Number number = number(e);
        String value = Expressions.value(b, e);
        return new Operand(number == null ? b.operand(value) : value, number);
    }

    private static Term operation(Body b, OperatorTy operator, boolean inPlace, Term left, ExprTy right) {
        Term first = before(b, left, right);
        var whole = new Operation(operator, inPlace, first, term(b, right));
        return whole.parts().count() > 2 * MOST_OPERATORS ? settle(b, whole) : whole;
    }

    /** Completes a term now, unless nothing could tell that it waited for the next operand. */
    private static Term before(Body b, Term term, ExprTy next) {
        if (isInert(b, next) || (term instanceof Operand operand && operand.number != null)) {
            return term;
        }
        return term instanceof Operand ? new Operand(b.operand(term.general(), next), null) : settle(b, term);
    }

    /** Tells whether {@link #term} emits nothing for an expression. */
    private static boolean isInert(Body b, ExprTy e) {
        return inertParts(b, e) <= 2 * MOST_OPERATORS;
    }

    private static int inertParts(Body b, ExprTy e) {
        if (e instanceof ExprTy.BinOp binary && suits(binary.op, binary.left, binary.right)) {
            return 1 + inertParts(b, binary.left) + inertParts(b, binary.right);
        }
        boolean isInert = number(e) != null || (e instanceof ExprTy.Name name && Names.isBoundLocal(b, name.id));
        return isInert ? 1 : 2 * MOST_OPERATORS + 1;
    }

    private static Term settle(Body b, Term term) {
        if (term instanceof Operand) {
            return term;
        }
        String result = b.scratch();
        int done = b.label();
        for (Attempt attempt : attempts(List.of(term), false)) {
            String number = attempt.of(term);
            if (attempt.isFloat) {
                attempt.guards.add(number + " == " + number); // The object model numbers the NaNs.
            }
            b.shortcut(attempt.guards, result + " = " + Go.call(attempt.isFloat ? "py.F" : "py.I", number), done);
        }
        b.emit(result + " = " + term.general());
        b.place(done);
        return new Operand(result, null);
    }

    /** Chooses the kinds of number that the operands are likely to be. */
    private static List<Attempt> attempts(List<Term> terms, boolean prefersInts) {
        List<Term> parts = terms.stream().flatMap(Term::parts).toList();
        boolean ints = parts.stream().allMatch(Arithmetic::suitsInts);
        // As in "i + 1", which counts.
        boolean counts = prefersInts || (parts.size() == 3 && parts.stream().anyMatch(Arithmetic::isWhole));
        boolean floats = parts.stream().allMatch(Arithmetic::suitsFloats) && !(ints && counts);
        return Stream.of(false, true)
                .filter(isFloat -> isFloat ? floats : ints)
                .map(Attempt::new)
                .toList();
    }

    private static boolean isWhole(Term term) {
        return term instanceof Operand operand && operand.number instanceof Long;
    }

    private static boolean suitsInts(Term term) {
        return term instanceof Operation operation
                ? operation.operator != OperatorTy.Div
                : !(((Operand) term).number instanceof Double);
    }

    private static boolean suitsFloats(Term term) {
        if (term instanceof Operand operand) {
            return !(operand.number instanceof Long whole) || Math.abs(whole) <= MOST_EXACT;
        }
        var operation = (Operation) term;
        return switch (operation.operator) {
            case Add, Sub, Mult -> !isWhole(operation.left) || !isWhole(operation.right);
            case Div -> true;
            default -> false;
        };
    }

    /** The headers of nested Go if statements, which compute terms on one kind of number. */
    private static final class Attempt {
        final boolean isFloat;
        final List<String> guards = new ArrayList<>();
        private final Map<Term, String> computed = new HashMap<>();

        Attempt(boolean isFloat) {
            this.isFloat = isFloat;
        }

        /** Gives the Go variable with a term's number. Constants get one too, so that Go's own rules never apply. */
        String of(Term term) {
            String known = computed.get(term);
            if (known == null) {
                known = term instanceof Operation operation ? apply(operation) : read((Operand) term);
                computed.put(term, known);
            }
            return known;
        }

        private String read(Operand operand) {
            if (operand.number != null) {
                return define(isFloat ? "float64(" + operand.number + ")" : operand.number.toString());
            }
            String boxed = "x" + guards.size();
            guards.add(boxed + ", ok := " + operand.general + (isFloat ? ".(py.Float); ok" : ".(py.Int); ok"));
            return define(boxed + ".Value()");
        }

        private String apply(Operation operation) {
            String x = of(operation.left);
            String y = of(operation.right);
            return isFloat ? onFloats(operation.operator, x, y) : onInts(operation.operator, x, y);
        }

        /** The conversions keep Go from fusing a product with a sum, which would round once for both. */
        private String onFloats(OperatorTy operator, String x, String y) {
            return switch (operator) {
                case Add -> define(x + " + " + y);
                case Sub -> define(x + " - " + y);
                case Mult -> define("float64(" + x + " * " + y + ")");
                default -> given(y + " != 0", "float64(" + x + " / " + y + ")");
            };
        }

        private String onInts(OperatorTy operator, String x, String y) {
            Function<String, String> spell = form -> form.replace("X", x).replace("Y", y);
            return switch (operator) {
                case Add -> fitting(define(spell.apply("X + Y")));
                case Sub -> fitting(define(spell.apply("X - Y")));
                case Mult -> given(spell.apply("py.ProductFits(X, Y)"), spell.apply("X * Y"));
                case FloorDiv -> given(spell.apply("Y > 0"), spell.apply("X/Y + (X%Y)>>63"));
                case Mod -> given(spell.apply("Y > 0"), spell.apply("X%Y + Y&((X%Y)>>63)"));
                case LShift -> fitting(given(spell.apply("uint(Y) < 62 && X<<Y>>Y == X"), spell.apply("X << Y")));
                case RShift -> given(spell.apply("Y >= 0"), spell.apply("X >> Y"));
                case BitAnd -> define(spell.apply("X & Y"));
                case BitOr -> define(spell.apply("X | Y"));
                case BitXor -> define(spell.apply("X ^ Y"));
                case Div, Pow, MatMult -> throw new IllegalStateException(operator + " is not done on ints");
            };
        }

        private String given(String condition, String expression) {
            guards.add(condition);
            return define(expression);
        }

        private String fitting(String number) {
            guards.add(Go.call("py.Fits", number));
            return number;
        }

        private String define(String expression) {
            String name = "x" + guards.size();
            guards.add(name + " := " + expression + "; true");
            return name;
        }
    }
}
