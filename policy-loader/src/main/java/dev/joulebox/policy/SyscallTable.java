package dev.joulebox.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One ABI's column of {@code syscalls.txt}, whose columns are in the order of {@link Abi}. */
record SyscallTable(SortedMap<String, Integer> numbers, Map<Integer, String> names) {
    private static final List<String[]> ROWS = rows();
    private static final List<SyscallTable> TABLES =
            Arrays.stream(Abi.values()).map(SyscallTable::column).toList();
    static final Set<String> NAMES = ROWS.stream().map(row -> row[0]).collect(Collectors.toUnmodifiableSet());

    static SyscallTable of(Abi abi) {
        return TABLES.get(index(abi));
    }

    private static int index(Abi abi) {
        return switch (abi) {
            case X86_64 -> 0;
            case I386 -> 1;
            case X32 -> 2;
            case AARCH64 -> 3;
            case ARM -> 4;
        };
    }

    private static SyscallTable column(Abi abi) {
        SortedMap<String, Integer> numbers = new TreeMap<>();
        Map<Integer, String> names = new HashMap<>();
        for (String[] row : ROWS) {
            String cell = row[1 + index(abi)];
            if (!cell.equals("-")) {
                int number = Integer.parseInt(cell) | (abi == Abi.X32 ? Abi.X32_BIT : 0);
                numbers.put(row[0], number);
                names.putIfAbsent(number, row[0]);
            }
        }
        return new SyscallTable(Collections.unmodifiableSortedMap(numbers), names);
    }

    private static List<String[]> rows() {
        try (InputStream in = Objects.requireNonNull(SyscallTable.class.getResourceAsStream("syscalls.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split(" ", -1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
