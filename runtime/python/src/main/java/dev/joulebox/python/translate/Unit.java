package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.sst.ConstantValue;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import dev.joulebox.python.translate.source.Refusal;
import dev.joulebox.python.translate.source.SourceFile;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** One module on its way to Go, with the package-level declarations that its functions share. */
public final class Unit {
    public static final String MODULE_PATH = "joulebox/python";
    /** The path of the script, which no import finds. */
    public static final String SCRIPT = "<script>";

    /** Bounds what inline code adds to the time that Go takes to compile a module. Half is kept for loops. */
    static final int MOST_SHORTCUTS = 800;

    public enum Role {
        /** The program's own code, in which a forbidden name is refused before anything runs. */
        OWN,
        /** Other code that a program brings, in which a forbidden name raises when it is reached. */
        PACKAGE,
        LIBRARY
    }

    public final Role role;
    /** Where the guest finds a program's module. It is "" for the library's, and for text that {@code exec} runs. */
    public final String path;

    public final Survey survey;
    /** Whether a failed assert shows its values, as in a test file. */
    public boolean explainsAsserts;

    /** As at the interactive prompt, the value of each expression statement is printed. */
    boolean isExample;

    final SourceFile source;
    final Scopes scopes;
    /** The forbidden modules whose guarded import fails. */
    Set<String> absent = Set.of();
    /** Whether a variable holds its value until its function returns, and not only until its last use. */
    public boolean keepsLocals;
    /** The pieces of inline code so far. */
    int shortcuts;
    /** The Go variable that describes the module. */
    String name = "";

    final List<StmtTy> statements;
    private String prefix = "";
    private final StringBuilder data = new StringBuilder();
    private final StringBuilder functions = new StringBuilder();
    private final Map<String, String> shared = new HashMap<>();
    private int declared;

    private Unit(Role role, String path, SourceFile source) {
        this(role, path, source, Syntax.parse(source));
    }

    private Unit(Role role, String path, SourceFile source, List<StmtTy> statements) {
        this.role = role;
        this.path = path;
        this.source = source;
        this.statements = statements;
        scopes = new Scopes(source, statements);
        survey = new Survey(statements);
    }

    /** {@code file} is the module's path below the library's root. */
    public static Unit ofLibrary(String module, String file, String text) {
        var unit = new Unit(
                Role.LIBRARY,
                "",
                new SourceFile(module, "<joulebox>/" + file, text, text.lines().toList()));
        unit.keepsLocals = Lifetimes.LIBRARY_MODULES.contains(module);
        return unit;
    }

    /** {@code shown} is what messages and tracebacks call the file. */
    public static Unit ofProgram(Role role, String shown, String path, byte[] text) {
        return new Unit(role, path, SourceFile.decode("", shown, text));
    }

    /** One of doctest's examples. The comment at its end, which doctest adds too, keeps it from other text for exec. */
    public static Unit ofExample(String example) {
        String text = example + "# example";
        var source = new SourceFile("", "<doctest>", text, text.lines().toList());
        Unit unit;
        try {
            unit = new Unit(Role.PACKAGE, "", source);
        } catch (Refusal refusal) {
            String problem = String.valueOf(refusal.getMessage()).replaceFirst("(?s).*?Error: ([^\n]*).*", "$1");
            String raise = "raise SyntaxError('" + problem.replaceAll("['\\\\]", "\\\\$0") + "')";
            unit = new Unit(Role.PACKAGE, "", source, Syntax.parse(new SourceFile("", "", raise, List.of(raise))));
        }
        unit.isExample = true;
        return unit;
    }

    /** The start of a Go file that holds units. */
    public static String header(String goPackage, List<String> linked) {
        var out =
                new StringBuilder("// Translated from Python by Joulebox.\n\npackage " + goPackage + "\n\nimport (\n");
        linked.forEach(imported -> out.append("\t_ \"" + imported + "\"\n"));
        return out + "\t\"" + MODULE_PATH + "/py\"\n)\n";
    }

    public String text() {
        return source.text();
    }

    public int lines() {
        return source.lines().size();
    }

    /** Tells whether a program could notice when an object is dropped. All of its modules must then keep locals. */
    public static boolean seeLifetimes(List<Unit> program) {
        return Lifetimes.show(program);
    }

    public Outline outline() {
        return Outliner.of(this, statements);
    }

    /** Refuses the program's own use of a forbidden module, unless the program has a module of that name. */
    public void checkImports(Predicate<String> isProgramsModule) {
        if (role == Role.OWN) {
            absent = Refusals.checkImports(this, isProgramsModule);
        }
    }

    /** Gives the module's declarations, and may be called once. The prefix keeps apart the modules of a Go package. */
    public String emit(String namePrefix) {
        prefix = namePrefix;
        name = prefix + "unit";
        String code = Definitions.module(this, statements);
        String identity = role == Role.LIBRARY
                ? "Name: " + Go.quote(source.module())
                : "Path: " + Go.quote(path) + ", Source: " + Go.quote(source.text());
        return "\nvar " + name + " = py.Unit{File: " + Go.quote(source.file()) + ", " + identity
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
        boolean isName =
                Arrays.stream(codePoints).allMatch(c -> c == '_' || (c < 0x80 && Character.isLetterOrDigit(c)));
        String rest = isName ? ", IsName: true" : extra == 0 ? "" : ", Extra: " + extra;
        return "&" + share("s", hint, "py.Str{S: " + Go.quote(codePoints) + rest + "}");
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
