package dev.joulebox.assess.corpus;

import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.ProgressDisplay;
import dev.joulebox.assess.options.StoreOptions;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.FeedInfo;
import dev.joulebox.corpus.PreCna;
import dev.joulebox.corpus.signal.KevCatalogue;
import dev.joulebox.corpus.sync.Feed;
import dev.joulebox.corpus.sync.Sync;
import dev.joulebox.corpus.sync.SyncOptions;
import dev.joulebox.corpus.sync.SyncResult;
import dev.joulebox.golang.Xdg;
import dev.joulebox.plumbing.Address;
import dev.joulebox.plumbing.HttpProxy;
import dev.joulebox.plumbing.Proxies;
import dev.joulebox.plumbing.Retries;
import dev.joulebox.plumbing.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code sync} command. */
@Command(
        name = "sync",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description =
                "Download the kernel CVE records, those from before the kernel CNA, KEV and EPSS into the store, where they have changed.",
        footer = {
            "",
            "Mirrors replace the publisher's addresses, and are tried in order. JOULEBOX_KERNEL_URL, JOULEBOX_PRE_CNA_URL,"
                    + " JOULEBOX_KEV_URL and JOULEBOX_EPSS_URL set them too. https_proxy, http_proxy and no_proxy are honoured."
        })
public final class SyncCommand implements Callable<Integer> {
    private static final int MAX_TIMEOUT_SECONDS = 86_400;
    private static final int MAX_RETRIES = 100;

    private final Invocation invocation;

    @Parameters(paramLabel = "FEED", description = "Any of kernel, pre-cna, kev and epss (default: all four).")
    private List<Feed> feeds = new ArrayList<>();

    @Option(
            names = "--kernel-url",
            paramLabel = "URL",
            description = "A mirror of the kernel CNA's repository: an archive, or git if it ends in .git. Repeatable.")
    private List<String> kernelMirrors = new ArrayList<>();

    @Option(
            names = "--pre-cna-url",
            paramLabel = "URL",
            description = "A mirror of linux_kernel_cves: an archive, or its data folder if it ends in /. Repeatable.")
    private List<String> preCnaMirrors = new ArrayList<>();

    @Option(names = "--kev-url", paramLabel = "URL", description = "A mirror of CISA's KEV catalogue. Repeatable.")
    private List<String> kevMirrors = new ArrayList<>();

    @Option(names = "--epss-url", paramLabel = "URL", description = "A mirror of FIRST's EPSS scores. Repeatable.")
    private List<String> epssMirrors = new ArrayList<>();

    @Option(names = "--proxy", paramLabel = "URL", description = "An HTTP proxy for every download.")
    private @Nullable String proxy;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long a server may be silent (default: 60).")
    private int timeoutSeconds = 60;

    @Option(names = "--retries", paramLabel = "N", description = "Further attempts on each address (default: 2).")
    private int retries = 2;

    @Option(names = "--force", description = "Import even what has not changed since the last sync.")
    private boolean force;

    @Mixin
    private StoreOptions store;

    public SyncCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws CorpusException {
        SyncOptions options = options();
        Map<Feed, List<Address>> plan = new EnumMap<>(Feed.class);
        for (Feed feed : feeds.isEmpty() ? List.of(Feed.values()) : feeds) {
            List<Address> mirrors = mirrors(feed);
            plan.put(feed, mirrors.isEmpty() ? feed.publishers() : mirrors);
        }
        // Whoever mirrors the kernel's records may be unable, or forbidden, to reach a publisher of them.
        if (feeds.isEmpty()
                && mirrors(Feed.PRE_CNA).isEmpty()
                && !mirrors(Feed.KERNEL).isEmpty()) {
            plan.remove(Feed.PRE_CNA);
            invocation
                    .terminal()
                    .line(
                            "pre-cna: skipped, because kernel has a mirror and this has none. Kernels before "
                                    + PreCna.FIRST_BRANCH_WITHOUT
                                    + " need it: name a mirror with --pre-cna-url or JOULEBOX_PRE_CNA_URL, or run `joulebox-assess sync pre-cna` to ask its publisher.");
        }
        int status = ExitStatus.DONE;
        for (Map.Entry<Feed, List<Address>> step : plan.entrySet()) {
            SyncResult result = sync(step.getKey(), step.getValue(), options);
            report(step.getKey(), result);
            status = result instanceof SyncResult.Failed ? ExitStatus.COULD_NOT_WORK : status;
        }
        return status;
    }

    private SyncResult sync(Feed feed, List<Address> addresses, SyncOptions options) throws CorpusException {
        try (ProgressDisplay progress = new ProgressDisplay(invocation)) {
            return new Sync(store.file(invocation), options, progress, invocation::warn)
                    .run(feed, addresses, invocation.today());
        }
    }

    private void report(Feed feed, SyncResult result) {
        if (result instanceof SyncResult.Imported imported) {
            new ImportSummary(invocation)
                    .write(feed.key() + ": imported from " + imported.from(), imported.reading(), imported.changes());
            Stream.concat(
                            imported.reading().feeds().stream()
                                    .filter(FeedInfo::namesReleases)
                                    .map(FeedInfo::date),
                            imported.reading().catalogues().stream().map(KevCatalogue::date))
                    .flatMap(Optional::stream)
                    .filter(date -> date.day().isBefore(invocation.today()))
                    .forEach(date -> invocation.warn(imported.from() + " has not changed since " + date.day()
                            + ", so the data keeps that date; the mirror may have stopped"));
        } else if (result instanceof SyncResult.Unchanged unchanged) {
            invocation.terminal().line(feed.key() + ": unchanged at " + unchanged.from());
            invocation.out().flush();
        } else if (result instanceof SyncResult.Failed failed) {
            invocation
                    .err()
                    .println("joulebox-assess: " + feed.key() + " was not synced; the store keeps what it had.");
            failed.reasons().forEach(reason -> invocation.err().println("  " + Text.printable(reason)));
            invocation
                    .err()
                    .println("  Name a mirror with --" + feed.key() + "-url, or download the file and `import` it.");
        }
    }

    private SyncOptions options() {
        if (timeoutSeconds < 1 || timeoutSeconds > MAX_TIMEOUT_SECONDS) {
            throw new UsageException("--timeout: give from 1 to " + MAX_TIMEOUT_SECONDS + " seconds");
        }
        if (retries < 0 || retries > MAX_RETRIES) {
            throw new UsageException("--retries: give from 0 to " + MAX_RETRIES);
        }
        return new SyncOptions(
                Xdg.cache(invocation.environment()).resolve("sync"),
                new Proxies(
                        invocation.environment(),
                        Optional.ofNullable(proxy).map(text -> parse("--proxy", text, HttpProxy::parse))),
                Duration.ofSeconds(timeoutSeconds),
                new Retries(retries, Duration.ofSeconds(1)),
                force);
    }

    private List<Address> mirrors(Feed feed) {
        List<String> mirrors = switch (feed) {
            case KERNEL -> kernelMirrors;
            case PRE_CNA -> preCnaMirrors;
            case KEV -> kevMirrors;
            case EPSS -> epssMirrors;
        };
        if (!mirrors.isEmpty()) {
            return mirrors.stream()
                    .map(text -> parse("--" + feed.key() + "-url", text, Address::parse))
                    .toList();
        }
        String variable = "JOULEBOX_" + feed.name() + "_URL";
        String value = invocation.environment().getOrDefault(variable, "").strip();
        return value.isEmpty()
                ? List.of()
                : Arrays.stream(value.split("\\s+", -1))
                        .map(text -> parse(variable, text, Address::parse))
                        .toList();
    }

    private static <T> T parse(String givenAs, String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new UsageException(givenAs + ": " + e.getMessage());
        }
    }
}
