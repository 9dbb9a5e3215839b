// One CVE's evidence.
"use strict";
const evidence = (() => {
  const sentences = (indexes) => indexes?.map((index) => data.sentences[index]);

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
      ["Area", sentences(row.areas)?.join("; ")],
      ["Files", sentences(row.files)?.join(", ")],
      ["Why", review.reasoning],
      ["Note", review.note],
      ["Routes", review.prerequisite && routes],
      ["Review", review.by],
      ["Stale", review.stale && "The record has changed since it was reviewed"],
    ]);
  }

  function treeLine(line) {
    const tag = line.term ? badge(line.tag) : element("span", { class: "tag" }, line.tag);
    return element("li", { "data-depth": line.depth }, tag, " ", element("span", {}, line.text));
  }

  /** Subjects whose evidence reads alike share one tree. The chosen subject's comes first, or else the worst. */
  function verdicts(row, chosen) {
    const others = data.subjects.map((_, subject) => subject).filter((subject) => subject !== chosen);
    const groups = [...new Set(others.map((subject) => row.cells[subject]))]
      .sort((a, b) => severity(b) - severity(a))
      .map((cell) => others.filter((subject) => row.cells[subject] === cell));
    return (chosen < 0 ? groups : [[chosen], ...groups]).map((subjects, index) => {
      const cell = row.cells[subjects[0]];
      const names = subjects.map((subject) => data.subjects[subject]).join(", ");
      return element(
        "details",
        index === 0 ? { class: "more", open: "" } : { class: "more" },
        element("summary", {}, names, " ", badge(classification(row, cell))),
        paragraph(`Direct: ${cell.direct}. Indirect: ${cell.indirect}.`, cell.area && ` Area: ${cell.area}.`),
        paragraph(data.sentences[cell.why]),
        cell.remedy.length > 0 && paragraph(element("b", {}, sentences(cell.remedy).join(" "))),
        element("ul", { class: "tree" }, cell.lines.map((line) => treeLine(data.lines[line]))),
      );
    });
  }

  /** `chosen` is a subject's index, or -1. */
  return (row, chosen) => {
    const record = { title: "The CVE record", url: `https://www.cve.org/CVERecord?id=${row.id}` };
    const sources = row.review?.sources.length ? row.review.sources : [record];
    const links = sources.map((source) => element("li", {}, element("a", { href: source.url }, source.title)));
    return [
      element("h2", { id: "evidence-title" }, row.id, row.review?.name && ` (${row.review.name})`),
      paragraph(row.title),
      element("h3", {}, "Host ", badge(row.host)),
      facts([
        ["Why", sentences(row.reasons).join(" ")],
        ["Fixed in", row.fixedIn && row.fixedIn + (row.fix ? `, ${data.fixPlaces[row.fix]}` : "")],
        ["Distribution", row.unfixed],
        ["CVSS", row.cvss !== undefined && cvss(row)],
        ["EPSS", row.epss !== undefined && epss(row)],
        ["KEV", row.kev && "Known to be exploited"],
      ]),
      element("h3", {}, "Prerequisite"),
      reviewFacts(row),
      element("h3", {}, "Evidence"),
      ...verdicts(row, chosen),
      element("h3", {}, "Sources"),
      element("ul", { class: "bullets" }, links),
    ];
  };
})();
