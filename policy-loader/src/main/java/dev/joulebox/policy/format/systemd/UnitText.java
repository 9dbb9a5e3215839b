package dev.joulebox.policy.format.systemd;

import dev.joulebox.plumbing.Io;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.Origin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A unit's main file or one drop-in, as {@code config_parse} reads it.
 *
 * @param name its path, which in the output of {@code systemctl cat} is not that of the file that holds it
 * @param start its {@code [Service]} header, or else its first line
 * @param before240 its lines as read while a comment could still continue a line, and end one
 * @param strays warnings of the lines that assign nothing
 */
record UnitText(
        String name,
        Origin.Place start,
        List<String> sections,
        List<UnitLine> lines,
        List<UnitLine> before240,
        List<String> strays) {
    /** Several times what {@code systemctl cat} prints of all a machine's units. */
    static final int MAX_BYTES = 2 << 20;

    /** Some 200 times those of systemd's longest unit. */
    static final int MAX_SETTINGS = 20_000;

    static List<String> lines(Path file, byte[] bytes) throws PolicyException {
        if (bytes.length > MAX_BYTES) {
            throw new PolicyException(file + ": larger than the limit of 2 MiB for units");
        }
        return Io.text(bytes).lines().toList();
    }

    static UnitText parse(Path file, String name, List<String> text, int firstLine) throws PolicyException {

        Parser current = new Parser(file, true).read(text, firstLine);
        return new UnitText(
                name,
                current.service.orElse(new Origin.Place(file, firstLine)),
                current.sections,
                current.lines,
                new Parser(file, false).read(text, firstLine).lines,
                current.strays);
    }

    /** A drop-in of {@code service.d} applies only from 244 on. */
    List<UnitLine> lines(SystemdRelease release) {
        if (release.since(SystemdRelease.V247)) {
            return lines;
        }
        return name.matches("(?s)(.*/)?(service|socket)\\.d/[^/]*") ? List.of() : before240;
    }

    static boolean isComment(String line) {
        String text = trim(line);
        return text.startsWith("#") || text.startsWith(";");
    }

    /** The first line that is neither blank nor a comment. */
    static String firstStatement(List<String> lines) {
        return lines.stream()
                .map(UnitText::trim)
                .filter(line -> !line.isEmpty() && !isComment(line))
                .findFirst()
                .orElse("");
    }

    /** Only spaces and tabs: any other white space stays part of a name, which systemd then does not know. */
    static String trim(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && UnitWords.SPACE.indexOf(text.charAt(from)) >= 0) {
            from++;
        }
        while (from < to && UnitWords.SPACE.indexOf(text.charAt(to - 1)) >= 0) {
            to--;
        }
        return text.substring(from, to);
    }

    private static final class Parser {
        final List<String> sections = new ArrayList<>();
        final List<UnitLine> lines = new ArrayList<>();
        final List<String> strays = new ArrayList<>();
        Optional<Origin.Place> service = Optional.empty();
        private final Path file;
        private final boolean current;

        Parser(Path file, boolean current) {
            this.file = file;
            this.current = current;
        }

        Parser read(List<String> text, int firstLine) throws PolicyException {
            StringBuilder joined = new StringBuilder();
            int start = firstLine;
            for (int i = 0; i < text.size(); i++) {
                String line = text.get(i);
                if (line.indexOf('\0') >= 0) {
                    throw new PolicyException(file + ":" + (firstLine + i) + ": a zero byte; a unit is text");
                }
                if (current && isComment(line)) {
                    continue;
                }
                start = joined.isEmpty() ? firstLine + i : start;
                if (continues(line)) {
                    joined.append(line, 0, line.length() - 1).append(' ');
                } else {
                    statement(trim(joined + line), new Origin.Place(file, start));
                    joined.setLength(0);
                }
            }
            statement(trim(joined.toString()), new Origin.Place(file, start));
            return this;
        }

        private static boolean continues(String line) {
            int end = line.length();
            while (end > 0 && line.charAt(end - 1) == '\\') {
                end--;
            }
            return (line.length() - end) % 2 == 1;
        }

        // statement = "[" section "]" | key "=" value
        private void statement(String line, Origin.Place place) throws PolicyException {
            int equals = line.indexOf('=');
            if (line.isEmpty() || isComment(line)) {
                return;
            }
            if (lines.size() + strays.size() + sections.size() >= MAX_SETTINGS) {
                throw new PolicyException(
                        place + ": the unit has more than the limit of " + MAX_SETTINGS + " settings");
            }
            if (line.startsWith("[")) {
                if (!line.endsWith("]") && current) {
                    throw new PolicyException(place + ": " + Text.quote(line)
                            + " is no section header; a header ends its line with ], and no comment may follow");
                }
                sections.add(line.substring(1, Math.max(1, line.length() - 1)));
                service = service.or(() -> Optional.of(place).filter(any -> line.equals("[Service]")));
            } else if (line.startsWith(".include") && current) {
                throw new PolicyException(place + ": .include is not read, and systemd 246 removed it; use a drop-in");
            } else if (equals <= 0) {
                strays.add(place + ": systemd ignores " + Text.quote(line) + ", which is not KEY=VALUE");
            } else {
                lines.add(new UnitLine(
                        place,
                        sections.isEmpty() ? "" : sections.get(sections.size() - 1),
                        trim(line.substring(0, equals)),
                        trim(line.substring(equals + 1))));
            }
        }
    }
}
