package dev.joulebox.toolchain.spare;

/** A view of {@link Spares} for the translator's tests. */
public final class ReadySpares {
    private ReadySpares() {}

    /** How many there are, once none is lacking. */
    public static int count(Spares spares) throws InterruptedException {
        while (spares.lacking().isPresent()) {
            Thread.sleep(5);
        }
        synchronized (spares) {
            return spares.stocks.values().stream()
                    .mapToInt(stock -> stock.ready.size())
                    .sum();
        }
    }
}
