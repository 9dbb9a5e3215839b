package dev.joulebox.analyzer.site;

import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.yaml.YamlNode;
import freemarker.core.HTMLOutputFormat;
import freemarker.template.TemplateModelException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The page's words. They are text, but for {@code `code`}, {@code [a link](address)} and {@code {fact}}, which stands
 * for something computed.
 */
final class Copy {
    private static final int VERSION = 1;
    private static final Pattern MARK = Pattern.compile("`([^`]+)`|\\[([^\\[\\]]+)]\\(([^()\\s]+)\\)");
    private static final Pattern FACT = Pattern.compile("\\{([A-Za-z]+)}");

    private final YamlNode defaults;
    private final Optional<YamlNode> own;

    Copy(YamlNode defaults, Optional<YamlNode> own) throws CorpusException {
        this.defaults = defaults;
        this.own = own;
        if (own.isPresent()) {
            own.get().requireVersion("copyVersion", VERSION);
        }
    }

    /** The CVE that the featured section is written about. */
    CveId featured() throws CorpusException {
        return child(child(own, "featured"), "case")
                .orElse(defaults.get("featured").get("case"))
                .as(CveId::parse);
    }

    /** The same tree of keys, with each text as markup. */
    Object fill(Map<String, String> facts) throws CorpusException {
        return fill(defaults, own, facts);
    }

    private static Object fill(YamlNode standard, Optional<YamlNode> replacement, Map<String, String> facts)
            throws CorpusException {
        if (standard.isMap()) {
            if (replacement.isPresent()) {
                replacement.get().allowOnly(standard.keys());
            }
            Map<String, Object> filled = new LinkedHashMap<>();
            for (String key : standard.keys()) {
                filled.put(key, fill(standard.get(key), child(replacement, key), facts));
            }
            return filled;
        }
        if (standard.isText()) {
            return markup(replacement.orElse(standard), facts);
        }
        List<Object> items = new ArrayList<>();
        for (YamlNode item : replacement.orElse(standard).list()) {
            items.add(markup(item, facts));
        }
        return items;
    }

    private static Optional<YamlNode> child(Optional<YamlNode> node, String key) throws CorpusException {
        return node.isPresent() ? node.get().find(key) : Optional.empty();
    }

    private static Object markup(YamlNode node, Map<String, String> facts) throws CorpusException {
        try {
            return HTMLOutputFormat.INSTANCE.fromMarkup(node.as(text -> html(text, facts)));
        } catch (TemplateModelException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Marks are found before facts are filled in, so that a fact is always text. */
    private static String html(String text, Map<String, String> facts) {
        StringBuilder html = new StringBuilder();
        Matcher mark = MARK.matcher(text);
        int done = 0;
        while (mark.find()) {
            html.append(plain(text.substring(done, mark.start()), facts));
            html.append(
                    mark.group(1) != null
                            ? "<code>" + plain(mark.group(1), facts) + "</code>"
                            : "<a href=\"" + plain(mark.group(3), facts) + "\">" + plain(mark.group(2), facts)
                                    + "</a>");
            done = mark.end();
        }
        return html + plain(text.substring(done), facts);
    }

    private static String plain(String text, Map<String, String> facts) {
        return HTMLOutputFormat.INSTANCE.escapePlainText(FACT.matcher(text).replaceAll(name -> {
            String fact = facts.get(name.group(1));
            if (fact == null) {
                throw new IllegalArgumentException(name.group() + " is not one of " + new TreeSet<>(facts.keySet()));
            }
            return Matcher.quoteReplacement(fact);
        }));
    }
}
