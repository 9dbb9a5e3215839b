package dev.joulebox.policy.format.kubernetes;

import dev.joulebox.plumbing.Text;
import dev.joulebox.policy.Arch;
import dev.joulebox.policy.Capability;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.document.Node;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.format.seccomp.Denial;
import dev.joulebox.policy.format.seccomp.Dialect;
import dev.joulebox.policy.format.seccomp.Profile;
import dev.joulebox.policy.format.seccomp.Profile.Entry;
import dev.joulebox.policy.format.seccomp.ProfileFilters;
import dev.joulebox.policy.format.seccomp.ProfileParser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What the Security Profiles Operator may write to a node for one {@code SeccompProfile}.
 *
 * @param chain the object, and then its bases
 */
record OperatorProfile(List<Node> chain) implements ProfileFilters.Readings {
    private static final Set<String> KEYS = Set.of(
            "baseProfileName defaultAction architectures syscalls names action errnoRet args index op value valueTwo"
                    .split(" ", -1));

    @Override
    public List<Profile> on(Arch arch, ReadOptions options, List<String> warnings) throws PolicyException {
        List<Profile> asWritten = parts(Dialect.OCI, arch, options, warnings);
        Optional<String> doubt = notAsWritten();
        doubt.ifPresent(reason -> warnings.add(reason + ", so a verdict counts every call as allowed"));
        if (options.nominal()) {
            return List.of(appended(asWritten));
        }
        if (doubt.isPresent()) {
            return List.of();
        }
        List<Profile> readings = new ArrayList<>();
        for (List<Profile> parts : List.of(asWritten, parts(Dialect.OPERATOR, arch, options, new ArrayList<>()))) {
            readings.add(appended(parts));
            if (parts.size() > 1) {
                readings.add(merged(parts));
            }
        }
        return readings;
    }

    /** A merge with a base may undo a denial. */
    Origin.Phrases phrases() throws PolicyException {
        Optional<Denial> denial = chain.size() > 1 || notAsWritten().isPresent()
                ? Optional.empty()
                : Optional.of(Denial.in(chain.get(0).get("spec")));
        String name = chain.get(0).get("metadata").get("name").text();
        return new Origin.Phrases() {
            @Override
            public Optional<Origin.Paste> deny(List<String> syscalls) {
                return denial.flatMap(each -> each.yaml(syscalls))
                        .map(entry -> new Origin.Paste(
                                "first in spec.syscalls of the SeccompProfile " + Text.printable(name), entry));
            }

            @Override
            public Optional<Origin.Paste> drop(Capability capability) {
                return Optional.of(new Origin.Paste(
                        "in the container's securityContext", "capabilities:\n  drop: [" + capability.name() + "]"));
            }
        };
    }

    private List<Profile> parts(Dialect dialect, Arch arch, ReadOptions options, List<String> warnings)
            throws PolicyException {
        List<Profile> parts = new ArrayList<>();
        for (Node object : chain) {
            Node spec = object.get("spec");
            Node action = spec.get("defaultAction");
            Node profile = spec.without("baseProfileName", "disabled", "state");
            parts.add(ProfileParser.readings(profile, List.of(dialect), arch, options, warnings).stream()
                    .findFirst()
                    .orElseThrow(() -> action.error("the default action is empty")));
        }
        return parts;
    }

    /** Why the file on a node, if there is one, may be another than this. */
    private Optional<String> notAsWritten() throws PolicyException {
        Node object = chain.get(0);
        Node spec = object.get("spec");
        if (spec.optional("disabled", Node::bool).orElse(false)
                || spec.optional("state", Node::text).orElse("").equalsIgnoreCase("Disabled")) {
            return Optional.of(spec.place() + ": the operator installs no disabled profile, and leaves an earlier one");
        }
        if (object.value().path("metadata").path("labels").has("spo.x-k8s.io/partial")) {
            return Optional.of(
                    object.place() + ": the operator installs no partial profile, but merges it with others");
        }
        for (Node part : chain) {
            Optional<Node> key = part.get("spec").miscased(KEYS);
            if (key.isPresent()) {
                return Optional.of(key.get().place() + ": Kubernetes may drop this key, because of its letter case");
            }
        }
        return Optional.empty();
    }

    /** The bases' rules, and then its own. How the operator orders them varies, so a base's denial is not relied on. */
    private static Profile appended(List<Profile> parts) {
        List<Entry> entries = new ArrayList<>(parts.get(0).entries());
        for (Profile base : parts.subList(1, parts.size())) {
            entries.addAll(
                    0,
                    base.entries().stream()
                            .map(entry -> entry.action().mayRun() ? entry : entry.inDoubt())
                            .toList());
        }
        return parts.get(0).with(entries);
    }

    /**
     * The worst of the operator's ways to merge. Where several entries name a call, it may get the weakest of their
     * actions for all arguments. Operators from before the v1 API may drop the conditions of every entry.
     */
    private Profile merged(List<Profile> parts) {
        List<Entry> entries = appended(parts).entries();
        Map<String, Integer> uses = new HashMap<>();
        Set<String> allowed = new HashSet<>();
        for (Entry entry : entries) {
            entry.names().forEach(name -> uses.merge(name, 1, Integer::sum));
            if (entry.action().mayRun()) {
                allowed.addAll(entry.names());
            }
        }
        boolean current = chain.get(0).value().path("apiVersion").asText().endsWith("/v1");
        Predicate<String> intact = name -> current && uses.getOrDefault(name, 0) == 1;
        List<Entry> merged = new ArrayList<>();
        for (Entry entry : entries) {
            merged.add(entry.with(entry.names().stream().filter(intact).toList(), entry.conditions()));
            // A conditional denial may be lost altogether.
            if (entry.action().mayRun() || entry.conditions().isEmpty()) {
                merged.add(entry.with(
                        entry.names().stream()
                                .filter(intact.negate())
                                .filter(name -> entry.action().mayRun() || !allowed.contains(name))
                                .toList(),
                        List.of()));
            }
        }
        merged.sort(
                Comparator.comparingInt((Entry entry) -> entry.action().rank()).reversed());
        return parts.get(0).with(merged);
    }
}
