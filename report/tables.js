// The page's tables.
import { addressWith } from "./address.js";
import { groupBy, sumOf } from "./data.js";
import { element } from "./dom.js";
import { isChosenOwner, ownersOf } from "./filters.js";
import { DASH, formatAge, formatCount, formatDuration, formatNumber, formatPercent, formatTime } from "./format.js";
import { resolutionOf } from "./incidents.js";
import { messageBlock, nameLink, subjectLink } from "./labels.js";
import { lastWarnings } from "./outcomes.js";
import { pagedList } from "./paging.js";
import { totalsOf } from "./totals.js";

function nameAndSubject(node) {
  return [nameLink(node), element("span", { class: "quiet" }, subjectLink(node))];
}

export const NAME_COLUMN = { label: "Name", contentOf: nameAndSubject, wraps: true };
export const OWNER_COLUMN = { label: "Owner", contentOf: (item) => item.owner, wraps: true };

// On a phone the header is hidden, and each cell shows its data-label instead.
function tableCell(column, item) {
  const attributes = { "data-label": column.label, class: column.wraps ? "" : "tight" };
  return element("td", attributes, column.contentOf(item) ?? DASH);
}

export function pagedTable(items, whenEmpty, columns, printSize) {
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

export function ownerTable(nodes, someIncidents, whenEmpty) {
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

export function sizeText(model) {
  const usual = model.typical_rows == null ? "" : `; usual is about ${formatNumber(model.typical_rows)}`;
  return model.last_rows != null && `${formatCount(model.last_rows, "row")}${usual}`;
}

function warningText(node) {
  if (node.warning_age_seconds != null) {
    return `The newest row was ${formatDuration(node.warning_age_seconds)} old when checked`;
  }
  return node.has_unusual_rows ? sizeText(node) : lastWarnings.get(node.id);
}

export function warningTable(nodes, whenEmpty) {
  const columns = [NAME_COLUMN, { label: "Says", contentOf: warningText, wraps: true }, OWNER_COLUMN];
  return pagedTable(nodes, whenEmpty, columns);
}

function timeToResolve(incident) {
  if (incident.isOpen) {
    return element("b", {}, `Open for ${formatAge(incident.openedAt)}`);
  }
  return incident.secondsToResolve === null ? "Downgraded" : formatDuration(incident.secondsToResolve);
}

export function incidentTable(someIncidents, whenEmpty) {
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

export function slowTable(slowModels, whenEmpty) {
  return pagedTable(slowModels, whenEmpty, [
    NAME_COLUMN,
    { label: "Last run", contentOf: (model) => formatDuration(model.last_seconds) },
    { label: "Usually", contentOf: (model) => formatDuration(model.typical_seconds) },
  ]);
}
