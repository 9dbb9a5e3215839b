package dev.joulebox.assess.corpus;

import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.HostOptions;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.ProgressDisplay;
import dev.joulebox.assess.options.StoreOptions;
import dev.joulebox.assess.options.ThisMachine;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.FeedInfo;
import dev.joulebox.corpus.KernelRelease;
import dev.joulebox.corpus.PreCna;
import dev.joulebox.corpus.distro.DistroFeed;
import dev.joulebox.corpus.distro.Identity;
import dev.joulebox.corpus.distro.Line;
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
                "Download the kernel CVE records, KEV, EPSS and the data of the hosts' distributions into the store,"
                        + " where they have changed.",
        footer = {
            "",
            "Mirrors replace the publisher's addresses, and are tried in order. JOULEBOX_FEED_URL sets them too, as in"
                    + " JOULEBOX_KERNEL_URL, JOULEBOX_PRE_CNA_URL or JOULEBOX_DEBIAN_URL. https_proxy, http_proxy and"
                    + " no_proxy are honoured."
        })
public final class SyncCommand implements Callable<Integer> {
    private static final int MAX_TIMEOUT_SECONDS = 86_400;
    private static final int MAX_RETRIES = 100;

    private final Invocation invocation;

    @Parameters(
            paramLabel = "FEED",
            description = "Any of ${COMPLETION-CANDIDATES} (default: the first four, and what the hosts need).")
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

    @Option(
            names = "--mirror",
            paramLabel = "FEED=URL",
            description =
                    "A mirror of a distribution's feed: a file, or if it ends in /, a copy of the publisher's folder."
                            + " Repeatable.")
    private List<String> distroMirrors = new ArrayList<>();

    @Option(names = "--proxy", paramLabel = "URL", description = "An HTTP proxy for every download.")
    private @Nullable String proxy;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long a server may be silent (default: 60).")
    private int timeoutSeconds = 60;

    @Option(names = "--retries", paramLabel = "N", description = "Further attempts on each address (default: 2).")
    private int retries = 2;

    @Option(names = "--force", description = "Import even what has not changed since the last sync.")
    private boolean force;

    @Mixin
    private HostOptions hosts;

    @Mixin
    private StoreOptions store;

    public SyncCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws CorpusException {
        SyncOptions options = options();
        List<Line> lines = lines();
        Map<Feed, List<Address>> plan = plan(lines);
        int status = ExitStatus.DONE;
        for (Map.Entry<Feed, List<Address>> step : plan.entrySet()) {
            SyncResult result;
            try (ProgressDisplay progress = new ProgressDisplay(invocation)) {
                result = new Sync(store.file(invocation), options, progress, invocation::warn, lines)
                        .run(step.getKey(), step.getValue(), invocation.today());
            }
            report(step.getKey(), result);
            status = result instanceof SyncResult.Failed ? ExitStatus.COULD_NOT_WORK : status;
        }
        return status;
    }

    /** The packages that the hosts may run. */
    private List<Line> lines() throws CorpusException {
        if (!feeds.isEmpty()
                && feeds.stream().allMatch(feed -> feed.distribution().isEmpty())) {
            return List.of();
        }
        List<KernelRelease> kernels = hosts.hasKernel() ? hosts.kernels(invocation) : ownKernel();
        for (KernelRelease kernel : kernels) {
            kernel.identity()
                    .filter(identity -> identity.distributions().size() > 1 && feeds.isEmpty())
                    .flatMap(Identity::whatToGive)
                    .ifPresent(advice -> invocation.warn(
                            kernel + " may be of several distributions, so the data of each is fetched. " + advice));
        }
        return kernels.stream()
                .flatMap(kernel -> kernel.identity().stream())
                .flatMap(identity -> identity.lines().stream())
                .distinct()
                .toList();
    }

    /** A machine that cannot be assessed, such as a Mac, may still fill a store for others. */
    private List<KernelRelease> ownKernel() {
        try {
            return List.of(KernelRelease.observed(
                    ThisMachine.describe(List.of(), invocation).kernel()));
        } catch (CorpusException | UsageException | IllegalArgumentException e) {
            invocation.warn("this machine's kernel cannot be told (" + e.getMessage()
                    + "); name the hosts with --kernel" + " or --host to fetch their distributions' data");
            return List.of();
        }
    }

    private Map<Feed, List<Address>> plan(List<Line> lines) {
        for (String mirror : distroMirrors) {
            if (Arrays.stream(Feed.values()).noneMatch(feed -> mirror.startsWith(feed.key() + "="))) {
                throw new UsageException("--mirror: give FEED=URL, where FEED is one of " + List.of(Feed.values()));
            }
        }
        List<Feed> needed = Feed.neededBy(lines);
        Map<Feed, List<Address>> plan = new EnumMap<>(Feed.class);
        for (Feed feed : Feed.values()) {
            boolean named = distroMirrors.stream().anyMatch(mirror -> mirror.startsWith(feed.key() + "="));
            if (feeds.isEmpty() ? !needed.contains(feed) && !named : !feeds.contains(feed)) {
                continue;
            }
            List<Address> mirrors = mirrors(feed);
            // Whoever mirrors the kernel's records may be unable, or forbidden, to reach a publisher of others.
            if (feeds.isEmpty()
                    && mirrors.isEmpty()
                    && (feed == Feed.PRE_CNA || feed.distribution().isPresent())
                    && !mirrors(Feed.KERNEL).isEmpty()) {
                String need = feed == Feed.PRE_CNA ? "Kernels before " + PreCna.FIRST_BRANCH_WITHOUT : "Its kernels";
                invocation
                        .terminal()
                        .line(feed.key() + ": skipped, because kernel has a mirror and this has none. " + need
                                + " need it: name a mirror with " + option(feed) + " or " + variable(feed)
                                + ", or run `joulebox-assess sync " + feed.key() + "` to ask its publisher.");
            } else {
                plan.put(feed, mirrors.isEmpty() ? feed.publishers() : mirrors);
            }
        }
        return plan;
    }

    private static String option(Feed feed) {
        return feed.distribution().isPresent() ? "--mirror " + feed.key() + "=URL" : "--" + feed.key() + "-url";
    }

    private static String variable(Feed feed) {
        return "JOULEBOX_" + feed.name() + "_URL";
    }

    private void report(Feed feed, SyncResult result) {
        if (result instanceof SyncResult.Imported imported) {
            new ImportSummary(invocation)
                    .write(feed.key() + ": imported from " + imported.from(), imported.reading(), imported.changes());
            Stream.of(
                            imported.reading().feeds().stream()
                                    .filter(FeedInfo::namesReleases)
                                    .map(FeedInfo::date),
                            imported.reading().distros().feeds().stream().map(DistroFeed::date),
                            imported.reading().catalogues().stream().map(KevCatalogue::date))
                    .flatMap(dates -> dates)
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
                    .println("  Name a mirror with " + option(feed) + ", or download the file and `import` it.");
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
        String prefix = feed.key() + "=";
        List<String> own = Map.of(
                        Feed.KERNEL,
                        kernelMirrors,
                        Feed.PRE_CNA,
                        preCnaMirrors,
                        Feed.KEV,
                        kevMirrors,
                        Feed.EPSS,
                        epssMirrors)
                .getOrDefault(feed, List.of());
        List<Address> mirrors = Stream.concat(
                        own.stream(),
                        distroMirrors.stream()
                                .filter(text -> text.startsWith(prefix))
                                .map(text -> text.substring(prefix.length())))
                .map(text -> parse(option(feed), text, Address::parse))
                .toList();
        if (!mirrors.isEmpty()) {
            return mirrors;
        }
        String variable = variable(feed);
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
