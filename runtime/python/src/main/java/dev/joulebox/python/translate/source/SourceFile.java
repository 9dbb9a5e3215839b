package dev.joulebox.python.translate.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.plumbing.Text;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of one module, and the name under which messages and tracebacks show it. */
public record SourceFile(String module, String file, String text, List<String> lines) {
    /** Far above any script, and low enough that Go compiles the result within its limits. */
    public static final int MOST_BYTES = 2 << 20;

    private static final int MAX_SHOWN = 200;

    public static SourceFile decode(String module, String file, byte[] bytes) {
        if (bytes.length > MOST_BYTES) {
            throw new Refusal(file + ": larger than 2 MiB; move the data to a file that the program reads");
        }
        Charset charset = charset(file, new String(bytes, 0, Math.min(bytes.length, 512), ISO_8859_1));
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        boolean damaged = charset.newDecoder()
                .decode(ByteBuffer.wrap(bytes), decoded, true)
                .isError();
        String text = decoded.flip().toString().replace("\r\n", "\n").replace('\r', '\n');
        text = text.startsWith("\ufeff") ? text.substring(1) : text;
        if (damaged || text.indexOf(0) >= 0) {
            String before = damaged ? text : text.substring(0, text.indexOf(0));
            long line = before.chars().filter(c -> c == '\n').count() + 1;
            throw new Refusal(file + ":" + line + ": this is not " + charset + " text; save the file as UTF-8");
        }
        return new SourceFile(module, file, text, text.lines().toList());
    }

    private static Charset charset(String file, String start) {
        if (start.startsWith("\u00ff\u00fe") || start.startsWith("\u00fe\u00ff")) {
            return UTF_16;
        }
        if (!start.contains("coding")) {
            return UTF_8;
        }
        Matcher declared = Pattern.compile("(?:[ \\t]*(?:#.*)?\\r?\\n)?[ \\t]*#.*?coding[:=][ \\t]*([-\\w.]+)")
                .matcher(start);
        if (!declared.lookingAt()) {
            return UTF_8;
        }
        try {
            return Charset.forName(declared.group(1).replace('_', '-').replace("latin-", "latin"));
        } catch (IllegalArgumentException unknown) {
            throw new Refusal(file + ":1: unknown encoding " + declared.group(1) + "; save the file as UTF-8");
        }
    }

    public boolean isPackage() {
        return file.endsWith("/__init__.py");
    }

    public String line(int number) {
        return number >= 1 && number <= lines.size() ? lines.get(number - 1) : "";
    }

    /** Words a problem at a line from 1 and a column from 0, with the line and a caret below. */
    public Refusal refusal(int line, int column, String problem) {
        int at = Math.max(column, 0);
        String message = Text.printable(file + ":" + Math.max(line, 1) + ":" + (at + 1) + ": " + problem);
        String shown = Text.printable(line(line));
        if (!shown.isBlank() && shown.length() <= MAX_SHOWN) {
            message += "\n    " + shown + "\n    " + " ".repeat(Math.min(at, shown.length())) + "^";
        }
        return new Refusal(message);
    }
}
