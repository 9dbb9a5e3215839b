// The report's data, and the pieces that its tables and its evidence share. Text reaches the page only as text nodes.
"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

const td = (...children) => element("td", {}, ...children);
const small = (...children) => element("small", {}, ...children);
const paragraph = (...children) => element("p", {}, ...children);
const badge = (word) => element("span", { class: "status", "data-status": word }, word);
const number = (value) => value.toLocaleString("en-US");
const cvss = (row) => row.cvss?.toFixed(1) ?? "–";
const epss = (row) => (row.epss === undefined ? "–" : `${(100 * row.epss).toFixed(2)}%`);

/** The higher, the more urgent; 0 where the host is clear of the CVE. */
const severity = (cell) => (cell.exposure ? data.standings.length - data.standings.indexOf(cell.exposure) : 0);

/** A kernel that never had the flaw is not "patched", whatever the classification calls it. */
const classification = (row, cell) => (cell.exposure ? cell.classification : row.host);
