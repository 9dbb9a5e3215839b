package dev.joulebox.policy.engine;

import java.util.ArrayList;
import java.util.List;

/** Paths inside a sandbox, as text. In a pattern, a component with {@code *}, {@code ?} or {@code [} is a wildcard. */
final class Paths {
    private Paths() {}

    static List<String> split(String path) {
        List<String> parts = new ArrayList<>();
        for (String part : path.split("/", -1)) {
            if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return parts;
    }

    /** Whether text alone says where the path leads: it is absolute and never goes up. */
    static boolean isPlain(String path) {
        return path.startsWith("/") && !split(path).contains("..");
    }

    static boolean isPattern(String text) {
        return firstWildcard(text) >= 0;
    }

    /** Whether every path that the pattern stands for is the directory or lies beneath it. */
    static boolean contains(String directory, String pattern) {
        List<String> outer = split(directory);
        List<String> inner = split(pattern);
        return isPlain(directory) && outer.size() <= inner.size() && outer.equals(inner.subList(0, outer.size()));
    }

    /** Whether some path that the pattern stands for may be the directory or lie beneath it. */
    static boolean mayContain(String directory, String pattern) {
        int wildcard = firstWildcard(pattern);
        return contains(directory, pattern)
                || (wildcard >= 0
                        && normal(directory)
                                .startsWith(normal(pattern.substring(0, wildcard) + "x")
                                        .replaceFirst("x$", "")));
    }

    static String beforeWildcard(String text) {
        int wildcard = firstWildcard(text);
        return wildcard < 0 ? text : text.substring(0, wildcard);
    }

    static String normal(String path) {
        return "/" + String.join("/", split(path));
    }

    private static int firstWildcard(String text) {
        for (int i = 0; i < text.length(); i++) {
            if ("*?[".indexOf(text.charAt(i)) >= 0) {
                return i;
            }
        }
        return -1;
    }
}
