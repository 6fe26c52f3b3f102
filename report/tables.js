// The four tables: flaky tests, incidents, slow models and untested models.
import { element, nameLabel } from "./dom.js";
import { DASH, formatAge, formatDuration, formatPercent, formatTime } from "./format.js";
import { drawPaged } from "./paging.js";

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

export function drawFlakyTests(shownTests) {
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

export function drawIncidents(shownIncidents) {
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

export function drawSlowModels(shownModels) {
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

export function drawUntestedModels(shownModels) {
  drawTable({
    id: "untested",
    items: shownModels.filter((model) => !model.is_tested && model.resource_type !== "seed"),
    whenEmpty: "Every model had a test run in the last 30 days.",
    columns: [MODEL_COLUMN, OWNER_COLUMN],
  });
}
