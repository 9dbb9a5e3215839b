package dev.joulebox.playd.api;

import dev.joulebox.playd.run.Language;
import dev.joulebox.playd.run.RunRequest;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What a client asks to run, and its input. */
public final class RunOrder {
    private final RunRequest request;
    private final InputPipe input = new InputPipe();

    public RunOrder(Fields fields) {
        RunRequest program =
                program(fields).withArguments(fields.list("arguments").orElse(List.of()));
        Optional<Map<String, String>> environment = fields.map("environment");
        Optional<Duration> timeout = fields.seconds("timeoutSeconds");
        program = environment.map(program::withEnvironment).orElse(program);
        program = timeout.map(program::withTimeout).orElse(program);
        program = fields.text("directory").map(program::withDirectory).orElse(program);
        request = fields.flag("detach") ? program.detach() : program;
        input.add(fields.bytes("stdin").orElse(new byte[0]), !fields.flag("keepStdinOpen"));
    }

    public boolean isDetached() {
        return request.detached();
    }

    RunRequest request() {
        return request;
    }

    InputPipe input() {
        return input;
    }

    private static RunRequest program(Fields fields) {
        Optional<String> command = fields.text("command");
        Optional<String> language = fields.text("language");
        Optional<String> source = fields.text("source");
        Optional<Map<String, String>> files = fields.map("files");
        if (List.of(command, source, files).stream().filter(Optional::isPresent).count() != 1) {
            throw ProblemDetail.BAD_REQUEST.because("give exactly one of 'command', 'source' and 'files'");
        }
        if (command.isPresent()) {
            if (language.isPresent()) {
                throw ProblemDetail.BAD_REQUEST.because("'language' goes with source; a 'command' is bash");
            }
            return RunRequest.shell(command.get());
        }
        Language chosen = switch (language.orElse("").toLowerCase(Locale.ROOT)) {
            case "go" -> Language.GO;
            case "python" -> Language.PYTHON;
            default -> throw ProblemDetail.BAD_REQUEST.because("'language' must be go or python");
        };
        return source.isPresent()
                ? RunRequest.source(chosen, source.get())
                : RunRequest.source(chosen, files.orElseThrow());
    }
}
