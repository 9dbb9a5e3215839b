package dev.joulebox.analyzer.site;

import java.util.List;
import java.util.stream.Collectors;

/** The site would say what is not so, or would be broken. The message is ready for the user. */
public final class SiteException extends Exception {
    private static final int MAX_SHOWN = 20;

    public SiteException(List<String> reasons) {
        super("the site was not written:"
                + reasons.stream()
                        .limit(MAX_SHOWN)
                        .map(reason -> "\n  - " + reason)
                        .collect(Collectors.joining())
                + (reasons.size() > MAX_SHOWN ? "\n  - and " + (reasons.size() - MAX_SHOWN) + " more" : ""));
    }

    /** One reason, which names the claim. */
    public static String unmet(String claim, String because) {
        return "the claim \"" + claim + "\" fails: " + because;
    }

    static void throwIfAny(List<String> reasons) throws SiteException {
        if (!reasons.isEmpty()) {
            throw new SiteException(reasons);
        }
    }
}
