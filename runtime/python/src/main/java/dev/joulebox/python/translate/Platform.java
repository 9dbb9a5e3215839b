package dev.joulebox.python.translate;

import static dev.joulebox.python.translate.Syntax.list;

import com.oracle.graal.python.pegparser.sst.BoolOpTy;
import com.oracle.graal.python.pegparser.sst.CmpOpTy;
import com.oracle.graal.python.pegparser.sst.ExprTy;
import com.oracle.graal.python.pegparser.sst.SSTNode;
import com.oracle.graal.python.pegparser.sst.StmtTy;
import com.oracle.graal.python.pegparser.sst.UnaryOpTy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides the tests whose result is the same in every guest, so that code for other systems links nothing. */
final class Platform {
    private static final Map<String, String> FACTS = Map.of("sys.platform", "linux", "os.name", "posix");

    private Platform() {}

    /** The parts of a node that can run. */
    static List<SSTNode> possible(SSTNode node) {
        if (node instanceof StmtTy.If branch) {
            Optional<Boolean> taken = truth(branch.test);
            if (taken.isPresent()) {
                var parts = new ArrayList<SSTNode>(List.of(branch.test));
                parts.addAll(list(taken.get() ? branch.body : branch.orElse));
                return parts;
            }
        }
        if (node instanceof ExprTy.IfExp choice && truth(choice.test).isPresent()) {
            return List.of(choice.test, truth(choice.test).get() ? choice.body : choice.orElse);
        }
        return Syntax.children(node);
    }

    /** Tells whether a test is {@code __name__ == "__main__"}. */
    static boolean isMainTest(ExprTy test) {
        return test instanceof ExprTy.Compare compare
                && compare.ops[0] == CmpOpTy.Eq
                && Syntax.lastName(compare.left).equals("__name__")
                && "__main__".equals(Syntax.text(compare.comparators[0]));
    }

    private static Optional<Boolean> truth(ExprTy test) {
        if (Syntax.lastName(test).equals("TYPE_CHECKING")) {
            return Optional.of(false);
        } else if (test instanceof ExprTy.UnaryOp unary && unary.op == UnaryOpTy.Not) {
            return truth(unary.operand).map(holds -> !holds);
        } else if (test instanceof ExprTy.BoolOp chain) {
            Optional<Boolean> decisive = Optional.of(chain.op == BoolOpTy.Or);
            List<Optional<Boolean>> parts =
                    list(chain.values).stream().map(Platform::truth).toList();
            return parts.contains(decisive)
                    ? decisive
                    : parts.contains(Optional.<Boolean>empty()) ? Optional.empty() : parts.get(0);
        } else if (test instanceof ExprTy.Compare compare && compare.ops.length == 1) {
            String fact = fact(compare.left);
            String other = Syntax.text(compare.comparators[0]);
            if (fact != null && other != null && (compare.ops[0] == CmpOpTy.Eq || compare.ops[0] == CmpOpTy.NotEq)) {
                return Optional.of(fact.equals(other) == (compare.ops[0] == CmpOpTy.Eq));
            }
        } else if (test instanceof ExprTy.Call call
                && call.func instanceof ExprTy.Attribute method
                && method.attr.equals("startswith")
                && list(call.args).size() == 1) {
            String fact = fact(method.value);
            String start = Syntax.text(call.args[0]);
            if (fact != null && start != null) {
                return Optional.of(fact.startsWith(start));
            }
        }
        return Optional.empty();
    }

    /** The library often imports a module under its name with an underscore in front. */
    private static @Nullable String fact(ExprTy e) {
        String path = Syntax.path(e);
        return path == null ? null : FACTS.get(path.startsWith("_") ? path.substring(1) : path);
    }
}
