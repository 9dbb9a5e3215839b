package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.sst.ConstantValue;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** One module on its way to Go, with the package-level declarations that its functions share. */
final class Unit {
    final SourceFile source;
    final Scopes scopes;
    final Survey survey;
    final Refusals refusals;
    /** The Go variable that describes the module. */
    final String name;

    private final List<StmtTy> statements;
    private final String prefix;
    private final StringBuilder data = new StringBuilder();
    private final StringBuilder functions = new StringBuilder();
    private final Map<String, String> shared = new HashMap<>();
    private int declared;

    /** The prefix keeps apart the modules of one Go package. */
    Unit(SourceFile source, String prefix, Refusals refusals) {
        this.refusals = refusals;
        this.source = source;
        this.prefix = prefix;
        name = prefix + "unit";
        statements = Syntax.parse(source);
        scopes = new Scopes(source, statements);
        survey = new Survey(source, statements);
    }

    /** Gives the declarations of the module, with or without its text for tracebacks. */
    String emit(boolean withSource) {
        String code = Definitions.module(this, statements);
        return "\nvar " + name + " = py.Unit{Name: " + Go.quote(source.module()) + ", File: " + Go.quote(source.file())
                + ", IsPackage: " + source.isPackage() + ", Source: " + Go.quote(withSource ? source.text() : "")
                + "}\n\nfunc init() { py.Define(&" + name + ", &" + code + ") }\n" + functions + "\nvar (\n" + data
                + ")\n";
    }

    Refusal refusal(SSTNode at, String problem) {
        return source.refusal(Syntax.line(at), at.getSourceRange().startColumn, problem);
    }

    String declare(String kind, String hint, String value) {
        String variable = Go.identifier(prefix + kind, declared++, hint);
        data.append('\t').append(variable).append(" = ").append(value).append('\n');
        return variable;
    }

    /** Declares a value once, however often it is asked for. */
    String share(String kind, String hint, String value) {
        return shared.computeIfAbsent(value, key -> declare(kind, hint, value));
    }

    String function(String hint, String body) {
        String function = Go.identifier(prefix + "f", declared++, hint);
        functions.append("\nfunc " + function + "(f *py.Frame, a []py.V) py.V {\n" + body + "}\n");
        return function;
    }

    String global(String key) {
        return share("g", key, "py.Global{Name: " + Go.quote(key) + ", Unit: &" + name + "}");
    }

    String string(String text) {
        return string(text.codePoints().toArray(), text);
    }

    private String string(int[] codePoints, String hint) {
        int extra = 0;
        for (int codePoint : codePoints) {
            extra += Go.extraBytes(codePoint);
        }
        return "&"
                + share(
                        "s",
                        hint,
                        "py.Str{S: " + Go.quote(codePoints) + (extra == 0 ? "}" : ", Extra: " + extra + "}"));
    }

    String keywordNames(List<String> names) {
        var joined = new StringJoiner(", ", "[]*py.Str{", "}");
        names.forEach(keyword -> joined.add(string(keyword)));
        return share("n", "", joined.toString());
    }

    String constant(ConstantValue value) {
        return switch (value.kind) {
            case NONE -> Go.NONE;
            case ELLIPSIS -> "py.Ellipsis";
            case BOOLEAN -> value.getBoolean() ? "py.True" : "py.False";
            case LONG -> integer(BigInteger.valueOf(value.getLong()));
            case BIGINTEGER -> integer(value.getBigInteger());
            case DOUBLE -> share("k", "", Go.call("py.NewFloat", number(value.getDouble())));
            case COMPLEX -> share("k", "", "py.Complex(complex(0, " + number(value.getComplex()[1]) + "))");
            case BYTES -> "&" + share("k", "", "py.Bytes{B: []byte(" + Go.quote(value.getBytes()) + ")}");
            case CODEPOINTS -> {
                var text = value.getCodePoints();
                int[] all = Arrays.copyOfRange(text.getBuffer(), text.getOffset(), text.getOffset() + text.getLength());
                yield string(all, text.toJavaString());
            }
            case TUPLE, FROZENSET -> throw new IllegalStateException("the parser folds no constants");
        };
    }

    String integer(BigInteger n) {
        return n.bitLength() < 63 ? "py.I(" + n + ")" : share("k", "", "py.IntLiteral(\"" + n.toString(16) + "\")");
    }

    private static String number(double value) {
        return Double.isInfinite(value) ? "py.Infinity" : Double.toString(value);
    }
}
