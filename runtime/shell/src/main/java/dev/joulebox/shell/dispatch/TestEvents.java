package dev.joulebox.shell.dispatch;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.shell.support.JsonFields;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns one package's test output into the events of {@code go doc cmd/test2json} and {@code go help buildjson}. */
final class TestEvents {
    /** Has package testing put {@link #MARK} before each line of its own, so that no output is taken for one. */
    static final String FLAG = "-test.v=test2json";

    static final char MARK = 0x16;

    private static final Pattern UPDATE =
            Pattern.compile("=== (RUN|PAUSE|CONT|NAME|ATTR|ARTIFACTS) *(\\S*) ?(.*)\n?", Pattern.UNIX_LINES);
    private static final Pattern RESULT =
            Pattern.compile(" *--- (PASS|FAIL|SKIP|BENCH): (\\S+)(?: \\((\\d{1,9}\\.\\d{1,9})s\\))?\n?");

    private final String name;
    private final StringBuilder out;
    private boolean started;
    private boolean built = true;
    private String test = "";

    /** What follows a result, such as an example's "got" and "want", still belongs to that test and comes before it. */
    private Optional<ObjectNode> result = Optional.empty();

    TestEvents(String name, StringBuilder out) {
        this.name = name;
        this.out = out;
    }

    void start() {
        if (!started) {
            started = true;
            emit(event("start"));
        }
    }

    /** A line of the supervisor's: before the start, it is about the build. */
    void message(String line) {
        if (started) {
            output(line);
        } else {
            emit(buildEvent("build-output").put("Output", line));
        }
    }

    void buildFailed() {
        built = false;
        emit(buildEvent("build-fail"));
    }

    void hear(String marked) {
        if (marked.charAt(0) != MARK) {
            output(marked);
            return;
        }
        String line = marked.substring(1);
        Matcher update = UPDATE.matcher(line);
        Matcher ending = RESULT.matcher(line);
        if (update.matches()) {
            turnTo(update.group(2));
            update(update.group(1).toLowerCase(Locale.ROOT), update.group(3), line);
            return;
        } else if (ending.matches()) {
            turnTo(ending.group(2));
            ObjectNode event = event(ending.group(1).toLowerCase(Locale.ROOT));
            result = Optional.of(ending.group(3) == null ? event : elapsed(event, ending.group(3)));
        } else if (line.matches("(PASS|FAIL)\n")) {
            turnTo("");
        }
        output(line);
    }

    void end(String summary, String action, double seconds) {
        start();
        turnTo("");
        summary.lines().forEach(line -> output(line + "\n"));
        ObjectNode last = elapsed(event(action), String.format(Locale.ROOT, "%.3f", seconds));
        emit(built ? last : last.put("FailedBuild", buildName()));
    }

    private void update(String action, String detail, String line) {
        ObjectNode event = event(action);
        if (action.equals("attr")) {
            String[] pair = detail.split(" ", 2);
            event.put("Key", pair[0]).put("Value", pair.length > 1 ? pair[1] : "");
        } else if (action.equals("artifacts")) {
            event.put("Path", detail);
        }
        if (action.equals("pause")) {
            output(line);
            emit(event);
        } else if (!action.equals("name")) {
            emit(event);
            output(line);
        }
    }

    private void turnTo(String next) {
        result.ifPresent(this::emit);
        result = Optional.empty();
        test = next;
    }

    private void output(String text) {
        emit(event("output").put("Output", text));
    }

    private static ObjectNode elapsed(ObjectNode event, String seconds) {
        return event.put("Elapsed", Double.parseDouble(seconds));
    }

    /** Its time is filled in when it is emitted. */
    private ObjectNode event(String action) {
        ObjectNode event =
                JsonFields.object().putNull("Time").put("Action", action).put("Package", name);
        return test.isEmpty() ? event : event.put("Test", test);
    }

    private ObjectNode buildEvent(String action) {
        return JsonFields.object().put("ImportPath", buildName()).put("Action", action);
    }

    private String buildName() {
        return name + " [" + name + ".test]";
    }

    private void emit(ObjectNode event) {
        out.append(event.has("Time") ? event.put("Time", Instant.now().toString()) : event)
                .append('\n');
    }
}
