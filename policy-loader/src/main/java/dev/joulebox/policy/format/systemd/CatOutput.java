package dev.joulebox.policy.format.systemd;

import dev.joulebox.policy.PolicyException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code systemctl cat} prints: each unit's main file and then its drop-ins, each after a comment with its path. */
final class CatOutput {
    private static final Pattern HEADER = Pattern.compile("[ \t]*# (/.{0,4096}?)[ \t]*");
    private static final Pattern MAIN = Pattern.compile(".*/([^/ ]+\\." + UnitFolder.TYPES + ")");
    private static final Pattern DROP_IN = Pattern.compile(".*[/.]" + UnitFolder.TYPES + "\\.d/[^/]+\\.conf");

    /** A section, or the start of a JSON or YAML document, which may well quote a unit with its path. */
    private static final Pattern OTHER_START = Pattern.compile("\\s*+([\\[{]|-|[\\w.]++:( |$))");

    /** Lines of comments before a file's first section. */
    private static final int MAX_PREAMBLE = 1000;

    /** A file's path, and the index of the line that names it. */
    record Header(int line, String path, boolean dropIn) {}

    private CatOutput() {}

    /**
     * A blank line comes before each but the first, which a shell's prompt or a warning may precede. A comment that
     * names a main file is one only if a section follows, so that a comment inside a unit cannot end it.
     */
    static List<Header> headers(List<String> lines) {
        List<Header> headers = new ArrayList<>();
        boolean begun = false;
        for (int i = 0; i < lines.size(); i++) {
            Matcher header = HEADER.matcher(lines.get(i));
            if (header.matches()
                    && (headers.isEmpty() ? !begun : lines.get(i - 1).isBlank())) {
                String path = header.group(1);
                boolean dropIn = DROP_IN.matcher(path).matches();
                if ((dropIn && !headers.isEmpty())
                        || ((dropIn || MAIN.matcher(path).matches()) && opensASection(lines, i))) {
                    headers.add(new Header(i, path, dropIn));
                }
            }
            begun = begun || OTHER_START.matcher(lines.get(i)).lookingAt();
        }
        return headers;
    }

    private static boolean opensASection(List<String> lines, int from) {
        return UnitText.firstStatement(lines.subList(from, Math.min(lines.size(), from + MAX_PREAMBLE)))
                .startsWith("[");
    }

    static List<UnitFiles> units(Path file, List<String> lines, List<Header> headers) throws PolicyException {
        if (headers.get(0).dropIn()) {
            throw new PolicyException(file + ":" + (headers.get(0).line() + 1) + ": " + SystemdFormat.LONE_DROP_IN);
        }
        List<UnitFiles> units = new ArrayList<>();
        List<UnitText> texts = new ArrayList<>();
        for (int i = 0; i < headers.size(); i++) {
            Header header = headers.get(i);
            boolean last = i + 1 == headers.size();
            int end = last ? lines.size() : headers.get(i + 1).line();
            texts.add(UnitText.parse(file, header.path(), lines.subList(header.line(), end), header.line() + 1));
            if (last || !headers.get(i + 1).dropIn()) {
                String path = texts.get(0).name();
                units.add(UnitFiles.of(List.of(path.substring(path.lastIndexOf('/') + 1)), List.copyOf(texts)));
                texts.clear();
            }
        }
        return units;
    }
}
