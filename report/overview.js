// The first view: the whole project, or the part of it that the filters let through.
import { byId, draw } from "./dom.js";
import {
  brokenList,
  deadJobs,
  failedRunItem,
  failedRuns,
  itemList,
  typeFindingItem,
  typeFindings,
} from "./failures.js";
import { comparison, figureCards } from "./figures.js";
import { describeFilters, isFiltered, matchesFilters, matchesIncident, matchesSearch } from "./filters.js";
import { dayGrid } from "./grid.js";
import { nothingBrokenText } from "./heading.js";
import { incidents } from "./incidents.js";
import { models, nodeOf, onlyCompared, tests } from "./nodes.js";
import { flakyTable, incidentTable, ownerTable, slowTable, untestedTable, warningTable } from "./tables.js";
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
  draw(byId("slow"), slowTable(slow, emptyText("No model is slower than usual.")));
  draw(byId("untested"), untestedTable(untested, emptyText("Every model had a test run in the last 30 days.")));
  draw(byId("catches"), itemList(findings, typeFindingItem, emptyText("The type guard found nothing in this period.")));
}

function drawFailedRuns() {
  const shownRuns = failedRuns.filter(matchesSearch);
  byId("failed-runs").parentNode.hidden = !shownRuns.length;
  draw(byId("failed-runs"), itemList(shownRuns, failedRunItem, ""));
}

export function drawOverview() {
  const shownTests = tests.filter(matchesFilters);
  const shownModels = models.filter(matchesFilters);
  const shownNodes = [...shownModels, ...shownTests];
  const shownIncidents = incidents.filter(matchesIncident);
  const totals = shownTotals([...shownNodes, ...onlyCompared.filter(matchesFilters)]);
  const broken = shownNodes.filter((node) => node.broken_since);
  const warnings = shownNodes.filter((node) => node.is_active && (node.is_warning || node.has_unusual_rows));
  const flaky = shownTests.filter((test) => test.is_flaky && test.is_active);
  // As in alerts, a job that died concerns every owner, model and tag.
  const jobs = deadJobs.filter(matchesSearch);
  const counts = { flakyCount: flaky.length, testCount: shownTests.length };

  draw(byId("filtered"), isFiltered() && `Filtered by ${describeFilters()}. All figures count only what matches.`);
  draw(byId("comparison"), comparison(totals));
  draw(byId("figures"), figureCards({ broken, jobs, period: totals.period, shownIncidents, ...counts }));
  draw(byId("broken"), brokenList(broken, jobs, emptyText(nothingBrokenText())));
  byId("warnings").parentNode.hidden = !warnings.length;
  draw(byId("warnings"), warningTable(warnings, ""));
  draw(byId("trend"), trendChart(totals.days));
  draw(byId("owners"), ownerTable(shownNodes, shownIncidents, emptyText("No results in this period.")));
  draw(byId("grid"), dayGrid("Tests by day", shownTests, emptyText("No test ran in this period."), 20));
  draw(byId("flaky"), flakyTable(flaky, emptyText("No test is flaky.")));
  draw(byId("incidents"), incidentTable(shownIncidents, emptyText("No incidents in this period.")));
  drawModelSections(shownModels);
  drawFailedRuns();
}
