package dev.joulebox.analyzer.site;

import dev.joulebox.corpus.CorpusException;
import dev.joulebox.corpus.CveId;
import dev.joulebox.corpus.yaml.YamlNode;
import freemarker.core.HTMLOutputFormat;
import freemarker.template.TemplateModelException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The page's words. They are text, but for {@code `code`}, {@code [a link](address)} and {@code {fact}}, which stands
 * for something computed. In place of a text, {@code if}, {@code then} and {@code else} choose one by {@link Premise}.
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

    /** The CVE of the featured section. */
    CveId featured() throws CorpusException {
        Optional<YamlNode> chosen = child(child(own, "featured"), "case");
        return chosen.isPresent() ? chosen.get().as(CveId::parse) : writtenAbout();
    }

    /** The CVE that the bundled copy has words of its own for. */
    CveId writtenAbout() throws CorpusException {
        return defaults.get("featured").get("case").as(CveId::parse);
    }

    /** The same tree of keys, with each text as markup. A text that is left out is empty, and absent from a list. */
    Object fill(Map<String, String> facts, Set<Premise> holding) throws CorpusException {
        return fill(defaults, own, facts, holding);
    }

    private static Object fill(
            YamlNode standard, Optional<YamlNode> replacement, Map<String, String> facts, Set<Premise> holding)
            throws CorpusException {
        if (standard.isText() || isChoice(standard)) {
            Optional<YamlNode> text = choose(guarded(replacement.orElse(standard), List.of(standard)), holding);
            return markup(text.isPresent() ? text.get().as(words -> html(words, facts)) : "");
        }
        if (standard.isMap()) {
            if (replacement.isPresent()) {
                replacement.get().allowOnly(standard.keys());
            }
            Map<String, Object> filled = new LinkedHashMap<>();
            for (String key : standard.keys()) {
                filled.put(key, fill(standard.get(key), child(replacement, key), facts, holding));
            }
            return filled;
        }
        List<Object> items = new ArrayList<>();
        for (YamlNode item : replacement.orElse(standard).list()) {
            Optional<YamlNode> text = choose(guarded(item, standard.list()), holding);
            if (text.isPresent()) {
                items.add(markup(text.get().as(words -> html(words, facts))));
            }
        }
        return items;
    }

    /** People start their copy from the bundled one. A sentence that they left as it was keeps its premise. */
    private static YamlNode guarded(YamlNode text, List<YamlNode> standards) throws CorpusException {
        for (YamlNode standard : standards) {
            Optional<YamlNode> usual = choose(standard, EnumSet.allOf(Premise.class));
            if (text.isText() && usual.isPresent() && usual.get().text().equals(text.text())) {
                return standard;
            }
        }
        return text;
    }

    private static boolean isChoice(YamlNode node) throws CorpusException {
        return node.isMap() && node.find("if").isPresent();
    }

    private static Optional<YamlNode> choose(YamlNode node, Set<Premise> holding) throws CorpusException {
        if (!isChoice(node)) {
            return Optional.of(node);
        }
        node.allowOnly("if", "then", "else");
        List<String> names = Stream.of(Premise.values()).map(Premise::toString).toList();
        boolean holds = true;
        for (YamlNode name : node.get("if").list()) {
            holds &= holding.stream().map(Premise::toString).anyMatch(name.oneOf(names)::equals);
        }
        Optional<YamlNode> branch = node.find(holds ? "then" : "else");
        return branch.isPresent() ? choose(branch.get(), holding) : branch;
    }

    private static Optional<YamlNode> child(Optional<YamlNode> node, String key) throws CorpusException {
        return node.isPresent() ? node.get().find(key) : Optional.empty();
    }

    private static Object markup(String html) {
        try {
            return HTMLOutputFormat.INSTANCE.fromMarkup(html);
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
