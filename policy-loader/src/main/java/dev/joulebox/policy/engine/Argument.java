package dev.joulebox.policy.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.policy.symbolic.VariableOrder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What a call's argument is called, from {@code arguments.txt}. Names serve descriptions alone, never a verdict.
 *
 * @param constants the prefix of its named values, or empty
 */
record Argument(String name, Width width, String constants) {
    enum Width {
        INT,
        LONG,
        UNKNOWN
    }

    private static final Set<String> BIT_FLAGS = Set.of("CLONE", "MAP", "PROT");
    private static final Set<String> UNPREFIXED = Set.of("IOCTL", "SOCKETCALL");
    private static final Map<String, List<Argument>> CALLS = new HashMap<>();
    private static final Map<String, Map<Long, String>> CONSTANTS = new HashMap<>();

    static {
        try (InputStream in = Objects.requireNonNull(Argument.class.getResourceAsStream("arguments.txt"))) {
            new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .forEach(Argument::parse);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void parse(String line) {
        String[] sides = line.split(" [=:] ", 2);
        String[] items = sides[1].split(" ", -1);
        if (line.contains(" = ")) {
            List<Argument> arguments = Arrays.stream(items)
                    .map(item -> (item + "::").split(":", -1))
                    .map(parts -> new Argument(parts[0], parts[1].isEmpty() ? Width.LONG : Width.INT, parts[2]))
                    .toList();
            Arrays.stream(sides[0].split(" ", -1)).forEach(call -> CALLS.put(call, arguments));
            return;
        }
        Map<Long, String> names = new HashMap<>();
        long value = 0;
        for (String item : items) {
            String[] parts = item.split("=", -1);
            value = parts.length > 1 ? Long.decode(parts[1]) : value + 1;
            names.put(value, UNPREFIXED.contains(sides[0]) ? parts[0] : sides[0] + "_" + parts[0]);
        }
        CONSTANTS.put(sides[0], names);
    }

    static Argument of(String syscall, int index) {
        List<Argument> known = CALLS.getOrDefault(syscall, List.of());
        if (index == VariableOrder.INSTRUCTION_POINTER) {
            return new Argument("the instruction pointer", Width.LONG, "");
        }
        return index < known.size() ? known.get(index) : new Argument("arg" + index, Width.UNKNOWN, "");
    }

    String value(long value) {
        return BIT_FLAGS.contains(constants) ? bits(value) : names().getOrDefault(value, number(value));
    }

    String bits(long mask) {
        List<String> parts = new ArrayList<>();
        long rest = mask;
        for (int bit = 0; BIT_FLAGS.contains(constants) && Long.bitCount(mask) <= 12 && bit < Long.SIZE; bit++) {
            if ((mask >>> bit & 1) == 1 && names().containsKey(1L << bit)) {
                parts.add(names().get(1L << bit));
                rest &= ~(1L << bit);
            }
        }
        if (rest != 0 || parts.isEmpty()) {
            parts.add(rest == 0 ? "0" : "0x" + Long.toHexString(rest));
        }
        return String.join("|", parts);
    }

    private Map<Long, String> names() {
        return CONSTANTS.getOrDefault(constants, Map.of());
    }

    private static String number(long value) {
        return value >= 0 && value < 1024 ? Long.toString(value) : "0x" + Long.toHexString(value);
    }
}
