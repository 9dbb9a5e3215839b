package dev.joulebox.toolchain.spare;

/** A view of {@link Spares} for the tests of other packages. */
public final class Stocks {
    private Stocks() {}

    /** Waits until each kind that can be started has its sandboxes, and gives the number of all. */
    public static int await(Spares spares) throws InterruptedException {
        synchronized (spares) {
            while (spares.lacking().isPresent()) {
                spares.wait(5);
            }
            return spares.stocks.values().stream()
                    .mapToInt(stock -> stock.ready.size())
                    .sum();
        }
    }
}
