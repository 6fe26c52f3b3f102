// The first view: the whole project, or the part of it that the filters let through.
import { deadlineList, deadlines } from "./deadlines.js";
import { byId, draw, element } from "./dom.js";
import {
  blockedAmong,
  brokenList,
  deadJobs,
  failedRunItem,
  failedRuns,
  itemList,
  typeFindingItem,
  typeFindings,
} from "./failures.js";
import { comparison, figureCards } from "./figures.js";
import { describeFilters, isFiltered, isSearching, matchesFilters, matchesIncident, matchesSearch } from "./filters.js";
import { dayGrid } from "./grid.js";
import { nothingBrokenText } from "./heading.js";
import { incidents } from "./incidents.js";
import { badge, plainLink, shortList } from "./labels.js";
import { allNodes, models, nodeOf, onlyCompared, tests } from "./nodes.js";
import { columnTable, costTable, noiseTable, untestedTable } from "./review_tables.js";
import { incidentTable, ownerTable, slowTable, warningTable } from "./tables.js";
import { shownTotals } from "./totals.js";
import { trendChart } from "./trend.js";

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

export function drawOverview() {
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
