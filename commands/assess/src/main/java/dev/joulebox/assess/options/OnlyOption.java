package dev.joulebox.assess.options;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.scan.ScannerList;
import dev.joulebox.corpus.CorpusException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Limits a command to a scanner's list. */
public final class OnlyOption {
    @Option(
            names = "--only",
            paramLabel = "FILE",
            description = "Assess these CVEs alone: a list of ids, a CSV, or grype's or Trivy's JSON.")
    private @Nullable Path file;

    /** Reads the list, which is best done before the slow work, and gives what narrows an assessment to it. */
    public UnaryOperator<Assessment> read(Invocation invocation) throws CorpusException {
        return file == null ? UnaryOperator.identity() : ScannerList.read(file, invocation::warn)::narrow;
    }
}
