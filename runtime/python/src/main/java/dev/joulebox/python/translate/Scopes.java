package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.AliasTy;
import com.oracle.graal.python.pegparser.sst.ArgTy;
import com.oracle.graal.python.pegparser.sst.ArgumentsTy;
import com.oracle.graal.python.pegparser.sst.ComprehensionTy;
import com.oracle.graal.python.pegparser.sst.ExceptHandlerTy;
import com.oracle.graal.python.pegparser.sst.ExprContextTy;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.PatternTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import com.oracle.graal.python.pegparser.sst.TypeParamTy;
import dev.joulebox.python.translate.NameScope.Kind;
import dev.joulebox.python.translate.source.SourceFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the scopes of a module: first what each binds, and then what each takes from the others. */
final class Scopes {
    /** Deeper expressions would strain Go's compiler. CPython's own limit is near 3,000 less the stack in use. */
    private static final int MAX_NESTING = 1000;

    final NameScope module = new NameScope(Kind.MODULE, null, "<module>");

    private final SourceFile source;
    private final IdentityHashMap<SSTNode, NameScope> opened = new IdentityHashMap<>();
    private final List<Use> uses = new ArrayList<>();
    private final Set<String> declaredGlobal = new HashSet<>();
    private final IdentityHashMap<ExprTy.Name, NameScope> loads = new IdentityHashMap<>();
    private int nesting;

    private record Use(NameScope scope, String key, boolean deletes) {}

    Scopes(SourceFile source, List<StmtTy> body) {
        this.source = source;
        visitAll(body, module);
        for (Use use : uses) {
            NameScope.Variable variable = use.scope.resolve(use.key);
            if (variable != null) {
                variable.deleted |= use.deletes;
            }
        }
        opened.values().forEach(scope -> scope.free.sort(Comparator.comparing(variable -> variable.name)));
    }

    /** Gives the scope of a definition, a lambda, a comprehension, the value of a type alias or a parameter's bound. */
    NameScope of(SSTNode node) {
        return Objects.requireNonNull(opened.get(node));
    }

    /** Tells whether a name is read from the module or the builtins, or from the body of a class. */
    boolean isGlobal(ExprTy.Name name) {
        NameScope scope = loads.get(name);
        return scope != null && scope.resolve(scope.mangle(name.id)) == null;
    }

    boolean binds(String name) {
        return module.bound.containsKey(name);
    }

    boolean isDeclaredGlobal(String name) {
        return declaredGlobal.contains(name);
    }

    /** Tells whether a name can only mean the builtin. */
    boolean isBuiltin(NameScope scope, String name) {
        return !module.bound.containsKey(name)
                && !declaredGlobal.contains(name)
                && !(scope.kind == Kind.CLASS && scope.bound.containsKey(name))
                && scope.resolve(name) == null;
    }

    private void visitAll(List<? extends @Nullable SSTNode> nodes, NameScope scope) {
        for (SSTNode node : nodes) {
            visit(node, scope);
        }
    }

    private void visit(@Nullable SSTNode node, NameScope scope) {
        if (node == null) {
            return;
        }
        if (++nesting > MAX_NESTING) {
            throw source.refusal(Syntax.line(node), 0, "nested more than 1,000 deep; split it into several statements");
        }
        if (!openScope(node, scope)) {
            note(node, scope);
            visitAll(Syntax.children(node), scope);
        }
        nesting--;
    }

    private void note(SSTNode node, NameScope scope) {
        if (node instanceof ExprTy.Name name && name.context == ExprContextTy.Load) {
            uses.add(new Use(scope, scope.mangle(name.id), false));
            loads.put(name, scope);
            if (name.id.equals("super")) {
                uses.add(new Use(scope, "__class__", false));
            }
        } else if (node instanceof ExprTy.Name name) {
            bind(scope, name.id, name.context == ExprContextTy.Del);
        } else if (node instanceof AliasTy alias) {
            bind(scope, alias.asName != null ? alias.asName : Imports.root(alias.name), false);
        } else if (node instanceof ExceptHandlerTy.ExceptHandler handler) {
            bind(scope, handler.name, true);
        } else if (node instanceof PatternTy.MatchAs pattern) {
            bind(scope, pattern.name, false);
        } else if (node instanceof PatternTy.MatchStar pattern) {
            bind(scope, pattern.name, false);
        } else if (node instanceof PatternTy.MatchMapping pattern) {
            bind(scope, pattern.rest, false);
        } else if (node instanceof StmtTy.Global global) {
            list(global.names).forEach(name -> scope.globals.add(scope.mangle(name)));
            declaredGlobal.addAll(list(global.names));
        } else if (node instanceof StmtTy.Nonlocal nonlocal) {
            for (String name : list(nonlocal.names)) {
                scope.nonlocals.add(scope.mangle(name));
                uses.add(new Use(scope, scope.mangle(name), false));
            }
        } else if (node instanceof ExprTy.Yield || node instanceof ExprTy.YieldFrom) {
            scope.host().yields = true;
        } else if (node instanceof ExprTy.Await) {
            scope.host().awaits = true;
        }
    }

    private void bind(NameScope scope, @Nullable String name, boolean deletes) {
        if (name != null) {
            uses.add(new Use(scope, scope.bind(name).name, deletes));
        }
    }

    /** Visits a node whose parts belong to different scopes, and tells whether it was one. */
    private boolean openScope(SSTNode node, NameScope scope) {
        if (node instanceof StmtTy.FunctionDef definition) {
            function(node, definition, scope);
        } else if (node instanceof StmtTy.AsyncFunctionDef definition) {
            function(node, Syntax.plain(definition), scope);
        } else if (node instanceof ExprTy.Lambda lambda) {
            visit(lambda.body, parameters(node, "<lambda>", lambda.args, scope, scope));
        } else if (node instanceof StmtTy.ClassDef definition) {
            bind(scope, definition.name, false);
            visitAll(list(definition.decoratorList), scope);
            NameScope around = typeParameters(definition.typeParams, scope);
            visitAll(list(definition.bases), around);
            visitAll(list(definition.keywords), around);
            visitAll(list(definition.body), open(node, Kind.CLASS, around, definition.name));
        } else if (node instanceof StmtTy.TypeAlias alias) {
            visit(alias.name, scope);
            postpone(node, alias.value, typeParameters(alias.typeParams, scope), "<type alias>");
        } else if (node instanceof ExprTy.NamedExpr named) {
            NameScope target = scope;
            while ((target.kind == Kind.COMPREHENSION || target.name.equals("<genexpr>")) && target.parent != null) {
                target = target.parent;
            }
            uses.add(new Use(scope, target.bind(((ExprTy.Name) named.target).id).name, false));
            visit(named.value, scope);
        } else {
            return comprehension(node, scope);
        }
        return true;
    }

    private NameScope open(SSTNode node, Kind kind, NameScope parent, String name) {
        var scope = new NameScope(kind, parent, name);
        opened.put(node, scope);
        return scope;
    }

    private NameScope typeParameters(TypeParamTy @Nullable [] parameters, NameScope scope) {
        if (list(parameters).isEmpty()) {
            return scope;
        }
        var inner = new NameScope(Kind.TYPE_PARAMETERS, scope, "<type parameters>");
        list(parameters).forEach(parameter -> inner.bind(Syntax.name(parameter)));
        for (TypeParamTy parameter : list(parameters)) {
            if (parameter instanceof TypeParamTy.TypeVar variable && variable.bound != null) {
                postpone(parameter, variable.bound, inner, variable.name);
            }
        }
        return inner;
    }

    private void postpone(SSTNode node, ExprTy value, NameScope around, String name) {
        NameScope scope = open(node, Kind.FUNCTION, around, name);
        scope.isPostponed = true;
        visit(value, scope);
    }

    private void function(SSTNode node, StmtTy.FunctionDef definition, NameScope scope) {
        bind(scope, definition.name, false);
        visitAll(list(definition.decoratorList), scope);
        NameScope around = typeParameters(definition.typeParams, scope);
        visit(definition.returns, around);
        visitAll(list(definition.body), parameters(node, definition.name, definition.args, scope, around));
    }

    private NameScope parameters(
            SSTNode node, String name, @Nullable ArgumentsTy arguments, NameScope scope, NameScope around) {
        NameScope inner = open(node, Kind.FUNCTION, around, name);
        if (arguments != null) {
            visitAll(list(arguments.defaults), scope);
            visitAll(list(arguments.kwDefaults), scope);
        }
        for (ArgTy parameter : Syntax.parameters(arguments)) {
            visit(parameter.annotation, around);
            inner.bind(parameter.arg);
            inner.firstParameter = Objects.requireNonNullElse(inner.firstParameter, parameter.arg);
        }
        return inner;
    }

    private boolean comprehension(SSTNode node, NameScope scope) {
        List<ComprehensionTy> clauses = Comprehensions.clauses(node);
        if (clauses.isEmpty()) {
            return false;
        }
        NameScope inner = node instanceof ExprTy.GeneratorExp
                ? open(node, Kind.FUNCTION, scope, "<genexpr>")
                : open(node, Kind.COMPREHENSION, scope, "<comprehension>");
        NameScope forIterable = scope;
        for (ComprehensionTy clause : clauses) {
            visit(clause.iter, forIterable);
            forIterable = inner;
            visit(clause.target, inner);
            visitAll(list(clause.ifs), inner);
            inner.host().awaits |= clause.isAsync;
        }
        for (SSTNode child : Syntax.children(node)) {
            if (child instanceof ExprTy element) {
                visit(element, inner);
            }
        }
        return true;
    }
}
