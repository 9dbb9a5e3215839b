// Which CVEs a view shows, and in what order. It chooses among the statuses that it is given, and decides none.
"use strict";
const rows = (() => {
  const HOSTS = ["not-affected", "patched", "unknown", "affected"];
  const FIXES = ["none", "elsewhere", "here"];
  const BUILT = 2;
  // Documents and chat programs turn hyphens into dashes.
  const CVE_ID = /cve[-_\p{Pd}](\d{4})[-_\p{Pd}](\d{4,})/gu;

  const versions = [...new Set(data.rows.map((row) => row.fixedIn ?? ""))];
  const ages = new Map(versions.sort(new Intl.Collator("en", { numeric: true }).compare).map((v, age) => [v, age]));
  const byCve = new Map();
  data.rows.forEach((row, position) => {
    const review = row.review ?? {};
    const places = [...(row.areas ?? []), ...(row.areaNames ?? []), ...(row.files ?? [])].map((i) => data.sentences[i]);
    row.position = position;
    row.cells = row.cells.map((index) => data.cells[index]);
    row.worst = Math.max(0, ...data.untrusted.map((subject) => severity(row.cells[subject])));
    row.words = [row.id, row.title, review.name, review.subsystem, review.prerequisite, ...places].join(" ").toLowerCase();
    byCve.set(row.id, row);
  });

  // `subject` is an index, and -1 stands for any guest or shell.
  const step = (row, subject) =>
    subject < 0 || row.step < BUILT ? row.step : BUILT + Number(row.cells[subject].exposed);
  const concern = (row, subject) => (subject < 0 ? row : row.cells[subject]).concern;
  const urgency = (row, subject) => (subject < 0 ? row.worst : severity(row.cells[subject]));

  /** With several ids, the text around them is taken for a scanner's or a ticket's, and ignored. */
  function search(query = "") {
    const text = query.toLowerCase();
    const ids = new Set([...text.matchAll(CVE_ID)].map(([, year, serial]) => `CVE-${year}-${serial}`));
    const [first] = ids;
    const words = text.replace(CVE_ID, " ").split(/[\s,;"']+/);
    const unfinished = ids.size === 1 && !byCve.has(first);
    const named = (row) => ids.size === 0 || ids.has(row.id) || (unfinished && row.id.startsWith(first));
    return {
      finds: (row) => named(row) && (ids.size > 1 || words.every((word) => row.words.includes(word))),
      absent: unfinished && data.rows.some(named) ? [] : [...ids].filter((id) => !byCve.has(id)),
    };
  }

  function matcher(view, subject) {
    const { finds } = search(view.query);
    const closed = view.change && new Set(data.changes[view.change]);
    const fits = (row, cell) =>
      (!view.classification || classification(row, cell) === view.classification) &&
      (!view.standing || (view.standing === "exposed" ? cell.exposed : cell.exposure === view.standing));
    return (row) =>
      step(row, subject) >= Number(view.step ?? 0) &&
      (!view.concern || concern(row, subject) === view.concern) &&
      (!view.host || row.host === view.host) &&
      (!view.fix || row.fix === view.fix) &&
      (!view.kev || row.kev) &&
      (!closed || closed.has(row.position)) &&
      (subject < 0 ? row.cells : [row.cells[subject]]).some((cell) => fits(row, cell)) &&
      finds(row);
  }

  function rank(column) {
    const subject = data.subjects.findIndex((name) => `subject:${name}` === column);
    switch (column) {
      case "id":
        return (row) => row.position;
      case "host":
        return (row) => HOSTS.indexOf(row.host);
      case "fix":
        return (row) => (row.fix ? (FIXES.indexOf(row.fix) + 1) * ages.size - ages.get(row.fixedIn ?? "") : 0);
      case "cvss":
        return (row) => row.cvss ?? -1;
      default:
        return (row) => (subject < 0 ? 0 : severity(row.cells[subject]));
    }
  }

  function matrix(view, subject) {
    const chosen = rank(view.sort);
    const direction = view.order === "ascending" ? -1 : 1;
    return data.rows
      .filter(matcher(view, subject))
      .sort(
        (a, b) =>
          direction * (chosen(b) - chosen(a)) ||
          step(b, subject) - step(a, subject) ||
          urgency(b, subject) - urgency(a, subject) ||
          Boolean(b.kev) - Boolean(a.kev) ||
          (b.cvss ?? -1) - (a.cvss ?? -1) ||
          b.position - a.position,
      );
  }

  function queue(query, subject) {
    const { finds } = search(query);
    return data.triage.filter(({ id }) => finds(byCve.get(id)) && (subject < 0 || byCve.get(id).cells[subject].exposed));
  }

  return { byCve, step, concern, search, matrix, queue };
})();
