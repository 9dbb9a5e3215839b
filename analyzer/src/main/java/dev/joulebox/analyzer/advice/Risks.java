package dev.joulebox.analyzer.advice;

import dev.joulebox.plumbing.Io;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** What giving up a call, a capability, an option or a module may break, from {@code risks.txt}. */
final class Risks {
    private static final Map<String, Measure.Risk> KNOWN = read();

    private Risks() {}

    /** @param otherwise for a name that the table lacks */
    static Measure.Risk of(Measure.Kind kind, String name, String otherwise) {
        return KNOWN.getOrDefault(kind + " " + name, new Measure.Risk(otherwise, false));
    }

    /** Whether no program could give the call up. */
    static boolean isVital(String syscall) {
        return KNOWN.containsKey(Measure.Kind.SYSCALL + "- " + syscall);
    }

    private static Map<String, Measure.Risk> read() {
        Map<String, Measure.Risk> risks = new HashMap<>();
        table().lines()
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(line -> line.split(" \\| ", -1))
                .forEach(row -> {
                    String kind = row[0].replace("!", "");
                    for (String name : row[1].split(" ", -1)) {
                        risks.put(kind + " " + name, new Measure.Risk(row[2], row[0].endsWith("!")));
                    }
                });
        return Map.copyOf(risks);
    }

    private static String table() {
        try (InputStream in = Objects.requireNonNull(Risks.class.getResourceAsStream("risks.txt"))) {
            return Io.text(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
