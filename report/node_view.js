// The view of one test, model, source or exposure.
import { addressWith } from "./address.js";
import { splitList } from "./data.js";
import { deadlineList, deadlines } from "./deadlines.js";
import { element, quietParagraph } from "./dom.js";
import { brokenList, factList, itemList, muteText, ownerText, typeFindingItem, typeFindings } from "./failures.js";
import { formatCount, formatDuration, formatFullDay } from "./format.js";
import { dayGrid } from "./grid.js";
import { incidents } from "./incidents.js";
import { badge, copyable, factLine, messageBlock, nameLink, shortList, subjectLink, wrappable } from "./labels.js";
import { lineagePicture } from "./lineage.js";
import { chartsOf } from "./node_charts.js";
import { isBlocked, parentsOf, stateOf, subjectOf, testsOf, troubleAbove } from "./nodes.js";
import { lastRunDayOf, messagesOf, outcomeOn } from "./outcomes.js";
import { columnList, untestedColumnsOf } from "./review_tables.js";
import { incidentTable, sizeText } from "./tables.js";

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

export function nodeView(node) {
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
