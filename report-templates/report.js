// The report's matrix, triage queue and evidence. It lays out the statuses that it is given, and decides none.
// Text reaches the page only as text nodes.
"use strict";
(() => {
  const PAGE_SIZE = 50;
  const SEVERITY = ["patched", "direct-blocked", "indirect-unverified", "unreviewed", "direct-reachable"];
  const HOSTS = ["not-affected", "patched", "unknown", "affected"];

  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("data").textContent);
  const filters = byId("filters");
  const dialog = byId("evidence");
  const headers = [...document.querySelectorAll("[data-sort]")];
  const rowOf = new Map();
  let sort = { key: null, descending: true };

  data.rows.forEach((row, position) => {
    row.position = position;
    row.cells = row.cells.map((index) => data.cells[index]);
    row.worst = Math.max(...row.cells.map((cell) => SEVERITY.indexOf(cell.classification)));
    const review = row.review ?? {};
    row.words = [row.id, row.title, review.name, review.subsystem, review.prerequisite, row.areas].join(" ").toLowerCase();
    rowOf.set(row.id, row);
  });

  function element(tag, attributes, ...children) {
    const node = document.createElement(tag);
    Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
    node.append(...children.flat().filter((child) => child || child === 0));
    return node;
  }

  const td = (...children) => element("td", {}, ...children);
  const paragraph = (...children) => element("p", {}, ...children);
  const status = (word) => element("span", { class: "status", "data-status": word }, word);
  const number = (value) => value.toLocaleString("en-US");
  const cvss = (row) => row.cvss?.toFixed(1) ?? "–";
  const epss = (row) => (row.epss === undefined ? "–" : `${(100 * row.epss).toFixed(2)}%`);

  // Tables

  /** Only one page is ever in the document, which is what keeps a whole feed quick. */
  function paged(body, pager, line, nothing) {
    const [count, previous, next] = pager.children;
    const columns = [...body.closest("table").tHead.rows[0].cells].map((cell) => cell.textContent);
    let items = [];
    let first = 0;
    const show = (from) => {
      first = from;
      const shown = items.slice(first, first + PAGE_SIZE);
      body.replaceChildren(...shown.map(line));
      body.querySelectorAll("td").forEach((cell) => (cell.dataset.label = columns[cell.cellIndex]));
      count.textContent = shown.length
        ? `${number(first + 1)}–${number(first + shown.length)} of ${number(items.length)}`
        : nothing;
      previous.disabled = first === 0;
      next.disabled = first + PAGE_SIZE >= items.length;
    };
    const turn = (by) => () => {
      show(first + by);
      body.closest("section").scrollIntoView();
    };
    previous.addEventListener("click", turn(-PAGE_SIZE));
    next.addEventListener("click", turn(PAGE_SIZE));
    return (all) => {
      items = all;
      show(0);
    };
  }

  function cveCell(row) {
    return element(
      "th",
      { scope: "row" },
      element("a", { href: `#${row.id}`, "aria-haspopup": "dialog" }, row.id),
      row.review?.name && element("b", {}, row.review.name),
      row.kev && status("known exploited"),
      row.review?.stale && status("stale review"),
      element("small", {}, row.title),
    );
  }

  function matrixLine(row) {
    const cells = row.cells.map((cell) => td(status(cell.exposure || row.host)));
    const fix = row.fixedIn && element("small", {}, `fixed in ${row.fixedIn}`);
    return element("tr", { "data-cve": row.id }, cveCell(row), td(status(row.host), fix), td(cvss(row)), cells);
  }

  function queueLine(entry) {
    const row = rowOf.get(entry.id);
    const hint = td(entry.subsystem || "–", element("small", {}, data.sentences[entry.entry]));
    const cells = [td(status(entry.state)), td(cvss(row)), td(epss(row)), hint, td(entry.reach)];
    return element("tr", { "data-cve": row.id }, cveCell(row), cells);
  }

  const showRows = paged(byId("rows"), byId("rows-pager"), matrixLine, "No CVE matches these filters.");
  const showQueue = paged(byId("queue"), byId("queue-pager"), queueLine, "The queue is empty.");

  // Filtering and sorting

  function matcher() {
    const value = (id) => byId(id).value;
    const words = value("query").toLowerCase().split(/\s+/);
    const [step, concern, host, subject, kind] = ["step", "concern", "host", "subject", "classification"].map(value);
    const kev = byId("kev")?.checked;
    const standing = value("standing");
    const fits = (cell) =>
      (!kind || cell.classification === kind) &&
      (!standing || (standing === "exposed" ? cell.exposed : cell.exposure === standing));
    return (row) =>
      row.step >= Number(step) &&
      (!concern || row.concern === concern) &&
      (!host || row.host === host) &&
      (!kev || row.kev) &&
      (subject ? [row.cells[subject]] : row.cells).some(fits) &&
      words.every((word) => row.words.includes(word));
  }

  function rank(row) {
    switch (sort.key) {
      case "id":
        return row.position;
      case "host":
        return HOSTS.indexOf(row.host);
      case "cvss":
        return row.cvss ?? -1;
      case null:
        return 0;
      default:
        return SEVERITY.indexOf(row.cells[sort.key].classification);
    }
  }

  const urgency = (a, b) =>
    b.step - a.step ||
    b.worst - a.worst ||
    Boolean(b.kev) - Boolean(a.kev) ||
    (b.cvss ?? -1) - (a.cvss ?? -1) ||
    b.position - a.position;
  const byUrgency = [...data.rows].sort(urgency);

  function refresh() {
    const direction = sort.descending ? -1 : 1;
    showRows(byUrgency.filter(matcher()).sort((a, b) => direction * (rank(a) - rank(b))));
    for (const header of headers) {
      const order = sort.descending ? "descending" : "ascending";
      header.setAttribute("aria-sort", header.dataset.sort === sort.key ? order : "none");
    }
    showSubject();
  }

  /** With a subject chosen, the other subjects' columns are hidden. */
  function showSubject() {
    const chosen = byId("subject").value;
    const fixed = headers.length - data.subjects.length;
    for (const line of byId("rows").closest("table").rows) {
      [...line.cells].slice(fixed).forEach((cell, index) => (cell.hidden = chosen !== "" && index !== Number(chosen)));
    }
  }

  function setFilters(values) {
    for (const control of filters.querySelectorAll("input, select")) {
      control.checked = false;
      control.value = values[control.id] ?? (control.id === "step" ? "0" : "");
    }
    refresh();
  }

  // Evidence

  function facts(pairs) {
    const known = pairs.filter(([, value]) => value);
    const items = known.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
    return element("dl", { class: "facts" }, items);
  }

  function reviewFacts(row) {
    const review = row.review ?? {};
    const routes = review.everyRoute ? "Every direct route is listed" : "One trigger is known; there may be others";
    return facts([
      ["Needs", review.prerequisite || `Unreviewed. To record it: joulebox-assess review new ${row.id}`],
      ["Area", row.areas],
      ["Why", review.reasoning],
      ["Note", review.note],
      ["Routes", review.prerequisite && routes],
      ["Review", review.by],
      ["Stale", review.stale && "The record has changed since it was reviewed"],
    ]);
  }

  function treeLine(line) {
    const tag = line.term ? status(line.tag) : element("span", { class: "tag" }, line.tag);
    return element("li", { "data-depth": line.depth }, tag, " ", element("span", {}, line.text));
  }

  /** Subjects whose evidence reads alike share one tree, and the worst comes first. */
  function verdicts(row) {
    const severity = (cell) => SEVERITY.indexOf(cell.classification);
    return [...new Set(row.cells)]
      .sort((a, b) => severity(b) - severity(a))
      .map((cell, index) =>
        element(
          "details",
          index === 0 ? { class: "more", open: "" } : { class: "more" },
          element(
            "summary",
            {},
            data.subjects.filter((_, subject) => row.cells[subject] === cell).join(", "),
            " ",
            status(cell.classification),
          ),
          paragraph(`Direct: ${cell.direct}. Indirect: ${cell.indirect}.`, cell.area && ` Area: ${cell.area}.`),
          paragraph(data.sentences[cell.why]),
          cell.remedy.length > 0 && paragraph(element("b", {}, cell.remedy.map((i) => data.sentences[i]).join(" "))),
          element("ul", { class: "tree" }, cell.lines.map((line) => treeLine(data.lines[line]))),
        ),
      );
  }

  function showEvidence(row) {
    const record = { title: "The CVE record", url: `https://www.cve.org/CVERecord?id=${row.id}` };
    const sources = row.review?.sources.length ? row.review.sources : [record];
    const links = sources.map((source) => element("li", {}, element("a", { href: source.url }, source.title)));
    byId("evidence-body").replaceChildren(
      element("h2", { id: "evidence-title" }, row.id, row.review?.name && ` (${row.review.name})`),
      paragraph(row.title),
      element("h3", {}, "Host ", status(row.host)),
      facts([
        ["Why", row.reasons.map((index) => data.sentences[index]).join(" ")],
        ["Fixed in", row.fixedIn],
        ["CVSS", row.cvss !== undefined && cvss(row)],
        ["EPSS", row.epss !== undefined && epss(row)],
        ["KEV", row.kev && "Known to be exploited"],
      ]),
      element("h3", {}, "Prerequisite"),
      reviewFacts(row),
      element("h3", {}, "Evidence"),
      ...verdicts(row),
      element("h3", {}, "Sources"),
      element("ul", { class: "bullets" }, links),
    );
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
  }

  function followAddress() {
    const row = rowOf.get(location.hash.slice(1));
    if (row) showEvidence(row);
  }

  // Events

  filters.addEventListener("input", refresh);
  filters.addEventListener("submit", (event) => event.preventDefault());
  filters.addEventListener("reset", (event) => {
    event.preventDefault();
    sort = { key: null, descending: true };
    setFilters({});
  });
  byId("rows-pager").addEventListener("click", showSubject);
  for (const header of headers) {
    header.addEventListener("click", () => {
      sort = { key: header.dataset.sort, descending: sort.key !== header.dataset.sort || !sort.descending };
      refresh();
    });
  }
  document.addEventListener("click", (event) => {
    const shortcut = event.target.closest("a[href='#matrix']:is([data-step], [data-concern])");
    const link = event.target.closest("a[href^='#CVE-']");
    const line = getSelection().isCollapsed ? event.target.closest("[data-cve]") : null;
    if (shortcut) {
      setFilters(shortcut.dataset);
    } else if (link || line) {
      event.preventDefault();
      showEvidence(rowOf.get(link ? link.hash.slice(1) : line.dataset.cve));
    }
  });
  addEventListener("hashchange", followAddress);

  refresh();
  showQueue(data.triage);
  followAddress();
})();
