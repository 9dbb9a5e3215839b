package dev.joulebox.analyzer.site;

import dev.joulebox.analyzer.Assessment;
import dev.joulebox.analyzer.Finding;
import dev.joulebox.corpus.CveId;
import dev.joulebox.plumbing.Text;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** The last look at a finished site, whoever wrote its copy and templates. Outside links are judged by form alone. */
final class SiteCheck {
    private static final Pattern CVE = Pattern.compile("(?i)CVE\\p{Pd}\\d{4}\\p{Pd}\\d{4,}");
    private static final Pattern OUTSIDE_LINK = Pattern.compile("(?i)https?://[^\\s/?#]+\\S*|mailto:\\S+@\\S+");
    private static final Pattern STYLE_REQUEST = Pattern.compile("(?i)@import|url\\(\\s*+['\"]?+(?!#)");

    private final Map<String, String> files;
    private final Map<String, Document> pages = new TreeMap<>();
    private final List<String> faults = new ArrayList<>();

    private SiteCheck(Map<String, String> files) {
        this.files = files;
        files.forEach((name, text) -> {
            if (name.endsWith(".html")) {
                pages.put(name, Jsoup.parse(text));
            }
        });
    }

    /** {@code whole} has every finding, and not the listed ones alone. */
    static void verify(Map<String, String> files, Assessment whole) throws SiteException {
        SiteCheck check = new SiteCheck(files);
        files.forEach((name, text) -> check.exposures(name, text, whole));
        check.pages.forEach(check::page);
        SiteException.throwIfAny(check.faults.stream().distinct().toList());
    }

    static boolean isOutsideLink(String link) {
        return OUTSIDE_LINK.matcher(link).matches();
    }

    /** A CVE of which there is no record is not cleared either. */
    private void exposures(String name, String text, Assessment whole) {
        Document page = pages.get(name);
        CVE.matcher(page == null ? text : text + " " + page.text())
                .results()
                .map(MatchResult::group)
                .distinct()
                .filter(id -> CveId.tryParse(id.replaceAll("\\p{Pd}", "-"))
                        .flatMap(whole::find)
                        .map(Finding::isOpen)
                        .orElse(true))
                .forEach(id -> faults.add(SiteException.unmet(
                        "the kernel is patched against, or unaffected by, every CVE shown", name + " names " + id)));
        if (name.endsWith(".css") && STYLE_REQUEST.matcher(text).find()) {
            faults.add(name + ": it has an @import or a url(), and the site makes no request of that kind");
        }
    }

    private void page(String name, Document page) {
        headings(name, page);
        Set<String> ids = new HashSet<>();
        for (Element element : page.select("[id]")) {
            if (!ids.add(element.id())) {
                faults.add(name + ": two elements have the id " + Text.quote(element.id()));
            }
        }
        for (Element element : page.select("[aria-labelledby]")) {
            if (!ids.containsAll(List.of(element.attr("aria-labelledby").split(" ", -1)))) {
                faults.add(name + ": no element has the id " + Text.quote(element.attr("aria-labelledby")));
            }
        }
        for (String attribute : List.of("href", "src")) {
            for (Element element : page.select("[" + attribute + "]")) {
                String link = element.attr(attribute);
                if (!(element.nameIs("a") && isOutsideLink(link)) && !leadsInside(name, link)) {
                    faults.add(name + ": " + Text.quote(link) + " leads to nothing in the site");
                }
            }
        }
        if (!page.select("script, style, [style]").isEmpty()) {
            faults.add(name + ": it has a script or an inline style, which its Content-Security-Policy forbids");
        }
    }

    private void headings(String name, Document page) {
        if (page.select("h1").size() != 1) {
            faults.add(name + ": a page needs exactly one h1");
        }
        int previous = 0;
        for (Element heading : page.select("h1, h2, h3, h4, h5, h6")) {
            int level = heading.normalName().charAt(1) - '0';
            if (level > previous + 1) {
                faults.add(name + ": the h" + level + " " + Text.quote(heading.text()) + " skips a level");
            }
            previous = level;
        }
    }

    private boolean leadsInside(String from, String link) {
        try {
            URI address = new URI(link);
            if (address.isAbsolute() || address.getRawAuthority() != null || link.isEmpty()) {
                return false;
            }
            String file = new URI(from).resolve(address).getPath();
            Document page = pages.get(file);
            String anchor = address.getFragment();
            return files.containsKey(file)
                    && (anchor == null || (!anchor.isEmpty() && page != null && page.getElementById(anchor) != null));
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
