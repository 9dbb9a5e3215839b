package dev.joulebox.assess.policy;

import dev.joulebox.analyzer.Host;
import dev.joulebox.assess.options.HostOptions;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.assess.options.PolicyOptions;
import dev.joulebox.assess.options.UsageException;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.io.LoadedPolicy;
import dev.joulebox.policy.io.PolicySet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The policies that a {@code policy} command works on, and the host that they are read for. */
final class Operands {
    /** How to read a container's policy, which means different things under different runtimes and on different hosts. */
    enum Reading {
        NOMINAL,
        WEAKEST
    }

    /** The policies in order: files, then processes. */
    record Loaded(PolicySet set, ReadOptions options, Optional<Host> host) {
        List<LoadedPolicy> policies() {
            return set.policies().stream().map(PolicySet.Found::policy).toList();
        }

        Optional<Arch> arch() {
            return options.arch();
        }

        int landlockAbi() {
            return host.map(Host::landlockAbi).orElse(Landlock.LATEST_ABI);
        }
    }

    @Parameters(paramLabel = "POLICY", description = "A policy file of any format, or a folder of them.")
    private List<Path> positional = new ArrayList<>();

    @Option(names = "--policy", paramLabel = "PATH", description = "The same as POLICY.")
    private List<Path> named = new ArrayList<>();

    @Mixin
    private PolicyOptions policyOptions;

    @Mixin
    private HostOptions hostOptions;

    Loaded any(Invocation invocation) throws PolicyException, CorpusException {
        if (count() == 0) {
            throw new UsageException("name a policy file, or a live process with --pid");
        }
        return read(invocation, Reading.NOMINAL, false);
    }

    Loaded exactly(int wanted, Reading reading, Invocation invocation) throws PolicyException, CorpusException {
        if (count() != wanted) {
            throw new UsageException("name " + (wanted == 1 ? "one policy" : "two policies")
                    + ", as files or with --pid, not " + count());
        }
        return read(invocation, reading, true);
    }

    private int count() {
        return named.size() + positional.size() + policyOptions.processes();
    }

    private Loaded read(Invocation invocation, Reading reading, boolean oneEach)
            throws PolicyException, CorpusException {
        Optional<Host> host = hostOptions.hasKernel() ? Optional.of(hostOptions.host(invocation)) : Optional.empty();
        ReadOptions options = policyOptions
                .forHost(host.flatMap(Host::arch).or(hostOptions::arch), host)
                .withNominal(reading == Reading.NOMINAL);
        List<Path> paths = Stream.concat(named.stream(), positional.stream()).toList();
        List<PolicySet> sets = policyOptions.readEach(paths, options);
        for (int i = 0; oneEach && i < paths.size(); i++) {
            sets.get(i).only(paths.get(i));
        }
        PolicySet all = PolicySet.union(sets);
        PolicyOptions.warn(all, invocation);
        return new Loaded(all, options, host);
    }

    /** The stage that {@code --stage} names, or else the last. */
    static String stage(Bundle bundle, @Nullable String wanted) {
        List<String> names = bundle.stages().stream().map(Bundle.Stage::name).toList();
        if (wanted != null && !names.contains(wanted)) {
            throw new UsageException("--stage: " + Text.quote(wanted) + " is not one of the policy's stages: "
                    + String.join(", ", names));
        }
        return wanted == null ? bundle.lastStage().name() : wanted;
    }
}
