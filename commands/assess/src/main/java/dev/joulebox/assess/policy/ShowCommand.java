package dev.joulebox.assess.policy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joulebox.analyzer.Version;
import dev.joulebox.analyzer.policy.Description;
import dev.joulebox.analyzer.policy.DescriptionText;
import dev.joulebox.assess.options.ExitStatus;
import dev.joulebox.assess.options.Invocation;
import dev.joulebox.corpus.CorpusException;
import dev.joulebox.plumbing.Inert;
import dev.joulebox.policy.Bundle;
import dev.joulebox.policy.PolicyException;
import dev.joulebox.policy.io.BundleJson;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "show",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Put a policy's effect into words, and warn of its classic holes.")
final class ShowCommand implements Callable<Integer> {
    private final Invocation invocation;

    @Option(names = "--stage", paramLabel = "NAME", description = "Show only this stage.")
    private @Nullable String stage;

    @Option(names = "--all", description = "Also name the calls that get the default action.")
    private boolean all;

    @Option(names = "--bundle", description = "Print the policy as a bundle instead, as an assessment would read it.")
    private boolean asBundle;

    @Mixin
    private Operands operands;

    @Mixin
    private ResultOptions output;

    ShowCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws PolicyException, CorpusException, IOException {
        if (asBundle) {
            Bundle bundle = operands.exactly(1, Operands.Reading.WEAKEST, invocation)
                    .policies()
                    .get(0)
                    .bundle();
            output.write(invocation, Inert.JSON.apply(BundleJson.write(bundle)));
            return ExitStatus.DONE;
        }
        Operands.Loaded loaded = operands.any(invocation);
        List<Description> descriptions = loaded.set().policies().stream()
                .map(found ->
                        Description.of(found, stages(found.policy().bundle()), loaded.options(), loaded.landlockAbi()))
                .toList();
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("schemaVersion", Version.JSON_SCHEMA);
        ArrayNode subjects = json.putArray("subjects");
        descriptions.forEach(description -> description.writeTo(subjects.addObject()));
        output.write(invocation, json, out -> {
            DescriptionText text = new DescriptionText(out, all, loaded.landlockAbi());
            for (int i = 0; i < descriptions.size(); i++) {
                if (i > 0) {
                    out.blank();
                }
                text.write(descriptions.get(i));
            }
        });
        return ExitStatus.DONE;
    }

    private List<String> stages(Bundle bundle) {
        return stage == null
                ? bundle.stages().stream().map(Bundle.Stage::name).toList()
                : List.of(Operands.stage(bundle, stage));
    }
}
