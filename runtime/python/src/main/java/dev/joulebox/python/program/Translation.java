package dev.joulebox.python.program;

import dev.joulebox.python.translate.Outline;
import java.io.IOException;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What the confined translator answers.
 *
 * @param files the Go, by paths in the program's module
 * @param outline what the program refers to in the library
 */
public record Translation(SortedMap<String, String> files, Outline outline, OpenImports open) {
    private static final Pattern FILE = Pattern.compile("(m\\w{1,40}/)?\\w{1,40}\\.go");

    /** Neither Go nor an outline has a NUL in it. */
    String encode() {
        var out = new StringBuilder(open.encode() + '\0' + outline.text());
        files.forEach((name, go) -> out.append('\0').append(name).append('\0').append(go));
        return out.toString();
    }

    /** The translator has read hostile input, so the names of the files are checked. */
    public static Translation decode(String text) throws IOException {
        String[] fields = text.split("\0", -1);
        if (fields.length < 2) {
            throw new IOException("the translator's answer is malformed");
        }
        var files = new TreeMap<String, String>();
        for (int i = 2; i + 1 < fields.length; i += 2) {
            if (!FILE.matcher(fields[i]).matches()) {
                throw new IOException("the translator's answer is malformed");
            }
            files.put(fields[i], fields[i + 1]);
        }
        return new Translation(files, Outline.parse(fields[1]), OpenImports.decode(fields[0]));
    }
}
