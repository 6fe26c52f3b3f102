// The view of one test, model, source or exposure.
import { addressWith } from "./address.js";
import { splitList } from "./data.js";
import { element, joined, quietParagraph } from "./dom.js";
import { brokenList, factList, itemList, muteText, ownerText, typeFindingItem, typeFindings } from "./failures.js";
import { formatCount, formatDuration, formatFullDay } from "./format.js";
import { dayGrid } from "./grid.js";
import { messagesOf } from "./grid_focus.js";
import { incidents } from "./incidents.js";
import { badge, copyable, factLine, messageBlock, nameLink, shortList, subjectLink, wrappable } from "./labels.js";
import { lineagePicture } from "./lineage.js";
import { chartsOf } from "./node_charts.js";
import { nodeOfCause, parentsOf, stateOf, subjectOf, testsOf } from "./nodes.js";
import { incidentTable, sizeText } from "./tables.js";

function section(title, ...content) {
  return element("section", {}, element("h2", {}, title), content);
}

function blockersText(node) {
  const blockers = splitList(node.blocked_by).map((uniqueId) => {
    const blocker = nodeOfCause(uniqueId);
    return blocker ? nameLink(blocker) : uniqueId;
  });
  return blockers.length > 0 && joined(blockers, ", ");
}

function nodeSummary(node) {
  const state = (node.cells !== undefined || node.broken_since || testsOf(node).length > 0) && stateOf(node);
  const badges = [state && badge(state.word, state.style), node.is_flaky && badge("flaky", "w")];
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
      "Blocked by": blockersText(node),
      Muted: !node.broken_since && muteText(node),
    }),
  );
}

// With `quote: true`, a test's column is stored in the warehouse's quotes.
const plainColumns = (text) => text.toLowerCase().replace(/["`]/g, "");

function untestedColumns(node) {
  const tested = `,${plainColumns(node.tested_columns ?? "")},`;
  const untested = node.declared_columns.filter((column) => !tested.includes(`,${plainColumns(column)},`));
  const share = `${untested.length} of ${formatCount(node.declared_columns.length, "declared column")}`;
  const names = untested.map((column) => element("code", {}, column));
  return section(
    "Columns without a test",
    quietParagraph(`${share} had no test run in the last 30 days.`),
    element("p", { id: "untested-columns" }, joined(names, ", ")),
  );
}

function messageItem({ days, message }) {
  const newestFirst = days.toSorted((first, second) => second - first).map(formatFullDay);
  return element("div", { class: "item" }, quietParagraph(shortList(newestFirst, 8)), messageBlock(message));
}

function historySections(node, family) {
  const withResults = family.filter((member) => member.cells);
  const charts = chartsOf(node).map(({ label, chart }) => section(label, chart));
  const ownMessages = messagesOf(node).toSorted((first, second) => Math.max(...second.days) - Math.max(...first.days));
  const findings = typeFindings.filter((cause) => cause.id === node.id);
  const ownIncidents = incidents.filter((incident) => family.includes(incident.node));
  return [
    section("History", dayGrid("Results by day", withResults, "No results in this period.", 20)),
    charts.length > 0 && element("div", { class: "pair" }, charts),
    ownMessages.length > 0 && section("Messages", itemList(ownMessages, messageItem)),
    findings.length > 0 && section("Type guard findings", itemList(findings, typeFindingItem)),
    section("Incidents", incidentTable(ownIncidents, "No incidents in this period.")),
  ];
}

export function nodeView(node) {
  const back = element("a", { class: "back", href: addressWith({ node: "" }) }, "\u2190 Overview");
  if (!node) {
    return [
      back,
      section("Not in this report", quietParagraph("The link names something that this page does not hold.")),
    ];
  }
  const family = [node, ...testsOf(node)];
  const broken = family.filter((member) => member.broken_since);
  const picture = !broken.length && lineagePicture(subjectOf(node));
  return [
    back,
    nodeSummary(node),
    broken.length > 0 && section("Broken now", brokenList(broken, [])),
    node.kind !== "exposure" && historySections(node, family),
    node.declared_columns?.length > 0 && "is_tested" in node && untestedColumns(node),
    picture && section("Downstream", picture),
  ];
}
