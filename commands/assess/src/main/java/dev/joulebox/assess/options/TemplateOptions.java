package dev.joulebox.assess.options;

import dev.joulebox.analyzer.html.Templates;
import dev.joulebox.corpus.CorpusException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the pages' templates come from. */
public final class TemplateOptions {
    @Option(
            names = "--templates",
            paramLabel = "DIR",
            description = "For HTML, files that replace those of the same name in report-templates/.")
    private @Nullable Path folder;

    public Templates load() throws CorpusException {
        return new Templates(Optional.ofNullable(folder));
    }
}
