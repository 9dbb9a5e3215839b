package dev.joulebox.analyzer.site;

import dev.joulebox.assess.Run;
import dev.joulebox.shell.capability.CapabilityTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs the site command, with one real capability test that all runs share. */
final class Sites {
    static final String KERNEL = "6.18.56";

    private static Path transcript;

    private Sites() {}

    static synchronized Path transcript() throws IOException {
        if (transcript == null) {
            String json = CapabilityTest.run(System.getenv(), System.err).toJson();
            transcript = Files.writeString(Files.createTempFile("capability", ".json"), json);
            transcript.toFile().deleteOnExit();
        }
        return transcript;
    }

    static Run generate(String kernel, Path output, Object... more) throws IOException {
        List<Object> args = new ArrayList<>(
                List.of("site", "--kernel=" + kernel, "--output=" + output, "--transcript=" + transcript()));
        args.addAll(List.of(more));
        return Run.with(Map.of("SOURCE_DATE_EPOCH", "1787400000"), false, args.toArray());
    }

    /** Every file's text, by its path in the folder. */
    static Map<String, String> read(Path folder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(folder.relativize(file).toString(), Files.readString(file));
            }
        }
        return files;
    }

    /** Writes a file in a folder that may be new, and returns the folder. */
    static Path folderWith(Path folder, String name, String text) throws IOException {
        Files.writeString(Files.createDirectories(folder).resolve(name), text);
        return folder;
    }
}
