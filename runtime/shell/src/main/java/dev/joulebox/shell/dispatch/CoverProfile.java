package dev.joulebox.shell.dispatch;

import dev.joulebox.toolchain.GoSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The coverage of one package's tests: its total, and its part of the profile, which is passed on as it grows. */
final class CoverProfile {
    private static final Pattern BLOCK =
            Pattern.compile("(?:(.+)/)?([^/]+:\\d+\\.\\d+,\\d+\\.\\d+ (\\d{1,5}) (\\d+))", Pattern.DOTALL);
    private static final int MOST_HELD_CHARS = 1 << 16;

    private final ShellCaller caller;
    private final GoFlags.Cover asked;
    private final List<GoTarget> packages;
    private final Map<String, GoTarget> byFolder = new HashMap<>();
    private final Set<GoTarget> heardOf = new HashSet<>();
    private final StringBuilder held = new StringBuilder();
    private long statements;
    private long ran;

    CoverProfile(ShellCaller caller, GoFlags.Cover asked, List<GoTarget> packages) {
        this.caller = caller;
        this.asked = asked;
        this.packages = packages;
        packages.forEach(each -> byFolder.put(each.relativeFolder(), each));
    }

    String mode() {
        return asked.mode();
    }

    GoSource counting(GoSource source) {
        return source.withCoverage(
                mode(), packages.stream().map(GoTarget::relativeFolder).toList());
    }

    /** Takes a line as {@link GoSource#withCoverage} describes it. A test can print anything, so others are dropped. */
    void add(String line) throws IOException {
        Matcher block = BLOCK.matcher(line);
        GoTarget owner = block.matches() ? byFolder.get(block.group(1) == null ? "." : block.group(1)) : null;
        if (owner == null) {
            return;
        }
        heardOf.add(owner);
        int size = Integer.parseInt(block.group(3));
        statements += size;
        ran += block.group(4).equals("0") ? 0 : size;
        String name = owner.place().name();
        held.append(name.equals(GoTarget.UNNAMED) ? owner.place().folder() : name);
        held.append('/').append(block.group(2)).append('\n');
        if (held.length() > MOST_HELD_CHARS) {
            passOn();
        }
    }

    List<GoTarget> unheardOf() {
        return packages.stream().filter(each -> !heardOf.contains(each)).toList();
    }

    boolean hasStatements() {
        return statements > 0;
    }

    /** Returns the total, in Go's words. */
    String finish(boolean tested) throws IOException {
        passOn();
        String scope = tested && !asked.packages().isEmpty() ? " in " + String.join(", ", asked.packages()) : "";
        return hasStatements()
                ? String.format(Locale.ROOT, "coverage: %.1f%% of statements%s", rounded(), scope)
                : "coverage: [no statements]";
    }

    /** As Go's printf does it. Java's takes a half upwards. */
    private BigDecimal rounded() {
        return new BigDecimal(100.0 * ran / statements).setScale(1, RoundingMode.HALF_EVEN);
    }

    private void passOn() throws IOException {
        if (asked.profile().isPresent() && !held.isEmpty()) {
            caller.save(asked.profile().get(), held.toString(), true);
        }
        held.setLength(0);
    }
}
