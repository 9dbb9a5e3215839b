package dev.joulebox.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joulebox.golang.CacheEntry;
import dev.joulebox.golang.Checksums;
import dev.joulebox.golang.Digest;
import dev.joulebox.golang.EmbeddedSources;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.golang.Pack;
import dev.joulebox.plumbing.Text;
import dev.joulebox.plumbing.Threads;
import dev.joulebox.python.library.PythonLibrary;
import dev.joulebox.python.program.Request;
import dev.joulebox.toolchain.Guest;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * What the confined JVM needs beside the JDK, gathered once in the cache. Copies give it the same few mounts, and so
 * the same policy, on every distribution.
 */
final class TranslatorImage {
    /** The folder of the dynamic loader, the C and C++ libraries, and a locale. */
    static final String SYSTEM = "system";

    /** The folder of the translator's jar, and of an archive of its loaded classes that halves its start-up. */
    static final String CLASSES = "classes";

    /** Without a UTF-8 locale the JVM cannot name a file outside ASCII. */
    static final String LOCALE = "C.utf8";

    private static final String JAR = "translator.jar";
    private static final String ARCHIVE = "translator.jsa";
    private static final String USE_ARCHIVE = "-XX:SharedArchiveFile=" + ARCHIVE;

    /** For a JVM that starts in {@link #CLASSES}. It logs nothing, since its output is the translation. */
    static final List<String> ARGUMENTS = List.of(
            USE_ARCHIVE,
            "-Xlog:disable",
            "-XX:+DisplayVMOutputToStderr",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-XX:+ExitOnOutOfMemoryError",
            "-Xmx768m",
            "-Xss64m",
            "-cp",
            JAR,
            Request.class.getName());

    private static final String PLUMBING = "dev/joulebox/plumbing";

    /** All that is on the translator's class path, each with a class of the jar that it comes from. */
    private static final Map<String, Class<?>> PACKAGES = Map.of(
            "com",
            Request.class,
            "org",
            Request.class,
            "dev/joulebox/python/translate",
            Request.class,
            "dev/joulebox/python/program",
            Request.class,
            PLUMBING,
            Text.class);

    private static final List<String> LIBRARIES = List.of(
            "libc.so.6",
            "libm.so.6",
            "libdl.so.2",
            "librt.so.1",
            "libpthread.so.0",
            "libstdc++.so.6",
            "libgcc_s.so.1",
            "libz.so.1",
            "ld-linux-x86-64.so.2",
            "ld-linux-aarch64.so.1");

    /** Uses enough of the language to load most of the translator. */
    static final String TRAINING = """
            import sys
            from sys import argv
            class A(object):
                x: int = -1
                def f(self, a, *b, c=1.5, **d):
                    try:
                        with a as e:
                            return [i + 1 for i in b if i and not c], {1: f"{e!r:>{c}}"}, (j for j in b[1:])
                    except (KeyError, ValueError) as error:
                        raise TypeError("x") from error
                    finally:
                        a, self.b = lambda: {1, 2}, print(*b, sep="")
            while argv[0] == "a":
                for k in range(3):
                    k += 1 if k < 2 else 0
                    assert k
            """;

    private TranslatorImage() {}

    static Path jdk() {
        return Path.of(System.getProperty("java.home"));
    }

    static CacheEntry in(GoToolchain go, PrintStream progress) throws IOException {
        List<Path> libraries = libraries();
        var identity = new StringBuilder(classesIdentity());
        for (Path file : Stream.concat(libraries.stream(), Stream.of(jdk().resolve("lib/modules")))
                .toList()) {
            identity.append(' ').append(file).append(Files.size(file)).append(Files.getLastModifiedTime(file));
        }
        String key = new Digest().add(identity.toString()).key();
        return CacheEntry.leased(go.cache().resolve("python/translator-" + key), progress, scratch -> {
            Path system = Files.createDirectory(scratch.resolve(SYSTEM));
            for (Path library : libraries) {
                Files.copy(library, system.resolve(library.getFileName()));
            }
            Path locale = Path.of("/usr/lib/locale", LOCALE, "LC_CTYPE");
            if (Files.isRegularFile(locale)) {
                Files.copy(locale, Files.createDirectory(system.resolve(LOCALE)).resolve("LC_CTYPE"));
            }
            Path classes = Files.createDirectory(scratch.resolve(CLASSES));
            writeJar(classes.resolve(JAR));
            Optional<byte[]> prebuilt = pack(go).read(ARCHIVE);
            if (prebuilt.isPresent()) {
                Files.write(classes.resolve(ARCHIVE), prebuilt.get());
            } else {
                archiveClasses(classes);
            }
            return scratch;
        });
    }

    static void prebuild(GoToolchain go, PrintStream progress) throws IOException {
        Pack pack = pack(go);
        if (pack.read(ARCHIVE).isEmpty()) {
            Path archive = in(go, progress)
                    .checked(Checksums.Depth.FULL)
                    .resolve(CLASSES)
                    .resolve(ARCHIVE);
            if (Files.exists(archive)) {
                pack.write(Map.of(ARCHIVE, out -> Files.copy(archive, out)));
            }
        }
    }

    private static String classesIdentity() throws IOException {
        return ARGUMENTS + " " + PythonLibrary.translatorHash()
                + EmbeddedSources.of(TranslatorImage.class, "program").sha256()
                + EmbeddedSources.at(Text.class, PLUMBING).sha256();
    }

    /** An archive of classes is made on top of the JDK's own, which an installer may make anew. */
    private static Pack pack(GoToolchain go) throws IOException {
        Path base = jdk().resolve("lib/server/classes.jsa");
        Digest key = new Digest()
                .add(
                        classesIdentity(),
                        System.getProperty("os.arch"),
                        Runtime.version().toString())
                .add(Long.toString(Files.size(jdk().resolve("lib/modules"))))
                .add(Files.exists(base) ? Integer.toString(Checksums.crc(new byte[0], base)) : "");
        return new Pack(Pack.fileOf(go.prebuilt(), "python-translator"), key.hex());
    }

    /** Looks in the folders from which this JVM has loaded its own. */
    private static List<Path> libraries() throws IOException {
        Set<Path> folders = new TreeSet<>();
        for (String mapping : new String(Files.readAllBytes(Path.of("/proc/self/maps")), UTF_8)
                .lines()
                .toList()) {
            if (mapping.contains(".so") && mapping.contains(" /")) {
                folders.add(Path.of(mapping.substring(mapping.indexOf(" /") + 1, mapping.lastIndexOf('/') + 1)));
            }
        }
        List<Path> found = new ArrayList<>();
        for (String name : LIBRARIES) {
            folders.stream()
                    .map(folder -> folder.resolve(name))
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .ifPresent(found::add);
        }
        return found;
    }

    private static void writeJar(Path jar) throws IOException {
        try (var out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (var part : new TreeMap<>(PACKAGES).entrySet()) {
                for (var file : EmbeddedSources.at(part.getValue(), part.getKey())
                        .files()
                        .entrySet()) {
                    out.putNextEntry(new ZipEntry(part.getKey() + "/" + file.getKey()));
                    out.write(file.getValue());
                }
            }
        }
        // Java maps an archive only for a jar of the time that it recorded.
        Files.setLastModifiedTime(jar, FileTime.fromMillis(1_000_000_000_000L));
    }

    /** This JVM is not confined, and reads only our own text. If it fails, the translator is merely slower. */
    private static void archiveClasses(Path classes) throws IOException {
        List<String> command = new ArrayList<>(List.of(jdk().resolve("bin/java").toString()));
        ARGUMENTS.forEach(a -> command.add(a.equals(USE_ARCHIVE) ? "-XX:ArchiveClassesAtExit=" + ARCHIVE : a));
        var builder = new ProcessBuilder(command).directory(classes.toFile());
        builder.environment().clear();
        Process training = builder.redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
        var request = PythonSource.of("training.py", TRAINING.getBytes(UTF_8), Map.of())
                .request(List.of(new PythonSource.Shown(classes, Guest.HOME)));
        try (OutputStream in = training.getOutputStream()) {
            in.write(request.encode());
        }
        try {
            training.waitFor();
        } catch (InterruptedException e) {
            training.destroyForcibly();
            throw Threads.interrupted();
        }
    }
}
