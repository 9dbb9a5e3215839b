package dev.joulebox.toolchain;

import dev.joulebox.golang.Checksums.Depth;
import dev.joulebox.golang.Digest;
import dev.joulebox.golang.Folders;
import dev.joulebox.golang.GoToolchain;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.sandbox.Confinement;
import dev.joulebox.sandbox.Sandbox;
import dev.joulebox.toolchain.RejectedException.Kind;
import dev.joulebox.toolchain.spare.Spares;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compiles Go to a guest: check the API, compile and link, all confined; then the policy, from the symbols that the
 * linker kept. Threads may share one.
 *
 * <p>A {@link RejectedException} is the program's fault. An {@link IOException} means that Joulebox failed, and its
 * message is for the user.
 */
public final class GuestCompiler {
    private final GoToolchain go;
    private final Sandbox sandbox;
    private final GuestLibrary library;
    private final GuestCache cache;
    private final Standby standby;
    private final Spares spares = new Spares();
    private final String identity;
    private @Nullable ConfinedTools tools;

    /** {@code progress} hears of the slow steps of a first use. */
    public GuestCompiler(GoToolchain go, Sandbox sandbox, PrintStream progress) throws IOException {
        this(go, sandbox, go.cache().resolve("guests"), progress);
    }

    GuestCompiler(GoToolchain go, Sandbox sandbox, Path cacheFolder, PrintStream progress) throws IOException {
        this.go = go;
        this.sandbox = sandbox;
        this.library = new GuestLibrary(go, progress);
        this.cache = new GuestCache(cacheFolder);
        this.standby = new Standby(go, library, progress);
        this.identity = new Digest()
                .add(GuestCache.VERSION, library.identity())
                .add(Resources.bytes(WrapperTable.RESOURCE))
                .hex();
    }

    /** Finds or installs Go, and builds the launcher if need be. */
    public static GuestCompiler provision(Map<String, String> environment, PrintStream progress) throws IOException {
        GoToolchain go = GoToolchain.provision(environment, progress);
        return new GuestCompiler(go, Sandbox.provision(go, progress), progress);
    }

    public GoToolchain toolchain() {
        return go;
    }

    /** The one that confines the compiler, and that can run its guests. */
    public Sandbox sandbox() {
        return sandbox;
    }

    /** The sandboxes that are made ahead of its builds, and of a translator's, once {@link Spares#keep} is called. */
    public Spares spares() {
        return spares;
    }

    /** Makes a private folder in the cache. The caller deletes it, or else the cache does, a day later. */
    public Path newWorkspace() throws IOException {
        return cache.newWorkspace();
    }

    /** Compiles a {@code .go} file or a package's folder. */
    public Guest compile(Path program, Arch arch, int landlockAbi, BuildOptions options)
            throws RejectedException, IOException {
        return compile(GoSource.of(program), arch, landlockAbi, options);
    }

    /** {@code landlockAbi} is that of the kernel that the bundle is for, or 0 for none. */
    public Guest compile(GoSource source, Arch arch, int landlockAbi, BuildOptions options)
            throws RejectedException, IOException {
        GuestCache.Entry entry = findOrBuild(source, arch, options);
        List<Reason> reasons = new ArrayList<>();
        entry.needs()
                .forEach((grant, chain) ->
                        reasons.add(new Reason(grant.syscall(), grant.scope(), grant.feature(), chain)));

        Map<Feature, Reason> denied = denied(reasons, options.denied());
        if (!denied.isEmpty()) {
            if (!options.explained()) {
                return compile(source, arch, landlockAbi, options.withExplained(true));
            }
            throw denial(source, denied);
        }
        Bundle bundle = new GuestPolicy(arch, entry.needs().keySet())
                .bundle(Confinement.usableAbi(landlockAbi), options)
                .withProgram(new Bundle.Program(entry.sha256(), go.version()));
        return new Guest(entry.binary(), bundle, reasons, options);
    }

    /**
     * Runs {@code go vet}, confined, on one package and its tests. Returns its findings as printable lines, or nothing.
     * A package that could not be built is rejected.
     *
     * @param checks names of vet's checks; with none, it makes them all
     */
    public String vet(GoSource source, List<String> checks, Arch arch, BuildOptions options)
            throws RejectedException, IOException {
        OnTests<String> vet = (build, whole) -> {
            Plan plan = whole.withoutTestMain();
            ensureLibrary(plan, arch, options);
            library.ensureTool("vet");
            return new Vetting(build, plan, Packages.compile(build, plan, cache), cache, checks)
                    .findings(whole.main().folder());
        };
        return withSoundLibrary(arch, options, () -> onTests(source, arch, options, vet), String::isEmpty);
    }

    /** The profile that a source {@link GoSource#withCoverage} would have if nothing ran. Nothing is compiled. */
    public List<String> uncovered(GoSource source, Arch arch, BuildOptions options)
            throws RejectedException, IOException {
        OnTests<List<String>> count = (build, plan) -> {
            library.ensureTool("cover");
            List<String> lines = new ArrayList<>();
            for (Plan.Unit unit : plan.packages()) {
                lines.addAll(Counters.uncovered(build, plan, unit));
            }
            return lines;
        };
        return withSoundLibrary(arch, options, () -> onTests(source, arch, options, count), lines -> true);
    }

    private interface OnTests<T> {
        T run(Build build, Plan plan) throws RejectedException, IOException;
    }

    private interface Step<T> {
        T run() throws RejectedException, IOException;
    }

    /** Before a program is blamed for anything, all that the tools read is checked, and after a repair they run again. */
    private <T> T withSoundLibrary(Arch arch, BuildOptions options, Step<T> step, Predicate<T> isClean)
            throws RejectedException, IOException {
        library.checkTools(Depth.QUICK);
        long before = changes();
        try {
            T result = step.run();
            if (isClean.test(result) || wasSound(before, arch, options)) {
                return result;
            }
        } catch (RejectedException | IOException e) {
            if (Thread.currentThread().isInterrupted() || wasSound(before, arch, options)) {
                throw e;
            }
        }
        return step.run();
    }

    private boolean wasSound(long changesBefore, Arch arch, BuildOptions options) throws IOException {
        library.checkTools(Depth.FULL);
        library.checkPackages(Depth.FULL, arch, options.support());
        standby.check();
        return changes() == changesBefore;
    }

    private long changes() throws IOException {
        return library.changes() + standby.changes();
    }

    private <T> T onTests(GoSource source, Arch arch, BuildOptions options, OnTests<T> work)
            throws RejectedException, IOException {
        Path workspace = cache.newWorkspace();
        try {
            Build build = new Build(tools(), source, arch, options.withTests(true), workspace);
            return work.run(build, Plan.parse(build.checkApi()));
        } finally {
            spares.clearAway(() -> Folders.delete(workspace));
        }
    }

    private void ensureLibrary(Plan plan, Arch arch, BuildOptions options) throws IOException {
        if (plan.syntaxError().isEmpty()) {
            library.ensure(arch, plan.libraryImports(), options.support());
        }
        if (plan.hasCounters()) {
            library.ensureTool("cover");
        }
    }

    private GuestCache.Entry findOrBuild(GoSource source, Arch arch, BuildOptions options)
            throws RejectedException, IOException {
        Optional<String> known = source.sha256().map(hash -> key("files", hash, arch, options));
        Optional<GuestCache.Entry> cached = known.isPresent() ? cache.find(known.get(), arch) : Optional.empty();
        if (cached.isPresent()) {
            return cached.get();
        }
        return withSoundLibrary(arch, options, () -> build(source, known, arch, options), entry -> true);
    }

    private GuestCache.Entry build(GoSource source, Optional<String> known, Arch arch, BuildOptions options)
            throws RejectedException, IOException {
        ConfinedTools confined = tools();
        long revision = library.revision();
        Path workspace = cache.newWorkspace();
        Build build = new Build(confined, source, arch, options, workspace);
        Optional<HeadStart> headStart = HeadStart.on(build, source, options);
        try {
            byte[] printed = build.checkApi();
            // A folder can change at any time, so its key is that of what the API check took from it.
            String key = known.orElseGet(() -> key("plan", Digest.of(printed), arch, options));
            Optional<GuestCache.Entry> cached = cache.find(key, arch);
            if (cached.isPresent()) {
                return cached.get();
            }
            Plan plan = Plan.parse(printed);
            ensureLibrary(plan, arch, options);
            // What was compiled before the library was complete may have read packages that are now replaced.
            boolean sound = headStart.isPresent() && library.revision() == revision;
            Optional<Path> main = sound ? headStart.get().archiveFor(plan) : Optional.empty();
            Build.Linked linked = build.link(plan, Packages.compile(build, plan, cache, main));

            LinkedProgram program = LinkedProgram.read(linked.binary(), arch);
            Map<Grant, List<String>> needs = needs(plan, program, linked.references());
            GuestPolicy policy = new GuestPolicy(arch, needs.keySet());
            GuestConfig.apply(linked.binary(), program, policy.finalFilter(), new MemoryLayout(options.memoryBytes()));
            return cache.store(key, arch, linked.binary(), needs, workspace);
        } finally {
            headStart.ifPresent(HeadStart::close);
            spares.clearAway(() -> Folders.delete(workspace));
        }
    }

    private String key(String kind, String input, Arch arch, BuildOptions options) {
        return new Digest()
                .add(identity, kind, input, GuestLibrary.archiveFolder(arch, options.support()))
                .add(Long.toString(options.memoryBytes()))
                .add(Boolean.toString(options.tests()), Boolean.toString(options.explained()))
                .hex();
    }

    private static Map<Grant, List<String>> needs(Plan plan, LinkedProgram program, String listing)
            throws RejectedException, IOException {
        References references = new References(listing, plan.ownPackages());
        Set<String> linked = program.symbolNames();
        plan.names().forEach(name -> linked.add(WrapperTable.NAME + name));
        Optional<String> refused = WrapperTable.INSTANCE.firstRejected(linked);
        if (refused.isPresent()) {
            throw new RejectedException(
                    Kind.REFUSED,
                    "the program reaches a system call that no guest may make: "
                            + String.join(" -> ", references.chainTo(refused.get())));
        }
        Optional<String> starter = program.goroutineStarter();
        starter.ifPresent(name -> linked.add(WrapperTable.GO_STATEMENT));

        Map<Grant, List<String>> needs = new EnumMap<>(Grant.class);
        WrapperTable.INSTANCE.grants(linked).forEach((grant, symbol) -> {
            List<String> chain = new ArrayList<>();
            if (symbol.equals(WrapperTable.GO_STATEMENT)) {
                chain.addAll(references.chainTo(starter.orElse(symbol)));
                chain.add("a go statement");
            } else if (grant.feature().isPresent()) {
                chain.addAll(references.chainTo(symbol));
            }
            needs.put(grant, chain);
        });
        return needs;
    }

    private static Map<Feature, Reason> denied(List<Reason> reasons, Set<Feature> denied) {
        Map<Feature, Reason> first = new EnumMap<>(Feature.class);
        for (Reason reason : reasons) {
            reason.feature()
                    .flatMap(feature -> feature.deniedBy(denied))
                    .ifPresent(feature -> first.putIfAbsent(feature, reason));
        }
        return first;
    }

    private static RejectedException denial(GoSource source, Map<Feature, Reason> denied) {
        StringBuilder message = new StringBuilder();
        String name = source.display(source.targets().get(0));
        denied.forEach((feature, reason) -> message.append(name + ": the program needs " + feature
                + ", which is denied: " + String.join(" -> ", reason.chain()) + "\n"));
        return new RejectedException(Kind.DENIED, message.toString(), List.copyOf(denied.values()));
    }

    /** Asking the kernel for its Landlock ABI costs a process, which a cached build does not need. */
    private synchronized ConfinedTools tools() throws IOException {
        if (tools == null) {
            tools = new ConfinedTools(sandbox, library, cache, standby, spares);
        }
        return tools;
    }
}
