package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.ExprTy;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the generators that a program cannot get hold of, as in {@code for row in rows()} and {@code
 * next(islice(rows(), 3))}. They are closed as soon as the loop or the call ends. The other half is abandon.go.
 */
final class Claims {
    /** {@code isIterated} says that the value's {@code __iter__} will be called, which may make the generator. */
    record Claim(int label, boolean isIterated) {}

    /** These iterate over their first argument, and are done with it when they return. */
    private static final Set<String> CONSUMERS =
            Set.of("all", "any", "dict", "frozenset", "list", "max", "min", "next", "set", "sorted", "sum", "tuple");

    // These give an iterator that alone holds the iterators of their first argument, of the later ones, or of all.
    private static final Set<String> OVER_FIRST = Set.of(
            "enumerate",
            "itertools.accumulate",
            "itertools.batched",
            "itertools.cycle",
            "itertools.islice",
            "itertools.pairwise");
    private static final Set<String> OVER_LATER = Set.of(
            "filter",
            "map",
            "itertools.dropwhile",
            "itertools.filterfalse",
            "itertools.starmap",
            "itertools.takewhile");
    private static final Set<String> OVER_ALL =
            Set.of("zip", "itertools.chain", "itertools.compress", "itertools.zip_longest");

    private Claims() {}

    /** Prepares the source of a loop. Gives the Go statement for each way out of the loop, if it needs one. */
    static @Nullable String loop(Body b, ExprTy source, boolean isAsync) {
        int label = b.label();
        return claim(b, source, new Claim(label, !isAsync)) ? "f.Release(" + label + ")" : null;
    }

    static void release(Body b, @Nullable String statement) {
        if (statement != null) {
            b.emit(statement);
        }
    }

    /** Wraps the translation of a call, which may be one of a builtin that reads a generator. */
    static String consume(Body b, ExprTy.Call e, Supplier<String> call) {
        String name = Checkpoints.apply(b) ? callee(b, e) : "";
        List<ExprTy> arguments = list(e.args);
        if (!CONSUMERS.contains(name) || arguments.isEmpty() || (name.matches("min|max") && arguments.size() > 1)) {
            return call.get();
        }
        int label = b.label();
        return claim(b, arguments.get(0), new Claim(label, !name.matches("next|dict")))
                ? Go.call("f.Released", "" + label, call.get())
                : call.get();
    }

    /** Wraps the translation of any expression. */
    static String iterator(Body b, @Nullable ExprTy e, String value) {
        Claim claim = b.claims.get(e);
        return claim != null && claim.isIterated ? Go.call("py.ClaimIterator", "" + claim.label, value) : value;
    }

    /** Tells whether it claimed anything. A program that defines no generator with a cleanup gets the least. */
    private static boolean claim(Body b, ExprTy e, Claim claim) {
        boolean isThorough = Checkpoints.apply(b);
        if (e instanceof ExprTy.Call call) {
            String name = callee(b, call);
            List<ExprTy> sources = sources(name, list(call.args));
            if (!sources.isEmpty() || name.equals("range") || name.equals("reversed")) {
                boolean any = false;
                for (ExprTy source : sources) {
                    any |= isThorough && claim(b, source, new Claim(claim.label, true));
                }
                return any;
            }
            b.claims.put(e, new Claim(claim.label, isThorough && claim.isIterated));
            return true;
        } else if (isThorough && e instanceof ExprTy.GeneratorExp generator) {
            claim(b, generator.generators[0].iter, new Claim(claim.label, !generator.generators[0].isAsync));
            b.claims.put(e, new Claim(claim.label, false));
            return true;
        }
        boolean isReference =
                e instanceof ExprTy.Name || e instanceof ExprTy.Attribute || e instanceof ExprTy.Subscript;
        if (isThorough && isReference && claim.isIterated) {
            b.claims.put(e, claim);
            return true;
        }
        return false;
    }

    private static List<ExprTy> sources(String callee, List<ExprTy> arguments) {
        if (arguments.isEmpty() || OVER_ALL.contains(callee) || (callee.equals("iter") && arguments.size() == 1)) {
            return arguments;
        }
        return OVER_FIRST.contains(callee)
                ? arguments.subList(0, 1)
                : OVER_LATER.contains(callee) ? arguments.subList(1, arguments.size()) : List.of();
    }

    /** Gives the name of a builtin or the dotted name of an imported function, or "" if it could be anything. */
    private static String callee(Body b, ExprTy.Call e) {
        if (Displays.hasStar(list(e.args)) || (b.unit.survey.importsAll && Checkpoints.apply(b))) {
            return "";
        } else if (e.func instanceof ExprTy.Name name && b.unit.scopes.isBuiltin(b.scope, name.id)) {
            return name.id;
        } else if (e.func instanceof ExprTy.Name name && b.scope.resolve(name.id) != null) {
            return "";
        }
        String imported = b.unit.survey.path(e.func);
        return imported != null && imported.startsWith("itertools.") ? imported : "";
    }
}
