package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ExprTy;
import java.util.ArrayList;
import java.util.List;

/** Translates tuples, lists, sets and dictionaries that are written out. */
final class Displays {
    /** A longer display is built piece by piece, since Go's compiler is slow on many values that are live at once. */
    private static final int MAX_AT_ONCE = 16;

    private Displays() {}

    static String value(Body b, ExprTy e) {
        String literal = Literals.large(e);
        if (literal != null) {
            return Expressions.isConstant(e) ? b.constant(b.unit.share("k", "", literal)) : literal;
        } else if (e instanceof ExprTy.Tuple tuple) {
            List<ExprTy> items = list(tuple.elements);
            if (Expressions.isConstant(e)) {
                return constants(b, items);
            }
            return isSimple(items)
                    ? Go.call("py.NewTuple", Expressions.values(b, items))
                    : Go.call("py.ListToTuple", pieceByPiece(b, items));
        } else if (e instanceof ExprTy.List display) {
            return listOf(b, list(display.elements));
        } else if (e instanceof ExprTy.Set display) {
            List<ExprTy> items = list(display.elements);
            return items.size() > 2 && allConstant(items)
                    ? Go.call("py.NewConstantSet", constants(b, items))
                    : "py.SetOf(py.ListItems(" + listOf(b, items) + ")...)";
        } else if (e instanceof ExprTy.Dict display) {
            return dictionary(b, pairs(display));
        }
        throw b.syntaxError(e, "can't use starred expression here");
    }

    static boolean hasStar(List<ExprTy> items) {
        return items.stream().anyMatch(ExprTy.Starred.class::isInstance);
    }

    private static boolean isSimple(List<ExprTy> items) {
        return items.size() <= MAX_AT_ONCE && !hasStar(items);
    }

    private static boolean allConstant(List<ExprTy> items) {
        return items.stream().allMatch(item -> item != null && Expressions.isConstant(item));
    }

    /** Gives a tuple that is made once. */
    private static String constants(Body b, List<ExprTy> items) {
        String values = String.join(", ", Expressions.values(b, items));
        return b.constant(b.unit.share("k", "", "&py.Tuple{Items: []py.V{" + values + "}}"));
    }

    static String listOf(Body b, List<ExprTy> items) {
        if (items.size() > 2 && allConstant(items)) {
            return "py.NewList(" + constants(b, items) + ".Items...)";
        }
        return isSimple(items) ? Go.call("py.NewList", Expressions.values(b, items)) : pieceByPiece(b, items);
    }

    private static String pieceByPiece(Body b, List<ExprTy> items) {
        String result = b.hold("py.NewList()");
        for (ExprTy item : items) {
            b.emit(
                    item instanceof ExprTy.Starred starred
                            ? Go.call("py.ListExtend", result, Expressions.value(b, starred.value))
                            : Go.call("py.ListAppend", result, Expressions.value(b, item)));
        }
        return result;
    }

    /** Gives keys and values in turn. A key is null where the display has {@code **mapping}. */
    static List<ExprTy> pairs(ExprTy.Dict display) {
        var pairs = new ArrayList<ExprTy>();
        for (int i = 0; i < list(display.keys).size(); i++) {
            pairs.add(display.keys[i]);
            pairs.add(display.values[i]);
        }
        return pairs;
    }

    private static String dictionary(Body b, List<ExprTy> pairs) {
        if (pairs.size() > 2 && allConstant(pairs)) {
            return "py.DictOf(" + constants(b, pairs) + ".Items...)";
        } else if (pairs.size() <= MAX_AT_ONCE && !pairs.contains(null)) {
            return Go.call("py.DictOf", Expressions.values(b, pairs));
        }
        String result = b.hold("py.DictOf()");
        for (int i = 0; i < pairs.size(); i += 2) {
            if (pairs.get(i) == null) {
                b.emit(Go.call("py.DictUpdate", result, Expressions.value(b, pairs.get(i + 1))));
            } else {
                List<String> pair = Expressions.values(b, pairs.get(i), pairs.get(i + 1));
                b.emit(Go.call("py.DictSet", result, pair.get(0), pair.get(1)));
            }
        }
        return result;
    }
}
