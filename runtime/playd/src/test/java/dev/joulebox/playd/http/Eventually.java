package dev.joulebox.playd.http;

import java.util.concurrent.Callable;

/** Waits for something that another process or thread brings about. */
public final class Eventually {
    private Eventually() {}

    public static void holds(String what, Callable<Boolean> condition) throws Exception {
        holds(what, 1, condition);
    }

    public static void holds(String what, int minutes, Callable<Boolean> condition) throws Exception {
        for (int attempt = 0; !condition.call(); attempt++) {
            if (attempt == minutes * 600) {
                throw new AssertionError("after " + minutes + " min, it does not hold that " + what);
            }
            Thread.sleep(100);
        }
    }
}
