package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.AliasTy;
import com.oracle.graal.python.pegparser.sst.ExceptHandlerTy;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.KeywordTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import com.oracle.graal.python.pegparser.sst.TypeParamTy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a module imports and mentions, which decides what is linked and what is refused. */
final class Survey {
    private static final Set<String> CATCH_IMPORT_ERROR =
            Set.of("ImportError", "ModuleNotFoundError", "Exception", "BaseException");
    private static final Set<String> IMPORT_BY_NAME = Set.of("__import__", "import_module", "run_module");

    /** An optional import is no reason to refuse the program. */
    record Import(String module, boolean optional, SSTNode at) {}

    final List<Import> imports = new ArrayList<>();
    final Set<String> words = new HashSet<>();
    /** The first use of each member of an imported module, such as {@code os.remove}, under whatever alias. */
    final Map<String, Import> members = new LinkedHashMap<>();

    boolean importsAll;

    private final SourceFile source;
    private final Map<String, String> aliases = new HashMap<>();
    private final List<ExprTy.Attribute> attributes = new ArrayList<>();

    Survey(SourceFile source, List<StmtTy> body) {
        this.source = source;
        body.forEach(statement -> visit(statement, false));
        for (ExprTy.Attribute attribute : attributes) {
            String path = path(attribute);
            if (path != null) {
                members.putIfAbsent(path, new Import(path, false, attribute));
            }
        }
        words.addAll(members.keySet());
    }

    private @Nullable String path(ExprTy expression) {
        if (expression instanceof ExprTy.Attribute attribute) {
            String owner = path(attribute.value);
            return owner == null ? null : owner + "." + attribute.attr;
        }
        return expression instanceof ExprTy.Name name ? aliases.get(name.id) : null;
    }

    private void visit(SSTNode node, boolean guarded) {
        note(node, guarded);
        List<StmtTy> protectedPart = guardedPart(node);
        for (SSTNode child : Syntax.children(node)) {
            visit(child, guarded || (child instanceof StmtTy statement && protectedPart.contains(statement)));
        }
    }

    /** Gives the statements of a node in which a failed import is expected, or which never run. */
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
        } else if (node instanceof StmtTy.If branch && lastName(branch.test).equals("TYPE_CHECKING")) {
            return list(branch.body);
        }
        return List.of();
    }

    private static String lastName(SSTNode node) {
        return node instanceof ExprTy.Name name ? name.id : node instanceof ExprTy.Attribute dotted ? dotted.attr : "";
    }

    private static boolean mentions(SSTNode node, Set<String> names) {
        return names.contains(lastName(node))
                || Syntax.children(node).stream().anyMatch(child -> mentions(child, names));
    }

    private void note(SSTNode node, boolean guarded) {
        String text = Syntax.text(node);
        words.add(text != null ? text : lastName(node));
        if (node instanceof ExprTy.Attribute attribute) {
            attributes.add(attribute);
        } else if (node instanceof KeywordTy keyword && keyword.arg != null) {
            words.add(keyword.arg);
        } else if (node instanceof StmtTy.Import statement) {
            for (AliasTy alias : statement.names) {
                imports.add(new Import(alias.name, guarded, node));
                String root = Imports.root(alias.name);
                aliases.put(alias.asName != null ? alias.asName : root, alias.asName != null ? alias.name : root);
            }
        } else if (node instanceof StmtTy.ImportFrom statement) {
            noteFrom(statement, guarded);
        } else if (node instanceof ExprTy.Call call && IMPORT_BY_NAME.contains(lastName(call.func))) {
            String module = list(call.args).isEmpty() ? null : Syntax.text(call.args[0]);
            if (module != null) {
                imports.add(new Import(module, guarded, node));
            }
        } else if (node instanceof StmtTy.TryStar) {
            imports.add(new Import("_groups", false, node));
        } else if (node instanceof TypeParamTy || node instanceof StmtTy.TypeAlias) {
            imports.add(new Import("typing", false, node));
        }
    }

    private void noteFrom(StmtTy.ImportFrom statement, boolean guarded) {
        String module = Imports.absolute(source, statement);
        if (module == null) {
            return;
        }
        imports.add(new Import(module, guarded, statement));
        for (AliasTy alias : statement.names) {
            var member = new Import(module + "." + alias.name, guarded, statement);
            imports.add(new Import(member.module, true, statement));
            members.putIfAbsent(member.module, member);
            aliases.put(alias.asName != null ? alias.asName : alias.name, member.module);
            words.add(alias.name);
            importsAll |= alias.name.equals("*");
        }
    }
}
