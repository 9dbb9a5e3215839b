package dev.joulebox.assess.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joulebox.analyzer.PolicyVocabulary;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.Progress;
import dev.joulebox.corpus.feed.FeedReader;
import dev.joulebox.corpus.prerequisite.Prerequisites;
import dev.joulebox.corpus.triage.TriageSheet;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files inside the limits of size, of shapes that would take many times their size, in a process with a small heap. */
class SmallHeapTest {
    private static final String KEV = "cveID,vendorProject,product,dateAdded,shortDescription\n";
    private static final String EPSS = "cve,epss,percentile\n";
    private static final String SHEET = "cve,entry,reasoning\n";
    private static final String PAGE = "<html>Linux \u20ac";

    /** A head, and then pieces up to a size in MiB. */
    private record Shape(String outcome, int size, String head, IntFunction<String> piece) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape("holds no CVE data", 60, "", i -> ",".repeat(999)),
            new Shape("row is larger", 60, KEV, i -> ",".repeat(999)),
            new Shape("row is larger", 60, EPSS + "\"", i -> "\u20ac\r\n".repeat(99)),
            new Shape("16384 columns", 60, EPSS, i -> ",".repeat(99_999) + "\n"),
            new Shape("1048576 rows", 60, EPSS, i -> ",,\n".repeat(99)),
            new Shape("1000000 scores", 60, EPSS, i -> id(i) + ",0.1,0.2\n"),
            new Shape("100000 records", 60, KEV, i -> id(i) + ",Linux,Kernel,2026-01-01," + "x".repeat(500) + "\n"),
            new Shape("row is larger", 60, SHEET, i -> ",".repeat(999)),
            new Shape("1048576 rows", 60, SHEET, i -> "x\n".repeat(99)),
            new Shape("50000 rows", 60, SHEET, i -> id(i) + ",,begun\n"),
            new Shape("read", 60, SHEET, i -> id(i) + ",,,too many\n"),
            new Shape("500000 values", 60, "{", i -> "\"k" + i + "\":{},"),
            new Shape("16000000 characters", 60, "{", i -> "\"k" + i + "\":\"\u20ac" + "x".repeat(999_999) + "\","),
            new Shape("16000000 characters", 60, "{\"k\":\"\u20ac", i -> "x".repeat(999)),
            new Shape("cut off", 60, "[{}", i -> ",0".repeat(999)),
            new Shape("100000 records", 60, "{", i -> "\"" + id(i) + "\":{\"affected_versions\":\"v5.1 to v5.2\"},"),
            new Shape("limit of 4 MiB", 60, "CVEid: (breaks)\n", i -> "\n".repeat(999)),
            new Shape("100000 records", 3, "CVEid: (breaks)\n", i -> id(i) + ":\n"),
            new Shape("tags, elements", 15, PAGE, i -> "<b>".repeat(99)),
            new Shape("tags, elements", 15, PAGE, i -> "<p a b c d e f g h i j k l m n o p q r s t u v w x y z></p>"),
            new Shape("30000 CVEs", 15, PAGE, i -> id(i) + " "));

    private static String id(int number) {
        return "CVE-2026-" + (10_000 + number);
    }

    @Test
    void eachGetsAResultOrARefusal(@TempDir Path folder) throws Exception {
        Process child = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-Xmx256m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        folder.resolve("file").toString())
                .redirectErrorStream(true)
                .start();
        List<String> outcomes =
                new String(child.getInputStream().readAllBytes(), UTF_8).lines().toList();
        assertThat(child.waitFor()).as("%s", outcomes).isZero();
        assertThat(outcomes)
                .zipSatisfy(SHAPES, (outcome, shape) -> assertThat(outcome).contains(shape.outcome()));
    }

    /** Prints how the reading of each shape ends. */
    public static void main(String[] arguments) throws IOException {
        Path file = Path.of(arguments[0]);
        for (Shape shape : SHAPES) {
            try (Writer out = Files.newBufferedWriter(file)) {
                out.write(shape.head());
                for (int i = 0, size = 0; size < shape.size() << 20; i++) {
                    String piece = shape.piece().apply(i);
                    out.write(piece);
                    size += piece.length();
                }
            }
            try {
                if (TriageSheet.isSheet(file)) {
                    TriageSheet.read(file, new Prerequisites(new PolicyVocabulary()));
                } else {
                    FeedReader.read(file, Optional.empty(), Progress.NONE);
                }
                System.out.println("read");
            } catch (CorpusException e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
