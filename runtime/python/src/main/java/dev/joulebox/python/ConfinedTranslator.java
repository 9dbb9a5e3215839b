package dev.joulebox.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.CacheEntry;
import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.plumbing.Consulted;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Bundle;
import dev.joulebox.python.program.Request;
import dev.joulebox.python.program.Translation;
import dev.joulebox.sandbox.Launch;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.sandbox.Termination;
import dev.joulebox.toolchain.GuestCompiler;
import dev.joulebox.toolchain.RejectedException;
import dev.joulebox.toolchain.RejectedException.Kind;
import dev.joulebox.toolchain.spare.Spare;
import dev.joulebox.toolchain.spare.Spares;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Runs the translator inside the launcher, in a JVM of its own, which may have been started ahead. */
final class ConfinedTranslator {
    /** The JVM's status for -XX:+ExitOnOutOfMemoryError. */
    private static final int OUT_OF_MEMORY = 3;

    private static final String FILES = "files";

    private final GuestCompiler compiler;
    private final Bundle bundle;
    private final CacheEntry image;

    ConfinedTranslator(GuestCompiler compiler, CacheEntry image) throws IOException {
        this.compiler = compiler;
        this.bundle =
                TranslatorPolicy.bundle(Sandbox.hostArch(), compiler.sandbox().landlockAbi());
        this.image = image;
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
        Spare.Ended ended = compiler.spares().perform(new Waiting(this, source.mounted()), waiting -> {
            if (waiting.isPresent()) {
                return ask(waiting.get(), source);
            }
            try (Spare fresh = start(image, source.mounted(), List.of())) {
                return ask(fresh, source);
            }
        });
        Termination outcome = ended.outcome();
        ByteArrayOutputStream out = ended.out();
        ByteArrayOutputStream err = ended.err();
        int status = outcome instanceof Termination.Exited exited ? exited.status() : -1;
        if (status == 0) {
            Map<String, Path> folders = new HashMap<>();
            source.mounted().forEach(folder -> folders.put(Request.SOURCE + (folders.size() + 1), folder));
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

    private static Spare.Ended ask(Spare translator, PythonSource source) throws IOException {
        return translator.perform(
                source.request(source.show(translator.folder().resolve(FILES))).encode());
    }

    /** Translators that have these folders mounted, and so serve only programs that may import from just those. */
    private record Waiting(ConfinedTranslator translator, List<Path> folders) implements Spares.Kind {
        /** A mount stays with its folder when another takes that path. */
        @Override
        public Object state() throws IOException {
            List<Object> state = new ArrayList<>(List.of(translator.image.changes()));
            for (Path folder : folders) {
                state.add(Files.readAttributes(folder, "unix:dev,ino,uid,gid"));
            }
            return state;
        }

        @Override
        public Spare start() throws IOException {
            Path image = translator.image.checked(Depth.QUICK);
            return translator.start(image, folders, List.of(Request.REHEARSE + TranslatorImage.TRAINING));
        }
    }

    /** The first folder that it sees is for the files that a program holds in memory. */
    private Spare start(Path image, List<Path> folders, List<String> arguments) throws IOException {
        return new Spare(compiler.sandbox(), bundle, compiler.newWorkspace(), workspace -> {
            List<Path> shown = new ArrayList<>(List.of(Files.createDirectory(workspace.resolve(FILES))));
            shown.addAll(folders);
            Path empty = Files.createDirectory(workspace.resolve("empty"));
            Launch launch = launch(image, arguments);
            for (int i = 0; i < TranslatorPolicy.SOURCES; i++) {
                launch = launch.withContent(TranslatorPolicy.SOURCE + i, i < shown.size() ? shown.get(i) : empty);
            }
            return launch;
        });
    }

    private static Launch launch(Path image, List<String> arguments) throws IOException {
        String jdk = "/" + TranslatorPolicy.JDK;
        String system = TranslatorPolicy.systemFolder(Sandbox.hostArch());
        List<String> argv = new ArrayList<>(List.of(jdk + "/bin/java"));
        argv.addAll(TranslatorImage.ARGUMENTS);
        if (Consulted.isNoting()) {
            argv.add(Request.SEEN);
        }
        argv.addAll(arguments);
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
