package dev.joulebox.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.testing.Repository;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Seeded arithmetic, slicing and formatting give what they give on the machine's CPython. */
class OperationsPropertyTest {
    private static final Path PROGRAM = Repository.root().resolve("runtime/python/src/test/programs/operations.py");
    private static final int ROUNDS = 3000;

    private final Random random = new Random(Long.getLong("joulebox.seed", 20260101));

    @Test
    void agreesWithCPython() throws Exception {
        List<String> lines =
                Stream.generate(this::round).limit(ROUNDS).flatMap(List::stream).toList();
        String input = String.join("\n", lines) + "\n";

        List<String> expected = Guests.cpython(PROGRAM, input).out().lines().toList();
        List<String> actual = Guests.run(Guests.compile(PythonSource.of(PROGRAM, Optional.empty(), Map.of())), input)
                .out()
                .lines()
                .toList();

        assertThat(expected).hasSameSizeAs(lines);
        assertThat(actual.size()).isEqualTo(lines.size());
        var differences = new ArrayList<String>();
        for (int i = 0; i < lines.size() && differences.size() < 20; i++) {
            if (!expected.get(i).equals(actual.get(i))) {
                differences.add(lines.get(i) + " gives " + actual.get(i) + ", not " + expected.get(i) + "\n");
            }
        }
        assertThat(differences).isEmpty();
    }

    private List<String> round() {
        return List.of(
                line(pick("+", "-", "*", "/", "//", "%", "divmod", "compare"), number(), number()),
                line(pick("+", "-", "*", "/", "//", "%", "&", "|", "^", "compare"), integer(), integer()),
                line(pick("<<", ">>"), integer(), "i" + (random.nextInt(140) - 3)),
                line("**", integer(), "i" + random.nextInt(9)),
                line("round", number(), pick("n", small(), small())),
                line("unary", number()),
                line("format", pick(number(), number(), text()), "s" + formatSpec()),
                line("%", "s" + percentSpec(), pick(number(), number(), text())),
                line(pick("slice", "splice"), text(), bound(), bound(), bound()),
                line("find", text(), pick("s", "sa", "sé", "sab"), bound(), bound()),
                "sets\t"
                        + String.join(
                                "\t",
                                random.ints(random.nextInt(60) + 1, -40, 300)
                                        .mapToObj(n -> "i" + n)
                                        .toList()));
    }

    private static String line(String... fields) {
        return String.join("\t", fields);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String sometimes(String text) {
        return random.nextInt(3) == 0 ? text : "";
    }

    private String small() {
        return "i" + (random.nextInt(21) - 10);
    }

    private String bound() {
        return pick("n", small(), small(), small(), integer());
    }

    /** Favours the sizes at which the representation changes. */
    private String integer() {
        int bits = Integer.parseInt(pick("0", "4", "16", "31", "32", "53", "61", "62", "63", "64", "130"));
        BigInteger size = random.nextBoolean()
                ? new BigInteger(bits, random)
                : BigInteger.ONE.shiftLeft(bits).add(BigInteger.valueOf(random.nextInt(3) - 1L));
        return "i" + (random.nextBoolean() ? size : size.negate());
    }

    private String number() {
        return pick(
                integer(),
                integer(),
                "f" + Double.longBitsToDouble(random.nextLong()),
                "f" + random.nextGaussian() * Math.pow(10, random.nextInt(26) - 8),
                "f" + (random.nextInt(4001) - 2000) / 8.0,
                "f" + integer().substring(1),
                pick("f0", "f-0.0", "finf", "f-inf", "fnan", "f5e-324", "f0.1", "f1e16", "f999.9995"));
    }

    private String text() {
        var text = new StringBuilder("s");
        for (int n = random.nextInt(12); n > 0; n--) {
            text.append(pick("a", "b", "a", "b", "c", " ", "'", "é", "€", "😀"));
        }
        return text.toString();
    }

    private String formatSpec() {
        return sometimes(sometimes(pick("*", "0", "é")) + pick("<", ">", "^", "="))
                + sometimes(pick("+", "-", " "))
                + sometimes(sometimes("z"))
                + sometimes("#")
                + sometimes("0")
                + pick("", "" + (random.nextInt(25) + 1))
                + sometimes(pick(",", "_"))
                + sometimes("." + random.nextInt(20))
                + pick("", "", "d", "x", "X", "b", "o", "e", "E", "f", "F", "g", "G", "%", "s", "n");
    }

    private String percentSpec() {
        return "%" + sometimes("-") + sometimes(pick("+", " ")) + sometimes("#") + sometimes("0")
                + pick("", "" + (random.nextInt(25) + 1))
                + sometimes("." + random.nextInt(20))
                + pick("d", "i", "x", "X", "o", "e", "E", "f", "g", "G", "s", "r", "a");
    }
}
