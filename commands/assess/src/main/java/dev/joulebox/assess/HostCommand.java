package dev.joulebox.assess;

import dev.joulebox.analyzer.report.JsonReport;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.OutputOptions;
import dev.joulebox.assess.options.ThisMachine;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.host.HostDescription;
import dev.joulebox.corpus.host.HostFile;
import dev.joulebox.corpus.host.KernelConfig;
import dev.joulebox.corpus.host.RootReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "host",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Describe this machine in a file for --host. It needs no privilege, and holds no secret.")
final class HostCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Option(
            names = "--home",
            arity = "1..*",
            paramLabel = "DIR",
            description = "Every folder that holds homes of Joulebox's sandboxes. The default is anywhere.")
    private List<Path> homes = new ArrayList<>();

    @Option(
            names = "--root",
            paramLabel = "DIR",
            description = "Describe this folder instead: a sosreport, an unpacked image, or copied files.")
    private @Nullable Path root;

    @Mixin
    private OutputOptions output;

    HostCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws CorpusException, IOException {
        HostDescription host = root == null ? ThisMachine.describe(homes, invocation) : inFolder(root);
        if (host.config().isPresent()) {
            // Only what is understood is copied, so a damaged file must not pass for a short one.
            KernelConfig.parse(host.config().get().file(), host.config().get().text());
        } else {
            invocation.warn("the kernel's config was not found, so all of its code will count as built");
        }
        output.write(invocation, (out, colour) -> JsonReport.writeTree(HostFile.toJson(host), out));
        return ExitStatus.DONE;
    }

    private HostDescription inFolder(Path folder) throws CorpusException {
        if (!homes.isEmpty()) {
            throw new UsageException("--home names folders of this machine, and so does not go with --root");
        } else if (!Files.isDirectory(folder)) {
            throw new UsageException("--root " + folder + ": no such folder");
        }
        List<HostDescription> hosts = RootReader.read(folder, invocation::warn);
        if (hosts.size() > 1) {
            throw new CorpusException(
                    folder.toString(),
                    "",
                    "it has " + hosts.size() + " kernels. Put the one that it"
                            + " runs in proc/sys/kernel/osrelease, or assess them all with --host");
        }
        return hosts.get(0);
    }
}
