package dev.joulebox.analyzer.policy;

import static dev.joulebox.analyzer.report.Words.joinOrNone;

import dev.joulebox.analyzer.report.Terminal;
import dev.joulebox.analyzer.report.Words;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.Landlock;
import dev.joulebox.policy.LandlockRight;
import dev.joulebox.policy.Mount;
import dev.joulebox.policy.engine.Change;
import dev.joulebox.policy.engine.Hole;
import dev.joulebox.policy.engine.SeccompListing;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.io.BundleJson;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A policy in words: what needs attention first, then the sections, then each stage's calls. */
public record DescriptionText(Terminal out, boolean everyCall, int landlockAbi) {
    private static final int FEW = 10;

    public void write(Description description) {
        Bundle bundle = description.policy().bundle();
        out.title("Policy " + description.policy().name());
        field("Revision", BundleJson.revision(bundle));
        field("Architecture", bundle.arch().map(Object::toString).orElse("not stated"));
        description
                .caveat()
                .ifPresent(caveat -> field(
                        "Read as",
                        caveat.reading()
                                + (caveat.moreHosts()
                                        ? "; a verdict holds for every architecture, unless --arch names one"
                                        : "")));
        if (!description.unknown().isEmpty()) {
            field("Unknown", joinOrNone(description.unknown()) + " (counted as possible)");
        }
        traps(description.traps());
        holes(description.stages());
        description.caveat().ifPresent(caveat -> alsoAllowed(caveat.alsoAllowed()));
        out.heading("Process");
        section("Capabilities", bundle.capabilities());
        section("Own namespaces", bundle.namespaces());
        field(
                "No new privs",
                bundle.noNewPrivileges().map(set -> set ? "set" : "not set").orElse("unknown"));
        section(
                "Descriptors",
                bundle.descriptors()
                        .map(all -> all.stream()
                                .map(each -> each.fd() + " "
                                        + each.kind().map(Object::toString).orElse("of any kind"))
                                .toList()));
        bundle.devices().ifPresent(devices -> field("Device cgroup", "allows " + joinOrNone(devices)));
        bundle.tasks().ifPresent(tasks -> field("Tasks", tasks + " at the start"));
        bundle.limits().ifPresent(limits -> field("Limits", joinOrNone(limits.entrySet())));
        bundle.brokers()
                .orElse(List.of())
                .forEach(broker -> field("Broker", broker.name() + ": " + broker.description()));
        bundle.mounts().ifPresent(this::mounts);
        bundle.landlock().ifPresent(this::landlock);
        description.stages().forEach(this::stage);
    }

    private void traps(List<Origin.Trap> traps) {
        if (!traps.isEmpty()) {
            out.warning("Settings to mend");
        }
        for (Origin.Trap trap : traps) {
            out.item(trap.place() + ": " + trap.problem());
            trap.mend().lines().forEach(line -> out.line("      " + line));
        }
    }

    private void holes(List<Description.Stage> stages) {
        Map<Hole, List<String>> holes = new LinkedHashMap<>();
        stages.forEach(stage -> stage.holes()
                .forEach(hole ->
                        holes.computeIfAbsent(hole, key -> new ArrayList<>()).add(stage.name())));
        if (!holes.isEmpty()) {
            out.warning("Warnings");
        }
        holes.forEach((hole, names) -> out.item(hole.kind() + ": " + hole.description()
                + (names.size() == stages.size() ? "" : " (stage " + joinOrNone(names) + ")")));
    }

    private void alsoAllowed(List<Change> changes) {
        if (!changes.isEmpty()) {
            out.warning("A verdict also counts as allowed (" + Terminal.number(changes.size()) + ")");
            out.text("It holds for every runtime and capability set that --runtime and --caps leave open.");
            PolicyComparison.list(out, changes, everyCall ? changes.size() : FEW);
        }
    }

    private void mounts(List<Mount> mounts) {
        out.heading("Mounts");
        List<List<String>> rows = new ArrayList<>(List.of(List.of("Target", "Type", "Flags", "Holds")));
        for (Mount mount : mounts) {
            String holds = mount.link().or(mount::content).or(mount::options).orElse("");
            rows.add(List.of(
                    mount.target(), mount.type(), mount.flags().isEmpty() ? "-" : joinOrNone(mount.flags()), holds));
        }
        out.table(rows);
    }

    private void landlock(Landlock landlock) {
        out.heading("Landlock (ABI " + landlock.abi() + ", "
                + Terminal.count(landlock.layers().size(), "layer") + ")");
        for (int i = 0; i < landlock.layers().size(); i++) {
            Landlock.Layer layer = landlock.layers().get(i);
            out.text("Layer " + i + " denies, but for its rules: " + joinOrNone(layer.handled()));
            List<LandlockRight> lacking = layer.handled().stream()
                    .filter(right -> right.sinceAbi() > landlockAbi)
                    .toList();
            if (!lacking.isEmpty()) {
                out.item("the assessed kernel cannot enforce " + joinOrNone(lacking));
            }
            layer.paths().forEach(rule -> out.item("beneath " + rule.path() + ": " + joinOrNone(rule.access())));
            layer.ports().forEach(rule -> out.item("port " + rule.port() + ": " + joinOrNone(rule.access())));
        }
    }

    private void stage(Description.Stage stage) {
        out.heading("Stage " + stage.name() + " (" + Terminal.count(stage.filters(), "filter") + ")");
        if (stage.filters() == 0) {
            out.text("The input holds no seccomp filter, so every call counts as allowed.");
            return;
        }
        for (SeccompListing.Table table : stage.tables()) {
            out.line("  " + table.abi());
            Map<List<String>, List<String>> groups = new LinkedHashMap<>();
            table.calls()
                    .forEach((name, cases) -> groups.computeIfAbsent(cases, key -> new ArrayList<>())
                            .add(name));
            if (!everyCall) {
                groups.remove(table.otherNumbers());
            }
            List<List<String>> order = new ArrayList<>(groups.keySet());
            order.sort(Comparator.<List<String>>comparingInt(cases -> Math.min(cases.size(), 2))
                    .thenComparing(cases -> cases.size() > 1 ? "" : cases.get(0)));
            order.forEach(cases -> group(cases, groups.getOrDefault(cases, List.of())));
            boolean unnamedOnly = everyCall || table.otherNumbers().size() > 1;
            String others =
                    unnamedOnly ? "numbers with no name: " : groups.isEmpty() ? "every call: " : "every other call: ";
            out.detail(others + String.join("; ", table.otherNumbers()));
        }
    }

    private void group(List<String> cases, List<String> names) {
        if (cases.size() == 1) {
            out.detail(cases.get(0) + ":");
            out.paragraph("      ", joinOrNone(names));
        } else {
            out.detail(joinOrNone(names) + ":");
            cases.forEach(each -> out.paragraph("      - ", each));
        }
    }

    private void section(String name, Optional<? extends Collection<?>> items) {
        field(name, items.map(Words::joinOrNone).orElse("unknown"));
    }

    private void field(String name, String text) {
        out.paragraph(String.format("  %-15s ", name), text);
    }
}
