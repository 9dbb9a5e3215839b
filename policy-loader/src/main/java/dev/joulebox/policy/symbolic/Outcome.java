package dev.joulebox.policy.symbolic;

import dev.joulebox.policy.Action;
import java.util.stream.IntStream;

/**
 * What a filter or a stack returns, for every call at once.
 *
 * @param value the returned word
 * @param approximated the calls for which {@code value} may be wrong. For each of them, some choice of the stand-ins
 *     gives a value that ranks no lower than the true one
 */
public record Outcome(Word value, int approximated) {
    static final Outcome ALLOW = new Outcome(Word.constant(Action.ALLOW.value()), Bdd.FALSE);

    private static final int RANK = 0xffff0000;

    IntStream nodes() {
        return IntStream.concat(value.nodes(), IntStream.of(approximated));
    }

    /** The outcome of this filter with a newer one on top, which wins a tie. */
    Outcome beneath(Outcome newer, Alu alu) {
        int newerWins = alu.greater(rank(value, alu), rank(newer.value, alu), Bdd.TRUE);
        return new Outcome(alu.select(newerWins, newer.value, value), alu.bdd().or(approximated, newer.approximated));
    }

    /** The calls that may run. An unknown action kills, but where it only bounds the true one, it proves nothing. */
    int mayRun(Alu alu) {
        Bdd bdd = alu.bdd();
        int runs = bdd.and(approximated, approximated == Bdd.FALSE ? Bdd.FALSE : notRefused(alu));
        for (Action action : new Action[] {Action.USER_NOTIF, Action.trace(0), Action.LOG, Action.ALLOW}) {
            runs = bdd.or(runs, is(action, alu));
        }
        return runs;
    }

    /** The calls that run with no tracer or listener to agree. */
    public int runs(Alu alu) {
        return alu.bdd().or(is(Action.ALLOW, alu), is(Action.LOG, alu));
    }

    /** The calls on which this filter refuses whatever the other filters return. */
    int refuses(Alu alu) {
        return alu.bdd().not(notRefused(alu));
    }

    /** {@link Action#effect} for every call. */
    public Word effect(Alu alu) {
        Word data = value.masked(~RANK);
        Word maxErrno = Word.constant(Action.errno(0xffff).effect().value());
        Word errno = alu.select(alu.equal(data.masked(0xf000), 0), value, maxErrno);
        Word effect = alu.select(is(Action.errno(0), alu), errno, Word.constant(Action.KILL_PROCESS.value()));
        effect = alu.select(alu.bdd().or(is(Action.trap(0), alu), is(Action.trace(0), alu)), value, effect);
        for (Action action : new Action[] {Action.KILL_THREAD, Action.USER_NOTIF, Action.LOG, Action.ALLOW}) {
            effect = alu.select(is(action, alu), Word.constant(action.value()), effect);
        }
        return effect;
    }

    private int notRefused(Alu alu) {
        return alu.greater(rank(value, alu), rank(Word.constant(Action.USER_NOTIF.value()), alu), Bdd.TRUE);
    }

    private int is(Action action, Alu alu) {
        return alu.equal(value.masked(RANK), action.rank());
    }

    /** Ranks are signed; with the sign bit flipped they compare as unsigned. */
    private static Word rank(Word value, Alu alu) {
        Word rank = value.masked(RANK);
        return Word.of(i -> i == Word.BITS - 1 ? alu.bdd().not(rank.bit(i)) : rank.bit(i));
    }
}
