package dev.joulebox.policy.document;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.events.NodeEvent;

/** Jackson's YAML, whose parser tells the anchor of a scalar as well as that of a list or an object. */
final class AnchoredYaml extends YAMLFactory {
    AnchoredYaml(StreamReadConstraints limits, int characters) {
        super(YAMLFactory.builder()
                .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
                .streamReadConstraints(limits)
                .loaderOptions(upTo(characters)));
    }

    private static LoaderOptions upTo(int characters) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(characters);
        return options;
    }

    @Override
    protected YAMLParser _createParser(Reader reader, IOContext context) {
        return new YAMLParser(context, _parserFeatures, _yamlParserFeatures, _loaderOptions, _objectCodec, reader) {
            @Override
            public @Nullable String getObjectId() {
                return _lastEvent instanceof NodeEvent node && !isCurrentAlias() ? node.getAnchor() : null;
            }
        };
    }
}
