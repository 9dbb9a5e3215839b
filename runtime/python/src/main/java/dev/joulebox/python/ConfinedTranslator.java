package dev.joulebox.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.CacheEntry;
import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.golang.Folders;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.plumbing.Consulted;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Bundle;
import dev.joulebox.python.program.Request;
import dev.joulebox.python.program.Translation;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Streams;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.toolchain.RejectedException;
import dev.joulebox.toolchain.RejectedException.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Runs the translator inside the launcher, in a JVM of its own. */
final class ConfinedTranslator {
    /** The JVM's status for -XX:+ExitOnOutOfMemoryError. */
    private static final int OUT_OF_MEMORY = 3;

    private final Sandbox sandbox;
    private final Bundle bundle;
    private final CacheEntry image;
    private final Path workspaces;

    ConfinedTranslator(Sandbox sandbox, GoToolchain go, PrintStream progress) throws IOException {
        this.sandbox = sandbox;
        this.bundle = TranslatorPolicy.bundle(Sandbox.hostArch(), sandbox.landlockAbi());
        this.image = TranslatorImage.in(go, progress);
        this.workspaces = go.cache().resolve("python/work");
    }

    /** Before a program is blamed, all of the image is checked, and after a repair the translator runs again. */
    Translation translate(PythonSource source) throws RejectedException, IOException {
        Path folder = image.checked(Depth.QUICK);
        long before = image.changes();
        try {
            return translate(source, folder);
        } catch (RejectedException | IOException e) {
            if (!Thread.currentThread().isInterrupted()) {
                image.checked(Depth.FULL);
            }
            if (image.changes() == before) {
                throw e;
            }
        }
        return translate(source, folder);
    }

    private Translation translate(PythonSource source, Path image) throws RejectedException, IOException {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        Termination outcome;
        Map<String, Path> folders = new HashMap<>();
        Path spare = Files.createTempDirectory(Files.createDirectories(workspaces), "source");
        try {
            List<PythonSource.Shown> shown = source.show(Files.createDirectory(spare.resolve("files")));
            Path empty = Files.createDirectory(spare.resolve("empty"));
            Launch launch = launch(image);
            for (int i = 0; i < TranslatorPolicy.SOURCES; i++) {
                launch = launch.withContent(
                        TranslatorPolicy.SOURCE + i,
                        i < shown.size() ? shown.get(i).folder() : empty);
            }
            for (int i = 1; i < shown.size(); i++) {
                folders.put(Request.SOURCE + i, shown.get(i).folder());
            }
            Streams streams =
                    Streams.of(new ByteArrayInputStream(source.request(shown).encode()), out, err);
            outcome = sandbox.run(bundle, launch, streams).outcome();
        } finally {
            Folders.delete(spare);
        }
        int status = outcome instanceof Termination.Exited exited ? exited.status() : -1;
        if (status == 0) {
            Consulted.reported(err.toString(UTF_8), folders);
            return Translation.decode(out.toString(UTF_8));
        } else if (status == Request.REFUSED) {
            throw new RejectedException(Kind.REFUSED, out.toString(UTF_8));
        } else if (status == OUT_OF_MEMORY || outcome instanceof Termination.LimitExceeded) {
            throw PythonCompiler.tooLarge(source);
        }
        String said = (err.toString(UTF_8) + out.toString(UTF_8))
                .lines()
                .filter(line -> !line.startsWith("\t"))
                .limit(3)
                .collect(Collectors.joining(" "));
        throw new IOException("cannot run the confined translator: "
                + outcome.message().orElse(Text.printable(said) + " (status " + status + ")"));
    }

    private static Launch launch(Path image) throws IOException {
        String jdk = "/" + TranslatorPolicy.JDK;
        String system = TranslatorPolicy.systemFolder(Sandbox.hostArch());
        List<String> argv = new ArrayList<>(List.of(jdk + "/bin/java"));
        argv.addAll(TranslatorImage.ARGUMENTS);
        if (Consulted.isNoting()) {
            argv.add(Request.SEEN);
        }
        return Launch.byPath(argv.get(0))
                .withArgv(argv)
                .withEnvironment(Map.of(
                        "LD_LIBRARY_PATH",
                        jdk + "/lib:" + system,
                        "LOCPATH",
                        system,
                        "LC_CTYPE",
                        TranslatorImage.LOCALE))
                .withDirectory("/" + TranslatorPolicy.CLASSES)
                .withContent(TranslatorPolicy.JDK, TranslatorImage.jdk())
                .withContent(TranslatorPolicy.SYSTEM, image.resolve(TranslatorImage.SYSTEM))
                .withContent(TranslatorPolicy.CLASSES, image.resolve(TranslatorImage.CLASSES));
    }
}
