// Draws the page, and draws it again when a filter changes.
import { data, incidents, models, tests } from "./data.js";
import { byId } from "./dom.js";
import { drawBroken, drawTypeGuardCatches } from "./failures.js";
import { matchesFilters, setUpFilters } from "./filters.js";
import { drawGrid, drawLegend } from "./grid.js";
import { setUpGridFocus } from "./grid_focus.js";
import { drawFigures, drawOmissions, drawTitle } from "./overview.js";
import { drawFlakyTests, drawIncidents, drawSlowModels, drawUntestedModels } from "./tables.js";
import { drawTrend } from "./trend.js";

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
