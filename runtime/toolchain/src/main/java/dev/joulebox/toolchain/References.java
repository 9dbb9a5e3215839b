package dev.joulebox.toolchain;

import dev.joulebox.plumbing.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The output of the linker's {@code -dumpdep}: for each symbol that it kept, the one that first referred to it. */
final class References {
    private static final String ARROW = " -> ";
    /** Also ends a cycle, which only a damaged listing has. */
    private static final int LONGEST_CHAIN = 200;

    private final Map<String, String> referrers = new HashMap<>();
    private final Collection<String> ownPackages;

    References(String listing, Collection<String> ownPackages) {
        this.ownPackages = ownPackages;
        listing.lines().forEach(line -> {
            int arrow = line.indexOf(ARROW);
            if (arrow > 0) {
                String from = withoutNotes(line.substring(0, arrow));
                String to = withoutNotes(line.substring(arrow + ARROW.length()));
                if (!from.equals(to)) {
                    referrers.putIfAbsent(to, from);
                }
            }
        });
    }

    /** From the nearest code of the program's own, or else from a package's initialiser, down to a symbol. */
    List<String> chainTo(String symbol) {
        List<String> chain = new ArrayList<>();
        String current = symbol;
        for (int step = 0; current != null && step < LONGEST_CHAIN; step++) {
            if (current.endsWith("..inittask")) {
                break;
            }
            if (isWorthShowing(current)) {
                chain.add(Text.printable(current.startsWith("type:") ? "type " + current.substring(5) : current));
                if (isOwn(current)) {
                    break;
                }
            }
            current = referrers.get(current);
        }
        Collections.reverse(chain);
        return chain;
    }

    private boolean isOwn(String symbol) {
        // The linker escapes the dots in the last element of a package's path.
        String plain = symbol.replace("%2e", ".");
        return ownPackages.stream().anyMatch(path -> plain.startsWith(path + "."));
    }

    private static boolean isWorthShowing(String symbol) {
        return !symbol.isEmpty()
                && !symbol.equals("_")
                && !symbol.startsWith("go:")
                && !symbol.endsWith("·f")
                && !symbol.contains("..stmp_");
    }

    private static String withoutNotes(String name) {
        return name.replace(" <UsedInIface>", "").replace(" <ReflectMethod>", "");
    }
}
