{# Generated from the files in report/ by `make report`. Do not edit. #}
{% macro _report_page(json) %}{% raw %}<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta
      http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
    >
    <title>Data quality</title>
    <style>
:root {
  color-scheme: light dark;
  --page: #f5f6f8;
  --card: #fff;
  --ink: #1b2130;
  --quiet: #5a6478;
  --line: #e1e4ea;
  --accent: #2c56c9;
  --pass: #cfe9d8;
  --pass-ink: #17663a;
  --warn: #fbdf94;
  --warn-ink: #664400;
  --bad: #c62f35;
  --bad-ink: #fff;
  --error: #6e2a92;
  --skip: #e9ebef;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #11141b;
    --card: #1a1f2a;
    --ink: #e7eaf1;
    --quiet: #9ca6ba;
    --line: #2c3342;
    --accent: #8babff;
    --pass: #1f4130;
    --pass-ink: #86dcaa;
    --warn: #6a5110;
    --warn-ink: #ffe4a0;
    --bad: #ff8585;
    --bad-ink: #2b0808;
    --error: #d3a1f2;
    --skip: #272d3a;
  }
}
* {
  box-sizing: border-box;
}
[hidden],
#filtered:empty {
  /* biome-ignore lint/complexity/noImportantStyles: hidden must win over every other display rule. */
  display: none !important;
}
body {
  max-width: 74rem;
  margin: 0 auto;
  padding: 2rem 1.25rem;
  background: var(--page);
  color: var(--ink);
  font:
    15px / 1.45 Inter,
    system-ui,
    sans-serif;
}
h1,
h2,
p,
dl,
dd {
  margin: 0;
}
h1 {
  font-size: 1.9rem;
  letter-spacing: -0.02em;
  overflow-wrap: anywhere;
}
h2 {
  font-size: 1.1rem;
  margin-bottom: 0.25rem;
}
code,
pre {
  font:
    0.82rem / 1.45 ui-monospace,
    monospace;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
  margin: 0;
}
footer {
  margin-top: 1.5rem;
}
:focus-visible {
  outline: 2px solid var(--accent);
  outline-offset: 1px;
}
.eyebrow {
  color: var(--accent);
  font-weight: 600;
  font-size: 0.85rem;
}
.quiet,
dt,
th,
label {
  color: var(--quiet);
  font-size: 0.87rem;
  font-weight: 400;
}
a {
  color: inherit;
  text-decoration: underline;
  text-decoration-color: color-mix(in srgb, currentcolor 25%, transparent);
  text-underline-offset: 2px;
}
a:hover,
.back {
  color: var(--accent);
}
.print-only {
  display: none;
}

/* The colours of outcomes and states. */
.p {
  --fill: var(--pass);
  --on-fill: var(--pass-ink);
  --mark: var(--pass-ink);
}
.w {
  --fill: var(--warn);
  --on-fill: var(--warn-ink);
  --mark: #d18b00;
}
.f {
  --fill: var(--bad);
  --on-fill: var(--bad-ink);
  --mark: var(--bad);
}
.e {
  --fill: var(--error);
  --on-fill: var(--bad-ink);
  --mark: var(--error);
}
.s {
  --fill: var(--skip);
  --on-fill: var(--ink);
  --mark: var(--quiet);
}
.n {
  --fill: transparent;
  --on-fill: var(--quiet);
  --mark: var(--quiet);
  box-shadow: inset 0 0 0 1px var(--line);
}
.notice,
.cell,
.key,
.box,
.badge {
  background: var(--fill);
  color: var(--on-fill);
}
.notice,
.verdict {
  padding: 0.6rem 1rem;
  border-radius: 8px;
  overflow-wrap: anywhere;
}
.verdict {
  border-left: 5px solid var(--mark);
  background: var(--card);
}
#notices .notice {
  margin-top: 0.75rem;
}

main {
  display: flex;
  flex-direction: column;
  gap: 1rem;
  margin-top: 1.25rem;
}
section,
#figures > div {
  background: var(--card);
  border: 1px solid var(--line);
  border-radius: 10px;
  padding: 1rem 1.25rem;
  min-width: 0;
}
#figures,
#filters,
.pair {
  display: grid;
  grid-auto-flow: column;
  grid-auto-columns: minmax(0, 1fr);
  gap: 1rem;
}
#filters {
  align-items: end;
}
#figures > div {
  padding-inline: 1rem 0.5rem;
}
#figures .figure {
  font-size: 1.8rem;
  font-weight: 650;
  letter-spacing: -0.02em;
}
#figures .alarm {
  color: var(--bad);
}
#contents {
  display: flex;
  flex-wrap: wrap;
  gap: 0.1rem 0.9rem;
  color: var(--quiet);
  font-size: 0.87rem;
}
h2:focus,
#filtered:focus {
  outline: 0;
}
#node-name {
  font-size: 1.35rem;
  overflow-wrap: anywhere;
}
input,
select,
button {
  padding: 0.45rem 0.6rem;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--card);
  color: var(--ink);
  font: inherit;
}
input,
select,
#clear {
  width: 100%;
  height: 2.4rem;
  font-size: 1rem;
}
button:enabled {
  color: var(--accent);
  cursor: pointer;
}
button:disabled {
  color: var(--quiet);
  opacity: 0.6;
}
.more {
  margin-top: 0.6rem;
  font-size: 0.87rem;
}
.more.inline {
  margin: 0 0 0 0.3em;
  padding: 0;
  border: 0;
  background: none;
  font-size: inherit;
}
.copy {
  margin-left: 0.4rem;
  padding: 0.15rem 0.5rem;
  font-size: 0.75rem;
}

.list {
  width: 100%;
  border-collapse: collapse;
}
.list th,
.list td {
  padding: 0.5rem 0.9rem 0.5rem 0;
  text-align: left;
  vertical-align: top;
}
.list td {
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}
.list td:first-child {
  width: 40%;
  min-width: 11rem;
}
.list td:not(.tight) + td:not(.tight) {
  min-width: 6rem;
}
.list pre {
  max-height: 4.4em;
  overflow: auto;
  color: var(--quiet);
  font-size: 0.75rem;
}
.missed p {
  margin-top: 0.5rem;
  font-size: 0.87rem;
}
.list .quiet {
  display: block;
}
.name {
  font-weight: 600;
  overflow-wrap: anywhere;
}
.quiet .name,
.facts .name,
.row .name {
  font-weight: 400;
}
.tight {
  white-space: nowrap;
}
.item {
  padding: 0.85rem 0;
  border-top: 1px solid var(--line);
  overflow-wrap: anywhere;
}
.item:first-child {
  border-top: 0;
}
.pictured {
  display: grid;
  grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
  gap: 0.75rem 1.5rem;
}
.item pre {
  margin-top: 0.4rem;
  padding: 0.45rem 0.6rem;
  border-radius: 6px;
  background: var(--page);
}
.facts {
  display: grid;
  grid-template-columns: 5.5rem minmax(0, 1fr);
  gap: 0.2rem 0.5rem;
  align-items: baseline;
  margin-top: 0.4rem;
  font-size: 0.9rem;
  overflow-wrap: anywhere;
}
.badge {
  display: inline-block;
  margin-left: 0.5rem;
  padding: 0 0.5rem;
  border-radius: 1rem;
  background: var(--fill, var(--skip));
  font-size: 0.75rem;
  font-weight: 600;
  vertical-align: 0.1em;
  white-space: nowrap;
}

svg {
  display: block;
  width: 100%;
  overflow: visible;
}
.lineage {
  max-width: 36rem;
  margin: 0;
  text-align: center;
}
.lineage svg {
  height: 14px;
  stroke: var(--quiet);
}
.level {
  display: grid;
  grid-auto-flow: column;
  grid-auto-columns: minmax(0, 1fr);
  justify-items: center;
  gap: 4px;
}
.box {
  padding: 0.2rem 0.6rem;
  border-radius: 6px;
  font-size: 0.78rem;
  line-height: 1.25;
}
.box a:hover {
  color: inherit;
}
.box small {
  display: block;
}

.plot {
  margin: 1rem 0 0 3.7rem;
  cursor: crosshair;
  touch-action: pan-y;
}
.plot svg {
  height: 130px;
}
.plot svg:first-child {
  margin-bottom: 12px;
}
.plot .strip {
  height: 20px;
  margin-top: 4px;
  border-bottom: 1px solid var(--line);
}
.plot text {
  fill: var(--quiet);
  font-size: 12px;
  text-anchor: end;
}
.plot line {
  stroke: var(--line);
}
.plot .series,
.plot .gap,
.plot .partial {
  stroke: var(--accent);
  stroke-width: 2;
}
.plot .gap {
  stroke-width: 1;
  stroke-dasharray: 2 3;
}
.plot circle,
.plot rect {
  fill: var(--mark, var(--accent));
}
.plot .partial {
  fill: var(--card);
}
.plot .band {
  opacity: 0.18;
  shape-rendering: crispedges;
}
.plot .cursor {
  fill: var(--quiet);
  opacity: 0.14;
}
.axis {
  position: relative;
  height: 1.3rem;
  color: var(--quiet);
  font-size: 12px;
}
.axis span {
  position: absolute;
  bottom: 0;
  white-space: nowrap;
}
.readout {
  margin-top: 0.4rem;
  font-size: 0.87rem;
  font-variant-numeric: tabular-nums;
}

.legend {
  display: flex;
  flex-wrap: wrap;
  gap: 0.25rem 1rem;
  margin: 0.6rem 0;
  font-size: 0.85rem;
}
.key {
  display: inline-block;
  width: 20px;
  margin-right: 0.35rem;
  vertical-align: middle;
}
.row {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 2fr) 3.2rem;
  gap: 0 0.6rem;
  align-items: center;
  padding: 2px 0;
  font-size: 0.87rem;
  line-height: 1.25;
}
.grid .row {
  border-top: 1px solid var(--page);
}
.row > :nth-child(3) {
  text-align: right;
  font-variant-numeric: tabular-nums;
}
.head {
  align-items: end;
  color: var(--quiet);
}
.days {
  container-type: inline-size;
  display: flex;
}
.cell,
.key {
  height: 22px;
  border-radius: 3px;
  text-align: center;
  font-size: 11px;
  line-height: 22px;
  font-weight: 700;
}
/* The gap and the symbol shrink with the cell. */
.cell {
  flex: 1 1 0;
  min-width: 0;
  margin-right: min(2px, 12cqw / var(--days));
  overflow: hidden;
  font-size: min(11px, 80cqw / var(--days));
  cursor: pointer;
}
.cell.chosen,
.cell:focus-visible {
  z-index: 1;
  outline: 2px solid var(--accent);
  outline-offset: 0;
}
.detail {
  grid-column: 1 / -1;
  display: flow-root;
  margin: 0.4rem 0;
  padding: 0.5rem 0.75rem;
  border: 1px solid var(--accent);
  border-radius: 8px;
  line-height: 2rem;
}
.steps {
  float: right;
}
.steps button {
  width: 2.2rem;
  margin-left: 0.25rem;
  padding: 0;
}

@media (max-width: 960px) {
  .list .tight {
    white-space: normal;
    overflow-wrap: normal;
  }
}
@media screen and (max-width: 720px) {
  body {
    padding: 1rem 0.6rem;
  }
  section,
  #figures > div {
    padding: 0.75rem;
  }
  #figures,
  #filters,
  .pair {
    grid-auto-flow: row;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.6rem;
  }
  #figures > :first-child,
  #clear {
    grid-column: 1 / -1;
  }
  #clear:disabled {
    display: none;
  }
  .pair,
  .pictured {
    grid-template-columns: minmax(0, 1fr);
  }
  .row {
    grid-template-columns: minmax(0, 1fr) 3.2rem;
    gap: 2px 0.6rem;
    padding: 4px 0;
  }
  .row > :nth-child(2) {
    grid-area: 2 / 1 / 3 / 3;
  }
  .list thead {
    display: none;
  }
  .list tr {
    display: block;
    padding: 0.5rem 0;
    border-top: 1px solid var(--line);
  }
  .list td,
  .list td:first-child {
    display: block;
    width: auto;
    padding: 0;
    border: 0;
  }
  .list td + td::before {
    content: attr(data-label) ": ";
    color: var(--quiet);
  }
}
@page {
  margin: 12mm;
}
@media print {
  html {
    font-size: 12px;
    print-color-adjust: exact;
  }
  body {
    padding: 0;
    background: none;
    font-size: 11px;
  }
  main {
    display: block;
  }
  main > * {
    margin-bottom: 0.75rem;
  }
  #contents,
  #filters,
  button:not(.inline),
  .back,
  .detail,
  .cursor {
    display: none;
  }
  /* As in a table, the dates are repeated on each sheet. */
  .sheet {
    display: table;
    width: 100%;
    table-layout: fixed;
  }
  .dates {
    display: table-header-group;
    break-inside: avoid;
  }
  .list pre {
    max-height: none;
  }
  .print-only {
    display: block;
    margin-top: 0.5rem;
    font-weight: 600;
  }
  a {
    text-decoration: none;
  }
  h2,
  h2 + p,
  .legend,
  .head {
    break-after: avoid;
  }
  .plot text,
  .axis {
    font-size: 9px;
  }
  .item,
  .row,
  .chart,
  tr {
    break-inside: avoid;
  }
  .cell,
  .key {
    height: 15px;
    line-height: 15px;
  }
}
</style>
  </head>
  <body>
    <header>
      <p class="eyebrow">Data quality report</p>
      <!-- biome-ignore lint/a11y/useHeadingContent: the script fills it in. -->
      <h1 id="title"></h1>
      <p id="subtitle" class="quiet"></p>
      <div id="notices"></div>
    </header>
    <noscript>This report needs JavaScript. It loads nothing from the network.</noscript>
    <main id="empty" hidden>
      <section>
        <h2>No runs are recorded yet</h2>
        <p>
          Run <code>dbt build</code>, then make this report again. If you already have,
          <code>dbt run-operation hindsight.doctor</code> says where history goes and why it is empty.
        </p>
      </section>
    </main>
    <main id="report" hidden>
      <nav id="contents" aria-label="Sections"></nav>
      <!-- biome-ignore lint/a11y/useSemanticElements: older browsers do not know the search element. -->
      <form id="filters" role="search" autocomplete="off">
        <label>Search <input id="search" type="search" placeholder="Name or owner"></label>
        <label>Model <select id="model"></select></label>
        <label>Owner <select id="owner"></select></label>
        <label>Tag <select id="tag"></select></label>
        <button id="clear" type="button">Clear filters</button>
      </form>
      <p id="filtered" class="notice s" tabindex="-1"></p>
      <div id="comparison"></div>
      <dl id="figures"></dl>
      <section>
        <h2>Also found</h2>
        <p id="also-found"></p>
      </section>
      <section>
        <h2>Broken now</h2>
        <div id="broken"></div>
      </section>
      <section>
        <h2>Warnings and unusual sizes</h2>
        <div id="warnings"></div>
      </section>
      <section>
        <h2>Deadlines</h2>
        <p class="quiet">When the data was ready each day, in the deadline's zone. The shaded part is on time.</p>
        <div id="deadlines"></div>
      </section>
      <section>
        <h2>Success rate</h2>
        <p class="quiet">
          The share of evaluated test runs that passed. A red dot marks an outage (a failed build), and a hollow dot
          skipped tests.
        </p>
        <div id="trend"></div>
      </section>
      <section>
        <h2>By owner</h2>
        <p class="quiet">What has several owners counts for each.</p>
        <div id="owners"></div>
      </section>
      <section>
        <h2>Tests by day</h2>
        <p class="quiet">Worst first. A cell shows the day's worst outcome. Choose one to read its message.</p>
        <div id="grid"></div>
      </section>
      <section>
        <h2>Models by day</h2>
        <div id="builds"></div>
      </section>
      <section>
        <h2>Incidents</h2>
        <div id="incidents"></div>
      </section>
      <section>
        <h2>Noisy tests</h2>
        <p class="quiet">In their last ten runs, these broke or recovered three or more times, or warned five times.</p>
        <div id="noisy"></div>
      </section>
      <div class="pair">
        <section>
          <h2>Costliest models</h2>
          <div id="costly"></div>
        </section>
        <section>
          <h2>Slower than usual</h2>
          <div id="slow"></div>
        </section>
      </div>
      <div class="pair">
        <section>
          <h2>Untested models</h2>
          <div id="untested"></div>
        </section>
        <section>
          <h2>Untested columns</h2>
          <p class="quiet">Declared in YAML, and with no test run in the last 30 days.</p>
          <div id="columns"></div>
        </section>
      </div>
      <section>
        <h2>Type guard findings</h2>
        <p class="quiet">Each model's latest stop, and its latest warning.</p>
        <div id="catches"></div>
      </section>
      <section>
        <h2>Runs that died</h2>
        <div id="failed-runs"></div>
      </section>
    </main>
    <main id="node" hidden></main>
    <footer class="quiet">Made by hindsight from dbt's own results. Times are UTC, except for deadlines.</footer>
    <script id="data" type="application/json">{% endraw %}{{ json }}{% raw %}</script>
    <script type="module">
// The view and the filters live after the # of the address, so that a link, a reload and Back all work.

const FILTER_NAMES = ["search", "model", "owner", "tag"];

function readAddress() {
  const parameters = new URLSearchParams(window.location.hash.slice(1));
  return Object.fromEntries(["node", "section", ...FILTER_NAMES].map((name) => [name, parameters.get(name) ?? ""]));
}

// A section is only where a link lands, so the next address leaves it out.
function addressWith(changes) {
  const entries = Object.entries({ ...readAddress(), section: "", ...changes });
  return `#${new URLSearchParams(entries.filter(([, value]) => value))}`;
}

// Builds elements. Users' text only ever becomes text nodes and attribute values, never HTML.

function byId(id) {
  return document.getElementById(id);
}

// Children that are false, null or empty are left out, so that a caller can write `condition && child`.
function presentOnly(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, value);
  }
  node.append(...presentOnly(children));
  return node;
}

function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svgElement(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function draw(container, ...children) {
  container.replaceChildren(...presentOnly(children));
}

function quietParagraph(...children) {
  return element("p", { class: "quiet" }, ...children);
}

function button(label, onClick, attributes = {}) {
  const node = element("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", () => onClick(node));
  return node;
}

function joined(items, separator) {
  return presentOnly(items).map((item, index) => [index > 0 && separator, item]);
}

// The next Tab then goes on from there.
function moveFocusTo(node) {
  if (!node.matches("a")) {
    node.tabIndex = -1;
  }
  node.focus({ preventScroll: true });
}

// A button that shows more of a list, and returns the first new element. position.js repeats its presses.
function opener(label, open, attributes = {}) {
  const onClick = (pressed) => {
    const hadFocus = document.activeElement === pressed;
    pressed.dataset.presses = Number(pressed.dataset.presses ?? 0) + 1;
    const first = open(pressed);
    if (hadFocus && first) {
      moveFocusTo(first.querySelector("a") ?? first);
    }
  };
  return button(label, onClick, { class: "more", ...attributes });
}

// Each step of the browser's history keeps the reader's place: what was opened, the focus, and how far down.
// The browser cannot restore that itself, because the view is drawn only after it has tried.

const SCROLL_PAUSE_MS = 150;

const shownView = () => document.querySelector("main:not([hidden])");
let pendingSave = null;

function savePosition() {
  const links = [...shownView().getElementsByTagName("a")];
  const position = {
    presses: [...shownView().getElementsByClassName("more")].map((opener) => Number(opener.dataset.presses ?? 0)),
    focused: links.indexOf(document.activeElement),
    scroll: window.scrollY,
  };
  window.history.replaceState(position, "");
}

// False if this step has no place yet.
function restorePosition(position) {
  if (!position) {
    return false;
  }
  // A live list, since what a button opens can hold more of them.
  const openers = shownView().getElementsByClassName("more");
  position.presses.forEach((presses, index) => {
    for (let done = Number(openers[index]?.dataset.presses ?? 0); done < presses; done += 1) {
      openers[index]?.dispatchEvent(new Event("click"));
    }
  });
  shownView().getElementsByTagName("a")[position.focused]?.focus({ preventScroll: true });
  window.scrollTo(0, position.scroll);
  return true;
}

function keepPositions() {
  window.history.scrollRestoration = "manual";
  document.addEventListener("click", savePosition);
  window.addEventListener("beforeunload", savePosition);
  window.addEventListener("scroll", () => {
    clearTimeout(pendingSave);
    pendingSave = setTimeout(savePosition, SCROLL_PAUSE_MS);
  });
  // By now the step is another one, whose place must not be overwritten.
  window.addEventListener("popstate", () => clearTimeout(pendingSave));
}

// Links to the overview's sections. A section is named by the id of its content.

// False if the overview has no such section.
function goToSection(name) {
  const heading = byId(name)?.closest("#report section:not([hidden])")?.querySelector("h2");
  if (heading) {
    moveFocusTo(heading);
    heading.parentNode.scrollIntoView();
  }
  return Boolean(heading);
}

function sectionLink(section) {
  const name = section.querySelector("[id]").id;
  const link = element("a", { href: addressWith({ section: name }) }, section.querySelector("h2").textContent);
  // A link to the present address changes nothing that the page could follow.
  link.addEventListener("click", () => link.hash === window.location.hash && goToSection(name));
  return link;
}

function drawContents() {
  draw(byId("contents"), [...byId("report").querySelectorAll("section:not([hidden])")].map(sectionLink));
}

// Reads the JSON that the report macro puts in the page.

const data = JSON.parse(byId("data").textContent);

// To keep the page small, each list comes as column names and rows of values. An empty history has no lists.
function readRecords(name) {
  const { columns, rows } = data[name] ?? { columns: [], rows: [] };
  return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
}

function omittedFrom(name) {
  return (data[name].total ?? 0) - data[name].rows.length;
}

function splitList(text) {
  const items = (text ?? "").split(",").map((item) => item.trim());
  return items.filter(Boolean);
}

function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (!groups.has(key)) {
        groups.set(key, []);
      }
      groups.get(key).push(item);
    }
  }
  return groups;
}

function sumOf(items, amountOf) {
  return items.reduce((sum, item) => sum + (amountOf(item) ?? 0), 0);
}

// Times are UTC. Days are numbered from 0, the first day of the report.

const SECONDS_PER_DAY = 24 * 60 * 60;

const dayNumbers = [...Array(data.days).keys()];

// Prune marks the results that it leaves on a day. -Infinity if neither the period nor the one before has any.
function findLastPrunedDay() {
  const days = readRecords("trend");
  const lastMarked = Math.max(...days.filter((day) => day.is_pruned).map((day) => day.day_number));
  const laterDays = days.map((day) => day.day_number).filter((dayNumber) => dayNumber > lastMarked);
  // It may have left nothing of the days that follow.
  return Number.isFinite(lastMarked) && laterDays.length ? Math.min(...laterDays) - 1 : lastMarked;
}

const lastPrunedDay = findLastPrunedDay();

function parseTime(text) {
  return new Date(`${text.slice(0, 19).replace(" ", "T")}Z`);
}

const periodStart = parseTime(`${data.first_day} 00:00:00`);
const madeAt = parseTime(data.generated_at);

function afterStart(seconds) {
  return new Date(periodStart.getTime() + seconds * 1000);
}

function startOfDay(dayNumber) {
  return afterStart(dayNumber * SECONDS_PER_DAY);
}

function secondsBetween(earlier, later) {
  return Math.max(0, later - earlier) / 1000;
}

// Turns values into the text that the page shows.

const DOT = " \u00b7 ";
const DASH = "\u2013";

// A unit is used from two of it upwards: 90 minutes reads better than 1.5 hours.
const DURATION_UNITS = [
  { name: "days", seconds: 86400 },
  { name: "h", seconds: 3600 },
  { name: "min", seconds: 60 },
];
const DAY_AND_MONTH = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
const SMALL_NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 5 });
const BYTES = new Intl.NumberFormat("en", { notation: "engineering", maximumSignificantDigits: 3 });
const LARGE_NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const crossesNewYear = periodStart.getUTCFullYear() !== madeAt.getUTCFullYear();

function joinFacts(...facts) {
  return facts.filter(Boolean).join(DOT);
}

function formatNumber(number) {
  return (Math.abs(number) < 10 ? SMALL_NUMBER : LARGE_NUMBER).format(number);
}

function formatCount(number, noun) {
  return `${formatNumber(number)} ${noun}${number === 1 ? "" : "s"}`;
}

function formatPercent(share) {
  if (share == null) {
    return DASH;
  }
  // Rounded down, so that only a clean record reads 100%. The small addition undoes floating-point error.
  return `${Math.floor(share * 1000 + 1e-6) / 10}%`;
}

function formatBytes(bytes) {
  const [amount, exponent] = BYTES.format(bytes).split("E");
  return `${amount} ${["B", "kB", "MB", "GB", "TB", "PB", "EB"][exponent / 3]}`;
}

function durationUnit(seconds) {
  return DURATION_UNITS.find((candidate) => seconds >= 2 * candidate.seconds) ?? { name: "s", seconds: 1 };
}

function formatDuration(seconds) {
  if (seconds == null) {
    return DASH;
  }
  const unit = durationUnit(seconds);
  const amount = Number((seconds / unit.seconds).toFixed(seconds < 1 ? 2 : 1));
  return `${amount} ${unit.name}`;
}

// `seconds` since midnight. The end of the day is 24:00.
function formatClock(seconds) {
  const minutes = Math.ceil(seconds / 60);
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

function formatAge(time) {
  return formatDuration(secondsBetween(time, madeAt));
}

function formatDate(date, withYear) {
  const text = DAY_AND_MONTH.format(date);
  return withYear ? `${text} ${date.getUTCFullYear()}` : text;
}

function formatDay(dayNumber) {
  return formatDate(startOfDay(dayNumber), false);
}

function formatFullDay(dayNumber) {
  return formatDate(startOfDay(dayNumber), crossesNewYear);
}

function formatPeriod() {
  return `${formatFullDay(0)} to ${formatDate(startOfDay(data.days - 1), true)}`;
}

function formatTime(time) {
  const withYear = crossesNewYear || time.getUTCFullYear() !== madeAt.getUTCFullYear();
  return `${formatDate(time, withYear)} ${time.toISOString().slice(11, 16)}`;
}

// What each test and model did on each day.

// The letters are also the class names that colour a cell.
const OUTCOMES = {
  p: { symbol: "\u2713", word: "passed" },
  w: { symbol: "\u25b2", word: "warned" },
  f: { symbol: "\u2715", word: "failed" },
  e: { symbol: "!", word: "errored" },
  s: { symbol: "\u2013", word: "skipped" },
  n: { symbol: "", word: "not run" },
};

function outcomeWord(node, letter) {
  return letter === "p" && !node.is_test ? "built" : OUTCOMES[letter].word;
}

// Null unless the day may be empty because its results were deleted.
function prunedWord(letter, dayNumber) {
  return letter === "n" && dayNumber <= lastPrunedDay ? "pruned" : null;
}

const NOT_RUN = { letter: "n", evaluated: 0, passed: 0, skipped: 0 };

// The report's SQL packs a node's days into one string. "4f3.1.1[12]GK" is day 4, whose worst outcome was a failure.
// Of its 3 results, 1 passed and 1 was skipped. It measured 12, and GK is the duration of its longest run.
// Left out are: the day if it is the next one, the counts if there was one result, the last two if all passed.
// A monitor's measurement is followed by the ends of its band: [412,790,1010].
// If the worst result measured nothing, a letter gives the outcome of the one that did: e[f12].
const PACKED_DAY = /(\d*)([a-z])(\d*)(?:\.(\d+)\.(\d+))?(?:\[(.*?)\])?([A-Z]{2})/g;

// See _duration_step.
function unpackSeconds(letters) {
  const step = (letters.charCodeAt(0) - 65) * 26 + letters.charCodeAt(1) - 65;
  return letters === "ZZ" ? null : (Math.exp(step / 40) - 1) / 100;
}

function unpackDays(cells) {
  const days = [];
  // matchAll() is slower, and a large project has half a million days.
  for (let match = PACKED_DAY.exec(cells); match; match = PACKED_DAY.exec(cells)) {
    const [, day, letter, results, passes, skips, reading, duration] = match;
    const count = Number(results || 1);
    const skipped = Number(skips ?? (letter === "s" ? count : 0));
    const passed = Number(passes ?? (letter === "p" ? count : 0));
    days[day ? Number(day) : days.length] = { letter, evaluated: count - skipped, passed, skipped, reading, duration };
  }
  return days;
}

function daysOf(node) {
  node.days ??= unpackDays(node.cells ?? "");
  return node.days;
}

function outcomeOn(node, dayNumber) {
  return daysOf(node)[dayNumber] ?? NOT_RUN;
}

function latestOutcome(node) {
  return daysOf(node).at(-1);
}

// The last day on which it was not only skipped, or -1.
function lastRunDayOf(node) {
  return daysOf(node).findLastIndex((day) => day?.evaluated);
}

function secondsOf(outcome) {
  return outcome.duration ? unpackSeconds(outcome.duration) : null;
}

function readingOf(outcome) {
  const [, letter, numbers] = outcome.reading?.match(/^([pwfe]?)(.*)/) ?? [];
  const [value, low, high] = (numbers?.split(",") ?? []).map(Number).filter(Number.isFinite);
  return { value, low, high, letter: letter || outcome.letter };
}

const numbersIn = (list) => [...new Set(splitList(list).map(Number))];
const allMessages = readRecords("messages").map((entry) => ({
  ...entry,
  days: numbersIn(entry.days),
  opened: numbersIn(entry.opened),
}));
const messagesById = groupBy(allMessages, (entry) => [entry.id]);

const messagesOf = (node) => messagesById.get(node.id) ?? [];
const messagesOn = (node, dayNumber) => messagesOf(node).filter((entry) => entry.days.includes(dayNumber));
const lastWarnings = new Map(
  allMessages.filter((entry) => entry.has_last_warning).map((entry) => [entry.id, entry.message]),
);

// A chart by day. Positions are percentages, so it fits any screen or paper without being drawn again.

const DAY_WIDTH = 100 / data.days;
const percent = (number) => `${number.toFixed(3)}%`;
const middleOf = (dayNumber) => percent((dayNumber + 0.5) * DAY_WIDTH);

// Up to five labels, counted back from the newest day. Those at the edges turn inwards, so none is cut.
function dayAxis(shift = 0) {
  const step = Math.ceil((data.days - 1) / 4) || 1;
  const labels = dayNumbers.filter((dayNumber) => (data.days - 1 - dayNumber) % step === 0);
  const labelOf = (dayNumber) => {
    const middle = middleOf(dayNumber);
    const isAtEdge = dayNumber < step / 2 || dayNumber === data.days - 1;
    return element(
      "span",
      { style: `left: ${middle}; translate: -${isAtEdge ? middle : "50%"}` },
      formatDay(dayNumber + shift),
    );
  };
  return element("div", { class: "axis", "aria-hidden": true }, labels.map(labelOf));
}

// A value beyond the axis is drawn at its edge.
function heightScale(bottom, top) {
  return (value) => Math.min(Math.max((100 * (top - value)) / (top - bottom), 0), 100);
}

// A rectangle over `share` of the day's width, between two heights.
function dayBar(dayNumber, from, to, style, share = 0.7) {
  return svgElement("rect", {
    class: style,
    x: percent((dayNumber + (1 - share) / 2) * DAY_WIDTH),
    width: percent(share * DAY_WIDTH),
    y: percent(Math.min(from, to)),
    height: percent(Math.abs(to - from)),
  });
}

// `points` have a dayNumber, a height and perhaps a style. A day without a point breaks the line.
function dayLine(points) {
  return [daySegments(points), dayDots(points)];
}

function daySegments(points) {
  return points.slice(1).map((point, index) => {
    const previous = points[index];
    const from = { x1: middleOf(previous.dayNumber), y1: percent(previous.height) };
    const to = { x2: middleOf(point.dayNumber), y2: percent(point.height) };
    return svgElement("line", { class: point.dayNumber - previous.dayNumber > 1 ? "gap" : "series", ...from, ...to });
  });
}

function dayDots(points) {
  return points.map(({ dayNumber, height, style }) => {
    const radius = (data.days > 60 ? 1.5 : 3) + (style ? 1.5 : 0);
    return svgElement("circle", { class: style ?? "", cx: middleOf(dayNumber), cy: percent(height), r: radius });
  });
}

function dayAfterKey(dayNumber, key) {
  const targets = { ArrowLeft: dayNumber - 1, ArrowRight: dayNumber + 1, Home: 0, End: data.days - 1 };
  return key in targets ? Math.min(Math.max(targets[key], 0), data.days - 1) : null;
}

// The chart is a slider over the days. A pointer, a finger or the arrow keys choose one, and its values are shown.
function makeReadable(plot, readout, describeDay, firstDay, shift) {
  const cursor = dayBar(0, 0, 100, "cursor", 1);
  let chosenDay = null;

  function choose(dayNumber) {
    chosenDay = dayNumber;
    readout.textContent = `${formatFullDay(dayNumber + shift)}: ${describeDay(dayNumber)}`;
    cursor.setAttribute("x", percent(dayNumber * DAY_WIDTH));
    plot.setAttribute("aria-valuenow", dayNumber);
    plot.setAttribute("aria-valuetext", readout.textContent);
  }

  function onPointer(event) {
    const { left, width } = plot.getBoundingClientRect();
    choose(Math.min(Math.max(Math.floor(((event.clientX - left) / width) * data.days), 0), data.days - 1));
  }

  plot.addEventListener("pointerdown", onPointer);
  plot.addEventListener("pointermove", onPointer);
  plot.addEventListener("keydown", (event) => {
    const dayNumber = dayAfterKey(chosenDay, event.key);
    if (dayNumber !== null) {
      event.preventDefault();
      choose(dayNumber);
    }
  });
  plot.firstChild.prepend(cursor);
  choose(firstDay);
}

// `drawMarks` gets the function that turns a value into a height. `strips` are rows of bars below the plot.
// With a `shift`, each day of the chart has the date that many days later.
function dayChart({ label, bottom, top, formatTick, drawMarks, describeDay, firstDay, strips = [], shift = 0 }) {
  const heightOf = heightScale(bottom, top);
  const ticks = [top, (top + bottom) / 2, bottom].map((value) => {
    const y = percent(heightOf(value));
    return [
      svgElement("line", { x1: 0, x2: "100%", y1: y, y2: y }),
      svgElement("text", { x: -8, y, dy: 4 }, formatTick(value)),
    ];
  });
  const stripRows = strips.map((strip) =>
    svgElement("svg", { class: "strip" }, svgElement("text", { x: -8, y: "100%", dy: -3 }, strip.label), strip.bars),
  );
  const slider = { role: "slider", "aria-label": label, "aria-valuemin": 0, "aria-valuemax": data.days - 1 };
  const picture = svgElement("svg", {}, ticks, drawMarks(heightOf));
  const plot = element("div", { class: "plot", tabindex: 0, ...slider }, picture, stripRows, dayAxis(shift));
  const readout = element("p", { class: "readout" });
  makeReadable(plot, readout, describeDay, firstDay, shift);
  return element("div", { class: "chart" }, plot, readout);
}

// The top of every view: the title, and what a reader must know before trusting the rest.

const NOUNS_BY_LIST = {
  tests: "test",
  models: "model",
  only_compared: "earlier node",
  incidents: "incident list",
  messages: "message",
  causes: "failure",
  failed_runs: "failed run",
  deadlines: "deadline",
  graph: "lineage node",
};

const rhythm = data.trend ?? {};
const newestRunAt = data.last_run_at && parseTime(rhythm.newest_at ?? data.last_run_at);

// With too few days to tell the rhythm, a daily job is assumed.
const silenceLimit = Math.max(1.5 * (rhythm.usual_pause_seconds ?? SECONDS_PER_DAY), 2 * 60 * 60);
const isStale = newestRunAt && secondsBetween(newestRunAt, madeAt) > silenceLimit;

function nothingBrokenText() {
  return isStale ? `Nothing was broken ${formatAge(newestRunAt)} ago. Nothing is known since.` : "Nothing is broken.";
}

function staleNotice() {
  const usual =
    rhythm.usual_pause_seconds >= 60 &&
    `Runs are usually at most ${formatDuration(rhythm.usual_pause_seconds)} apart. `;
  const age = element("b", {}, `The newest run is ${formatAge(newestRunAt)} old. `);
  return isStale && [age, usual, "This page shows how things stood then."];
}

function oldPageNotice() {
  const seconds = secondsBetween(madeAt, new Date());
  return seconds > 2 * SECONDS_PER_DAY && `This report was made ${formatDuration(seconds)} ago.`;
}

function prunedNotice() {
  return (
    Number.isFinite(lastPrunedDay) && [
      `The history is pruned up to and including ${formatFullDay(lastPrunedDay)}.`,
      " Those days count in no rate, and an empty one may have had runs.",
    ]
  );
}

function omissionsNotice() {
  const shortened = Object.entries(NOUNS_BY_LIST).filter(([list]) => omittedFrom(list) > 0);
  const omissions = shortened.map(([list, noun]) => formatCount(omittedFrom(list), noun));
  const lacksNodes = omittedFrom("tests") + omittedFrom("models") + omittedFrom("only_compared") > 0;
  return (
    omissions.length > 0 && [
      `To stay small, this page leaves out the healthiest or oldest: ${omissions.join(", ")}.`,
      lacksNodes && " Figures by owner, and filtered figures, count only what is on the page.",
    ]
  );
}

function drawHeading() {
  const lastRun = newestRunAt && `last run ${formatTime(newestRunAt)} UTC`;
  byId("title").textContent = data.project;
  byId("subtitle").textContent = joinFacts(data.environment, formatPeriod(), lastRun);
  if (newestRunAt) {
    const notices = [staleNotice(), oldPageNotice(), prunedNotice(), omissionsNotice()].filter(Boolean);
    const paragraphs = notices.map((notice) => element("p", { class: "notice w" }, notice));
    draw(byId("notices"), paragraphs);
  }
}

// Draws a long list a page at a time, under a "Show more" button. On paper it says what it leaves out.

const LATER_PAGE_SIZE = 100;

// Each item's element goes into `container`. `wrap` puts the container into a larger element, such as a table.
// The first `printSize` items are always printed.
function pagedList({ items, whenEmpty, firstPageSize, printSize = 0, drawItem, container, wrap }) {
  if (!items.length) {
    return quietParagraph(whenEmpty);
  }

  const more = opener("", () => showUpTo(shown + LATER_PAGE_SIZE));
  const leftOut = element("p", { class: "quiet print-only" });
  let shown = 0;

  function showUpTo(count) {
    const added = items.slice(shown, count).map(drawItem);
    container.append(...added);
    shown += added.length;
    const remaining = formatNumber(items.length - shown);
    more.textContent = `Show more (${remaining} left)`;
    leftOut.textContent = `Not printed: ${remaining} more of ${formatNumber(items.length)}.`;
    more.hidden = shown === items.length;
    leftOut.hidden = more.hidden;
    return added[0];
  }

  const list = element("div", { class: "paged" }, wrap ? wrap(container) : container, more, leftOut);
  list.addEventListener("expand", () => showUpTo(printSize));
  showUpTo(firstPageSize);
  return list;
}

function setUpPrinting() {
  window.addEventListener("beforeprint", () => {
    for (const list of document.querySelectorAll(".paged")) {
      list.dispatchEvent(new Event("expand"));
    }
  });
}

// The tests, models, sources and exposures: what history says of each, joined with the project's graph.

const WORST_FLAGS = ["broken_since", "is_active", "is_warning", "is_flaky"];

function worstFirst(first, second) {
  const flag = WORST_FLAGS.find((name) => Boolean(first[name]) !== Boolean(second[name]));
  if (flag) {
    return first[flag] ? -1 : 1;
  }
  return (first.rate ?? 1) - (second.rate ?? 1);
}

const tests = readRecords("tests").sort(worstFirst);
const models = readRecords("models").sort(worstFirst);
const causes = readRecords("causes");
const nodesById = new Map([...tests, ...models].map((node) => [node.id, node]));

// They ran in the period before, and count only in the comparison with it.
const onlyCompared = readRecords("only_compared");

// An ephemeral model has no results of its own, unless it was once built.
function addBrokenEphemeral({ id, model_name, owner, tags, muted_until, mute_reason, blocking_since }) {
  if (!nodesById.has(id)) {
    nodesById.set(id, { id, name: model_name, kind: "model", is_active: true });
    models.push(nodesById.get(id));
  }
  const model = nodesById.get(id);
  if (!model.broken_since) {
    Object.assign(model, { owner, tags, muted_until, mute_reason, broken_since: blocking_since, is_inferred: true });
  }
}

causes.filter((cause) => cause.is_latest && cause.blocking_since).forEach(addBrokenEphemeral);
for (const model of models) {
  model.model = model.name;
}
for (const test of [...tests, ...onlyCompared.filter((node) => node.is_test)]) {
  test.kind ??= "test";
  test.is_test = true;
  if (test.kind === "source") {
    test.name = test.model ?? test.name;
    test.subject_kind = "source";
  }
}
for (const inGraph of readRecords("graph").filter((node) => node.kind !== "test" || nodesById.has(node.id))) {
  const node = nodesById.get(inGraph.id) ?? inGraph;
  node.parent_ids = inGraph.parent_ids;
  node.declared_columns = inGraph.declared_columns;
  nodesById.set(node.id, node);
}
// What a test is on may have left the project, or have no results of its own.
for (const test of tests.filter((candidate) => candidate.subject_id && !nodesById.has(candidate.subject_id))) {
  nodesById.set(test.subject_id, { id: test.subject_id, name: test.model, kind: test.subject_kind ?? "model" });
}

const monitorsById = new Map(readRecords("monitors").map((monitor) => [monitor.monitor_id, monitor]));
for (const test of tests.filter((candidate) => candidate.monitor_id)) {
  Object.assign(test, monitorsById.get(test.monitor_id));
}

const allNodes = [...nodesById.values()];
const childrenById = groupBy(allNodes, (node) => (node.is_test ? [] : (node.parent_ids ?? [])));
const testsBySubjectId = groupBy(tests, (test) => (test.subject_id === test.id ? [] : [test.subject_id]));
const skipsByCause = groupBy(allNodes, (node) => splitList(node.blocked_by));
const latestCauses = new Map(causes.filter((cause) => cause.is_latest).map((cause) => [cause.id, cause]));
const causeIds = new Map(causes.map((cause) => [cause.unique_id, cause.id]));

const parentsOf = (node) => (node.parent_ids ?? []).map((id) => nodesById.get(id)).filter(Boolean);
const childrenOf = (node) => childrenById.get(node.id) ?? [];
const testsOf = (node) => testsBySubjectId.get(node.id) ?? [];
const subjectOf = (node) => nodesById.get(node.subject_id) ?? node;
const causeOf = (node) => latestCauses.get(node.id);
const skippedBecauseOf = (cause) => skipsByCause.get(cause.unique_id) ?? [];
const isBlocked = (node) => Boolean(node.blocked_by && node.is_active && !node.broken_since);
const nodeOf = (record) => nodesById.get(record.id) ?? { name: "A node that this page leaves out" };

const nodesByName = groupBy(allNodes, (node) => [node.name]);

// Null unless the name is that of exactly one node of these kinds.
function nodeNamed(name, kinds) {
  const candidates = (nodesByName.get(name) ?? []).filter((node) => kinds.includes(node.kind));
  return candidates.length === 1 ? candidates[0] : null;
}

// One that is not on the page still has its name.
function nodeOfUniqueId(uniqueId) {
  const [kind, , ...parts] = uniqueId.replace(/\.[0-9a-f]{10}$/, "").split(".");
  const name = parts.join(".");
  return nodesById.get(causeIds.get(uniqueId)) ?? nodeNamed(name, [kind]) ?? { name };
}

// Nearest first. A set's loop also reaches what is added to it.
function upstreamOf(node) {
  const reached = new Set(parentsOf(node));
  for (const parent of reached) {
    for (const grandparent of parentsOf(parent)) {
      reached.add(grandparent);
    }
  }
  return [...reached];
}

// What is broken above an exposure, with its tests, and what a failure has left unbuilt.
function troubleAbove(exposure) {
  const upstream = new Set(upstreamOf(exposure));
  const testsUpstream = tests.filter((test) => [subjectOf(test), ...parentsOf(test)].some((on) => upstream.has(on)));
  return {
    broken: [...new Set([...upstream, ...testsUpstream])].filter((node) => node.broken_since),
    blocked: [...upstream].filter(isBlocked),
  };
}

function exposureState(exposure) {
  const { broken, blocked } = troubleAbove(exposure);
  return broken.length + blocked.length > 0 ? { word: "affected", style: "w" } : { word: "exposure", style: "n" };
}

// `style` is the class that colours it, as for a day's outcome.
function stateOf(node) {
  if (node.kind === "exposure") {
    return exposureState(node);
  }
  if (node.is_active === false) {
    return { word: "removed", style: "n" };
  }
  if (node.broken_since) {
    return { word: causeOf(node)?.category === "stale_source" ? "stale" : "broken", style: "f" };
  }
  if (testsOf(node).some((test) => test.broken_since)) {
    return { word: "test failing", style: "f" };
  }
  if (node.blocked_by || latestOutcome(node)?.letter === "s") {
    return { word: "skipped", style: "s" };
  }
  if (node.is_warning || node.has_unusual_rows || testsOf(node).some((test) => test.is_warning)) {
    return { word: "warning", style: "w" };
  }
  if (node.is_slower_than_usual) {
    return { word: "slower than usual", style: "w" };
  }
  if (latestOutcome(node)) {
    return { word: node.is_test ? "passing" : "built", style: "p" };
  }
  return { word: node.cells === undefined ? node.kind.replaceAll("_", " ") : "no results", style: "n" };
}

// One node's measurements and durations by day.

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });
// `tickUnit` gives the size and the name of the unit in which an axis of this length has round labels.
const NUMBER = { format: formatNumber, tickUnit: () => ({ size: 1, suffix: "" }) };
const SHARE = { format: PERCENT.format, tickUnit: () => ({ size: 0.01, suffix: "%" }) };
const DURATION = {
  format: formatDuration,
  tickUnit: (seconds) => ({ size: durationUnit(seconds).seconds, suffix: ` ${durationUnit(seconds).name}` }),
};
// Packed durations are exact to about 1%.
const ROUGH_DURATION = { ...DURATION, format: (seconds) => `about ${formatDuration(seconds)}` };
// An axis reaches at most this many times as far as most days do.
const LONGEST_REACH = 5;

// The next number up whose half is round too.
function roundUp(number) {
  const power = 10 ** Math.floor(Math.log10(number));
  return power * [1, 2, 4, 6, 8, 10].find((step) => step * power >= number * (1 - 1e-9));
}

// A spike that would flatten all other days is left beyond the axis.
function axisOf(points, unit) {
  const valuesOf = (point) => [point.value, point.low ?? 0, point.high ?? 0];
  const sizes = points.map((point) => Math.max(...valuesOf(point).map(Math.abs))).filter(Boolean);
  const usualSize = sizes.sort((first, second) => first - second)[Math.floor(0.75 * (sizes.length - 1))] ?? 0;
  const values = points.flatMap(valuesOf).filter((value) => Math.abs(value) <= LONGEST_REACH * usualSize);
  const [lowest, highest] = [Math.min(0, ...values), Math.max(0, ...values)];
  const { size, suffix } = unit.tickUnit(Math.max(highest, -lowest));
  const end = size * roundUp(Math.max(highest, -lowest) / size || 1);
  return {
    bottom: lowest < 0 ? -end : 0,
    top: lowest < 0 && highest === 0 ? 0 : end,
    formatTick: (value) => COMPACT.format(value / size) + suffix,
  };
}

function describePoint(node, point, unit) {
  if (!point) {
    return "nothing measured";
  }
  const { letter } = outcomeOn(node, point.dayNumber);
  const band = point.high !== undefined && `expected ${unit.format(point.low)} to ${unit.format(point.high)}`;
  return joinFacts(
    point.sentence ?? joinFacts(unit.format(point.value), band, point.isLearning && "no usual range yet"),
    outcomeWord(node, point.letter),
    letter !== point.letter && `another run ${outcomeWord(node, letter)}`,
  );
}

const mixesGroups = (node, points) => node.groups && "sentence" in points[0];

function pointMarks(node, points, heightOf) {
  const banded = points.filter((point) => point.high !== undefined);
  const bands = banded.map((point) => dayBar(point.dayNumber, heightOf(point.low), heightOf(point.high), "band", 1));
  const styleOf = (point) => (point.letter === "p" ? point.isLearning && "partial" : point.letter) || null;
  const marks = points.map((point) => ({ ...point, height: heightOf(point.value), style: styleOf(point) }));
  return [bands, mixesGroups(node, points) ? dayDots(marks) : dayLine(marks)];
}

function chartNote(node, points, axis, unit) {
  const beyond = points.filter(({ value }) => value > axis.top || value < axis.bottom);
  const furthest = beyond.map((point) => point.value).sort((first, second) => Math.abs(second) - Math.abs(first))[0];
  const notes = [
    mixesGroups(node, points) && `Each dot is the ${node.groups} that was furthest off in that run. `,
    points.some((point) => point.isLearning) && "At a hollow dot, it was still learning or did not judge. ",
    beyond.length > 0 && `A value beyond the axis, such as ${unit.format(furthest)}, is drawn at its edge.`,
  ];
  return notes.some(Boolean) && quietParagraph(notes);
}

// Null if the node has no such value on any day.
function valueChart(node, label, unit, readValue) {
  const byDay = dayNumbers.map((dayNumber) => {
    const outcome = outcomeOn(node, dayNumber);
    const point = { dayNumber, letter: outcome.letter, ...readValue(outcome, dayNumber) };
    return point.value == null ? null : point;
  });
  const points = byDay.filter(Boolean);
  if (!points.length) {
    return null;
  }
  const axis = axisOf(points, unit);
  const chart = dayChart({
    label,
    ...axis,
    drawMarks: (heightOf) => pointMarks(node, points, heightOf),
    describeDay: (dayNumber) => describePoint(node, byDay[dayNumber], unit),
    firstDay: points.at(-1).dayNumber,
  });
  return { label, chart: [chart, chartNote(node, points, axis, unit)] };
}

function failingRows(outcome) {
  return outcome.letter === "p" && !outcome.reading ? { value: 0 } : readingOf(outcome);
}

// A run is about an earlier day or hour, and perhaps one group. The monitor's own sentence says which.
function monitorChart(node) {
  const [label, unit] = {
    freshness_anomalies: ["Age of the newest row", DURATION],
    null_anomalies: [`Share of nulls in ${node.measure ?? "the column"}`, SHARE],
    metric_anomalies: [node.measure ?? "The metric", NUMBER],
  }[node.monitor] ?? ["Rows", NUMBER];
  return valueChart(node, `${label}, by day of the run`, unit, (outcome, dayNumber) => {
    const reading = readingOf(outcome);
    const [said, ...others] = messagesOn(node, dayNumber);
    const sentence = reading.letter === outcome.letter && !others.length ? said?.message : null;
    return { ...reading, sentence, isLearning: reading.high === undefined };
  });
}

function measurementChart(node) {
  if (node.monitor === "schema_changes") {
    return valueChart(node, "Changed columns", NUMBER, failingRows);
  }
  if (node.monitor) {
    return monitorChart(node);
  }
  if (node.kind === "source") {
    return valueChart(node, "Age of the newest row", DURATION, readingOf);
  }
  if (node.is_test) {
    return node.kind === "test" && valueChart(node, "Failing rows", NUMBER, failingRows);
  }
  // An incremental run reports the rows that it wrote, which are not the table's size.
  const label = ["table", "seed"].includes(node.materialization) ? "Rows" : "Rows written";
  return (node.has_row_counts || node.kind === "seed") && valueChart(node, label, NUMBER, readingOf);
}

// Each has a `label` and a `chart`.
function chartsOf(node) {
  const durations = valueChart(node, "Duration of the longest run", ROUGH_DURATION, (day) => ({
    value: secondsOf(day),
  }));
  return [measurementChart(node), durations].filter(Boolean);
}

// The chart of the daily success rate, with the skips and failed builds that the rate does not show.

// How far below 100% the axis may reach. Each gives round labels.
const AXIS_SPANS = [0.02, 0.04, 0.1, 0.2, 0.4, 1];

const hasResults = (day) => day.evaluated + day.skipped + day.builds > 0;

function describeTotals(day, dayNumber) {
  if (!hasResults(day)) {
    return dayNumber <= lastPrunedDay ? "pruned" : "no results";
  }
  return joinFacts(
    day.evaluated ? `${formatPercent(day.rate)} of ${formatCount(day.evaluated, "test run")} passed` : "no test ran",
    day.skipped && `${formatNumber(day.skipped)} skipped`,
    day.failed_builds && formatCount(day.failed_builds, "failed build"),
  );
}

// The smallest count still gets a bar that can be seen.
function countStrip(label, counts, style) {
  const largest = Math.max(...counts);
  const barOf = (count, dayNumber) => count > 0 && dayBar(dayNumber, 100, 70 - (70 * count) / largest, style);
  return { label, bars: counts.map(barOf) };
}

// A day with skips or a failed build is marked, so that its 100% does not pass for a clean day.
function dotStyle(day) {
  if (day.failed_builds) {
    return "f";
  }
  return day.skipped ? "partial" : null;
}

function trendChart(days) {
  if (!days.some(hasResults)) {
    return quietParagraph("No results in this period.");
  }
  const rated = days.map((day, dayNumber) => ({ ...day, dayNumber })).filter((day) => day.evaluated);
  const lowestRate = Math.min(1, ...rated.map((day) => day.rate));
  const skips = days.map((day) => day.skipped);
  const outages = days.map((day) => day.failed_builds);
  return dayChart({
    label: `Daily success rate, lowest ${formatPercent(rated.length ? lowestRate : null)}`,
    bottom: 1 - AXIS_SPANS.find((span) => 1 - span <= lowestRate),
    top: 1,
    formatTick: formatPercent,
    drawMarks: (heightOf) =>
      dayLine(rated.map((day) => ({ ...day, height: heightOf(day.rate), style: dotStyle(day) }))),
    describeDay: (dayNumber) => describeTotals(days[dayNumber], dayNumber),
    firstDay: days.findLastIndex(hasResults),
    strips: [countStrip("Skips", skips, "s"), countStrip("Outages", outages, "f")],
  });
}

// The incidents of tests and models: open ones first, then the newest.

// The SQL packs a node's incidents into one string. Its times are seconds from the start of the period.
function unpackIncidents(record) {
  return record.packed.split(";").map((packed) => {
    const fields = packed.split(",").map((field) => (field ? Number(field) : null));
    const [opened, resolved, brokenRuns, secondsToResolve, codeChanged] = fields;
    return {
      node: nodeOf(record),
      owner: record.owner,
      message: messagesOf(record).find((entry) => entry.opened.includes(opened))?.message,
      openedAt: afterStart(opened),
      isOpen: resolved === null,
      brokenRuns,
      secondsToResolve,
      codeChanged,
    };
  });
}

const incidents = readRecords("incidents").flatMap(unpackIncidents);
incidents.sort((first, second) => second.isOpen - first.isOpen || second.openedAt - first.openedAt);

// A downgrade is no fix, so it has no time to resolve.
function resolutionOf(someIncidents) {
  const resolved = someIncidents.filter((incident) => incident.secondsToResolve !== null);
  const seconds = sumOf(resolved, (incident) => incident.secondsToResolve);
  return { count: resolved.length, meanSeconds: resolved.length ? seconds / resolved.length : null };
}

// Names that open their view, badges, and text that can be copied.

// dbt's heading and macro trace.
const MESSAGE_CLUTTER = /^\w+ Error in .*\n|\n\s*(> in macro|compiled code at)[\s\S]*/g;
const MESSAGE_INDENT = /^ {2}/gm;
const BLOCKED_BY = /^Blocked by (\w+\.\w+\..*?)( and more)?$/;

// A long name wraps after an underscore or a dot, and is never cut.
function wrappable(name) {
  const parts = (name ?? "").match(/[^_.]*[_.]+|[^_.]+/g) ?? [];
  return parts.map((part, index) => [index > 0 && element("wbr"), part]);
}

function badge(text, style = "") {
  return element("span", { class: `badge ${style}` }, text.replaceAll("_", " "));
}

function plainLink(node) {
  if (!node.id) {
    return element("span", { class: "name" }, node.name);
  }
  return element("a", { class: "name", href: addressWith({ node: node.id }) }, wrappable(node.name));
}

function nameLink(node) {
  const kind = node.kind === "source" && badge("source");
  return element("span", {}, plainLink(node), kind, node.is_active === false && badge("removed"));
}

function subjectLink(node) {
  const subject = subjectOf(node);
  return subject !== node && element("span", {}, "on ", nameLink(subject));
}

function factLine(...facts) {
  return element("p", { class: "quiet" }, joined(facts, DOT));
}

// A button that gives way to the list of these items.
function foldedList(label, items, before = "") {
  const unfold = (pressed) => {
    const list = element("span", {}, before, joined(items, ", "));
    pressed.after(list);
    pressed.hidden = true;
    return list;
  };
  return opener(label, unfold, { class: "more inline" });
}

// Up to `limit` of the items, and the others on request. Of `total`, some may not be on the page.
function shortList(items, limit, total = items.length) {
  const rest = items.slice(limit);
  return [
    joined(items.slice(0, limit), ", "),
    rest.length > 0 && foldedList(`and ${formatNumber(rest.length)} more`, rest, ", "),
    total > items.length && ` and ${formatNumber(total - items.length)} that this page does not list`,
  ];
}

// `uniqueIds` are dbt's, separated by commas.
function blockerLinks(uniqueIds) {
  return joined(splitList(uniqueIds).map(nodeOfUniqueId).map(nameLink), ", ");
}

// Without the clipboard, as on a plain http site, the text is selected instead.
async function copy(code, copyButton) {
  try {
    await navigator.clipboard.writeText(code.textContent);
    copyButton.textContent = "Copied";
  } catch {
    window.getSelection().selectAllChildren(code);
    copyButton.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => copyButton.replaceChildren("Copy"), 2000);
}

function copyable(text) {
  const code = element("code", {}, text);
  const attributes = { class: "copy", "aria-label": `Copy ${text}` };
  const copyButton = button("Copy", (pressed) => copy(code, pressed), attributes);
  return element("span", {}, code, copyButton);
}

function messageBlock(message) {
  const [, blockers, cut] = message?.match(BLOCKED_BY) ?? [];
  if (blockers) {
    return element("p", {}, "Blocked by ", blockerLinks(blockers), cut);
  }
  return message && element("pre", {}, message.replace(MESSAGE_CLUTTER, "").replace(MESSAGE_INDENT, "").trim());
}

// The search box, and the menus of models, owners and tags.

const NO_OWNER = "(no owner)";

let chosen = readAddress();

// As in alerts, "@Finance" and "finance" are one owner, and each of several owners counts.
const ownerKey = (owner) => owner.toLowerCase().replace(/^@+/, "");
const ownerSpellings = new Map();

function spelledOnce(owner) {
  if (!ownerSpellings.has(ownerKey(owner))) {
    ownerSpellings.set(ownerKey(owner), owner);
  }
  return ownerSpellings.get(ownerKey(owner));
}

function ownersOf(item) {
  const owners = new Set(splitList(item.owner).map(spelledOnce));
  return owners.size ? [...owners] : [NO_OWNER];
}

const MENUS = {
  model: (node) => (node.model ? [node.subject_kind ? `source:${node.model}` : node.model] : []),
  owner: ownersOf,
  // As in dbt's own selection, a test also has its model's tags.
  tag: (node) => splitList([node.tags, node.tested_tags ?? subjectOf(node).tags].join(",")),
};

function isFiltered() {
  return FILTER_NAMES.some((name) => chosen[name].trim());
}

function describeFilters() {
  return joinFacts(...FILTER_NAMES.map((name) => chosen[name].trim() && `${name} "${chosen[name].trim()}"`));
}

const isSearching = () => Boolean(chosen.search.trim());

function isChosenOwner(owner) {
  return !chosen.owner || owner === chosen.owner;
}

function matchesSearch(node) {
  const text = [node.name, node.model, node.owner].join(" ").toLowerCase();
  const words = chosen.search.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word));
}

function matchesFilters(node) {
  const matchesMenu = ([name, valuesOf]) => !chosen[name] || valuesOf(node).includes(chosen[name]);
  return (!chosen.search || matchesSearch(node)) && Object.entries(MENUS).every(matchesMenu);
}

// A resolved incident stays with whoever owned the node then.
function matchesIncident({ node, owner }) {
  return matchesFilters(owner === node.owner ? node : { ...node, owner });
}

// The address decides. A value that no menu has, as from an old link, is added, so that the box shows what is in force.
function applyAddress() {
  chosen = readAddress();
  chosen.owner &&= spelledOnce(chosen.owner);
  for (const name of FILTER_NAMES) {
    const box = byId(name);
    if (box.value !== chosen[name]) {
      box.value = chosen[name];
    }
    if (name in MENUS && box.selectedIndex < 0) {
      box.add(new Option(chosen[name], chosen[name], false, true));
    }
  }
  byId("clear").disabled = !isFiltered();
}

function fillMenu([name, valuesOf]) {
  const items = [...tests, ...models, ...readRecords("deadlines"), ...(name === "owner" ? incidents : [])];
  const values = [...new Set(items.flatMap(valuesOf))].sort(new Intl.Collator("en").compare);
  byId(name).append(new Option("All", ""), ...values.map((value) => new Option(value, value)));
}

function setUpFilters(onChange) {
  function change(changes, isNewStep) {
    window.history[isNewStep ? "pushState" : "replaceState"](null, "", addressWith(changes));
    onChange();
  }

  Object.entries(MENUS).forEach(fillMenu);
  // One search is one step for Back, however many letters it has.
  byId("filters").addEventListener("input", ({ target }) => {
    change({ [target.id]: target.value }, target.id !== "search" || !chosen.search);
  });
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => {
    change(Object.fromEntries(FILTER_NAMES.map((name) => [name, ""])), true);
  });
}

// Choosing a cell of a grid, by mouse, finger or keyboard, shows its details. They go below its row, and cover nothing.

const dayOfCell = (cell) => [...cell.parentNode.children].indexOf(cell);

function closeDetail() {
  document.querySelector(".detail")?.remove();
  document.querySelector(".chosen")?.classList.remove("chosen");
}

function neighbourOf(cell, key) {
  const row = cell.closest(".row");
  const rows = { ArrowUp: row.previousSibling, ArrowDown: row.nextSibling };
  if (key in rows) {
    return rows[key]?.querySelector(".days").children[dayOfCell(cell)];
  }
  return cell.parentNode.children[dayAfterKey(dayOfCell(cell), key)];
}

// A cell can be too narrow for a finger.
function detailButtons(cell) {
  const step = (symbol, key, label) => button(symbol, () => neighbourOf(cell, key).focus(), { "aria-label": label });
  return element(
    "span",
    { class: "steps" },
    step("\u2039", "ArrowLeft", "Day before"),
    step("\u203a", "ArrowRight", "Day after"),
    button("\u2715", closeDetail, { "aria-label": "Close" }),
  );
}

function showDetail(cell) {
  const row = cell.closest(".row");
  const node = nodesById.get(row.dataset.id);
  const dayNumber = dayOfCell(cell);
  const { letter, passed, evaluated, skipped } = outcomeOn(node, dayNumber);
  const runs = evaluated > 1 && `${passed} of ${evaluated} runs passed`;
  const skips = skipped > 0 && evaluated > 0 && `${skipped} skipped`;
  const word = prunedWord(letter, dayNumber) ?? outcomeWord(node, letter);
  const age = node.kind === "source" ? readingOf(outcomeOn(node, dayNumber)).value : null;
  const lateness = age != null && `the newest row was ${formatDuration(age)} old`;
  const facts = element("p", {}, joinFacts(formatFullDay(dayNumber), word, runs, skips, lateness));
  const said = messagesOn(node, dayNumber).map((entry) => messageBlock(entry.message));

  closeDetail();
  cell.classList.add("chosen");
  row.append(element("div", { class: "detail", role: "status" }, detailButtons(cell), facts, said));
}

function makeCellsChoosable(grid) {
  // The whole grid's cells are one tab stop, at first the newest day of the worst row.
  let tabStop = grid.querySelector(".days > :last-child");
  tabStop?.setAttribute("tabindex", 0);

  function onChoice({ target }) {
    if (target.matches(".cell")) {
      tabStop.tabIndex = -1;
      tabStop = target;
      tabStop.tabIndex = 0;
      showDetail(target);
      target.closest(".row").scrollIntoView({ block: "nearest" });
      target.scrollIntoView({ block: "nearest" });
    }
  }

  grid.addEventListener("focusin", onChoice);
  grid.addEventListener("click", onChoice);
  grid.addEventListener("keydown", (event) => {
    const neighbour = event.target.matches(".cell") && neighbourOf(event.target, event.key);
    if (neighbour) {
      event.preventDefault();
      neighbour.focus();
    }
  });
}

function closeDetailOnEscape() {
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      document.activeElement.closest(".row:has(.detail)")?.querySelector(".chosen").focus();
      closeDetail();
    }
  });
}

// A small picture of what lies downstream of a node, by the shortest paths, with those to exposures first.

const BOXES_PER_LEVEL = 3;

// A singular test of several nodes puts each of them in doubt.
const nodesBelow = (node) => (node.kind === "test" ? parentsOf(node) : childrenOf(node));

// Each step has a node, the step that it was first reached from, and whether an exposure is reached through it.
function levelsBelow(root) {
  const levels = [];
  const reached = new Set([root]);
  let level = [{ node: root }];
  while (level.length) {
    levels.push(level);
    level = level.flatMap((parent) => {
      const children = nodesBelow(parent.node).filter((child) => !reached.has(child));
      return children.map((node) => reached.add(node) && { node, parent });
    });
  }
  for (const step of levels.flat().reverse()) {
    step.leadsToExposure ||= step.node.kind === "exposure";
    if (step.parent) {
      step.parent.leadsToExposure ||= step.leadsToExposure;
    }
  }
  return levels;
}

// Past three levels, only the paths to exposures go on.
function shownLevels(levels) {
  const shown = [levels[0]];
  for (const level of levels.slice(1)) {
    const above = shown.at(-1);
    const steps = level.filter((step) => above.includes(step.parent) && (step.leadsToExposure || shown.length < 3));
    if (!steps.length) {
      break;
    }
    const weightOf = (step) => 2 * step.leadsToExposure + Boolean(step.node.cells);
    steps.sort((first, second) => weightOf(second) - weightOf(first));
    const chosen = steps.slice(0, BOXES_PER_LEVEL);
    shown.push(chosen.sort((first, second) => above.indexOf(first.parent) - above.indexOf(second.parent)));
  }
  return shown;
}

function lineageBox({ node }) {
  const state = stateOf(node);
  const needsKind = node.kind === "source" ? node.is_test : state.word === "affected";
  const word = needsKind ? `${node.kind}, ${state.word}` : state.word;
  return element("div", { class: `box ${state.style}` }, plainLink(node), element("small", {}, word));
}

function connectors(above, level) {
  const middle = (steps, step) => `${(100 * (steps.indexOf(step) + 0.5)) / steps.length}%`;
  const lineOf = (step) => ({ x1: middle(above, step.parent), y1: 0, x2: middle(level, step), y2: "100%" });
  const lines = level.map((step) => svgElement("line", lineOf(step)));
  return svgElement("svg", { "aria-hidden": true }, lines);
}

// Null if nothing is downstream.
function lineagePicture(root) {
  const levels = levelsBelow(root);
  if (levels.length === 1) {
    return null;
  }
  const shown = shownLevels(levels);
  const rows = shown.map((level, depth) => {
    const boxes = level.map(lineageBox);
    return [depth > 0 && connectors(shown[depth - 1], level), element("div", { class: "level" }, boxes)];
  });
  const drawn = new Set(shown.flat());
  const rest = levels.flat().flatMap((step) => (drawn.has(step) ? [] : [nameLink(step.node)]));
  const label = `and ${formatNumber(rest.length)} more downstream`;
  const caption = rest.length > 0 && element("figcaption", { class: "quiet" }, foldedList(label, rest, "Also: "));
  return element("figure", { class: "lineage", "aria-label": `Downstream of ${root.name}` }, rows, caption);
}

// The headline figures, and whether they are better or worse than in the period before.

// A share that moved by less than a tenth of a point has not changed.
const SMALLEST_CHANGE = 0.001;
const TRENDS = {
  better: { title: "Better than", style: "p" },
  worse: { title: "Worse than", style: "f" },
  same: { title: "About the same as", style: "s" },
  mixed: { title: "Partly better and partly worse than", style: "w" },
};

const buildRate = (totals) => (totals.builds ? 1 - totals.failed_builds / totals.builds : null);

function changeOf(noun, now, before) {
  if (now === null || before === null) {
    return null;
  }
  const text = `${formatPercent(now)} of ${noun} passed, against ${formatPercent(before)}.`;
  if (Math.abs(now - before) < SMALLEST_CHANGE) {
    return { trend: "same", text };
  }
  return { trend: now > before ? "better" : "worse", text };
}

function comparison({ period, before, daysWithResults }) {
  const earlier = data.days === 1 ? "the day before" : `the ${data.days} days before`;
  if (daysWithResults.before > 0 && 2 * daysWithResults.before < daysWithResults.period) {
    const few = formatCount(daysWithResults.before, "day");
    return element("p", { class: "quiet" }, `There are too few results to compare with ${earlier}: ${few}.`);
  }
  const changes = [
    changeOf("test runs", period.rate, before.rate),
    changeOf("builds", buildRate(period), buildRate(before)),
  ].filter(Boolean);
  if (!changes.length) {
    return element("p", { class: "quiet" }, `There are no results to compare with ${earlier}.`);
  }
  const moves = [...new Set(changes.map((change) => change.trend))].filter((trend) => trend !== "same");
  const { title, style } = TRENDS[moves.length > 1 ? "mixed" : (moves[0] ?? "same")];
  const details = changes.map((change) => ` ${change.text}`);
  return element("p", { class: `verdict ${style}` }, element("b", {}, `${title} ${earlier}.`), details);
}

function figureCard(label, value, note, isAlarming = false) {
  return element(
    "div",
    {},
    element("dt", {}, label),
    element("dd", { class: isAlarming ? "figure alarm" : "figure" }, value),
    element("dd", { class: "quiet" }, note),
  );
}

function brokenFigure({ broken, jobs, blocked }) {
  const kindOf = (node) => (node.is_test ? node.kind.replace("unit_", "") : "model");
  const counts = { test: 0, model: 0, source: 0, job: jobs.length };
  for (const node of broken) {
    counts[kindOf(node)] += 1;
  }
  const inferred = broken.filter((node) => node.is_inferred).length;
  const inProject = (data.tests.total_broken ?? 0) + (data.models.total_broken ?? 0) + inferred;
  const listed = isFiltered() ? broken.length : inProject;
  const total = listed + jobs.length + blocked.length;
  const kinds = Object.entries(counts).filter(([, count]) => count > 0);
  const muted = broken.filter((node) => node.muted_until).length;
  const parts = [
    ...kinds.map(([noun, count]) => formatCount(count, noun)),
    blocked.length && `${blocked.length} blocked`,
  ];
  const note = parts.filter(Boolean).join(", ") || "as last recorded";
  return figureCard("Broken now", formatNumber(total), [note, muted > 0 && ` (${muted} muted)`], total > 0);
}

function deadlineFigure(deadlines) {
  const met = sumOf(deadlines, (deadline) => deadline.metCount);
  const due = sumOf(deadlines, (deadline) => deadline.days.length);
  const missed = deadlines.filter((deadline) => !deadline.days.at(-1).isMet).length;
  const note = [
    `${formatNumber(met)} of ${formatNumber(due)}`,
    missed > 0 && element("div", {}, `${formatNumber(missed)} missed last time`),
  ];
  return figureCard("Deadlines met", formatPercent(met / due), note, missed > 0);
}

function figureCards({ trouble, period, shownIncidents, shownDeadlines, flakyCount, testCount }) {
  const resolution = resolutionOf(shownIncidents);
  const runs = [
    `of ${formatCount(period.evaluated, "test run")}`,
    period.skipped > 0 && element("div", {}, `${formatNumber(period.skipped)} skipped`),
  ];
  return [
    brokenFigure(trouble),
    shownDeadlines.length > 0 && deadlineFigure(shownDeadlines),
    figureCard("Success rate", formatPercent(period.rate), runs),
    figureCard("Failed builds", formatNumber(period.failed_builds), `of ${formatCount(period.builds, "model build")}`),
    figureCard(
      "Mean time to resolve",
      formatDuration(resolution.meanSeconds),
      `${formatCount(resolution.count, "incident")} resolved`,
    ),
    figureCard("Flaky tests", formatNumber(flakyCount), `of ${formatCount(testCount, "test")}`),
  ];
}

// Counts of test runs and builds, for the nodes that the filters let through.

const COUNTS = ["passed", "evaluated", "skipped", "builds", "failed_builds"];
const storedDays = readRecords("trend").filter((day) => day.day_number < data.days && !day.is_pruned);
const storedDaysByNumber = new Map(storedDays.map((day) => [day.day_number, day]));

function addUp(parts) {
  const totals = Object.fromEntries(COUNTS.map((name) => [name, sumOf(parts, (part) => part[name])]));
  return { ...totals, rate: totals.evaluated ? totals.passed / totals.evaluated : null };
}

function addCounts(totals, node, { passed, evaluated, skipped }) {
  if (node.is_test) {
    totals.passed += passed;
    totals.evaluated += evaluated;
    totals.skipped += skipped;
  } else {
    totals.builds += evaluated;
    totals.failed_builds += evaluated - passed;
  }
}

// The few results that are left of a pruned day would give a false rate, so they do not count.
function totalsOf(nodes) {
  const days = dayNumbers.map(() => addUp([]));
  const before = addUp([]);
  for (const node of nodes) {
    daysOf(node).forEach((outcome, dayNumber) => {
      if (storedDaysByNumber.has(dayNumber)) {
        addCounts(days[dayNumber], node, outcome);
      }
    });
    addCounts(before, node, { passed: node.passed_before ?? 0, evaluated: node.evaluated_before ?? 0, skipped: 0 });
  }
  return { days: days.map((day) => addUp([day])), period: addUp(days), before: addUp([before]) };
}

const earlierDays = storedDays.filter((day) => day.day_number < 0);
const daysWithResults = { before: earlierDays.length, period: storedDays.length - earlierDays.length };

// Without a filter, the warehouse's totals are better: they also count nodes that the page leaves out.
function shownTotals(shownNodes) {
  if (isFiltered()) {
    return { ...totalsOf(shownNodes), daysWithResults };
  }
  const days = dayNumbers.map((dayNumber) => addUp([storedDaysByNumber.get(dayNumber) ?? {}]));
  return { days, period: addUp(days), before: addUp(earlierDays), daysWithResults };
}

// Draws a grid of nodes by day. Its cells share the width that there is, so every day shows, on paper too.

const dayNames = dayNumbers.map(formatFullDay);

function gridCell(node, dayNumber) {
  const { letter } = outcomeOn(node, dayNumber);
  const { symbol, word } = OUTCOMES[letter];
  const label = `${dayNames[dayNumber]} ${prunedWord(letter, dayNumber) ?? word}`;
  return element("span", { class: `cell ${letter}`, role: "gridcell", tabindex: -1, "aria-label": label }, symbol);
}

// Tests of different models can share a name, so the model is added unless the name holds it.
function rowHeading(node) {
  const namesSubject = node.name.includes(node.model?.replaceAll(".", "_"));
  const subject = !namesSubject && subjectLink(node);
  const note = subject && element("span", { class: "quiet" }, " ", subject);
  return element("div", { role: "rowheader" }, nameLink(node), note);
}

function gridRow(node) {
  const cells = dayNumbers.map((dayNumber) => gridCell(node, dayNumber));
  const days = element("div", { class: "days" }, cells);
  const blocked = isBlocked(node) && element("div", { class: "quiet" }, "blocked");
  const rate = element("div", { class: "rate", role: "gridcell" }, formatPercent(node.rate), blocked);
  return element("div", { class: "row", role: "row", "data-id": node.id }, rowHeading(node), days, rate);
}

function legend() {
  const entries = Object.entries(OUTCOMES).map(([letter, { symbol, word }]) =>
    element("span", {}, element("span", { class: `key ${letter}` }, symbol), word),
  );
  return element("p", { class: "legend" }, entries);
}

function dayGrid(label, nodes, whenEmpty, firstPageSize) {
  const body = element("div", { class: "grid", role: "grid", "aria-label": label, style: `--days: ${data.days}` });
  const head = element("div", { class: "row head" }, element("div"), dayAxis(), element("div", {}, "Passed"));
  const grid = pagedList({
    items: nodes,
    whenEmpty,
    firstPageSize,
    printSize: nodes.findLastIndex((node) => node.broken_since) + 1,
    drawItem: gridRow,
    container: body,
    wrap: () => [legend(), element("div", { class: "sheet" }, element("div", { class: "dates" }, head), body)],
  });
  makeCellsChoosable(body);
  return grid;
}

// A failure with its message, its impact and its next step: of a node, of a job, or found by the type guard.

// A step ends with its command, whose dots may be paths. Version 0.1.0 stored one step with a sentence after it.
const DBT_COMMAND = /(?<=: )(dbt .*?)(?=\. To step through it, add |$)/s;

// For a failure that has no category, as one imported from another tool.
const FAILURE_WORDS = { fail: "failed", error: "errored" };

const failedRuns = readRecords("failed_runs");

// For each job that has not recovered, its latest failed run, with the time of its first.
const openRuns = failedRuns.filter((run) => run.is_open);
const deadJobs = [...groupBy(openRuns, (run) => [run.id]).values()].map((runs) => ({
  ...runs[0],
  broken_since: runs.at(-1).executed_at,
}));

// A model's stops are one finding: the latest, with the backups of all.
const findings = causes.filter(
  (cause) => (cause.category === "type_drift" || cause.type_warnings) && parseTime(cause.executed_at) >= periodStart,
);
const repeatsOf = groupBy(findings, (cause) => [`${cause.id} ${cause.category === "type_drift"}`]);
const typeFindings = [...repeatsOf.values()].map((repeats) => ({
  ...repeats[0],
  repeats,
  backup_relation: repeats.map((cause) => cause.backup_relation).join(","),
}));

function factList(facts) {
  const given = Object.entries(facts).filter(([, content]) => content);
  const rows = given.map(([label, content]) => [element("dt", {}, label), element("dd", {}, content)]);
  return element("dl", { class: "facts" }, rows);
}

function ownerText(node) {
  return node.owner ? `owner ${node.owner}` : "no owner";
}

function muteText(node) {
  return (
    node.muted_until && `until ${formatTime(parseTime(node.muted_until))}: ${node.mute_reason || "no reason given"}`
  );
}

function nextStep(cause) {
  // split() puts what the pattern captured at the odd positions.
  return cause.next_step?.split(DBT_COMMAND).map((part, index) => (index % 2 ? copyable(part) : part));
}

function blockedText(cause) {
  const skipped = skippedBecauseOf(cause).toSorted((first, second) => Boolean(first.is_test) - Boolean(second.is_test));
  const total = Math.max(cause.blocked_count ?? 0, skipped.length);
  const names = skipped.length > 0 && [": ", shortList(skipped.map(nameLink), 4, total)];
  return total > 0 && [formatCount(total, "node"), names];
}

function exposuresText(cause) {
  const exposures = splitList(cause.affected_exposures).map((name) => {
    const exposure = nodeNamed(name, ["exposure"]);
    return element("span", {}, exposure ? nameLink(exposure) : name, exposure?.owner && ` (${exposure.owner})`);
  });
  return exposures.length > 0 && shortList(exposures, 10);
}

function changesText(cause) {
  const changed = splitList(cause.changed_upstream).map((name) => {
    const node = nodeNamed(name, ["model", "seed", "snapshot", "test"]);
    return node ? nameLink(node) : name;
  });
  const commits = [cause.passed_git_sha, cause.git_sha].map((sha) => sha?.slice(0, 10));
  const hasRange = commits.every(Boolean) && commits[0] !== commits[1];
  return changed.length > 0 && [shortList(changed, 10), hasRange && [" ", copyable(commits.join(".."))]];
}

function latenessText(cause) {
  const age = `${formatDuration(cause.age_seconds)} old when checked`;
  return cause.max_loaded_at && `${formatTime(parseTime(cause.max_loaded_at))}, ${age}`;
}

function backupText(cause) {
  const backups = splitList(cause.backup_relation);
  return backups.length > 0 && shortList(backups.map(copyable), 2);
}

function sinceText(node) {
  const since = parseTime(node.broken_since);
  return `Since ${formatTime(since)} (${formatAge(since)})`;
}

function failureItem(parts, picture) {
  return element("div", { class: picture ? "item pictured" : "item" }, element("div", {}, parts), picture);
}

function brokenItem(node) {
  const cause = causeOf(node) ?? {};
  const upstreamCause = nodesById.get(cause.symptom_of);
  const facts = factList({
    Muted: muteText(node),
    "Newest row": latenessText(cause),
    "Likely cause": upstreamCause && nameLink(upstreamCause),
    Blocks: blockedText(cause),
    Affects: exposuresText(cause),
    Changed: changesText(cause),
    Production: cause.production_note,
    Backup: backupText(cause),
    Next: nextStep(cause),
  });
  const label = cause.category ?? FAILURE_WORDS[cause.outcome] ?? "broken";
  const heading = element("p", {}, nameLink(node), badge(label, "f"), node.muted_until && badge("muted"));
  const isUnexplained = cause.id && !cause.message && !cause.next_step;
  const message = isUnexplained ? quietParagraph("No message was stored.") : messageBlock(cause.message);
  const summary = factLine(sinceText(node), subjectLink(node), ownerText(node));
  return failureItem([heading, summary, message, facts], lineagePicture(subjectOf(node)));
}

// The first of the days on which it has been skipped since it last ran.
function blockedSince(node) {
  const lastRunDay = lastRunDayOf(node);
  const since = formatFullDay(daysOf(node).findIndex((day, dayNumber) => day?.skipped && dayNumber >= lastRunDay));
  return lastRunDay < 0 ? `${since} or earlier` : since;
}

function blockedItem(node) {
  const blockers = splitList(node.blocked_by).map(nodeOfUniqueId);
  const isOver = !blockers.some((blocker) => blocker.broken_since);
  const heading = element("p", {}, nameLink(node), badge("blocked", "w"));
  const summary = factLine(`Skipped since ${blockedSince(node)}`, subjectLink(node), ownerText(node));
  const blockedBy = [blockerLinks(node.blocked_by), isOver && ", no longer broken. This has not run since."];
  return failureItem([heading, summary, factList({ "Blocked by": blockedBy })]);
}

// Those of the nodes that are blocked, unless the reader sees that from the failure or from a test's model.
function blockedAmong(nodes) {
  const shown = new Set(nodes);
  const showsIt = (other) => shown.has(other) && other.broken_since;
  return nodes.filter(
    (node) =>
      isBlocked(node) &&
      !splitList(node.blocked_by).map(nodeOfUniqueId).some(showsIt) &&
      (subjectOf(node) === node || !shown.has(subjectOf(node))),
  );
}

function failedRunItem(run) {
  const heading = element("p", {}, element("b", {}, run.name), " could not run", badge(run.category ?? "error", "f"));
  const when = run.broken_since ? sinceText(run) : formatTime(parseTime(run.executed_at));
  const summary = factLine(when, !run.is_open && "has run since");
  return failureItem([heading, summary, messageBlock(run.message), factList({ Next: run.is_open && nextStep(run) })]);
}

function findingBadge(cause) {
  if (cause.category === "type_drift") {
    return badge("stopped", "f");
  }
  return cause.outcome === "pass" ? badge("written anyway", "w") : badge("warned, then the build failed", "f");
}

function typeFindingItem(cause) {
  const node = nodeOf(cause);
  const isStop = cause.category === "type_drift";
  const heading = element("p", {}, nameLink(node), findingBadge(cause));
  const isOver = isStop && !(node.broken_since && cause.next_step);
  const [latest, first] = [cause, cause.repeats.at(-1)].map((stop) => formatTime(parseTime(stop.executed_at)));
  const repeated = isStop && cause.repeats.length > 1 && `stopped ${cause.repeats.length} times since ${first}`;
  const summary = factLine(latest, repeated, ownerText(node), isOver && "no longer current");
  const facts = isStop && factList({ Backup: backupText(cause), Next: !isOver && nextStep(cause) });
  return failureItem([heading, summary, messageBlock(isStop ? cause.message : cause.type_warnings), facts]);
}

function itemList(items, drawItem, whenEmpty, printSize) {
  return pagedList({ items, drawItem, whenEmpty, printSize, firstPageSize: 5, container: element("div") });
}

// Muted failures last. Before them, what blocks the most, then what has been broken longest.
function brokenList({ broken, jobs = [], blocked = [] }, whenEmpty) {
  const blockedCount = (node) => causeOf(node)?.blocked_count ?? 0;
  const ordered = broken.toSorted(
    (first, second) =>
      Boolean(first.muted_until) - Boolean(second.muted_until) ||
      blockedCount(second) - blockedCount(first) ||
      parseTime(first.broken_since) - parseTime(second.broken_since),
  );
  const drawNode = (node) => (node.broken_since ? brokenItem(node) : blockedItem(node));
  const drawItem = (item) => (jobs.includes(item) ? failedRunItem(item) : drawNode(item));
  return itemList([...jobs, ...ordered, ...blocked], drawItem, whenEmpty, Infinity);
}

// The page's tables.

function nameAndSubject(node) {
  return [nameLink(node), element("span", { class: "quiet" }, subjectLink(node))];
}

const NAME_COLUMN = { label: "Name", contentOf: nameAndSubject, wraps: true };
const OWNER_COLUMN = { label: "Owner", contentOf: (item) => item.owner, wraps: true };

// On a phone the header is hidden, and each cell shows its data-label instead.
function tableCell(column, item) {
  const attributes = { "data-label": column.label, class: column.wraps ? "" : "tight" };
  return element("td", attributes, column.contentOf(item) ?? DASH);
}

function pagedTable(items, whenEmpty, columns, printSize) {
  const headings = columns.map((column) => element("th", { scope: "col" }, column.label));
  const head = element("thead", {}, element("tr", {}, headings));
  const cellsOf = (item) => columns.map((column) => tableCell(column, item));
  return pagedList({
    items,
    whenEmpty,
    firstPageSize: 10,
    printSize,
    drawItem: (item) => element("tr", {}, cellsOf(item)),
    container: element("tbody"),
    wrap: (body) => element("table", { class: "list" }, head, body),
  });
}

function ownerRows(nodes, someIncidents) {
  const nodesByOwner = groupBy(nodes, ownersOf);
  const incidentsByOwner = groupBy(someIncidents, ownersOf);
  const owners = [...new Set([...nodesByOwner.keys(), ...incidentsByOwner.keys()])].filter(isChosenOwner);
  const rows = owners.map((owner) => {
    const owned = nodesByOwner.get(owner) ?? [];
    const theirIncidents = incidentsByOwner.get(owner) ?? [];
    const built = owned.filter((node) => node.total_seconds != null);
    return {
      owner,
      rate: totalsOf(owned).period.rate,
      open: theirIncidents.filter((incident) => incident.isOpen).length,
      resolveSeconds: resolutionOf(theirIncidents).meanSeconds,
      buildSeconds: built.length ? sumOf(built, (node) => node.total_seconds) : null,
    };
  });
  return rows.sort((first, second) => second.open - first.open || (first.rate ?? 1) - (second.rate ?? 1));
}

function ownerTable(nodes, someIncidents, whenEmpty) {
  const ownerLink = ({ owner }) => element("a", { class: "name", href: addressWith({ owner }) }, owner);
  const columns = [
    { label: "Owner", contentOf: ownerLink, wraps: true },
    { label: "Success rate", contentOf: (row) => formatPercent(row.rate) },
    { label: "Open incidents", contentOf: (row) => formatNumber(row.open) },
    { label: "Mean time to resolve", contentOf: (row) => formatDuration(row.resolveSeconds) },
    { label: "Build time", contentOf: (row) => formatDuration(row.buildSeconds) },
  ];
  return pagedTable(ownerRows(nodes, someIncidents), whenEmpty, columns, Infinity);
}

function sizeText(model) {
  const usual = model.typical_rows == null ? "" : `; usual is about ${formatNumber(model.typical_rows)}`;
  return model.last_rows != null && `${formatCount(model.last_rows, "row")}${usual}`;
}

function warningText(node) {
  if (node.warning_age_seconds != null) {
    return `The newest row was ${formatDuration(node.warning_age_seconds)} old when checked`;
  }
  return node.has_unusual_rows ? sizeText(node) : lastWarnings.get(node.id);
}

function warningTable(nodes, whenEmpty) {
  const columns = [NAME_COLUMN, { label: "Says", contentOf: warningText, wraps: true }, OWNER_COLUMN];
  return pagedTable(nodes, whenEmpty, columns);
}

function timeToResolve(incident) {
  if (incident.isOpen) {
    return element("b", {}, `Open for ${formatAge(incident.openedAt)}`);
  }
  return incident.secondsToResolve === null ? "Downgraded" : formatDuration(incident.secondsToResolve);
}

function incidentTable(someIncidents, whenEmpty) {
  const outage = (node) => node.id && !node.is_test && element("span", { class: "quiet" }, `${node.kind} outage`);
  const columns = [
    { ...NAME_COLUMN, contentOf: ({ node, message }) => [nameAndSubject(node), outage(node), messageBlock(message)] },
    OWNER_COLUMN,
    { label: "Opened", contentOf: (incident) => formatTime(incident.openedAt) },
    { label: "Time to resolve", contentOf: timeToResolve },
    { label: "Broken runs", contentOf: (incident) => incident.brokenRuns },
    { label: "Model changed", contentOf: (incident) => ["No", "Yes"][incident.codeChanged] },
  ];
  return pagedTable(someIncidents, whenEmpty, columns, someIncidents.filter((incident) => incident.isOpen).length);
}

function slowTable(slowModels, whenEmpty) {
  return pagedTable(slowModels, whenEmpty, [
    NAME_COLUMN,
    { label: "Last run", contentOf: (model) => formatDuration(model.last_seconds) },
    { label: "Usually", contentOf: (model) => formatDuration(model.typical_seconds) },
  ]);
}

// Was the data ready on time? Each deadline's days, and for a missed one, why.

const TWO_HOURS = 2 * 60 * 60;

// A day is numbered by its date in the deadline's zone. `dueBy` is a time of that day, `due` is in seconds from the
// start of the period, and `delay` is from then until the data was ready, if it ever was.
function unpackDeadline(record) {
  const days = record.packed.split(";").map((packed) => {
    const fields = packed.split(",");
    const [dayNumber, dueBy, due, delay] = fields.slice(0, 4).map((field) => (field ? Number(field) : null));
    const [failedId, lastId] = fields.slice(4);
    return { dayNumber, dueBy, due, delay, failedId, lastId, isMet: delay !== null && delay <= 0 };
  });
  days.sort((first, second) => first.dayNumber - second.dayNumber);
  const node = nodesById.get(record.id) ?? { name: record.name };
  return { ...record, node, model: node.model, days, metCount: days.filter((day) => day.isMet).length };
}

const deadlines = readRecords("deadlines").map(unpackDeadline);

// The models up to `node` that took longest, one after the other. `known` spares working one out twice.
function slowestChain(node, dayNumber, known = new Map()) {
  if (!known.has(node)) {
    const above = parentsOf(node).map((parent) => slowestChain(parent, dayNumber, known));
    const [slowest = { steps: [], seconds: 0 }] = above.sort((first, second) => second.seconds - first.seconds);
    const seconds = node.is_test ? null : secondsOf(outcomeOn(node, dayNumber));
    const steps = seconds === null ? slowest.steps : [...slowest.steps, { node, seconds }];
    known.set(node, { steps, seconds: slowest.seconds + (seconds ?? 0) });
  }
  return known.get(node);
}

// The chain ends at the table that was ready last. Each model counts with its longest run of that day.
function chainText(day) {
  const { steps, seconds } = slowestChain(
    nodeOf({ id: day.lastId }),
    Math.floor((day.due + day.delay) / SECONDS_PER_DAY),
  );
  const chain = steps.map((step) => element("span", {}, nameLink(step.node), ` (${formatDuration(step.seconds)})`));
  return [
    steps.length > 0 && [`The slowest chain took about ${formatDuration(seconds)}: `, joined(chain, " \u2192 "), ". "],
    seconds < day.delay && "That is less than the delay, so the run started late or had to wait.",
  ];
}

function diedOn(day) {
  const start = afterStart(day.due - day.dueBy);
  const end = afterStart(day.due + (day.delay ?? SECONDS_PER_DAY - day.dueBy));
  return failedRuns.find((run) => parseTime(run.executed_at) >= start && parseTime(run.executed_at) < end);
}

function reasonFor(deadline, day) {
  if (day.failedId) {
    return [nameLink(nodeOf({ id: day.failedId })), " failed."];
  }
  const deadRun = diedOn(day);
  if (deadRun) {
    return `${deadRun.name} could not run.`;
  }
  if (day.delay === null) {
    return deadline.node.kind === "exposure" ? "Not all that it reads was built." : "No run built it.";
  }
  return chainText(day);
}

function dayText(day) {
  if (day.delay === null) {
    return "not ready";
  }
  const margin = `${formatDuration(Math.abs(day.delay))} ${day.isMet ? "early" : "late"}`;
  return joinFacts(`ready at ${formatClock(Math.max(day.dueBy + day.delay, 0))}`, margin);
}

// A day that was never ready is a bar. In a zone that is ahead of UTC, the chart can end a day later.
function readinessChart({ name, days }) {
  const shift = Math.max(0, days.at(-1).dayNumber - (data.days - 1));
  const points = days.map((day) => ({ ...day, dayNumber: day.dayNumber - shift })).filter((day) => day.dayNumber >= 0);
  const ready = points.filter((day) => day.delay !== null);
  const times = [...days.map((day) => day.dueBy), ...ready.map((day) => day.dueBy + day.delay)];
  const bottom = Math.max(0, TWO_HOURS * Math.floor((Math.min(...times) - 1) / TWO_HOURS));
  const drawMarks = (heightOf) => [
    points.map((day) => dayBar(day.dayNumber, heightOf(day.dueBy), 100, "band", 1)),
    points.map((day) => day.delay === null && dayBar(day.dayNumber, 0, heightOf(day.dueBy), "f", 0.3)),
    dayDots(ready.map((day) => ({ ...day, height: heightOf(day.dueBy + day.delay), style: day.isMet ? null : "f" }))),
  ];
  const describeDay = (dayNumber) => {
    const day = points.find((point) => point.dayNumber === dayNumber);
    return day ? dayText(day) : "no deadline has passed";
  };
  return dayChart({
    label: `When ${name} was ready`,
    bottom,
    top: TWO_HOURS * Math.ceil((Math.max(...times) + 1) / TWO_HOURS),
    formatTick: formatClock,
    drawMarks,
    describeDay,
    firstDay: points.at(-1)?.dayNumber ?? 0,
    shift,
  });
}

function missedDays(deadline) {
  const drawItem = (day) =>
    element("p", {}, element("b", {}, formatFullDay(day.dayNumber)), `: ${dayText(day)}. `, reasonFor(deadline, day));
  return pagedList({
    items: deadline.days.filter((day) => !day.isMet).reverse(),
    whenEmpty: "No day was missed.",
    firstPageSize: 5,
    drawItem,
    container: element("div", { class: "missed" }),
  });
}

function deadlineItem(deadline) {
  const { days, metCount } = deadline;
  const share = `${formatPercent(metCount / days.length)} met`;
  const heading = element("p", {}, nameLink(deadline.node), badge(share, metCount === days.length ? "p" : "w"));
  const summary = factLine(
    `Due by ${formatClock(deadline.due_by)} ${deadline.time_zone}`,
    `met on ${metCount} of ${formatCount(days.length, "day")}`,
    ownerText(deadline),
  );
  const details = element("div", { class: "pictured" }, readinessChart(deadline), missedDays(deadline));
  return element("div", { class: "item" }, heading, summary, details);
}

function deadlineList(someDeadlines) {
  return itemList(someDeadlines, deadlineItem, "");
}

// The lists for a weekly review: what costs most, which tests are noise, and what has no test.

// Of a test's last ten runs.
const NOISY_WARNINGS = 5;

// The bytes decide where the warehouse reports them, since they are then what is billed.
function costTable(someModels, whenEmpty) {
  const built = someModels.filter((model) => model.total_seconds > 0);
  const hasBytes = built.some((model) => model.total_bytes > 0);
  const costOf = (model) => (hasBytes ? model.total_bytes : model.total_seconds) ?? 0;
  const allCost = sumOf(built, costOf);
  const bytesOf = (model) => (model.total_bytes == null ? null : formatBytes(model.total_bytes));
  const columns = [
    NAME_COLUMN,
    { label: "Build time", contentOf: (model) => formatDuration(model.total_seconds) },
    hasBytes && { label: "Processed", contentOf: bytesOf },
    { label: "Share", contentOf: (model) => formatPercent(costOf(model) / allCost) },
  ];
  const ordered = built.toSorted(
    (first, second) => costOf(second) - costOf(first) || second.total_seconds - first.total_seconds,
  );
  return pagedTable(ordered, whenEmpty, columns.filter(Boolean));
}

function noiseTable(someTests, whenEmpty) {
  const keepsWarning = (test) => test.recent_warnings >= NOISY_WARNINGS;
  const noiseOf = (test) =>
    joinFacts(test.is_flaky && "Flaky", keepsWarning(test) && `Warned ${test.recent_warnings} times`);
  return pagedTable(someTests.filter(noiseOf), whenEmpty, [
    NAME_COLUMN,
    OWNER_COLUMN,
    { label: "Noise", contentOf: noiseOf },
    { label: "Success rate", contentOf: (test) => formatPercent(test.rate) },
  ]);
}

function untestedTable(untestedModels, whenEmpty) {
  return pagedTable(untestedModels, whenEmpty, [NAME_COLUMN, OWNER_COLUMN]);
}

// With `quote: true`, a test's column is stored in the warehouse's quotes.
const plainColumns = (text) => text.toLowerCase().replace(/["`]/g, "");

function untestedColumnsOf(model) {
  const tested = `,${plainColumns(model.tested_columns ?? "")},`;
  return (model.declared_columns ?? []).filter((column) => !tested.includes(`,${plainColumns(column)},`));
}

function columnList(columns, limit) {
  const names = columns.map((column) => element("code", {}, wrappable(column)));
  return shortList(names, limit);
}

function columnTable(someModels, whenEmpty) {
  const rows = someModels.map((model) => ({ model, columns: untestedColumnsOf(model) }));
  rows.sort((first, second) => second.columns.length - first.columns.length);
  const withUntested = rows.filter((row) => row.columns.length > 0);
  return pagedTable(withUntested, whenEmpty, [
    { ...NAME_COLUMN, contentOf: (row) => NAME_COLUMN.contentOf(row.model) },
    { label: "Columns", contentOf: (row) => columnList(row.columns, 4), wraps: true },
  ]);
}

// The view of one test, model, source or exposure.

function section(title, ...content) {
  return element("section", {}, element("h2", {}, title), content);
}

function nodeSummary(node) {
  const state = stateOf(node);
  const saysMoreThanKind = state.word !== node.kind.replaceAll("_", " ");
  const badges = [saysMoreThanKind && badge(state.word, state.style), node.is_flaky && badge("flaky", "w")];
  const parents = parentsOf(node);
  const usualDuration = node.typical_seconds != null && `; usual is ${formatDuration(node.typical_seconds)}`;
  const kind = node.monitor ? "monitor" : node.kind.replaceAll("_", " ");
  return element(
    "section",
    {},
    element("h2", { id: "node-name", tabindex: -1 }, wrappable(node.name), badges),
    factLine(
      kind,
      subjectLink(node),
      (node.owner || node.cells) && ownerText(node),
      node.tags && `tags ${splitList(node.tags).join(", ")}`,
    ),
    factList({
      Table: node.relation_name && copyable(node.relation_name),
      Size: sizeText(node),
      "Last build": node.last_seconds != null && [formatDuration(node.last_seconds), usualDuration],
      Reads: parents.length > 0 && shortList(parents.map(nameLink), 20),
      Muted: !node.broken_since && muteText(node),
    }),
  );
}

function untestedColumns(node) {
  const untested = untestedColumnsOf(node);
  const share = `${untested.length} of ${formatCount(node.declared_columns.length, "declared column")}`;
  return section(
    "Columns without a test",
    quietParagraph(`${share} had no test run in the last 30 days.`),
    element("p", { id: "untested-columns" }, columnList(untested, Infinity)),
  );
}

function messageItem({ days, message }) {
  const newestFirst = days.toSorted((first, second) => second - first).map(formatFullDay);
  return element("div", { class: "item" }, quietParagraph(shortList(newestFirst, 8)), messageBlock(message));
}

function wasRemovedWhileBroken(node) {
  return node.is_active === false && ["f", "e"].includes(outcomeOn(node, lastRunDayOf(node)).letter);
}

function removalNote(node) {
  const day = formatFullDay(lastRunDayOf(node));
  return element("p", {}, nameLink(node), ` failed on its last day, ${day}, and was then removed from the project.`);
}

function troubleSection(node, family) {
  if (node.kind === "exposure") {
    const trouble = troubleAbove(node);
    return section("Affected by", brokenList(trouble, "Nothing that it reads is broken or blocked."));
  }
  const trouble = { broken: family.filter((member) => member.broken_since), blocked: [node].filter(isBlocked) };
  return trouble.broken.length + trouble.blocked.length > 0 && section("Broken now", brokenList(trouble));
}

function historySections(node, family) {
  const withResults = family.filter((member) => member.cells);
  const charts = chartsOf(node).map(({ label, chart }) => section(label, chart));
  const isOfTrouble = (entry) => entry.days.some((dayNumber) => outcomeOn(node, dayNumber).letter !== "p");
  const ownMessages = messagesOf(node).filter(isOfTrouble);
  ownMessages.sort((first, second) => Math.max(...second.days) - Math.max(...first.days));
  const findings = typeFindings.filter((cause) => cause.id === node.id);
  const ownIncidents = incidents.filter((incident) => family.includes(incident.node));
  const removals = family.filter(wasRemovedWhileBroken).map(removalNote);
  return [
    section("History", dayGrid("Results by day", withResults, "No results in this period.", 20)),
    charts.length > 0 && element("div", { class: "pair" }, charts),
    ownMessages.length > 0 && section("Messages", itemList(ownMessages, messageItem)),
    findings.length > 0 && section("Type guard findings", itemList(findings, typeFindingItem)),
    section("Incidents", removals, incidentTable(ownIncidents, removals.length ? "" : "No incidents in this period.")),
  ];
}

function nodeView(node) {
  const back = element("a", { class: "back", href: addressWith({ node: "" }) }, "\u2190 Overview");
  if (!node) {
    return [
      back,
      section("Not in this report", quietParagraph("The link names something that this page does not hold.")),
    ];
  }
  const family = [node, ...testsOf(node)];
  const picture = !family.some((member) => member.broken_since) && lineagePicture(subjectOf(node));
  const ownDeadlines = deadlines.filter((deadline) => deadline.node === node);
  return [
    back,
    nodeSummary(node),
    troubleSection(node, family),
    ownDeadlines.length > 0 && section("Deadline", deadlineList(ownDeadlines)),
    node.kind !== "exposure" && historySections(node, family),
    node.declared_columns?.length > 0 && "is_tested" in node && untestedColumns(node),
    picture && section("Downstream", picture),
  ];
}

// The first view: the whole project, or the part of it that the filters let through.

// What is true of the filtered part may not be true of the project.
function emptyText(text) {
  return isFiltered() ? "None that match the filters." : text;
}

function drawModelSections(shownModels) {
  const ran = shownModels.filter((model) => model.cells);
  const present = shownModels.filter((model) => model.is_active);
  const slow = present.filter((model) => model.is_slower_than_usual);
  const untested = present.filter((model) => model.has_run && !model.is_tested && model.kind !== "seed");
  const findings = typeFindings.filter((cause) => matchesFilters(nodeOf(cause)));
  draw(byId("builds"), dayGrid("Models by day", ran, emptyText("No model was built in this period."), 8));
  draw(byId("costly"), costTable(ran, emptyText("No model was built in this period.")));
  draw(byId("columns"), columnTable(present, emptyText("No declared column lacks a test.")));
  draw(byId("slow"), slowTable(slow, emptyText("No model is slower than usual.")));
  draw(byId("untested"), untestedTable(untested, emptyText("Every model had a test run in the last 30 days.")));
  draw(byId("catches"), itemList(findings, typeFindingItem, emptyText("The type guard found nothing in this period.")));
}

// For a section that most reports have no use for.
function drawIfAny(id, items, drawItems) {
  byId(id).parentNode.hidden = !items.length;
  draw(byId(id), drawItems(items));
}

// Exposures, sources and the like have no results, and so no row in any list.
function drawOtherMatches() {
  const listed = new Set([...tests, ...models]);
  const others = isSearching() ? allNodes.filter((node) => !listed.has(node) && matchesFilters(node)) : [];
  const entryOf = (node) => element("span", {}, plainLink(node), badge(node.kind));
  drawIfAny("also-found", others, (nodes) => shortList(nodes.map(entryOf), 10));
}

function drawOverview() {
  const shownTests = tests.filter(matchesFilters);
  const shownModels = models.filter(matchesFilters);
  const shownNodes = [...shownModels, ...shownTests];
  const shownIncidents = incidents.filter(matchesIncident);
  const totals = shownTotals([...shownNodes, ...onlyCompared.filter(matchesFilters)]);
  const shownDeadlines = deadlines.filter(matchesFilters);
  const warnings = shownNodes.filter((node) => node.is_active && (node.is_warning || node.has_unusual_rows));
  const activeTests = shownTests.filter((test) => test.is_active);
  const trouble = {
    broken: shownNodes.filter((node) => node.broken_since),
    // As in alerts, a job that died concerns every owner, model and tag.
    jobs: deadJobs.filter(matchesSearch),
    blocked: blockedAmong(shownNodes),
  };
  const counts = { flakyCount: activeTests.filter((test) => test.is_flaky).length, testCount: shownTests.length };

  draw(byId("filtered"), isFiltered() && `Filtered by ${describeFilters()}. All figures count only what matches.`);
  draw(byId("comparison"), comparison(totals));
  draw(byId("figures"), figureCards({ trouble, period: totals.period, shownIncidents, shownDeadlines, ...counts }));
  draw(byId("broken"), brokenList(trouble, emptyText(nothingBrokenText())));
  drawIfAny("warnings", warnings, (nodes) => warningTable(nodes, ""));
  drawIfAny("deadlines", shownDeadlines, deadlineList);
  draw(byId("trend"), trendChart(totals.days));
  draw(byId("owners"), ownerTable(shownNodes, shownIncidents, emptyText("No results in this period.")));
  draw(byId("grid"), dayGrid("Tests by day", shownTests, emptyText("No test ran in this period."), 20));
  draw(byId("noisy"), noiseTable(activeTests, emptyText("No test is noisy.")));
  draw(byId("incidents"), incidentTable(shownIncidents, emptyText("No incidents in this period.")));
  drawModelSections(shownModels);
  drawIfAny("failed-runs", failedRuns.filter(matchesSearch), (runs) => itemList(runs, failedRunItem, ""));
  drawOtherMatches();
}

// Draws the view that the address names, and draws again when the address changes.

let drawnFilters = null;

function drawView() {
  const nodeId = readAddress().node;
  const node = nodesById.get(nodeId);
  applyAddress();
  document.title = joinFacts(node?.name, `${data.project} data quality`);
  byId("report").hidden = Boolean(nodeId);
  byId("node").hidden = !nodeId;
  draw(byId("node"), nodeId && nodeView(node));

  // Otherwise the overview stays as it was left, with its lists opened.
  if (!nodeId && drawnFilters !== addressWith({})) {
    drawnFilters = addressWith({});
    drawOverview();
    drawContents();
  }
}

// A new step starts where its link points, or else at the top, with the focus on what says where the reader is.
function followAddress() {
  const position = window.history.state;
  drawView();
  if (!restorePosition(position) && !goToSection(readAddress().section)) {
    window.scrollTo(0, 0);
    (byId("node-name") ?? byId("filtered")).focus({ preventScroll: true });
  }
}

document.title = `${data.project} data quality`;
drawHeading();
if (data.last_run_at) {
  setUpFilters(drawView);
  setUpPrinting();
  closeDetailOnEscape();
  keepPositions();
  window.addEventListener("hashchange", followAddress);
  followAddress();
} else {
  byId("empty").hidden = false;
}
</script>
  </body>
</html>{% endraw %}{% endmacro %}
