package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.AbstractParser;
import com.oracle.graal.python.pegparser.FutureFeature;
import com.oracle.graal.python.pegparser.InputType;
import com.oracle.graal.python.pegparser.Parser;
import com.oracle.graal.python.pegparser.ParserCallbacks;
import com.oracle.graal.python.pegparser.scope.ScopeEnvironment;
import com.oracle.graal.python.pegparser.sst.ArgTy;
import com.oracle.graal.python.pegparser.sst.ArgumentsTy;
import com.oracle.graal.python.pegparser.sst.ConstantValue;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.ModTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import com.oracle.graal.python.pegparser.sst.TypeParamTy;
import com.oracle.graal.python.pegparser.tokenizer.SourceRange;
import dev.joulebox.python.translate.source.SourceFile;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs the parser, and evens out its trees. */
final class Syntax {
    private static final int PYTHON_MINOR = 12;

    private static final ClassValue<Field[]> FIELDS = new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
            return type.getFields();
        }
    };

    private Syntax() {}

    static List<StmtTy> parse(SourceFile source) {
        var errors = new Errors(source);
        var flags = EnumSet.noneOf(AbstractParser.Flags.class);
        var module = (ModTy.Module) new Parser(source.text(), errors, InputType.FILE, flags, PYTHON_MINOR).parse();
        // Only for its errors, such as a nonlocal name that nothing binds.
        ScopeEnvironment.analyze(module, errors, EnumSet.noneOf(FutureFeature.class));
        return list(module.body);
    }

    /** The parser leaves out some arrays that are empty. */
    static <T> List<T> list(T @Nullable [] items) {
        return items == null ? List.of() : Arrays.asList(items);
    }

    static List<SSTNode> children(SSTNode node) {
        var children = new ArrayList<SSTNode>();
        for (Field field : FIELDS.get(node.getClass())) {
            Object value;
            try {
                value = field.get(node);
            } catch (IllegalAccessException e) {
                throw new LinkageError("a public field of the parser cannot be read", e);
            }
            for (Object item : value instanceof Object[] items ? items : new Object[] {value}) {
                if (item instanceof SSTNode child) {
                    children.add(child);
                }
            }
        }
        return children;
    }

    static boolean contains(SSTNode node, Predicate<SSTNode> wanted) {
        return wanted.test(node) || children(node).stream().anyMatch(child -> child != null && contains(child, wanted));
    }

    static int line(SSTNode node) {
        return node.getSourceRange().startLine;
    }

    /** Gives the value of a string literal, or null for anything else. */
    static @Nullable String text(SSTNode node) {
        return node instanceof ExprTy.Constant constant && constant.value.kind == ConstantValue.Kind.CODEPOINTS
                ? constant.value.getCodePoints().toJavaString()
                : null;
    }

    /** Gives "" for what is neither a name nor an attribute. */
    static String lastName(SSTNode node) {
        return node instanceof ExprTy.Name name ? name.id : node instanceof ExprTy.Attribute dotted ? dotted.attr : "";
    }

    /** Gives the text of a dotted name, or null for anything else. */
    static @Nullable String path(ExprTy e) {
        if (e instanceof ExprTy.Attribute attribute) {
            String owner = path(attribute.value);
            return owner == null ? null : owner + "." + attribute.attr;
        }
        return e instanceof ExprTy.Name name ? name.id : null;
    }

    /** How a computed string is known to start. The name of the module's own package counts as nothing. */
    static String prefix(ExprTy e) {
        if (e instanceof ExprTy.JoinedStr joined && !list(joined.values).isEmpty()) {
            boolean isOwn = joined.values.length > 1
                    && joined.values[0] instanceof ExprTy.FormattedValue field
                    && isOwnName(field.value);
            return prefix(joined.values[isOwn ? 1 : 0]);
        } else if (e instanceof ExprTy.BinOp binary) {
            return prefix(isOwnName(binary.left) ? binary.right : binary.left);
        } else if (e instanceof ExprTy.Call call
                && call.func instanceof ExprTy.Attribute method
                && method.attr.equals("format")) {
            return prefix(method.value);
        }
        return Objects.requireNonNullElse(text(e), "").split("[%{]", -1)[0];
    }

    private static boolean isOwnName(ExprTy e) {
        return lastName(e).equals("__name__") || lastName(e).equals("__package__");
    }

    static @Nullable ExprTy docstring(List<StmtTy> body) {
        return !body.isEmpty() && body.get(0) instanceof StmtTy.Expr first && text(first.value) != null
                ? first.value
                : null;
    }

    static String name(TypeParamTy parameter) {
        if (parameter instanceof TypeParamTy.TypeVar variable) {
            return variable.name;
        }
        return parameter instanceof TypeParamTy.ParamSpec spec
                ? spec.name
                : ((TypeParamTy.TypeVarTuple) parameter).name;
    }

    /** Lists the parameters in the order written. */
    static List<ArgTy> parameters(@Nullable ArgumentsTy arguments) {
        var all = new ArrayList<ArgTy>();
        if (arguments != null) {
            all.addAll(list(arguments.posOnlyArgs));
            all.addAll(list(arguments.args));
            all.add(arguments.varArg);
            all.addAll(list(arguments.kwOnlyArgs));
            all.add(arguments.kwArg);
            all.removeIf(parameter -> parameter == null);
        }
        return all;
    }

    /** Gives an async def as a plain one, since they have the same parts. */
    static StmtTy.FunctionDef plain(StmtTy.AsyncFunctionDef d) {
        return new StmtTy.FunctionDef(
                d.name, d.args, d.body, d.decoratorList, d.returns, d.typeComment, d.typeParams, d.getSourceRange());
    }

    private record Errors(SourceFile source) implements ParserCallbacks {
        @Override
        public void safePointPoll() {}

        @Override
        public RuntimeException reportIncompleteSource(int line) {
            throw source.refusal(line, 0, "SyntaxError: unexpected end of file");
        }

        @Override
        public RuntimeException onError(ErrorType type, SourceRange range, String message) {
            String kind = switch (type) {
                case Indentation -> "IndentationError";
                case Tab -> "TabError";
                default -> "SyntaxError";
            };
            throw source.refusal(range.startLine, range.startColumn, kind + ": " + message);
        }

        @Override
        public void onWarning(WarningType type, SourceRange range, String message) {}
    }
}
