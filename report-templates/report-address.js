// What the reader has chosen lives in the address's fragment, so that a reload, a link and Back all show the same view.
"use strict";
const address = {
  /** The view as an object of strings. A bare CVE id opens that CVE, and a section's name chooses nothing. */
  read() {
    const fragment = location.hash.slice(1);
    if (/^CVE-\d+-\d+$/i.test(fragment)) return { cve: fragment.toUpperCase() };
    return Object.fromEntries([...new URLSearchParams(fragment)].filter(([, value]) => value));
  },

  of(view) {
    const chosen = Object.entries(view).filter(([, value]) => value);
    return `#${chosen.length === 1 && view.cve ? view.cve : new URLSearchParams(chosen)}`;
  },

  /** `cause` names what made the change. A run of keystrokes in one field is one step for Back. */
  write(view, cause) {
    const target = address.of(view);
    if (target === address.of(address.read())) return;
    const typing = cause?.startsWith("typing") && history.state === cause;
    history[typing ? "replaceState" : "pushState"](cause ?? null, "", target);
  },

  /** Takes back the step that `cause` made; if the view came by a link instead, it becomes `view`. */
  undo(cause, view) {
    if (history.state === cause) history.back();
    else history.replaceState(null, "", address.of(view));
  },
};
