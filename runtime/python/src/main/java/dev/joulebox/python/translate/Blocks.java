package dev.joulebox.python.translate;

import com.oracle.graal.python.pegparser.sst.SSTNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The loops and handlers around the code being emitted, and the ways out of them. */
final class Blocks {
    /** The label that an exception goes to, or 0, and the variable with the exception being handled, or nil. */
    record State(int handler, String handling) {}

    private sealed interface Block {}

    private record Loop(int next, int end, @Nullable String abandon) implements Block {}

    private record Region(State outer, Runnable cleanup) implements Block {}

    boolean hasHandlers;

    private final Body body;
    private List<Block> open = new ArrayList<>();
    private State state = new State(0, "nil");

    Blocks(Body body) {
        this.body = body;
    }

    /** Emits a loop's body. {@code abandon} is a Go statement to run when break or return leaves it. */
    void loop(int next, int end, @Nullable String abandon, Runnable code) {
        open.add(new Loop(next, end, abandon));
        body.maybe(code);
        open.remove(open.size() - 1);
    }

    /** Emits code whose exceptions go to a handler. Every other way out runs the cleanup. */
    void protect(int handler, Runnable code, Runnable cleanup) {
        region(new State(handler, state.handling), code, cleanup);
    }

    /** Emits code that runs while an exception is being handled. */
    void handle(String exception, Runnable code) {
        region(new State(state.handler, exception), code, () -> {});
    }

    /** Places a handler's label, and gives the variable with what it caught. */
    String caught(int handler) {
        hasHandlers = true;
        body.place(handler);
        String caught = body.store(Body.Slot.EXCEPTION, "f.Caught");
        body.clearFreeTemporaries();
        return caught;
    }

    private void region(State inner, Runnable code, Runnable cleanup) {
        open.add(new Region(state, cleanup));
        enter(inner);
        code.run();
        leave();
    }

    private void enter(State next) {
        state = next;
        body.emit("f.Within(" + next.handler + ", " + next.handling + ")");
    }

    private void leave() {
        Block left = open.remove(open.size() - 1);
        if (left instanceof Region region) {
            enter(region.outer);
            region.cleanup.run();
        } else if (left instanceof Loop loop && loop.abandon != null) {
            body.emit(loop.abandon);
        }
    }

    /** Emits the cleanups of all but the outermost blocks, then a jump. What follows is inside them again. */
    private void escape(int kept, Runnable jump) {
        List<Block> blocks = new ArrayList<>(open);
        State before = state;
        body.maybe(() -> {
            while (open.size() > kept) {
                leave();
            }
            jump.run();
        });
        open = blocks;
        state = before;
    }

    void leaveLoop(SSTNode at, boolean breaks) {
        for (int i = open.size() - 1; i >= 0; i--) {
            if (open.get(i) instanceof Loop loop) {
                escape(breaks ? i : i + 1, () -> body.jump(breaks ? loop.end : loop.next));
                return;
            }
        }
        throw body.syntaxError(at, breaks ? "'break' outside loop" : "'continue' not properly in loop");
    }

    void leaveFunction(String value) {
        String result = open.stream().allMatch(block -> block instanceof Loop loop && loop.abandon == null)
                ? value
                : body.hold(value);
        escape(0, () -> body.emit("return " + result));
    }
}
