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
@media (prefers-color-scheme: dark) {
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
[hidden] {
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
.notice {
  padding: 0.6rem 1rem;
  border-radius: 8px;
  background: var(--warn);
  color: var(--warn-ink);
}

main {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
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
#filters {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  gap: 1rem;
}
#figures .figure {
  font-size: 1.8rem;
  font-weight: 650;
  letter-spacing: -0.02em;
}
#figures .alarm {
  color: var(--bad);
}
.pair {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 1rem;
}
input,
select,
.more {
  width: 100%;
  padding: 0.45rem 0.6rem;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--card);
  color: var(--ink);
  font: inherit;
  font-size: 1rem;
}
.more {
  width: auto;
  margin-top: 0.6rem;
  color: var(--accent);
  font-size: 0.87rem;
  cursor: pointer;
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
}
.list .quiet {
  display: block;
}
.name {
  font-weight: 600;
  overflow-wrap: anywhere;
}
.tight {
  white-space: nowrap;
}
.item {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  gap: 0.25rem 1.5rem;
  padding: 0.75rem 0;
  border-top: 1px solid var(--line);
}
.item:first-child {
  border-top: 0;
}
.item .quiet {
  overflow-wrap: anywhere;
}
.item pre {
  max-height: 9rem;
  overflow: auto;
  margin-bottom: 0.35rem;
}
.badge {
  display: inline-block;
  margin-left: 0.5rem;
  padding: 0 0.45rem;
  border: 1px solid var(--bad);
  border-radius: 1rem;
  color: var(--bad);
  font-size: 0.75rem;
  font-weight: 600;
  white-space: nowrap;
}

svg {
  display: block;
  margin-top: 0.5rem;
}
svg text {
  fill: var(--quiet);
  font-size: 12px;
}
svg line {
  stroke: var(--line);
}
svg path {
  fill: none;
  stroke: var(--accent);
  stroke-width: 2;
  stroke-linejoin: round;
}
svg circle {
  fill: var(--accent);
}

#legend {
  display: flex;
  flex-wrap: wrap;
  gap: 0.25rem 1rem;
  margin: 0.6rem 0;
  font-size: 0.85rem;
}
#legend .cell {
  display: inline-block;
  width: 20px;
  margin-right: 0.35rem;
}
.scroll {
  overflow-x: auto;
}
.grid {
  border-spacing: 2px;
  width: 100%;
}
.grid th {
  text-align: left;
  white-space: nowrap;
}
.grid thead th {
  max-width: 18px;
  font-size: 0.75rem;
}
.grid tr > :first-child {
  position: sticky;
  left: 0;
  width: 22rem;
  max-width: 22rem;
  padding-right: 0.5rem;
  overflow: hidden;
  text-overflow: ellipsis;
  background: var(--card);
  box-shadow: -2px 0 var(--card);
}
.grid tbody th {
  color: var(--ink);
}
.grid .rate {
  width: 3.4rem;
  min-width: 3.4rem;
  max-width: none;
  padding-left: 0.4rem;
  text-align: right;
  font-size: 0.85rem;
  font-variant-numeric: tabular-nums;
}
.cell {
  min-width: 18px;
  height: 22px;
  padding: 0;
  border-radius: 4px;
  text-align: center;
  font-size: 11px;
  line-height: 22px;
  font-weight: 700;
  cursor: pointer;
}
.cell.p {
  background: var(--pass);
  color: var(--pass-ink);
}
.cell.w {
  background: var(--warn);
  color: var(--warn-ink);
}
.cell.f {
  background: var(--bad);
  color: var(--bad-ink);
}
.cell.e {
  background: var(--error);
  color: var(--bad-ink);
}
.cell.s {
  background: var(--skip);
  color: var(--quiet);
}
.cell.n {
  box-shadow: inset 0 0 0 1px var(--line);
}
#detail:not(:empty) {
  position: sticky;
  bottom: 0.5rem;
  margin-top: 0.75rem;
  padding: 0.6rem 0.9rem;
  border: 1px solid var(--accent);
  border-radius: 8px;
  background: var(--card);
}

@media (max-width: 720px) {
  body {
    padding: 1rem 0.6rem;
  }
  section,
  #figures > div {
    padding: 0.75rem;
  }
  #figures,
  #filters {
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 0.6rem;
  }
  .pair,
  .item {
    grid-template-columns: minmax(0, 1fr);
  }
  .grid tr > :first-child {
    width: 9.5rem;
    max-width: 9.5rem;
  }
  .list thead {
    display: none;
  }
  .list tr {
    display: block;
    padding: 0.5rem 0;
    border-top: 1px solid var(--line);
  }
  .list td {
    display: block;
    padding: 0;
    border: 0;
  }
  .list td + td::before {
    content: attr(data-label) ": ";
    color: var(--quiet);
  }
}
@media print {
  #filters,
  .more {
    display: none;
  }
  .cell {
    print-color-adjust: exact;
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
      <dl id="figures"></dl>
      <!-- biome-ignore lint/a11y/useSemanticElements: older browsers do not know the search element. -->
      <form id="filters" role="search">
        <label>Search <input id="search" type="search" placeholder="Test, model or owner"></label>
        <label>Model <select id="model"></select></label>
        <label>Owner <select id="owner"></select></label>
        <label>Tag <select id="tag"></select></label>
      </form>
      <p id="omissions" class="notice" hidden></p>
      <section>
        <h2>Broken now</h2>
        <div id="broken"></div>
      </section>
      <section>
        <h2>Success rate</h2>
        <p class="quiet">The share of evaluated test runs that passed, each day.</p>
        <div id="trend"></div>
      </section>
      <section>
        <h2>Tests by day</h2>
        <p class="quiet">
          Worst first. A cell shows the day's worst outcome: choose one, or use the arrow keys, to read its message.
        </p>
        <p id="legend"></p>
        <div id="grid"></div>
        <div id="detail" role="status"></div>
      </section>
      <section>
        <h2>Flaky tests</h2>
        <p class="quiet">Broke or recovered three or more times in their last ten runs.</p>
        <div id="flaky"></div>
      </section>
      <section>
        <h2>Incidents</h2>
        <div id="incidents"></div>
      </section>
      <div class="pair">
        <section>
          <h2>Slower than usual</h2>
          <div id="slow"></div>
        </section>
        <section>
          <h2>Untested models</h2>
          <div id="untested"></div>
        </section>
      </div>
      <section>
        <h2>Type guard catches</h2>
        <div id="catches"></div>
      </section>
    </main>
    <footer class="quiet">Made by hindsight from dbt's own results. Times are UTC.</footer>
    <script id="data" type="application/json">{% endraw %}{{ json }}{% raw %}</script>
    <script type="module">
// Builds elements. Users' text only ever becomes text nodes and attribute values, never HTML.

function byId(id) {
  return document.getElementById(id);
}

// Children that are false, null or empty are left out, so that a caller can write `condition && child`.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svgElement(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function quietParagraph(...children) {
  return element("p", { class: "quiet" }, ...children);
}

function nameLabel(node) {
  return element("span", { class: "name" }, node.name);
}

// What each test did on each day.

// The letters are also the class names that colour a cell.
const OUTCOMES = {
  p: { symbol: "\u2713", word: "passed" },
  w: { symbol: "\u25b2", word: "warned" },
  f: { symbol: "\u2715", word: "failed" },
  e: { symbol: "!", word: "errored" },
  s: { symbol: "\u2013", word: "skipped" },
  n: { symbol: "", word: "not run" },
};

const NOT_RUN = { letter: "n", evaluated: 0, passed: 0 };

// The report's SQL packs a test's days into one string. "4f" is day 4, with one run, which failed.
// "5p3;" is day 5, with three runs that passed. "6f3.2;" is day 6, with three runs, of which two passed.
const PACKED_DAY = /(?<day>\d+)(?<letter>[a-z])(?:(?<runs>\d+)(?:\.(?<passes>\d+))?;)?/g;

const unpackedDaysByTest = new Map();

function unpackDay({ letter, runs, passes }) {
  const defaultRuns = letter === "s" ? 0 : 1;
  const evaluated = Number(runs ?? defaultRuns);
  const passed = letter === "p" ? evaluated : Number(passes ?? 0);
  return { letter, evaluated, passed };
}

function unpackDays(test) {
  const days = [];
  for (const { groups } of (test.cells ?? "").matchAll(PACKED_DAY)) {
    days[Number(groups.day)] = unpackDay(groups);
  }
  return days;
}

// Unpacks on first use, because most of a large project's tests are never drawn.
function outcomeOn(test, dayNumber) {
  if (!unpackedDaysByTest.has(test)) {
    unpackedDaysByTest.set(test, unpackDays(test));
  }
  return unpackedDaysByTest.get(test)[dayNumber] ?? NOT_RUN;
}

// Reads the JSON that the report macro puts in the page.

const data = JSON.parse(byId("data").textContent);

// To keep the page small, each list comes as column names and rows of values. An empty history has no lists.
function readRecords(name) {
  const { columns, rows } = data[name] ?? { columns: [], rows: [] };
  return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
}

const tests = readRecords("tests");
const models = readRecords("models");
const incidents = readRecords("incidents");
const causes = readRecords("causes");
const messages = readRecords("messages");
const dailyTotals = readRecords("trend");

const nodesById = new Map([...tests, ...models].map((node) => [node.id, node]));

// Times are UTC. Days are numbered from 0, the first day of the report.

const MILLISECONDS_PER_DAY = 24 * 60 * 60 * 1000;

const dayNumbers = [...Array(data.days).keys()];

function parseTime(text) {
  return new Date(`${text.slice(0, 19).replace(" ", "T")}Z`);
}

function startOfDay(dayNumber) {
  const firstDay = parseTime(`${data.first_day} 00:00:00`);
  return new Date(firstDay.getTime() + dayNumber * MILLISECONDS_PER_DAY);
}

// The search box, and the menus of models, owners and tags.

const tagsByModelName = new Map(models.map((model) => [model.name, model.tags]));

// As in dbt's own selection, a test also has its model's tags.
function tagsOf(node) {
  const tagLists = [nodesById.get(node.id)?.tags, tagsByModelName.get(node.model)];
  return tagLists.filter(Boolean).flatMap((tags) => tags.split(","));
}

const MENUS = [
  { id: "model", valuesOf: (node) => [node.model] },
  { id: "owner", valuesOf: (node) => [node.owner] },
  { id: "tag", valuesOf: tagsOf },
];

function isFiltered() {
  const ids = ["search", ...MENUS.map((menu) => menu.id)];
  return ids.some((id) => byId(id).value.trim());
}

function matchesSearch(node) {
  const text = [node.name, node.model, node.owner].join(" ").toLowerCase();
  const words = byId("search").value.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word));
}

function matchesMenu(node, menu) {
  const chosen = byId(menu.id).value;
  return !chosen || menu.valuesOf(node).includes(chosen);
}

function matchesFilters(node) {
  return matchesSearch(node) && MENUS.every((menu) => matchesMenu(node, menu));
}

function fillMenu(menu) {
  const values = new Set([...tests, ...models].flatMap(menu.valuesOf).filter(Boolean));
  const options = [...values].sort().map((value) => new Option(value, value));
  byId(menu.id).append(new Option("All", ""), ...options);
}

function setUpFilters(onChange) {
  MENUS.forEach(fillMenu);
  byId("filters").addEventListener("input", onChange);
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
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

function joinFacts(...facts) {
  return facts.filter(Boolean).join(DOT);
}

function formatCount(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function formatPercent(share) {
  if (share == null) {
    return DASH;
  }
  // Rounded down, so that only a clean record reads 100%. The small addition undoes floating-point error.
  return `${Math.floor(share * 1000 + 1e-6) / 10}%`;
}

function formatDuration(seconds) {
  const unit = DURATION_UNITS.find((candidate) => seconds >= 2 * candidate.seconds) ?? { name: "s", seconds: 1 };
  const amount = Number((seconds / unit.seconds).toFixed(1));
  return `${amount} ${unit.name}`;
}

function formatAge(timeText) {
  const milliseconds = parseTime(data.generated_at) - parseTime(timeText);
  return formatDuration(Math.max(0, milliseconds) / 1000);
}

function formatDate(date) {
  return date.toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
}

function formatDay(dayNumber) {
  return formatDate(startOfDay(dayNumber));
}

function yearOf(timeText) {
  return timeText.slice(0, 4);
}

function formatTime(timeText) {
  const date = formatDate(parseTime(timeText));
  const clock = timeText.slice(11, 16);
  if (yearOf(timeText) === yearOf(data.generated_at)) {
    return `${date} ${clock}`;
  }
  return `${date} ${yearOf(timeText)} ${clock}`;
}

// Draws a long list a page at a time, under a "Show more" button.

const LATER_PAGE_SIZE = 100;

// Each item's element goes into `container`. `wrap` puts the container into a larger element, such as a table.
function drawPaged({ id, items, whenEmpty, firstPageSize, drawItem, container, wrap = (node) => node }) {
  if (!items.length) {
    byId(id).replaceChildren(quietParagraph(isFiltered() ? "Nothing matches the filters." : whenEmpty));
    return;
  }

  const button = element("button", { class: "more", type: "button" });

  function showMore(pageSize) {
    const shown = container.children.length;
    container.append(...items.slice(shown, shown + pageSize).map(drawItem));
    const remaining = items.length - container.children.length;
    button.textContent = `Show more (${remaining.toLocaleString("en")} left)`;
    button.hidden = remaining === 0;
  }

  button.addEventListener("click", () => showMore(LATER_PAGE_SIZE));
  showMore(firstPageSize);
  byId(id).replaceChildren(wrap(container), button);
}

// Choosing a cell of the grid, by mouse or keyboard, shows its details.

const messagesByTestAndDay = new Map(messages.map((entry) => [`${entry.id} ${entry.day_number}`, entry.message]));

function drawDetail(test, dayNumber) {
  const { letter, passed, evaluated } = outcomeOn(test, dayNumber);
  const runs = evaluated > 1 && `${passed} of ${evaluated} runs passed`;
  const facts = joinFacts(formatDay(dayNumber), OUTCOMES[letter].word, runs);
  byId("detail").replaceChildren(element("p", {}, nameLabel(test), DOT, facts));

  const message = messagesByTestAndDay.get(`${test.id} ${dayNumber}`);
  if (message && letter !== "p") {
    byId("detail").append(element("pre", {}, message));
  }
}

function moveTabStop(cell) {
  byId("grid").querySelector('[tabindex="0"]').tabIndex = -1;
  cell.tabIndex = 0;
}

function onGridFocus({ target }) {
  if (!target.matches(".cell")) {
    return;
  }
  moveTabStop(target);
  const test = nodesById.get(target.parentNode.dataset.id);
  const dayNumber = target.cellIndex - 1; // The first column holds the test's name.
  drawDetail(test, dayNumber);
}

function neighbourOf(cell, key) {
  const row = cell.parentNode;
  const neighbours = {
    ArrowLeft: cell.previousSibling,
    ArrowRight: cell.nextSibling,
    ArrowUp: row.previousSibling?.cells[cell.cellIndex],
    ArrowDown: row.nextSibling?.cells[cell.cellIndex],
    Home: row.cells[1],
    End: row.cells[data.days],
  };
  return neighbours[key];
}

function onGridKey(event) {
  if (!event.target.matches(".cell")) {
    return;
  }
  const neighbour = neighbourOf(event.target, event.key);
  if (neighbour?.matches(".cell")) {
    event.preventDefault();
    neighbour.focus();
  }
}

function setUpGridFocus() {
  byId("grid").addEventListener("focusin", onGridFocus);
  byId("grid").addEventListener("keydown", onGridKey);
}

// The top of the page, which filters do not change: the title, four figures, and what the page leaves out.

const NOUNS_BY_LIST = { tests: "test", models: "model", incidents: "incident", messages: "message", causes: "failure" };

function drawTitle() {
  const period = `${formatDay(0)} to ${formatDay(data.days - 1)} ${yearOf(data.generated_at)}`;
  const lastRun = data.last_run_at && `last run ${formatTime(data.last_run_at)} UTC`;
  document.title = `${data.project} data quality`;
  byId("title").textContent = data.project;
  byId("subtitle").textContent = joinFacts(data.environment, period, lastRun);
}

function figureCard({ label, value, note, isAlarming = false }) {
  return element(
    "div",
    {},
    element("dt", {}, label),
    element("dd", { class: isAlarming ? "figure alarm" : "figure" }, value),
    element("dd", { class: "quiet" }, note),
  );
}

function brokenFigure() {
  const brokenTests = data.tests.total_broken ?? 0;
  const brokenModels = data.models.total_broken ?? 0;
  return figureCard({
    label: "Broken now",
    value: brokenTests + brokenModels,
    note: `${formatCount(brokenTests, "test")}, ${formatCount(brokenModels, "model")}`,
    isAlarming: brokenTests + brokenModels > 0,
  });
}

function successRateFigure() {
  const passed = dailyTotals.reduce((sum, day) => sum + day.passed, 0);
  const evaluated = dailyTotals.reduce((sum, day) => sum + day.evaluated, 0);
  return figureCard({
    label: "Success rate",
    value: evaluated ? formatPercent(passed / evaluated) : DASH,
    note: `of ${formatCount(evaluated, "test run")}`,
  });
}

function timeToResolveFigure() {
  const resolved = data.incidents.total_resolved ?? 0;
  return figureCard({
    label: "Mean time to resolve",
    value: resolved ? formatDuration(data.incidents.total_mean_seconds) : DASH,
    note: `${formatCount(resolved, "incident")} resolved`,
  });
}

function flakyFigure() {
  return figureCard({
    label: "Flaky tests",
    value: data.tests.total_flaky ?? 0,
    note: `of ${formatCount(data.tests.total ?? 0, "test")}`,
  });
}

function drawFigures() {
  byId("figures").append(brokenFigure(), successRateFigure(), timeToResolveFigure(), flakyFigure());
}

function drawOmissions() {
  const omissions = [];
  for (const [list, noun] of Object.entries(NOUNS_BY_LIST)) {
    const omitted = data[list].total - data[list].rows.length;
    if (omitted > 0) {
      omissions.push(formatCount(omitted, noun));
    }
  }
  byId("omissions").hidden = !omissions.length;
  byId("omissions").textContent =
    `To stay small, this page leaves out the healthiest or oldest: ${omissions.join(", ")}.` +
    " The figures above count them all.";
}

// The line chart of the daily success rate.

const CHART_HEIGHT = 190;
const MARGIN = { left: 46, right: 22, top: 10, bottom: 26 };
const PIXELS_PER_DAY_LABEL = 110;
// How far below 100% the axis may reach. Each gives round labels.
const AXIS_SPANS = [0.02, 0.04, 0.1, 0.2, 0.4, 1];

function totalsOn(shownTests, dayNumber) {
  const totals = { day_number: dayNumber, passed: 0, evaluated: 0 };
  for (const test of shownTests) {
    const outcome = outcomeOn(test, dayNumber);
    totals.passed += outcome.passed;
    totals.evaluated += outcome.evaluated;
  }
  return totals;
}

// Without a filter, the warehouse's totals are better: they also count tests that the page leaves out.
function dailyRates(shownTests) {
  const totals = isFiltered() ? dayNumbers.map((dayNumber) => totalsOn(shownTests, dayNumber)) : dailyTotals;
  return totals
    .filter((day) => day.evaluated && day.day_number < data.days)
    .map((day) => ({ ...day, rate: day.passed / day.evaluated }))
    .sort((first, second) => first.day_number - second.day_number);
}

function chartScale(width, lowestRate) {
  const span = AXIS_SPANS.find((candidate) => 1 - candidate <= lowestRate);
  const plotWidth = width - MARGIN.left - MARGIN.right;
  const plotHeight = CHART_HEIGHT - MARGIN.top - MARGIN.bottom;
  return {
    width,
    span,
    x: (dayNumber) => MARGIN.left + plotWidth * (data.days > 1 ? dayNumber / (data.days - 1) : 0.5),
    y: (rate) => MARGIN.top + (plotHeight * (1 - rate)) / span,
  };
}

function rateAxis(scale) {
  return [1, 1 - scale.span / 2, 1 - scale.span].flatMap((rate) => {
    const y = scale.y(rate);
    return [
      svgElement("line", { x1: MARGIN.left, x2: scale.width - MARGIN.right, y1: y, y2: y }),
      svgElement("text", { x: MARGIN.left - 8, y: y + 4, "text-anchor": "end" }, formatPercent(rate)),
    ];
  });
}

// Counts back from the newest day, so that it always has a label.
function dayAxis(scale) {
  const labelCount = Math.max(2, Math.floor(scale.width / PIXELS_PER_DAY_LABEL));
  const step = Math.ceil(data.days / labelCount);
  const labelledDays = dayNumbers.filter((dayNumber) => (data.days - 1 - dayNumber) % step === 0);
  return labelledDays.map((dayNumber) => {
    const position = { x: scale.x(dayNumber), y: CHART_HEIGHT - 4, "text-anchor": "middle" };
    return svgElement("text", position, formatDay(dayNumber));
  });
}

function rateLine(scale, days) {
  const points = days.map((day) => `${scale.x(day.day_number)},${scale.y(day.rate)}`);
  return svgElement("path", { d: `M${points.join("L")}` });
}

function rateDot(scale, day) {
  const shape = { cx: scale.x(day.day_number), cy: scale.y(day.rate), r: data.days > 60 ? 2 : 3.5 };
  const tooltip = `${formatDay(day.day_number)}: ${formatPercent(day.rate)} of ${formatCount(day.evaluated, "run")}`;
  return svgElement("circle", shape, svgElement("title", {}, tooltip));
}

function trendChart(days, width) {
  const lowestRate = Math.min(...days.map((day) => day.rate));
  const scale = chartScale(width, lowestRate);
  const summary = `Daily success rate: lowest ${formatPercent(lowestRate)}, latest ${formatPercent(days.at(-1).rate)}`;
  const attributes = { width: "100%", height: CHART_HEIGHT, role: "img", "aria-label": summary };
  const dots = days.map((day) => rateDot(scale, day));
  return svgElement("svg", attributes, rateAxis(scale), dayAxis(scale), rateLine(scale, days), dots);
}

function drawTrend(shownTests) {
  const days = dailyRates(shownTests);
  const section = byId("trend");
  if (!days.length) {
    section.replaceChildren(quietParagraph("No test was evaluated in this period."));
    return;
  }
  section.replaceChildren(trendChart(days, section.clientWidth));
}

// The two lists that show a failure with its message and next step: "Broken now" and "Type guard catches".

// dbt's heading and macro trace, and the type guard's advice, which the next step repeats.
const MESSAGE_CLUTTER = /^\w+ Error in .*\n|\n\s*(> in macro|The incoming rows are in|compiled code at)[\s\S]*/g;
const MESSAGE_INDENT = /^ {2}/gm;
const DBT_COMMAND = /(?<=: )(dbt .*?)(?=\. |$)/;

const latestCauses = new Map(causes.filter((cause) => cause.is_latest).map((cause) => [cause.id, cause]));

function messageBlock(message) {
  return element("pre", {}, message.replace(MESSAGE_CLUTTER, "").replace(MESSAGE_INDENT, "").trim());
}

function nextStepParagraph(nextStep) {
  // split() puts what the pattern captured at the odd positions.
  const parts = nextStep.split(DBT_COMMAND).map((part, index) => (index % 2 ? element("code", {}, part) : part));
  return quietParagraph(element("b", {}, "Next: "), parts);
}

function failureSummary(node, when, cause) {
  const badge = cause && element("span", { class: "badge" }, cause.category.replaceAll("_", " "));
  const model = node.model !== node.name && node.model;
  const owner = node.owner ? `owner ${node.owner}` : "no owner";
  const heading = element("p", {}, nameLabel(node), badge);
  return element("div", {}, heading, quietParagraph(when), quietParagraph(joinFacts(model, owner)));
}

function failureItem(node, when, cause) {
  const message = cause?.message && messageBlock(cause.message);
  const nextStep = cause && nextStepParagraph(cause.next_step);
  return element("div", { class: "item" }, failureSummary(node, when, cause), element("div", {}, message, nextStep));
}

function brokenItem(node) {
  const when = `Since ${formatTime(node.broken_since)} (${formatAge(node.broken_since)})`;
  return failureItem(node, when, latestCauses.get(node.id));
}

function drawBroken(shownNodes) {
  const broken = shownNodes.filter((node) => node.broken_since);
  broken.sort((first, second) => parseTime(first.broken_since) - parseTime(second.broken_since));
  drawPaged({
    id: "broken",
    items: broken,
    whenEmpty: "Nothing is broken.",
    firstPageSize: 10,
    drawItem: brokenItem,
    container: element("div"),
  });
}

function nodeOf(cause) {
  return nodesById.get(cause.id) ?? { name: "A model that has left the project" };
}

function isCatchInPeriod(cause) {
  return cause.category === "type_drift" && parseTime(cause.executed_at) >= startOfDay(0);
}

function drawTypeGuardCatches() {
  drawPaged({
    id: "catches",
    items: causes.filter((cause) => isCatchInPeriod(cause) && matchesFilters(nodeOf(cause))),
    whenEmpty: "The type guard stopped nothing in this period.",
    firstPageSize: 5,
    drawItem: (cause) => failureItem(nodeOf(cause), formatTime(cause.executed_at), cause),
    container: element("div"),
  });
}

// Draws the grid of tests by day, and its legend.

const NO_BREAK_SPACE = "\u00a0";
const dayNames = dayNumbers.map(formatDay);

// One label a week. A label is three cells wide, so the last one starts three days from the end.
function hasDayLabel(dayNumber) {
  if (data.days < 3) {
    return dayNumber === 0;
  }
  return (data.days - dayNumber) % 7 === 3;
}

function dayHeading(dayNumber) {
  const name = dayNames[dayNumber];
  return element("th", { scope: "col", "aria-label": name }, hasDayLabel(dayNumber) && name);
}

function gridHead() {
  const testHeading = element("th", { scope: "col" }, "Test");
  const rateHeading = element("th", { scope: "col", class: "rate" }, "Passed");
  return element("thead", {}, element("tr", {}, testHeading, dayNumbers.map(dayHeading), rateHeading));
}

function gridCell(test, dayNumber) {
  const { letter } = outcomeOn(test, dayNumber);
  const { symbol, word } = OUTCOMES[letter];
  return element(
    "td",
    { class: `cell ${letter}`, tabindex: -1, "aria-label": `${dayNames[dayNumber]} ${word}` },
    symbol,
  );
}

function gridRow(test) {
  const heading = element("th", { scope: "row", title: test.name }, !test.is_active && "(removed) ", test.name);
  const cells = dayNumbers.map((dayNumber) => gridCell(test, dayNumber));
  const rate = element("td", { class: "rate" }, formatPercent(test.rate));
  return element("tr", { "data-id": test.id }, heading, cells, rate);
}

function scrollingTable(body) {
  const table = element("table", { class: "grid", role: "grid", "aria-label": "Tests by day" }, gridHead(), body);
  return element("div", { class: "scroll" }, table);
}

// The whole grid is one tab stop, at the newest day of the worst test.
function startAtNewestDay() {
  const scroller = byId("grid").querySelector(".scroll");
  if (scroller) {
    scroller.querySelector("tbody tr").cells[data.days].tabIndex = 0;
    scroller.scrollTo(scroller.scrollWidth, 0);
  }
}

function drawGrid(shownTests) {
  drawPaged({
    id: "grid",
    items: shownTests,
    whenEmpty: "No test ran in this period.",
    firstPageSize: 25,
    drawItem: gridRow,
    container: element("tbody"),
    wrap: scrollingTable,
  });
  byId("detail").replaceChildren();
  startAtNewestDay();
}

function drawLegend() {
  for (const [letter, { symbol, word }] of Object.entries(OUTCOMES)) {
    const sample = element("span", { class: `cell ${letter}` }, symbol || NO_BREAK_SPACE);
    byId("legend").append(element("span", {}, sample, word));
  }
}

// The four tables: flaky tests, incidents, slow models and untested models.

function nameAndModel(node) {
  return [nameLabel(node), node.model !== node.name && element("span", { class: "quiet" }, node.model)];
}

const TEST_COLUMN = { label: "Test", contentOf: nameAndModel, wraps: true };
const MODEL_COLUMN = { label: "Model", contentOf: nameAndModel, wraps: true };
const OWNER_COLUMN = { label: "Owner", contentOf: (node) => node.owner, wraps: true };

// On a phone the header is hidden, and each cell shows its data-label instead.
function tableCell(column, item) {
  const attributes = { "data-label": column.label, class: column.wraps ? "" : "tight" };
  return element("td", attributes, column.contentOf(item) ?? DASH);
}

function drawTable({ id, items, whenEmpty, columns }) {
  const headings = columns.map((column) => element("th", { scope: "col" }, column.label));
  const head = element("thead", {}, element("tr", {}, headings));
  const cellsOf = (item) => columns.map((column) => tableCell(column, item));
  drawPaged({
    id,
    items,
    whenEmpty,
    firstPageSize: 10,
    drawItem: (item) => element("tr", {}, cellsOf(item)),
    container: element("tbody"),
    wrap: (body) => element("table", { class: "list" }, head, body),
  });
}

function drawFlakyTests(shownTests) {
  drawTable({
    id: "flaky",
    items: shownTests.filter((test) => test.is_flaky && test.is_active),
    whenEmpty: "No test is flaky.",
    columns: [TEST_COLUMN, OWNER_COLUMN, { label: "Success rate", contentOf: (test) => formatPercent(test.rate) }],
  });
}

function timeToResolve(incident) {
  if (incident.resolved_at) {
    return incident.seconds_to_resolve === null ? "Downgraded" : formatDuration(incident.seconds_to_resolve);
  }
  return element("b", {}, `Open for ${formatAge(incident.opened_at)}`);
}

function modelChanged(incident) {
  if (incident.model_code_changed == null) {
    return null;
  }
  return incident.model_code_changed ? "Yes" : "No";
}

function drawIncidents(shownIncidents) {
  drawTable({
    id: "incidents",
    items: shownIncidents,
    whenEmpty: "No incidents in this period.",
    columns: [
      TEST_COLUMN,
      OWNER_COLUMN,
      { label: "Opened", contentOf: (incident) => formatTime(incident.opened_at) },
      { label: "Time to resolve", contentOf: timeToResolve },
      { label: "Broken runs", contentOf: (incident) => incident.broken_runs },
      { label: "Model changed", contentOf: modelChanged },
    ],
  });
}

function drawSlowModels(shownModels) {
  drawTable({
    id: "slow",
    items: shownModels.filter((model) => model.is_slower_than_usual),
    whenEmpty: "No model is slower than usual.",
    columns: [
      MODEL_COLUMN,
      { label: "Last run", contentOf: (model) => formatDuration(model.last_seconds) },
      { label: "Usually", contentOf: (model) => formatDuration(model.typical_seconds) },
    ],
  });
}

function drawUntestedModels(shownModels) {
  drawTable({
    id: "untested",
    items: shownModels.filter((model) => !model.is_tested && model.resource_type !== "seed"),
    whenEmpty: "Every model had a test run in the last 30 days.",
    columns: [MODEL_COLUMN, OWNER_COLUMN],
  });
}

// Draws the page, and draws it again when a filter changes.

function drawSections() {
  const shownTests = tests.filter(matchesFilters);
  const shownModels = models.filter(matchesFilters);
  drawBroken([...shownModels, ...shownTests]);
  drawTrend(shownTests);
  drawGrid(shownTests);
  drawFlakyTests(shownTests);
  drawIncidents(incidents.filter(matchesFilters));
  drawSlowModels(shownModels);
  drawUntestedModels(shownModels);
  drawTypeGuardCatches();
}

function drawReport() {
  // The chart measures its section, so this comes first.
  byId("report").hidden = false;
  setUpFilters(drawSections);
  setUpGridFocus();
  window.addEventListener("resize", () => drawTrend(tests.filter(matchesFilters)));
  drawLegend();
  drawFigures();
  drawOmissions();
  drawSections();
}

drawTitle();
if (data.last_run_at) {
  drawReport();
} else {
  byId("empty").hidden = false;
}
</script>
  </body>
</html>{% endraw %}{% endmacro %}
