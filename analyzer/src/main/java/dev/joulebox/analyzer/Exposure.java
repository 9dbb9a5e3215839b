package dev.joulebox.analyzer;

/** Where an open CVE stands for one subject, the most urgent first. It is a reading of the verdict, and adds no claim. */
public enum Exposure {
    REACHABLE("reachable", true),
    OPEN_ROUTE("open route", true),
    /** Its area is open, or none speaks for it. */
    UNREVIEWED("unreviewed", true),
    /** It is unreviewed, and its area is closed or outside. */
    CLOSED_AREA("closed area", false),
    NO_ENTRY("no entry", false),
    /** The one trigger that is known is blocked, or the review is stale. */
    TRIGGER_BLOCKED("trigger blocked", false),
    BLOCKED("blocked", false);

    private final String words;
    private final boolean exposed;

    Exposure(String words, boolean exposed) {
        this.words = words;
        this.exposed = exposed;
    }

    /** As it would stand on a kernel that has the flaw. */
    static Exposure of(Verdict verdict) {
        if (verdict.direct() == Direct.REACHABLE) {
            return REACHABLE;
        } else if (verdict.indirect() == Indirect.OPEN) {
            return OPEN_ROUTE;
        } else if (verdict.direct() == Direct.UNREVIEWED) {
            return verdict.area().orElse(AreaStatus.OPEN) == AreaStatus.OPEN ? UNREVIEWED : CLOSED_AREA;
        } else if (verdict.direct() == Direct.NO_GUEST_ENTRY) {
            return NO_ENTRY;
        }
        return verdict.classification() == Classification.DIRECT_BLOCKED ? BLOCKED : TRIGGER_BLOCKED;
    }

    public boolean isExposed() {
        return exposed;
    }

    @Override
    public String toString() {
        return words;
    }
}
