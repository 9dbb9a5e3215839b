// Shows the view that the address names. Each control changes the address, and the page follows.
"use strict";
(() => {
  const PAGE_SIZE = 50;
  const EVIDENCE = "evidence";

  const all = (selector) => [...document.querySelectorAll(selector)];
  const dialog = byId("evidence");
  const controls = all("main form :is(input, select)");
  const headers = all("[data-sort]");
  const subjectOf = (name) => data.subjects.indexOf(name);
  let view = {};

  function go(next, cause) {
    address.write(next, cause);
    show();
  }

  // Tables

  /** Only one page is ever in the document, which is what keeps a whole feed quick. */
  function paged(body, pager, key, line) {
    const [count, previous, next] = pager.children;
    const columns = [...body.closest("table").tHead.rows[0].cells].map((cell) => cell.textContent);
    let page = 1;
    let pages = 1;
    const turn = (by) => () => {
      if (page + by < 1 || page + by > pages) return;
      go({ ...view, [key]: page + by === 1 ? "" : String(page + by) });
      body.closest(".scroll").scrollTop = 0;
      body.closest("section").scrollIntoView();
    };
    previous.addEventListener("click", turn(-1));
    next.addEventListener("click", turn(1));
    return (items, nothing) => {
      pages = Math.max(1, Math.ceil(items.length / PAGE_SIZE));
      page = Math.min(Math.max(1, parseInt(view[key], 10) || 1), pages);
      const first = (page - 1) * PAGE_SIZE;
      const shown = items.slice(first, first + PAGE_SIZE);
      body.replaceChildren(...shown.map(line));
      body.querySelectorAll("td").forEach((cell) => (cell.dataset.label = columns[cell.cellIndex]));
      count.textContent = shown.length
        ? `${number(first + 1)}–${number(first + shown.length)} of ${number(items.length)}`
        : nothing;
      // A button that became disabled would drop the keyboard's focus.
      previous.ariaDisabled = page === 1;
      next.ariaDisabled = page === pages;
    };
  }

  function cveCell(row, on) {
    return element(
      "th",
      { scope: "row" },
      element("a", { href: address.of({ ...view, cve: row.id, on }), "aria-haspopup": "dialog" }, row.id),
      row.review?.name && element("b", {}, row.review.name),
      row.kev && badge("known exploited"),
      row.review?.stale && badge("stale review"),
      small(row.title),
    );
  }

  function fixCell(row) {
    const place = row.unfixed ?? (row.fix ? data.fixPlaces[row.fix] : row.fixedIn && "already in this kernel");
    return element("td", { "data-fix": row.fix ?? "" }, element("span", {}, row.fixedIn ?? "–"), place && small(place));
  }

  function matrixLine(row) {
    const cells = row.cells.map((cell, subject) =>
      element("td", { "data-on": data.subjects[subject] }, badge(cell.exposure || row.host)),
    );
    return element("tr", { "data-cve": row.id }, cveCell(row), td(badge(row.host)), fixCell(row), td(cvss(row)), cells);
  }

  function queueLine(entry) {
    const row = rows.byCve.get(entry.id);
    const on = view["triage-subject"] ?? "";
    const hint = td(entry.subsystem || "–", small(data.sentences[entry.entry]));
    const outlook = on ? row.cells[subjectOf(on)].outlook : entry.reach;
    const cells = [td(badge(entry.state)), td(cvss(row)), td(epss(row)), hint, td(outlook)];
    return element("tr", { "data-cve": row.id, "data-on": on }, cveCell(row, on), cells);
  }

  const showRows = paged(byId("rows"), byId("rows-pager"), "page", matrixLine);
  const showQueue = paged(byId("queue"), byId("queue-pager"), "triage-page", queueLine);

  // The view

  /** A link may come from another report, so a value that no control offers is dropped. */
  function showControls() {
    for (const control of controls) {
      const value = view[control.id] ?? "";
      if (control.type === "checkbox") {
        control.checked = Boolean(value);
      } else if (control.value !== value) {
        control.value = value;
        if (control.selectedIndex < 0) {
          control.value = "";
          delete view[control.id];
        }
      }
    }
    for (const key of ["kev", "change"]) if (!byId(key)) delete view[key];
  }

  function showCounts(subject) {
    const count = (test) => data.rows.filter(test).length;
    const exposed = count((row) => rows.step(row, subject) === 3);
    byId("exposed-count").textContent = number(exposed);
    byId("exposed-for").textContent = view.subject ?? "a guest or the shell";
    const width = (100 * exposed) / Math.max(1, data.rows.length);
    const [taper, last] = all(".funnel polygon").slice(-2);
    [taper.points[3], last.points[1], last.points[2], last.points[3]].forEach((point) => (point.x = 50 + width / 2));
    [taper.points[4], last.points[0], last.points[4], last.points[5]].forEach((point) => (point.x = 50 - width / 2));
    for (const link of all(".concerns a")) {
      link.querySelector("b").textContent = number(count((row) => rows.concern(row, subject) === link.dataset.concern));
    }
  }

  function showMatrix() {
    const subject = subjectOf(view.subject);
    showCounts(subject);
    showRows(rows.matrix(view, subject), "No CVE matches these filters.");
    const { absent } = rows.search(view.query);
    byId("absent").textContent = absent.length ? `No record was read of ${absent.join(", ")}. That clears nothing.` : "";
    const order = view.order === "ascending" ? view.order : "descending";
    headers.forEach((header) => (header.ariaSort = header.dataset.sort === view.sort ? order : "none"));
    for (const line of byId("rows").closest("table").rows) {
      [...line.cells].slice(-data.subjects.length).forEach((cell, i) => (cell.hidden = subject >= 0 && i !== subject));
    }
  }

  function showEvidence() {
    const row = rows.byCve.get(view.cve);
    if (!row) return dialog.close();
    byId("evidence-body").replaceChildren(...evidence(row, subjectOf(view.on ?? view.subject)));
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
  }

  /** The tables stay as they are while the evidence opens and closes, so that the focus can return to its row. */
  let laidOut = null;
  function show() {
    view = address.read();
    showControls();
    const tables = address.of({ ...view, cve: "", on: "" });
    if (tables !== laidOut) {
      laidOut = tables;
      showMatrix();
      const nothing = data.triage.length ? "No CVE in the queue matches." : "The queue is empty.";
      showQueue(rows.queue(view["triage-query"], subjectOf(view["triage-subject"])), nothing);
      fitTables();
    }
    showEvidence();
  }

  /** A header can stick to the window only where its table need not scroll sideways. Else it sticks to a box. */
  function fitTables() {
    for (const table of all(".grid")) {
      const box = table.parentElement;
      box.classList.toggle("fits", table.offsetWidth <= box.offsetWidth);
    }
  }

  // Events

  const ofQueue = (key) => key.startsWith("triage-");
  const keeping = (wanted) => Object.fromEntries(Object.entries(view).filter(([key]) => wanted(key)));

  for (const control of controls) {
    control.addEventListener("input", () => {
      const value = control.type === "checkbox" ? (control.checked ? "yes" : "") : control.value;
      const page = ofQueue(control.id) ? "triage-page" : "page";
      go({ ...view, [control.id]: value, [page]: "" }, control.type === "search" ? `typing ${control.id}` : undefined);
    });
  }
  for (const form of all("main form")) {
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("reset", (event) => {
      event.preventDefault();
      go(keeping((key) => ofQueue(key) !== ofQueue(form.id)));
    });
  }
  for (const header of headers) {
    header.addEventListener("click", () => {
      const order = header.ariaSort === "descending" ? "ascending" : "";
      go({ ...view, sort: header.dataset.sort, order, page: "" });
    });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    const cve = event.target.closest("[data-cve]")?.dataset.cve;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (cve && (link || getSelection().isCollapsed)) {
      event.preventDefault();
      go({ ...view, cve, on: event.target.closest("[data-on]")?.dataset.on }, EVIDENCE);
    } else if (link) {
      // A count leads to its rows. A section's name would take the view out of the address.
      event.preventDefault();
      const filters = { ...link.dataset };
      if (Object.keys(filters).length > 0) go({ ...keeping((key) => ofQueue(key) || key === "subject"), ...filters });
      const section = byId(link.hash.slice(1));
      section.focus({ preventScroll: true });
      section.scrollIntoView();
    }
  });

  dialog.addEventListener("close", () => {
    if (dialog.open || !view.cve) return;
    view = { ...view, cve: "", on: "" };
    address.undo(EVIDENCE, view);
  });
  addEventListener("popstate", show);
  addEventListener("resize", fitTables);

  show();
  const chosen = Object.keys(view).filter((key) => key !== "cve" && key !== "on");
  if (chosen.length > 0 && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
    byId(chosen.every(ofQueue) ? "triage" : "matrix").scrollIntoView();
  }
})();
