package dev.joulebox.policy.symbolic;

import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.logicng.formulas.FormulaFactory;
import org.logicng.knowledgecompilation.bdds.jbuddy.BDDConstruction;
import org.logicng.knowledgecompilation.bdds.jbuddy.BDDKernel;

/**
 * LogicNG's BDD kernel with a fixed table and a budget of steps, so that no filter can exhaust memory or time. Both
 * limits are counts, so a result never depends on the machine.
 *
 * <p>Nodes are plain ints. They are freed only in {@link #collect}, so code between two collections counts no
 * references.
 */
public final class Bdd extends BDDKernel {
    public static final int FALSE = BDD_FALSE;
    public static final int TRUE = BDD_TRUE;

    /** The table is full or the budget is spent. The kernel stays usable. */
    public static final class TooCostly extends RuntimeException {
        TooCostly() {
            super("the BDD budget is spent", null, false, false);
        }
    }

    /** The kernel asks for a factory, which only its formula conversions use. */
    private static final FormulaFactory UNUSED_FORMULAS = new FormulaFactory();

    private final BDDConstruction construction = new BDDConstruction(this);
    private long steps;
    private long limit = Long.MAX_VALUE;
    private int freeAfterCollection;

    public Bdd(int variables, int nodes) {
        super(UNUSED_FORMULAS, variables, nodes, nodes / 16);
        freeAfterCollection = freenum;
    }

    public int variable(int level) {
        return construction.ithVar(level);
    }

    public int and(int a, int b) {
        return construction.and(a, b);
    }

    public int or(int a, int b) {
        return construction.or(a, b);
    }

    public int not(int a) {
        return construction.not(a);
    }

    public int iff(int a, int b) {
        return a == b ? TRUE : a == TRUE ? b : b == TRUE ? a : construction.equivalence(a, b);
    }

    int xor(int a, int b) {
        return a == FALSE ? b : b == FALSE ? a : not(iff(a, b));
    }

    public int without(int a, int b) {
        return a == FALSE ? FALSE : and(a, not(b));
    }

    int ite(int condition, int then, int otherwise) {
        return then == otherwise ? then : or(and(condition, then), without(otherwise, condition));
    }

    public int forAll(int node, int variables) {
        return construction.forAll(node, variables);
    }

    public int levelOf(int node) {
        return node <= TRUE ? Integer.MAX_VALUE : level(node);
    }

    public int child(int node, boolean value) {
        return value ? high(node) : low(node);
    }

    /** Sets the budget for all that follows. */
    void allow(long budget) {
        limit = steps + budget;
    }

    long remaining() {
        return Math.max(0, limit - steps);
    }

    /** Runs one operation within a part of the budget. */
    <T> T within(long budget, Supplier<T> operation) {
        long outer = limit;
        limit = Math.min(outer, steps + budget);
        try {
            return operation.get();
        } finally {
            limit = outer;
        }
    }

    public void pin(IntStream nodes) {
        nodes.forEach(this::incRef);
    }

    void unpin(IntStream nodes) {
        nodes.forEach(this::decRef);
    }

    /** Once half of the free space is used, frees every node that is neither pinned nor beneath a root. */
    void collect(Supplier<IntStream> roots) {
        if (freenum <= freeAfterCollection / 2) {
            pin(roots.get());
            initRef();
            super.gbc();
            unpin(roots.get());
            freeAfterCollection = freenum;
            steps += nodesize / 8;
        }
    }

    /** The kernel calls this when its table is full. */
    @Override
    protected void gbc() {
        throw new TooCostly();
    }

    /** The kernel calls this at every step of every recursion. */
    @Override
    protected int pushRef(int node) {
        // The superclass's constructor comes here before the limit is set.
        if (limit != 0 && ++steps > limit) {
            throw new TooCostly();
        }
        return super.pushRef(node);
    }
}
