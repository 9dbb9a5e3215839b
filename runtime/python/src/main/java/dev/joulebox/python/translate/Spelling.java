package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;
import static java.util.stream.Collectors.joining;

import com.oracle.graal.python.pegparser.sst.ArgumentsTy;
import com.oracle.graal.python.pegparser.sst.BoolOpTy;
import com.oracle.graal.python.pegparser.sst.ComprehensionTy;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.OperatorTy;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes an expression as CPython writes a postponed annotation: evenly spaced, with the fewest parentheses. */
final class Spelling {
    /** How tightly an expression binds, loosest first. */
    private enum Level {
        TUPLE,
        TEST,
        OR,
        AND,
        NOT,
        COMPARISON,
        BIT_OR,
        BIT_XOR,
        BIT_AND,
        SHIFT,
        SUM,
        PRODUCT,
        SIGN,
        POWER,
        AWAIT,
        ATOM;

        Level tighter() {
            return EnumSet.range(this, ATOM).stream().skip(1).findFirst().orElse(ATOM);
        }
    }

    private record Spelt(String text, Level level) {}

    /** It stands on both sides of the number of a part that the guest computes, such as the repr of a float. */
    private static final String MARK = "\0";

    private final Body b;
    private final List<String> computed = new ArrayList<>();

    private Spelling(Body b) {
        this.b = b;
    }

    /** Translates an annotation: to its value, or under {@code from __future__ import annotations} to its text. */
    static String annotation(Body b, ExprTy annotation) {
        if (b.unit.survey.members.containsKey("__future__.annotations")) {
            return of(b, annotation);
        } else if (annotation instanceof ExprTy.Starred starred) {
            return "py.Unpack(" + Expressions.value(b, starred.value) + ", 1)[0]";
        }
        return Expressions.value(b, annotation);
    }

    /** Gives a Go expression for the text. */
    private static String of(Body b, ExprTy e) {
        var spelling = new Spelling(b);
        return spelling.toGo(spelling.test(e));
    }

    private String toGo(String text) {
        String[] parts = text.split(MARK, -1);
        for (int i = 0; i < parts.length; i++) {
            parts[i] = i % 2 == 0 ? b.unit.string(parts[i]) : computed.get(Integer.parseInt(parts[i]));
        }
        return parts.length == 1 ? b.constant(parts[0]) : Go.call("py.Join", parts);
    }

    private String compute(String go) {
        computed.add(go);
        return MARK + (computed.size() - 1) + MARK;
    }

    private String repr(String go) {
        return compute(Go.call("py.Field", go, "'r'", "nil"));
    }

    private String at(Level level, ExprTy e) {
        Spelt spelt = spell(e);
        return spelt.level.compareTo(level) < 0 ? "(" + spelt.text + ")" : spelt.text;
    }

    private String test(ExprTy e) {
        return at(Level.TEST, e);
    }

    private String optional(String prefix, @Nullable ExprTy e) {
        return e == null ? "" : prefix + test(e);
    }

    private String all(ExprTy @Nullable [] items) {
        return list(items).stream().map(this::test).collect(joining(", "));
    }

    private Spelt spell(ExprTy e) {
        if (e instanceof ExprTy.BinOp binary) {
            return binary(binary);
        } else if (e instanceof ExprTy.BoolOp chain) {
            Level level = chain.op == BoolOpTy.Or ? Level.OR : Level.AND;
            Stream<String> operands = Stream.of(chain.values).map(operand -> at(level.tighter(), operand));
            return new Spelt(operands.collect(joining(level == Level.OR ? " or " : " and ")), level);
        } else if (e instanceof ExprTy.UnaryOp unary) {
            return switch (unary.op) {
                case Not -> new Spelt("not " + at(Level.NOT, unary.operand), Level.NOT);
                case Invert -> new Spelt("~" + at(Level.SIGN, unary.operand), Level.SIGN);
                case UAdd -> new Spelt("+" + at(Level.SIGN, unary.operand), Level.SIGN);
                case USub -> new Spelt("-" + at(Level.SIGN, unary.operand), Level.SIGN);
            };
        } else if (e instanceof ExprTy.Compare compare) {
            return comparison(compare);
        } else if (e instanceof ExprTy.IfExp choice) {
            String text = at(Level.OR, choice.body) + " if " + at(Level.OR, choice.test) + " else ";
            return new Spelt(text + test(choice.orElse), Level.TEST);
        } else if (e instanceof ExprTy.Lambda lambda) {
            return new Spelt("lambda" + parameters(lambda.args) + ": " + test(lambda.body), Level.TEST);
        } else if (e instanceof ExprTy.Tuple tuple && !list(tuple.elements).isEmpty()) {
            return new Spelt(all(tuple.elements) + (tuple.elements.length == 1 ? "," : ""), Level.TUPLE);
        }
        return new Spelt(primary(e), Level.ATOM);
    }

    private Spelt binary(ExprTy.BinOp e) {
        Spelt operator = switch (e.op) {
            case BitOr -> new Spelt("|", Level.BIT_OR);
            case BitXor -> new Spelt("^", Level.BIT_XOR);
            case BitAnd -> new Spelt("&", Level.BIT_AND);
            case LShift -> new Spelt("<<", Level.SHIFT);
            case RShift -> new Spelt(">>", Level.SHIFT);
            case Add -> new Spelt("+", Level.SUM);
            case Sub -> new Spelt("-", Level.SUM);
            case Mult -> new Spelt("*", Level.PRODUCT);
            case MatMult -> new Spelt("@", Level.PRODUCT);
            case Div -> new Spelt("/", Level.PRODUCT);
            case FloorDiv -> new Spelt("//", Level.PRODUCT);
            case Mod -> new Spelt("%", Level.PRODUCT);
            case Pow -> new Spelt("**", Level.POWER);
        };
        Level level = operator.level;
        String left = at(e.op == OperatorTy.Pow ? level.tighter() : level, e.left);
        String right = at(e.op == OperatorTy.Pow ? level : level.tighter(), e.right);
        return new Spelt(left + " " + operator.text + " " + right, level);
    }

    private Spelt comparison(ExprTy.Compare e) {
        var text = new StringBuilder(at(Level.BIT_OR, e.left));
        for (int i = 0; i < e.ops.length; i++) {
            String operator = switch (e.ops[i]) {
                case Eq -> " == ";
                case NotEq -> " != ";
                case Lt -> " < ";
                case LtE -> " <= ";
                case Gt -> " > ";
                case GtE -> " >= ";
                case Is -> " is ";
                case IsNot -> " is not ";
                case In -> " in ";
                case NotIn -> " not in ";
            };
            text.append(operator).append(at(Level.BIT_OR, e.comparators[i]));
        }
        return new Spelt(text.toString(), Level.COMPARISON);
    }

    private String parameters(@Nullable ArgumentsTy a) {
        if (a == null) {
            return "";
        }
        var parts = new ArrayList<String>();
        Stream.concat(list(a.posOnlyArgs).stream(), list(a.args).stream()).forEach(each -> parts.add(each.arg));
        int required = parts.size() - list(a.defaults).size();
        for (int i = required; i < parts.size(); i++) {
            parts.set(i, parts.get(i) + optional("=", a.defaults[i - required]));
        }
        String space = parts.isEmpty() ? "" : " ";
        if (!list(a.posOnlyArgs).isEmpty()) {
            parts.add(a.posOnlyArgs.length, "/");
        }
        if (a.varArg != null || !list(a.kwOnlyArgs).isEmpty()) {
            parts.add(a.varArg == null ? "*" : "*" + a.varArg.arg);
        }
        for (int i = 0; i < list(a.kwOnlyArgs).size(); i++) {
            parts.add(a.kwOnlyArgs[i].arg + optional("=", a.kwDefaults[i]));
        }
        if (a.kwArg != null) {
            parts.add("**" + a.kwArg.arg);
        }
        return space + String.join(", ", parts);
    }

    private String primary(ExprTy e) {
        if (e instanceof ExprTy.Name name) {
            return name.id;
        } else if (e instanceof ExprTy.Constant constant) {
            return (constant.kind == null ? "" : "u") + constant(constant);
        } else if (e instanceof ExprTy.Attribute attribute) {
            String owner = at(Level.ATOM, attribute.value);
            return owner + (owner.matches("\\d+") ? " ." : ".") + attribute.attr;
        } else if (e instanceof ExprTy.Subscript item) {
            return at(Level.ATOM, item.value) + "[" + at(Level.TUPLE, item.slice) + "]";
        } else if (e instanceof ExprTy.Slice slice) {
            return optional("", slice.lower) + ":" + optional("", slice.upper) + optional(":", slice.step);
        } else if (e instanceof ExprTy.Starred starred) {
            return "*" + at(Level.BIT_OR, starred.value);
        } else if (e instanceof ExprTy.Call call) {
            return at(Level.ATOM, call.func) + arguments(call);
        } else if (e instanceof ExprTy.JoinedStr) {
            return "f" + repr(toGo(formatted(e)));
        }
        return display(e);
    }

    private String constant(ExprTy.Constant e) {
        String text = Syntax.text(e);
        if (text != null && text.matches("[ -~&&[^'\\\\]]*")) {
            return "'" + text + "'";
        }
        return switch (e.value.kind) {
            case NONE -> "None";
            case ELLIPSIS -> "...";
            case BOOLEAN -> e.value.getBoolean() ? "True" : "False";
            case LONG -> String.valueOf(e.value.getLong());
            default -> repr(b.unit.constant(e.value));
        };
    }

    private String arguments(ExprTy.Call call) {
        List<ExprTy> positional = list(call.args);
        if (positional.size() == 1 && list(call.keywords).isEmpty() && call.args[0] instanceof ExprTy.GeneratorExp) {
            return test(call.args[0]);
        }
        Stream<String> named =
                list(call.keywords).stream().map(each -> (each.arg == null ? "**" : each.arg + "=") + test(each.value));
        return Stream.concat(positional.stream().map(this::test), named).collect(joining(", ", "(", ")"));
    }

    /** Gives what stands between the quotes of an f-string. */
    private String formatted(ExprTy e) {
        if (e instanceof ExprTy.JoinedStr joined) {
            return list(joined.values).stream().map(this::formatted).collect(joining());
        } else if (e instanceof ExprTy.FormattedValue field) {
            String value = at(Level.OR, field.value);
            return (value.startsWith("{") ? "{ " : "{") + value
                    + (field.conversion > 0 ? "!" + (char) field.conversion : "")
                    + (field.formatSpec == null ? "" : ":" + formatted(field.formatSpec)) + "}";
        }
        return compute(b.unit.string(String.valueOf(Syntax.text(e)).replaceAll("[{}]", "$0$0")));
    }

    private String display(ExprTy e) {
        if (e instanceof ExprTy.Tuple) {
            return "()";
        } else if (e instanceof ExprTy.List display) {
            return "[" + all(display.elements) + "]";
        } else if (e instanceof ExprTy.Set display) {
            return "{" + all(display.elements) + "}";
        } else if (e instanceof ExprTy.Dict display) {
            var pairs = new ArrayList<String>();
            for (int i = 0; i < list(display.values).size(); i++) {
                ExprTy key = display.keys[i];
                ExprTy value = display.values[i];
                pairs.add(key == null ? "**" + at(Level.BIT_OR, value) : test(key) + ": " + test(value));
            }
            return "{" + String.join(", ", pairs) + "}";
        } else if (e instanceof ExprTy.ListComp made) {
            return "[" + test(made.element) + clauses(e) + "]";
        } else if (e instanceof ExprTy.SetComp made) {
            return "{" + test(made.element) + clauses(e) + "}";
        } else if (e instanceof ExprTy.DictComp made) {
            return "{" + test(made.key) + ": " + test(made.value) + clauses(e) + "}";
        } else if (e instanceof ExprTy.GeneratorExp made) {
            return "(" + test(made.element) + clauses(e) + ")";
        }
        throw b.syntaxError(e, "a yield, await or named expression cannot be used within an annotation");
    }

    private String clauses(ExprTy e) {
        var text = new StringBuilder();
        for (ComprehensionTy clause : Comprehensions.clauses(e)) {
            text.append(clause.isAsync ? " async for " : " for ").append(at(Level.TUPLE, clause.target));
            text.append(" in ").append(at(Level.OR, clause.iter));
            list(clause.ifs).forEach(condition -> text.append(" if ").append(at(Level.OR, condition)));
        }
        return text.toString();
    }
}
