package dev.joulebox.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.GoToolchain;
import dev.joulebox.policy.Arch;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.testing.Needs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One compiler for all tests, and short ways to build and run a guest on the real kernel. */
final class Guests {
    static final Arch HOST = Arch.host().orElse(Arch.X86_64);
    /** The linker's listing is slow, and most tests do not read it. */
    static final BuildOptions QUICK = BuildOptions.DEFAULT.withExplained(false);

    record Ran(Termination outcome, String out, String err) {
        int status() {
            return outcome.exitStatus();
        }
    }

    private static GoToolchain go;
    private static GuestCompiler compiler;

    private Guests() {}

    static synchronized GoToolchain go() {
        Needs.that(System.getProperty("os.name").equals("Linux"), "Linux");
        try {
            if (go == null) {
                go = GoToolchain.provision(System.getenv(), System.err);
            }
            return go;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static synchronized GuestCompiler compiler() throws IOException {
        if (compiler == null) {
            compiler = new GuestCompiler(go(), Sandbox.provision(go(), System.err), System.err);
        }
        return compiler;
    }

    static Guest build(GoSource source, BuildOptions options) throws IOException, RejectedException {
        return compiler().compile(source, HOST, compiler().sandbox().landlockAbi(), options);
    }

    static Guest build(String program) throws IOException, RejectedException {
        return build(source(program), QUICK);
    }

    static GoSource source(String program) {
        return source(Map.of("main.go", program));
    }

    static GoSource source(Map<String, String> files) {
        Map<String, byte[]> bytes = new HashMap<>();
        files.forEach((name, text) -> bytes.put(name, text.getBytes(UTF_8)));
        return GoSource.of(bytes);
    }

    static Ran run(Guest guest, Path home, String... arguments) throws IOException {
        return run(guest, home, new ByteArrayInputStream(new byte[0]), Map.of(), List.of(arguments));
    }

    static Ran run(Guest guest, Path home, InputStream in, Map<String, String> environment, List<String> arguments)
            throws IOException {
        List<String> argv = new ArrayList<>(List.of("guest"));
        argv.addAll(arguments);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Termination outcome = compiler()
                .sandbox()
                .run(guest.bundle(), guest.launch(argv, environment, home), guest.streams(Streams.of(in, out, err)))
                .outcome();
        return new Ran(outcome, out.toString(UTF_8), err.toString(UTF_8));
    }

    static List<String> syscalls(Guest guest) {
        return guest.reasons().stream().map(Reason::syscall).distinct().sorted().toList();
    }
}
