package dev.joulebox.analyzer.site;

import dev.joulebox.corpus.CorpusException;
import dev.joulebox.plumbing.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads the chart's CSV, as a person or a spreadsheet saved it. */
final class QuarterTable {
    private static final List<String> COLUMNS = List.of("year", "quarter", "published", "verified", "source");
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final int MAX_TITLE_LINES = 30;
    private static final int MAX_YEARS = 30;
    private static final Set<String> NO_FIGURE = Set.of("", "-", "–", "—", "tba", "n/a", "na", "null", "no figure");
    private static final Set<String> YES = Set.of("yes", "y", "true", "1");
    private static final Set<String> NO = Set.of("no", "n", "false", "0", "");

    private QuarterTable() {}

    /** Every quarter from the first figure to the last; one that the file leaves out has no figure. */
    static List<Quarter> read(String file, String text) throws CorpusException {
        List<String> lines = text.lines().toList();
        for (int line = 0; line < Math.min(lines.size(), MAX_TITLE_LINES); line++) {
            for (char delimiter : DELIMITERS) {
                CSVFormat format = CSVFormat.DEFAULT
                        .builder()
                        .setDelimiter(delimiter)
                        .setIgnoreSurroundingSpaces(true)
                        .get();
                List<String> header = header(lines.get(line), format);
                if (header.containsAll(COLUMNS)) {
                    String rows = String.join("\n", lines.subList(line + 1, lines.size()));
                    return span(file, rows(file, rows, line + 1, header, format));
                }
            }
        }
        throw new CorpusException(file, "", "no line names the columns " + String.join(", ", COLUMNS));
    }

    private static List<String> header(String line, CSVFormat format) {
        try (CSVParser parser = CSVParser.parse(line, format)) {
            return parser.stream()
                    .flatMap(CSVRecord::stream)
                    .map(QuarterTable::word)
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            return List.of();
        }
    }

    private static NavigableMap<Integer, Quarter> rows(
            String file, String text, int linesBefore, List<String> header, CSVFormat format) throws CorpusException {
        NavigableMap<Integer, Quarter> quarters = new TreeMap<>();
        long line = linesBefore;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord row : parser) {
                line = linesBefore + parser.getCurrentLineNumber();
                List<String> words = row.stream().map(QuarterTable::word).toList();
                if (words.stream().allMatch(String::isEmpty)
                        || words.get(0).matches("(#|```).*")
                        || words.equals(header)) {
                    continue;
                }
                if (words.stream().skip(header.size()).anyMatch(word -> !word.isEmpty())) {
                    throw new IllegalArgumentException(
                            "the row has more cells than the header; quote a cell that holds '"
                                    + format.getDelimiterString() + "'");
                }
                Quarter quarter = quarter(COLUMNS.stream()
                        .map(header::indexOf)
                        .map(column -> column < row.size() ? row.get(column) : "")
                        .toList());
                if (quarters.put(quarter.index(), quarter) != null) {
                    throw new IllegalArgumentException(quarter.label() + " is there twice");
                }
            }
        } catch (IllegalArgumentException e) {
            throw new CorpusException(file, "line " + line, String.valueOf(e.getMessage()));
        } catch (IOException | UncheckedIOException e) {
            throw new CorpusException(file, "after line " + line, "a quoted cell is not closed properly");
        }
        return quarters;
    }

    /** The cells are in the order of {@link #COLUMNS}. */
    private static Quarter quarter(List<String> cells) {
        long year = whole(cells.get(0), "a year");
        String number = word(cells.get(1)).replaceFirst("^q ?", "").replaceFirst("[.,]0+$", "");
        require(year >= 1999 && year <= 9999, cells.get(0), "a year from 1999 on");
        require(number.matches("0?[1-4]"), cells.get(1), "a quarter from 1 to 4");
        int index = (int) year * Quarter.IN_A_YEAR + Integer.parseInt(number) - 1;
        String source = cells.get(4).replaceAll("(?U)\\s+", " ").strip();
        if (NO_FIGURE.contains(word(cells.get(2)))) {
            return new Quarter(index, OptionalLong.empty(), false, source);
        }
        long count = whole(cells.get(2), "a count");
        boolean verified = YES.contains(word(cells.get(3)));
        require(verified || NO.contains(word(cells.get(3))), cells.get(3), "yes or no");
        if (verified && source.isEmpty()) {
            throw new IllegalArgumentException("a verified figure needs its source");
        }
        return new Quarter(index, OptionalLong.of(count), verified, source);
    }

    /** A count has no fraction, so a mark before three digits groups thousands in any locale. */
    private static long whole(String cell, String what) {
        String text = word(cell).replaceFirst("[.,]00?$", "");
        require(text.matches("\\d{1,9}|\\d{1,3}([,. '’]\\d{3}){1,2}"), cell, what);
        return Long.parseLong(text.replaceAll("\\D", ""));
    }

    private static void require(boolean met, String cell, String what) {
        if (!met) {
            throw new IllegalArgumentException(Text.quote(cell) + " is not " + what);
        }
    }

    private static String word(String cell) {
        return Normalizer.normalize(cell, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }

    private static List<Quarter> span(String file, NavigableMap<Integer, Quarter> quarters) throws CorpusException {
        quarters.values().removeIf(quarter -> quarter.count().isEmpty());
        if (quarters.isEmpty()) {
            throw new CorpusException(file, "", "the table has no figure");
        }
        if (quarters.lastKey() - quarters.firstKey() >= MAX_YEARS * Quarter.IN_A_YEAR) {
            throw new CorpusException(file, "", "the figures span more than " + MAX_YEARS + " years");
        }
        return IntStream.rangeClosed(quarters.firstKey(), quarters.lastKey())
                .mapToObj(index -> quarters.getOrDefault(index, new Quarter(index, OptionalLong.empty(), false, "")))
                .toList();
    }
}
