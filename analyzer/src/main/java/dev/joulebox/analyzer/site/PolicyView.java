package dev.joulebox.analyzer.site;

import dev.joulebox.analyzer.Host;
import dev.joulebox.analyzer.Subject;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.engine.SeccompListing;
import dev.joulebox.policy.io.BundleJson;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The policy of one build, section by section. A section that the bundle does not state is named in {@code unstated}.
 *
 * @param file its page's name, without a folder or an extension
 */
record PolicyView(
        String name,
        String file,
        String role,
        String revision,
        String arch,
        List<String> syscalls,
        List<String> unfilterable,
        List<Stage> stages,
        List<Layer> landlock,
        List<MountRow> mounts,
        List<Fact> descriptors,
        List<Fact> process,
        Map<String, Long> limits,
        List<Bundle.Broker> brokers,
        List<String> unstated) {
    record Stage(String name, int filters, int instructions, List<Table> tables) {}

    /** One ABI: the calls that may run, and what becomes of the rest. */
    record Table(String abi, List<Call> calls, List<Refusal> refusals, List<String> otherNumbers) {}

    record Call(String name, List<String> cases) {}

    record Refusal(List<String> cases, List<String> calls) {}

    record Layer(List<String> handled, List<Fact> rules) {}

    record MountRow(String target, String what, String flags) {}

    record Fact(String name, String value) {}

    private static final String NOT_STATED = "not stated";

    static PolicyView of(GuestBuild build, String file, Host host) {
        Subject subject = build.subject();
        Bundle bundle = build.bundle();
        EffectivePolicy policy = build.policy();
        Map<String, Optional<?>> sections =
                Map.of("landlock", bundle.landlock(), "mounts", bundle.mounts(), "descriptors", bundle.descriptors());
        return new PolicyView(
                subject.name(),
                file,
                subject.role().toString(),
                BundleJson.revision(bundle),
                build.arch().toString(),
                policy.syscalls(),
                policy.unfilterable(),
                policy.bundle().stages().stream()
                        .map(stage -> stage(policy.bundle(), stage, host))
                        .toList(),
                policy.bundle().landlock().map(Landlock::layers).orElse(List.of()).stream()
                        .map(layer -> layer(layer, host.landlockAbi()))
                        .toList(),
                bundle.mounts().orElse(List.of()).stream()
                        .map(PolicyView::mount)
                        .toList(),
                bundle.descriptors().orElse(List.of()).stream()
                        .map(open -> new Fact(
                                String.valueOf(open.fd()),
                                open.kind().map(Object::toString).orElse("any kind")))
                        .toList(),
                process(policy.bundle()),
                bundle.limits().orElse(Map.of()),
                bundle.brokers().orElse(List.of()),
                sections.entrySet().stream()
                        .filter(section -> section.getValue().isEmpty())
                        .map(Map.Entry::getKey)
                        .toList());
    }

    private static Stage stage(Bundle bundle, Bundle.Stage stage, Host host) {
        EffectivePolicy policy = EffectivePolicy.of(bundle, stage.name(), host.arch(), host.landlockAbi());
        return new Stage(
                stage.name(),
                stage.seccomp().size(),
                stage.seccomp().stream()
                        .mapToInt(filter -> filter.instructions().size())
                        .sum(),
                SeccompListing.of(policy).stream()
                        .map(listing -> table(listing, policy))
                        .toList());
    }

    private static Table table(SeccompListing.Table listing, EffectivePolicy policy) {
        List<Call> calls = new ArrayList<>();
        Map<List<String>, List<String>> refused = new LinkedHashMap<>();
        listing.calls().forEach((name, cases) -> {
            if (policy.syscall(listing.abi(), name, List.of()).isPossible()) {
                calls.add(new Call(name, cases));
            } else {
                refused.computeIfAbsent(cases, key -> new ArrayList<>()).add(name);
            }
        });
        return new Table(
                listing.abi().toString(),
                calls,
                refused.entrySet().stream()
                        .map(entry -> new Refusal(entry.getKey(), entry.getValue()))
                        .toList(),
                listing.otherNumbers());
    }

    private static Layer layer(Landlock.Layer layer, int abi) {
        List<Fact> rules = new ArrayList<>();
        layer.paths().forEach(rule -> rules.add(new Fact(rule.path(), Words.joinOrNone(rule.access()))));
        layer.ports().forEach(rule -> rules.add(new Fact("port " + rule.port(), Words.joinOrNone(rule.access()))));
        return new Layer(
                layer.handled().stream()
                        .filter(right -> right.sinceAbi() <= abi)
                        .map(Object::toString)
                        .toList(),
                rules);
    }

    private static MountRow mount(Mount mount) {
        return new MountRow(
                mount.target(),
                mount.type()
                        + mount.content().map(content -> " of " + content).orElse("")
                        + mount.link().map(link -> " to " + link).orElse("")
                        + mount.options().map(options -> " (" + options + ")").orElse(""),
                Words.joinOrNone(mount.flags()));
    }

    private static List<Fact> process(Bundle bundle) {
        return List.of(
                new Fact(
                        "Own namespaces",
                        bundle.namespaces().map(Words::joinOrNone).orElse(NOT_STATED)),
                new Fact(
                        "Capabilities",
                        bundle.capabilities().map(Words::joinOrNone).orElse(NOT_STATED)),
                new Fact(
                        "no_new_privs",
                        bundle.noNewPrivileges().map(set -> set ? "set" : "off").orElse(NOT_STATED)),
                new Fact(
                        "Tasks at the start",
                        bundle.tasks().map(Object::toString).orElse(NOT_STATED)),
                new Fact(
                        "Landlock ABI",
                        bundle.landlock()
                                .map(domain -> String.valueOf(domain.abi()))
                                .orElse(NOT_STATED)));
    }
}
