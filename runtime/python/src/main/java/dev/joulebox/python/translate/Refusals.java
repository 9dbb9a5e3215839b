package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What is refused before a program runs, and what to use instead. The table is refusals.txt. */
final class Refusals {
    private final Map<String, String> alternatives = new HashMap<>();

    Refusals(List<String> table) {
        for (String line : table) {
            int bar = line.indexOf(" | ");
            if (bar > 0 && !line.startsWith("#")) {
                for (String name : line.substring(0, bar).split(" ", -1)) {
                    alternatives.put(name, line.substring(bar + 3));
                }
            }
        }
    }

    void checkName(Body b, ExprTy.Name name) {
        String alternative = alternatives.get("builtins." + name.id);
        boolean mayBeImported = b.unit.survey.importsAll && name.id.equals("compile");
        if (alternative != null && !mayBeImported && b.unit.scopes.isBuiltin(b.scope, name.id)) {
            throw b.unit.refusal(name, "'" + name.id + "' is not supported; " + alternative);
        }
    }

    void checkDefinition(Body b, StmtTy.FunctionDef definition) {
        String alternative = alternatives.get("object." + definition.name);
        if (alternative != null && b.scope.kind == NameScope.Kind.CLASS) {
            throw b.unit.refusal(definition, "'" + definition.name + "' is not supported; " + alternative);
        }
    }

    void checkMember(Unit unit, Survey.Import member) {
        String alternative = alternatives.get(member.module());
        if (alternative != null && !member.optional()) {
            throw unit.refusal(member.at(), "'" + member.module() + "' is not supported; " + alternative);
        }
    }

    Refusal missingModule(Unit unit, Survey.Import wanted) {
        String module = wanted.module();
        String alternative = alternatives.getOrDefault(module, alternatives.get(Imports.root(module)));
        return unit.refusal(
                wanted.at(),
                alternative != null
                        ? "module '" + module + "' is not supported; " + alternative
                        : "no module named '" + module + "' is in Joulebox's library or beside the program; put "
                                + module.replace('.', '/')
                                + ".py there if it is pure Python, or guard the import with 'except ImportError'");
    }
}
