package dev.joulebox.python.library;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Our changes to CPython's modules. {@code edits.txt} has them, and their syntax. */
final class AnchoredEdits {
    private record Edit(String anchor, @Nullable String until, String replacement) {}

    private final Map<String, List<Edit>> byFile = new HashMap<>();
    private final Set<String> leftOut = new HashSet<>();

    AnchoredEdits(String text) {
        List<Edit> edits = new ArrayList<>();
        String anchor = "";
        String until = null;
        for (String line : text.lines().toList()) {
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            String argument = line.substring(Math.min(2, line.length())).replace("\\n", "\n");
            switch (line.charAt(0)) {
                case '@' -> edits = byFile.computeIfAbsent(argument, file -> new ArrayList<>());
                case '-' -> leftOut.addAll(List.of(argument.split(" ", -1)));
                case '?' -> {
                    anchor = argument;
                    until = null;
                }
                case '~' -> until = argument;
                case '=' -> edits.add(new Edit(anchor, until, argument));
                case '>' -> edits.add(new Edit("", null, argument));
                default -> throw new IllegalStateException("edits.txt has an unknown operation: " + line);
            }
        }
    }

    Set<String> files() {
        return byFile.keySet();
    }

    boolean leavesOut(String module) {
        int dot = module.lastIndexOf('.');
        return leftOut.contains(module) || (dot > 0 && leavesOut(module.substring(0, dot)));
    }

    /** A replacement is padded to the lines that it replaces, so that tracebacks keep CPython's line numbers. */
    String apply(String file, String original) {
        String text = original;
        for (Edit edit : byFile.getOrDefault(file, List.of())) {
            if (edit.anchor.isEmpty()) {
                text += "\n" + edit.replacement + "\n";
                continue;
            }
            int start = text.indexOf(edit.anchor);
            int end = start + edit.anchor.length();
            if (edit.until != null) {
                end = text.indexOf(edit.until, end);
            }
            if (start < 0 || end < 0 || text.indexOf(edit.anchor, start + 1) >= 0) {
                throw new IllegalStateException(file + " must hold \"" + edit.anchor + "\" exactly once"
                        + (edit.until == null ? "" : ", and then \"" + edit.until + "\""));
            }
            int lost = breaks(text.substring(start, end)) - breaks(edit.replacement);
            int lineEnd = edit.replacement.lastIndexOf('\n') + 1;
            String padded = edit.replacement.substring(0, lineEnd)
                    + (lineEnd == 0 ? edit.replacement : "")
                    + "\n".repeat(Math.max(lost, 0))
                    + (lineEnd == 0 ? "" : edit.replacement.substring(lineEnd));
            text = text.substring(0, start) + padded + text.substring(end);
        }
        return text;
    }

    private static int breaks(String text) {
        return (int) text.chars().filter(c -> c == '\n').count();
    }
}
