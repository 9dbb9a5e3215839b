package dev.joulebox.analyzer.site;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The chart of CVEs by quarter. Positions are percentages of the plot, from its top left.
 *
 * @param changes the latest year-on-year change and, if that rests on an unverified figure, the latest that does not
 * @param crowded whether the bars are too narrow for a label each
 */
record Chart(
        List<Bar> bars,
        List<Tick> ticks,
        List<Year> years,
        List<Change> changes,
        List<String> sources,
        boolean crowded) {
    private static final double BAR_SHARE = 0.64;
    private static final int MAX_LABELLED_BARS = 20;
    private static final int MAX_LABELLED_YEARS = 6;
    private static final int MAX_TICKS = 4;
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    /** {@code kind} is verified, unverified or missing; {@code change} is empty where there is none. */
    record Bar(
            String label,
            int quarter,
            String kind,
            long count,
            String source,
            String change,
            boolean changeVerified,
            double left,
            double middle,
            double width,
            double top,
            double height) {}

    record Tick(String label, double top) {}

    record Year(String label, double left) {}

    record Change(String percent, boolean verified, String from, long fromCount, String to, long toCount) {}

    static Chart of(List<Quarter> quarters) {
        long most = quarters.stream()
                .mapToLong(quarter -> quarter.count().orElse(0))
                .max()
                .orElseThrow();
        long step = step(most);
        long ceiling = (most / step + 1) * step;
        double slot = 100.0 / quarters.size();
        int yearsApart = quarters.size() / (Quarter.IN_A_YEAR * MAX_LABELLED_YEARS) + 1;

        List<Bar> bars = new ArrayList<>();
        List<Year> years = new ArrayList<>();
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < quarters.size(); i++) {
            Quarter quarter = quarters.get(i);
            Optional<Change> change =
                    i < Quarter.IN_A_YEAR ? Optional.empty() : change(quarters.get(i - Quarter.IN_A_YEAR), quarter);
            change.ifPresent(found -> {
                changes.removeIf(earlier -> found.verified() || !earlier.verified());
                changes.add(0, found);
            });
            double height = 100.0 * quarter.count().orElse(0) / ceiling;
            double left = (i + (1 - BAR_SHARE) / 2) * slot;
            bars.add(new Bar(
                    quarter.label(),
                    quarter.number(),
                    quarter.count().isEmpty() ? "missing" : quarter.verified() ? "verified" : "unverified",
                    quarter.count().orElse(0),
                    quarter.source(),
                    change.map(Change::percent).orElse(""),
                    change.filter(Change::verified).isPresent(),
                    left,
                    (i + 0.5) * slot,
                    BAR_SHARE * slot,
                    100 - height,
                    height));
            if ((quarter.number() == 1 || (i == 0 && quarter.number() < 4)) && quarter.year() % yearsApart == 0) {
                years.add(new Year(String.valueOf(quarter.year()), left));
            }
        }
        return new Chart(
                bars,
                LongStream.iterate(0, value -> value <= ceiling, value -> value + step)
                        .mapToObj(value -> new Tick(brief(value), 100 - 100.0 * value / ceiling))
                        .toList(),
                years,
                changes,
                quarters.stream()
                        .filter(Quarter::verified)
                        .map(Quarter::source)
                        .distinct()
                        .toList(),
                quarters.size() > MAX_LABELLED_BARS);
    }

    private static Optional<Change> change(Quarter from, Quarter to) {
        long before = from.count().orElse(0);
        if (before == 0 || to.count().isEmpty()) {
            return Optional.empty();
        }
        long after = to.count().getAsLong();
        return Optional.of(new Change(
                percent(before, after), from.verified() && to.verified(), from.label(), before, to.label(), after));
    }

    /** In whole percent, with decimals only where those would read as no change, or as a fall to nothing. */
    private static String percent(long before, long after) {
        if (after == before) {
            return "0%";
        }
        BigDecimal rise = BigDecimal.valueOf(after - before).multiply(HUNDRED);
        for (int decimals = 0; ; decimals++) {
            BigDecimal percent = rise.divide(BigDecimal.valueOf(before), decimals, RoundingMode.HALF_UP);
            if (percent.signum() != 0 && (after == 0 || percent.add(HUNDRED).signum() != 0)) {
                return String.format(Locale.US, "%+,." + decimals + "f%%", percent)
                        .replace('-', '−');
            }
        }
    }

    /** The smallest of 1, 2, 5, 10, 20 and so on that covers the figures in a few ticks. */
    private static long step(long most) {
        return LongStream.iterate(1, power -> power * 10)
                .flatMap(power -> LongStream.of(power, 2 * power, 5 * power))
                .filter(step -> step * MAX_TICKS > most)
                .findFirst()
                .orElseThrow();
    }

    private static String brief(long value) {
        return value > 0 && value % 1000 == 0 ? value / 1000 + "k" : String.valueOf(value);
    }
}
