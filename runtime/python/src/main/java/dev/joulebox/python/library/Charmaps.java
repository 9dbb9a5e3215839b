package dev.joulebox.python.library;

import java.io.IOException;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the module {@code _charmaps}: the tables of CPython's single-byte codecs, without their code. */
final class Charmaps {
    static final String MODULE = "_charmaps";

    private static final Pattern ALIAS = Pattern.compile("(?m)^ +'[\\w.]+' +: '(\\w+)',");
    private static final Pattern TITLE = Pattern.compile("name=('[\\w-]+')");
    private static final Pattern ROW = Pattern.compile("(?m)^    ('.{1,6}'|\"'\") +# +0x\\p{XDigit}+ ->");
    private static final List<String> WITHOUT_ALIAS =
            List.of("cp720", "cp737", "cp856", "cp874", "cp875", "cp1006", "iso8859_1", "koi8_t", "koi8_u", "palmos");

    interface Encodings {
        /** Gives "" for a module that is missing. */
        String read(String module) throws IOException;
    }

    private Charmaps() {}

    static String text(Encodings encodings) throws IOException {
        var modules = new TreeSet<>(WITHOUT_ALIAS);
        ALIAS.matcher(encodings.read("aliases")).results().forEach(alias -> modules.add(alias.group(1)));
        var text = new StringBuilder("TABLES = {\n");
        for (String module : modules) {
            String source = encodings.read(module);
            Matcher title = TITLE.matcher(source);
            List<String> rows =
                    ROW.matcher(source).results().map(row -> row.group(1)).toList();
            if (rows.size() == 256 && title.find()) {
                text.append("'" + module + "': (" + title.group(1) + ", " + String.join(" ", rows) + "),\n");
            }
        }
        return text + "}\n";
    }
}
