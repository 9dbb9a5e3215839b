package dev.joulebox.plumbing;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Sizes and times, as people type them. */
public final class Quantities {
    private static final Pattern TERM = Pattern.compile("\\G\\s*(\\d{1,18}(?:\\.\\d{1,9})?)\\s*([a-z]*)\\s*");
    /** Over a hundred years in milliseconds, or four tebibytes; and no arithmetic on it overflows. */
    private static final BigDecimal LARGEST = BigDecimal.valueOf(1L << 42);

    private Quantities() {}

    /** To bytes. Every prefix is binary, as in {@code docker run --memory}. */
    public static final class Size implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            String plain = text.toLowerCase(Locale.ROOT).strip().replaceFirst("(?<=[kmg])i?b?$|b$", "");
            Map<String, Long> units = Map.of("", 1L, "k", 1L << 10, "m", 1L << 20, "g", 1L << 30);
            return sum(plain, units, "'" + text + "' is not a size such as 64k, 512MiB or 2g");
        }
    }

    /** To milliseconds. A bare number is seconds. */
    public static final class Time implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            Map<String, Long> units = Map.of(
                    "ms", 1L, "", 1000L, "s", 1000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
            return sum(
                    text.toLowerCase(Locale.ROOT), units, "'" + text + "' is not a time such as 500ms, 10s or 1m30s");
        }
    }

    private static long sum(String text, Map<String, Long> units, String complaint) {
        BigDecimal total = BigDecimal.ZERO;
        Matcher term = TERM.matcher(text);
        int end = 0;
        while (term.find()) {
            Long unit = units.get(term.group(2));
            // In "1 000" or "1m30", a part without a unit is more likely a slip than a sum.
            boolean bare = term.group(2).isEmpty() && (end > 0 || term.end() < text.length());
            if (unit == null || bare) {
                throw new TypeConversionException(complaint);
            }
            total = total.add(new BigDecimal(term.group(1)).multiply(BigDecimal.valueOf(unit)));
            end = term.end();
        }
        if (end == 0 || end < text.length()) {
            throw new TypeConversionException(complaint);
        }
        if (total.signum() == 0 || total.compareTo(LARGEST) > 0) {
            throw new TypeConversionException("a limit must be above zero, and not absurdly large");
        }
        return total.setScale(0, RoundingMode.CEILING).longValueExact();
    }
}
