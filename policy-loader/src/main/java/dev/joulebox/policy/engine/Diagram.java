package dev.joulebox.policy.engine;

import dev.joulebox.policy.Abi;
import dev.joulebox.policy.SyscallCall;
import dev.joulebox.policy.symbolic.Bdd;
import dev.joulebox.policy.symbolic.Space;
import dev.joulebox.policy.symbolic.VariableOrder;
import dev.joulebox.policy.symbolic.Word;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Sets of calls, copied out of a BDD kernel so that the kernel can be dropped. It is immutable, and finds a member of a
 * set by walking it, with no new nodes.
 */
final class Diagram {
    private static final int FIELDS = 3;
    private static final byte FREE = -1;

    private final VariableOrder layout;
    private final int[] roots;

    /** For each node: its level, and its children for 0 and 1. Nodes 0 and 1 are the constants. */
    private int[] nodes = new int[64 * FIELDS];

    private int size = 2;

    Diagram(Space space, int... sets) {
        layout = space.layout;
        int[] copies = new int[space.bdd.statistics().nodesize()];
        roots = Arrays.stream(sets).map(set -> copy(space.bdd, set, copies)).toArray();
        nodes = Arrays.copyOf(nodes, size * FIELDS);
    }

    private int copy(Bdd bdd, int node, int[] copies) {
        if (node > Bdd.TRUE && copies[node] == 0) {
            int low = copy(bdd, bdd.child(node, false), copies);
            int high = copy(bdd, bdd.child(node, true), copies);
            if (size * FIELDS == nodes.length) {
                nodes = Arrays.copyOf(nodes, 2 * nodes.length);
            }
            nodes[size * FIELDS] = bdd.levelOf(node);
            nodes[size * FIELDS + 1] = low;
            nodes[size * FIELDS + 2] = high;
            copies[node] = size++;
        }
        return node <= Bdd.TRUE ? node : copies[node];
    }

    int size() {
        return size;
    }

    /** The smallest call of a set that passes the tests; with no number, of any number. */
    Optional<SyscallCall> find(int set, Abi abi, OptionalInt number, List<ArgTest> tests) {
        return search(roots[set], Bdd.TRUE, abi, number, tests);
    }

    /** Whether a set holds every call that passes the tests. */
    boolean covers(int set, Abi abi, int number, List<ArgTest> tests) {
        return search(roots[set], Bdd.FALSE, abi, OptionalInt.of(number), tests).isEmpty();
    }

    /** Whether a set holds a call of this number. */
    boolean meets(int set, Abi abi, int number) {
        return cofactor(roots[set], abi, number) != Bdd.FALSE;
    }

    /** As {@link Space#cofactor}. */
    private int cofactor(int node, Abi abi, int number) {
        long prefix = VariableOrder.prefix(abi, number);
        int rest = node;
        while (rest > Bdd.TRUE && nodes[rest * FIELDS] < VariableOrder.DATA) {
            rest = nodes[rest * FIELDS + 1 + (int) (prefix >>> (VariableOrder.DATA - 1 - nodes[rest * FIELDS]) & 1)];
        }
        return rest;
    }

    private Optional<SyscallCall> search(int set, int goal, Abi abi, OptionalInt number, List<ArgTest> tests) {
        int root = number.isPresent() ? cofactor(set, abi, number.getAsInt()) : set;
        if (root <= Bdd.TRUE && root != goal) {
            return Optional.empty();
        }
        byte[] bits = new byte[VariableOrder.VARIABLES];
        Arrays.fill(bits, FREE);
        bits[0] = (byte) (VariableOrder.architecture(abi) >> 1);
        bits[1] = (byte) (VariableOrder.architecture(abi) & 1);
        for (int bit = 0; number.isPresent() && bit < Word.BITS; bit++) {
            bits[VariableOrder.numberLevel(bit)] = (byte) (number.getAsInt() >>> bit & 1);
        }
        for (ArgTest test : tests) {
            for (int bit = 0; bit < Long.SIZE; bit++) {
                if ((test.mask() >>> bit & 1) == 1) {
                    int level = layout.valueLevel(test.index(), bit);
                    byte value = (byte) (test.value() >>> bit & 1);
                    if (bits[level] == 1 - value) {
                        return Optional.empty();
                    }
                    bits[level] = value;
                }
            }
        }
        return descend(root, goal, bits, new BitSet()) ? Optional.of(layout.decode(abi, bits)) : Optional.empty();
    }

    private boolean descend(int node, int goal, byte[] bits, BitSet deadEnds) {
        if (node <= Bdd.TRUE || deadEnds.get(node)) {
            return node == goal;
        }
        int level = nodes[node * FIELDS];
        for (byte value = 0; value <= 1; value++) {
            if (bits[level] != 1 - value && descend(nodes[node * FIELDS + 1 + value], goal, bits, deadEnds)) {
                bits[level] = value;
                return true;
            }
        }
        deadEnds.set(node);
        return false;
    }
}
