package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.AliasTy;
import com.oracle.graal.python.pegparser.sst.ExceptHandlerTy;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What a module of a program imports and mentions, which decides the files to look for and what is refused. */
public final class Survey {
    static final Set<String> IMPORT_BY_NAME = Set.of("__import__", "import_module", "run_module", "importorskip");

    private static final Set<String> CATCH_IMPORT_ERROR =
            Set.of("ImportError", "ModuleNotFoundError", "Exception", "BaseException");
    private static final int LONGEST_PATH = 400;

    /** {@code level} counts the dots of a relative import. An optional one is expected to fail. */
    public record Import(String module, int level, boolean optional, int line, int column) {}

    public final List<Import> imports = new ArrayList<>();
    /** The identifiers and the names of attributes. */
    public final Set<String> words = new HashSet<>();
    /** The strings that could be a path or the name of a module. */
    public final Set<String> strings = new TreeSet<>();
    /** How the computed name of each imported module starts, which may be "". */
    public final Set<String> computedImports = new TreeSet<>();
    /** The string literals that are passed to {@code exec}. */
    public final List<String> executed = new ArrayList<>();
    /** The strings that have doctest's prompt in them. */
    public final List<String> prompts = new ArrayList<>();
    /** The first use of each member of an imported module, such as {@code os.remove}, under whatever alias. */
    public final Map<String, Import> members = new LinkedHashMap<>();

    boolean importsAll;

    private final Map<String, String> aliases = new HashMap<>();
    private final List<ExprTy.Attribute> attributes = new ArrayList<>();

    Survey(List<StmtTy> body) {
        body.forEach(statement -> visit(statement, false));
        attributes.forEach(attribute -> {
            String path = path(attribute);
            if (path != null) {
                members.putIfAbsent(path, at(attribute, path, 0, false));
            }
        });
    }

    private static Import at(SSTNode node, String module, int level, boolean optional) {
        return new Import(module, level, optional, Syntax.line(node), node.getSourceRange().startColumn);
    }

    /** Gives the dotted name of what an import has bound, under whatever alias. */
    @Nullable
    String path(ExprTy expression) {
        if (expression instanceof ExprTy.Attribute attribute) {
            String owner = path(attribute.value);
            return owner == null ? null : owner + "." + attribute.attr;
        }
        return expression instanceof ExprTy.Name name ? aliases.get(name.id) : null;
    }

    private void visit(SSTNode node, boolean guarded) {
        note(node, guarded);
        List<StmtTy> protectedPart = guardedPart(node);
        for (SSTNode child : Platform.possible(node)) {
            visit(child, guarded || (child instanceof StmtTy statement && protectedPart.contains(statement)));
        }
    }

    /** Gives the statements of a node in which a failed import is expected. */
    private static List<StmtTy> guardedPart(SSTNode node) {
        if (node instanceof StmtTy.Try attempt) {
            for (ExceptHandlerTy handler : list(attempt.handlers)) {
                ExprTy type = ((ExceptHandlerTy.ExceptHandler) handler).type;
                if (type == null || mentions(type, CATCH_IMPORT_ERROR)) {
                    return list(attempt.body);
                }
            }
        } else if (node instanceof StmtTy.With with && mentions(with.items[0], CATCH_IMPORT_ERROR)) {
            return list(with.body);
        }
        return List.of();
    }

    private static boolean mentions(SSTNode node, Set<String> names) {
        return names.contains(Syntax.lastName(node))
                || Syntax.children(node).stream().anyMatch(child -> mentions(child, names));
    }

    private void note(SSTNode node, boolean guarded) {
        String text = Syntax.text(node);
        words.add(Syntax.lastName(node));
        if (text != null && text.contains(">>>")) {
            prompts.add(text);
        }
        if (text != null && text.length() <= LONGEST_PATH && text.indexOf('\n') < 0) {
            strings.add(text);
        } else if (node instanceof ExprTy.Attribute attribute) {
            attributes.add(attribute);
        } else if (node instanceof StmtTy.Import statement) {
            for (AliasTy alias : statement.names) {
                imports.add(at(node, alias.name, 0, guarded));
                String root = Imports.root(alias.name);
                aliases.put(alias.asName != null ? alias.asName : root, alias.asName != null ? alias.name : root);
            }
        } else if (node instanceof StmtTy.ImportFrom statement) {
            noteFrom(statement, guarded);
        } else if (node instanceof ExprTy.Call call && !list(call.args).isEmpty()) {
            noteCall(call, guarded);
        }
    }

    private void noteCall(ExprTy.Call call, boolean guarded) {
        String callee = Syntax.lastName(call.func);
        String text = Syntax.text(call.args[0]);
        if (IMPORT_BY_NAME.contains(callee) && text == null) {
            computedImports.add(Syntax.prefix(call.args[0]));
        } else if (IMPORT_BY_NAME.contains(callee) && text != null) {
            String name = text.replaceFirst("^\\.+", "");
            imports.add(at(call, name, text.length() - name.length(), guarded || callee.equals("importorskip")));
            if (callee.equals("run_module")) {
                imports.add(at(call, name + ".__main__", 0, true));
            }
        } else if ((callee.equals("exec") || callee.equals("exec_")) && text != null) {
            executed.add(text);
        }
    }

    private void noteFrom(StmtTy.ImportFrom statement, boolean guarded) {
        String module = Objects.requireNonNullElse(statement.module, "");
        imports.add(at(statement, module, statement.level, guarded));
        for (AliasTy alias : statement.names) {
            String member = module.isEmpty() ? alias.name : module + "." + alias.name;
            imports.add(at(statement, member, statement.level, true));
            if (statement.level == 0) {
                members.putIfAbsent(member, at(statement, member, 0, guarded));
                aliases.put(alias.asName != null ? alias.asName : alias.name, member);
            }
            words.add(alias.name);
            importsAll |= alias.name.equals("*");
        }
    }
}
