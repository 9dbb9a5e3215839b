package dev.joulebox.bench;

import dev.joulebox.golang.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The bin/bench command. */
@Command(
        name = "bench",
        description = "Run each benchmark in turns with its baseline, and print the ratios as Markdown.",
        usageHelpWidth = 100,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:Done, whether or not each target was met", "2:Bad usage", "3:A benchmark failed"})
public final class Bench implements Callable<Integer> {
    private static final int FAILED = 3;

    private final Path checkout;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "NAME", description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
    private List<Row> rows = new ArrayList<>();

    @Option(
            names = "--feed",
            paramLabel = "PATH",
            description = "The kernel CNA's records, as a folder or a tar archive"
                    + " (default: ../shared/data/cve/kernel-cna.tar.xz).")
    private Path feed;

    @Option(names = "--update", description = "Also write the measured rows into docs/benchmarks.md.")
    private boolean update;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // picocli acts on it
    private boolean help;

    private Bench(Path checkout) {
        this.checkout = checkout;
        this.feed = checkout.resolveSibling("shared/data/cve/kernel-cna.tar.xz");
    }

    public static void main(String[] args) {
        System.exit(
                command(Path.of(System.getProperty("joulebox.repository", "."))).execute(args));
    }

    static CommandLine command(Path checkout) {
        return new CommandLine(new Bench(checkout.toAbsolutePath())).setCaseInsensitiveEnumValuesAllowed(true);
    }

    @Override
    public Integer call() throws IOException {
        Path scratch = Files.createTempDirectory("joulebox-bench");
        // The copies of the feed are gigabytes, so Ctrl-C removes them too.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(scratch)));
        Workbench bench = new Workbench(checkout, scratch, feed.toAbsolutePath());
        List<String> measured = new ArrayList<>();
        int status = 0;
        print(ResultTable.HEADER);
        for (Row row : rows.isEmpty() ? List.of(Row.values()) : rows) {
            try {
                String line = ResultTable.line(row, Comparison.measure(row.prepare(bench)));
                measured.add(line);
                print(line);
            } catch (Workbench.Missing e) {
                print(ResultTable.unmeasured(row, "not run: needs " + e.getMessage()));
            } catch (IOException e) {
                print(ResultTable.unmeasured(row, "failed"));
                spec.commandLine().getErr().println("bench: " + row + ": " + e.getMessage());
                status = FAILED;
            }
        }
        bench.close();
        print("\n" + ResultTable.machine());
        if (update) {
            Path page = checkout.resolve("docs/benchmarks.md");
            Files.writeString(page, ResultTable.update(Files.readString(page), measured, ResultTable.machine()));
        }
        return status;
    }

    private void print(String line) {
        spec.commandLine().getOut().println(line);
    }

    private static void cleanUp(Path scratch) {
        try {
            Folders.delete(scratch);
        } catch (IOException e) {
            System.err.println("bench: cannot remove " + scratch);
        }
    }
}
