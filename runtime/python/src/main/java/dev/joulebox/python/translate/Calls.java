package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.KeywordTy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Translates calls. */
final class Calls {
    private Calls() {}

    static String call(Body b, ExprTy.Call e) {
        return Claims.consume(b, e, () -> plain(b, e));
    }

    private static String plain(Body b, ExprTy.Call e) {
        List<ExprTy> arguments = list(e.args);
        List<KeywordTy> keywords = list(e.keywords);
        if (e.func instanceof ExprTy.Name name && arguments.isEmpty() && keywords.isEmpty()) {
            String special = ofScope(b, name.id);
            if (special != null) {
                return special;
            }
        }
        int line = e.func instanceof ExprTy.Attribute ? e.func.getSourceRange().endLine : Syntax.line(e);
        List<String> names = keywordNames(b, keywords);
        if (Displays.hasStar(arguments) || names.size() < keywords.size()) {
            String function = b.hold(Expressions.value(b, e.func));
            String positional = b.hold(
                    arguments.size() == 1 && arguments.get(0) instanceof ExprTy.Starred all
                            ? Go.call("py.Spread", Expressions.value(b, all.value))
                            : Displays.listOf(b, arguments));
            String named = keywords.size() == 1 && names.isEmpty()
                    ? Go.call("py.OnlyKeywords", function, b.hold(Expressions.value(b, keywords.get(0).value)))
                    : keywords(b, function, keywords);
            b.line(line);
            return Go.call("py.Apply", function, Go.call("py.ListItems", positional), named);
        }
        var operands = new ArrayList<Supplier<String>>();
        operands.add(() -> e.func instanceof ExprTy.Attribute method
                ? b.callee(Go.call(b.attribute(method.attr) + ".Method", Expressions.value(b, method.value)))
                : Expressions.value(b, e.func));
        operands.addAll(Expressions.deferred(b, arguments));
        keywords.forEach(keyword -> operands.add(() -> Expressions.value(b, keyword.value)));
        var values = new ArrayList<>(Expressions.atLine(b, line, b.inOrder(operands)));
        if (!names.isEmpty()) {
            values.add(1, b.unit.keywordNames(names));
        }
        String receiver = e.func instanceof ExprTy.Attribute ? values.remove(0) : "py";
        Claims.Claim claim = b.claims.get(e);
        if (claim != null) {
            receiver = e.func instanceof ExprTy.Attribute
                    ? receiver + ".Claim(" + claim.label() + ")"
                    : Go.call("py.Claim", "" + claim.label(), values.remove(0));
        }
        return Go.call(receiver + (names.isEmpty() ? ".Call" : ".CallKw"), values);
    }

    private static List<String> keywordNames(Body b, List<KeywordTy> keywords) {
        var names = new ArrayList<String>();
        var seen = new HashSet<String>();
        for (KeywordTy keyword : keywords) {
            if (keyword.arg != null && !seen.add(keyword.arg)) {
                throw b.syntaxError(keyword, "keyword argument repeated: " + keyword.arg);
            } else if (keyword.arg != null) {
                names.add(keyword.arg);
            }
        }
        return names;
    }

    /** Gives a Go *py.Dict, or nil, for the keywords of a call or of a class statement. */
    static String keywords(Body b, String function, List<KeywordTy> keywords) {
        if (keywords.isEmpty()) {
            return "nil";
        }
        String all = Go.call("py.AsKeywords", b.hold("py.DictOf()"));
        for (KeywordTy keyword : keywords) {
            String value = Expressions.value(b, keyword.value);
            String mapping = keyword.arg == null ? value : Go.call("py.DictOf", b.unit.string(keyword.arg), value);
            b.emit(Go.call("py.AddKeywords", all, function, mapping));
        }
        return all;
    }

    /** Translates the builtins that look at the caller's scope when they have no arguments; gives null for others. */
    private static @Nullable String ofScope(Body b, String name) {
        if (!b.unit.scopes.isBuiltin(b.scope, name)) {
            return null;
        }
        String self = b.scope.host().firstParameter;
        return switch (name) {
            case "locals", "vars" -> Names.locals(b);
            case "dir" -> Go.call("py.Sorted", Names.locals(b), "nil", "false");
            case "super" ->
                self == null || b.scope.resolve("__class__") == null
                        ? null
                        : Go.call("py.NewSuper", Names.load(b, "__class__"), Names.load(b, self));
            default -> null;
        };
    }
}
