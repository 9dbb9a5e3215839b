package dev.joulebox.analyzer.policy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.engine.Change;
import dev.joulebox.policy.engine.EffectivePolicy;
import dev.joulebox.policy.engine.Hole;
import dev.joulebox.policy.engine.SeccompListing;
import dev.joulebox.policy.format.Origin;
import dev.joulebox.policy.format.ReadOptions;
import dev.joulebox.policy.io.BundleJson;
import dev.joulebox.policy.io.LoadedPolicy;
import dev.joulebox.policy.io.PolicySet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** All that {@code policy show} works out about one policy. */
public record Description(LoadedPolicy policy, List<Origin.Trap> traps, List<Stage> stages, Optional<Caveat> caveat) {
    /**
     * How the policy was read, and how a verdict's reading differs.
     *
     * @param alsoAllowed on the same architecture
     */
    record Caveat(NominalReading reading, List<Change> alsoAllowed, boolean moreHosts) {}

    record Stage(String name, int filters, List<SeccompListing.Table> tables, List<Hole> holes) {}

    public static Description of(PolicySet.Found found, List<String> stageNames, ReadOptions options, int landlockAbi) {
        LoadedPolicy policy = found.policy();
        List<Stage> stages = new ArrayList<>();
        for (String name : stageNames) {
            EffectivePolicy effective = EffectivePolicy.of(policy.bundle(), name, options.arch(), landlockAbi);
            stages.add(new Stage(
                    name, effective.stack().filters().size(), SeccompListing.of(effective), Hole.in(effective)));
        }
        Optional<Caveat> caveat = NominalReading.of(List.of(found), options)
                .map(reading ->
                        new Caveat(reading, reading.beyond(found, landlockAbi), NominalReading.coversMoreHosts(found)));
        return new Description(policy, found.origin().traps(), stages, caveat);
    }

    /** The sections that the input does not tell, by their keys in a bundle. */
    List<String> unknown() {
        ObjectNode bundle = BundleJson.toTree(policy.bundle());
        return List.of(
                        "arch",
                        "namespaces",
                        "capabilities",
                        "noNewPrivileges",
                        "mounts",
                        "landlock",
                        "descriptors",
                        "tasks")
                .stream()
                .filter(key -> !bundle.has(key))
                .toList();
    }

    public void writeTo(ObjectNode node) {
        Bundle bundle = policy.bundle();
        node.put("name", policy.name()).put("policyRevision", BundleJson.revision(bundle));
        caveat.ifPresent(each -> {
            ArrayNode also = node.put("reading", each.reading().toString()).putArray("verdictsAlsoAllow");
            each.alsoAllowed().forEach(change -> PolicyComparison.change(also.addObject(), change));
        });
        unknown().forEach(node.putArray("unknown")::add);
        policy.warnings().forEach(node.putArray("warnings")::add);
        ArrayNode found = node.putArray("traps");
        traps.forEach(trap -> found.addObject()
                .put("kind", trap.kind())
                .put("file", trap.place().file().toString())
                .put("line", trap.place().line())
                .put("problem", trap.problem())
                .put("mend", trap.mend()));
        ArrayNode list = node.putArray("stages");
        for (Stage stage : stages) {
            ObjectNode item = list.addObject().put("name", stage.name()).put("filters", stage.filters());
            ArrayNode holes = item.putArray("holes");
            stage.holes()
                    .forEach(hole -> holes.addObject()
                            .put("kind", hole.kind().toString())
                            .put("description", hole.description()));
            ObjectNode abis = item.putObject("abis");
            for (SeccompListing.Table table : stage.tables()) {
                ObjectNode abi = abis.putObject(table.abi().toString());
                ObjectNode calls = abi.putObject("calls");
                table.calls().forEach((name, cases) -> cases.forEach(calls.putArray(name)::add));
                table.otherNumbers().forEach(abi.putArray("otherNumbers")::add);
            }
        }
        node.set("bundle", BundleJson.toTree(bundle));
    }
}
