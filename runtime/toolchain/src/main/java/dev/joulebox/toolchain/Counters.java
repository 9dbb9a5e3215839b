package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Coverage counters, which Go's own cover adds to a file as one variable. It runs confined, like the compiler. */
final class Counters {
    /** In that variable: a block's first line, its last, and their two columns in one word. */
    private static final Pattern PLACE = Pattern.compile("(?m)^\t\t(\\d{1,9}), (\\d{1,9}), 0x(\\p{XDigit}{1,8}), // ");

    private static final Pattern STATEMENTS = Pattern.compile("(?m)^\t\t(\\d{1,5}), // ");

    private Counters() {}

    /** The file as it is to be compiled. Each statement stays on its line. */
    static byte[] source(Build build, Plan plan, Plan.Unit unit, String file) throws IOException, RejectedException {
        String variable = unit.counters().get(file);
        if (variable == null) {
            return plan.content(file);
        }
        ToolRun tool = build.newToolRun();
        String input = tool.add(file, plan.content(file));
        tool.runOrReject(
                "cover", List.of("-mode=" + unit.coverMode(), "-var=" + variable, "-o=" + ToolRun.RESULT, input));
        // The first line is a //line comment that names the input.
        String text = Files.readString(tool.result());
        return text.substring(text.indexOf('\n') + 1).getBytes(UTF_8);
    }

    /** The lines of a profile in which none of a unit's statements ran. */
    static List<String> uncovered(Build build, Plan plan, Plan.Unit unit) throws IOException, RejectedException {
        List<String> lines = new ArrayList<>();
        for (String file : unit.counters().keySet()) {
            String text = new String(source(build, plan, unit, file), UTF_8);
            String variable =
                    text.substring(text.lastIndexOf("\nvar " + unit.counters().get(file) + " ") + 1);
            Matcher place = PLACE.matcher(variable);
            Matcher statements = STATEMENTS.matcher(variable);
            while (place.find() && statements.find()) {
                long columns = Long.parseLong(place.group(3), 16);
                lines.add(file + ":" + place.group(1) + "." + (columns & 0xffff) + "," + place.group(2) + "."
                        + (columns >> 16) + " " + statements.group(1) + " 0");
            }
        }
        return lines;
    }
}
