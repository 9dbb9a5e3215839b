package dev.joulebox.assess;

import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.assess.options.Written;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.build.BuildIndex;
import dev.joulebox.corpus.kbuild.Indexer;
import dev.joulebox.corpus.kbuild.KernelTree;
import dev.joulebox.plumbing.AtomicFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "index",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Write the build index of a kernel branch, as the bundled ones are made.")
final class IndexCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "DIR",
            arity = "1..*",
            description = "Unpacked source trees of one branch. Nothing in them is run.")
    private List<Path> folders = new ArrayList<>();

    @Written
    @Option(names = "--output", paramLabel = "FILE", required = true, description = "Where to write it, gzipped.")
    private Path output;

    @Override
    public Integer call() throws CorpusException, IOException {
        if (output.toString().equals("-")) {
            throw new UsageException("--output: an index is not text, so name a file");
        }
        List<KernelTree> trees = new ArrayList<>();
        for (Path folder : folders) {
            trees.add(KernelTree.at(folder));
        }
        BuildIndex index = Indexer.index(trees);
        AtomicFiles.write(output, AtomicFiles.Kind.PLAIN, index::writeTo);
        return ExitStatus.DONE;
    }
}
