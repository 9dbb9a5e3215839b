package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ConstantValue;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.UnaryOpTy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a large display of constants as text for py.Literal, which describes the format. As code, a table of a few
 * thousand rows would take Go many seconds to compile.
 */
final class Literals {
    private static final int FEWEST_VALUES = 64;

    private final StringBuilder text = new StringBuilder();
    private int values;

    private Literals() {}

    /** Gives null for a display that is small, or holds anything else. */
    static @Nullable String large(ExprTy display) {
        var literal = new Literals();
        return literal.add(display) && literal.values >= FEWEST_VALUES
                ? Go.call("py.Literal", Go.quote(literal.text.toString()))
                : null;
    }

    private boolean add(@Nullable ExprTy e) {
        if (e instanceof ExprTy.List display) {
            return addAll('l', list(display.elements));
        } else if (e instanceof ExprTy.Tuple display) {
            return addAll('t', list(display.elements));
        } else if (e instanceof ExprTy.Dict display) {
            return addAll('d', Displays.pairs(display));
        } else if (e instanceof ExprTy.UnaryOp unary && unary.op == UnaryOpTy.USub && Expressions.isConstant(e)) {
            return addConstant(((ExprTy.Constant) unary.operand).value.negate());
        }
        return e instanceof ExprTy.Constant constant && addConstant(constant.value);
    }

    private boolean addAll(char kind, List<ExprTy> items) {
        head(kind, items.size());
        return items.stream().allMatch(this::add);
    }

    private boolean addConstant(ConstantValue value) {
        switch (value.kind) {
            case LONG -> head('i', value.getLong());
            case DOUBLE -> head('f', value.getDouble());
            case BOOLEAN -> head('b', value.getBoolean() ? 1 : 0);
            case NONE -> head('n', 0);
            case CODEPOINTS -> {
                String string = value.getCodePoints().toJavaString();
                head('s', string.codePoints().map(c -> 1 + Go.extraBytes(c)).sum());
                text.append(string);
                // Two lone surrogates in a row would read back as one character.
                return string.codePointCount(0, string.length())
                        == value.getCodePoints().getLength();
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void head(char kind, Number number) {
        values++;
        text.append(kind).append(number).append(';');
    }
}
