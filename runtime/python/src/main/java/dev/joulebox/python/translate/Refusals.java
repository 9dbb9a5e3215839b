package dev.joulebox.python.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import dev.joulebox.python.translate.source.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** What a program's own code is refused before it runs, and what to use instead. The table is refusals.txt. */
final class Refusals {
    private static final Map<String, String> ALTERNATIVES = read();

    private Refusals() {}

    private static Map<String, String> read() {
        var alternatives = new HashMap<String, String>();
        try (InputStream in = Objects.requireNonNull(Refusals.class.getResourceAsStream("refusals.txt"))) {
            for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
                int bar = line.indexOf(" | ");
                if (bar > 0 && !line.startsWith("#")) {
                    for (String name : line.substring(0, bar).split(" ", -1)) {
                        alternatives.put(name, line.substring(bar + 3));
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return alternatives;
    }

    static void checkName(Body b, ExprTy.Name name) {
        String alternative = b.unit.role == Unit.Role.OWN ? ALTERNATIVES.get("builtins." + name.id) : null;
        boolean mayBeImported = b.unit.survey.importsAll && name.id.equals("compile");
        if (alternative != null && !mayBeImported && b.unit.scopes.isBuiltin(b.scope, name.id)) {
            throw b.unit.refusal(name, "'" + name.id + "' is not supported; " + alternative);
        }
    }

    static void checkDefinition(Body b, StmtTy.FunctionDef definition) {
        String alternative = b.unit.role == Unit.Role.OWN ? ALTERNATIVES.get("object." + definition.name) : null;
        if (alternative != null && b.scope.kind == NameScope.Kind.CLASS) {
            throw b.unit.refusal(definition, "'" + definition.name + "' is not supported; " + alternative);
        }
    }

    /** Gives the forbidden modules whose import is expected to fail, and so must. */
    static Set<String> checkImports(Unit unit, Predicate<String> isProgramsModule) {
        var absent = new HashSet<String>();
        for (Survey.Import wanted : unit.survey.imports) {
            String module = wanted.module();
            String alternative = ALTERNATIVES.getOrDefault(module, ALTERNATIVES.get(Imports.root(module)));
            if (alternative == null || wanted.level() > 0 || isProgramsModule.test(Imports.root(module))) {
                continue;
            } else if (!wanted.optional()) {
                throw refusal(unit, wanted, "module '" + module + "' is not supported; " + alternative);
            }
            absent.add(module);
        }
        for (Survey.Import member : unit.survey.members.values()) {
            String alternative = ALTERNATIVES.get(member.module());
            if (alternative != null && !member.optional() && !isProgramsModule.test(Imports.root(member.module()))) {
                throw refusal(unit, member, "'" + member.module() + "' is not supported; " + alternative);
            }
        }
        return absent;
    }

    private static Refusal refusal(Unit unit, Survey.Import at, String problem) {
        return unit.source.refusal(at.line(), at.column(), problem);
    }
}
