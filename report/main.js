// Draws the view that the address names, and draws again when the address changes.
import { addressWith, readAddress } from "./address.js";
import { drawContents, goToSection } from "./contents.js";
import { data } from "./data.js";
import { byId, draw } from "./dom.js";
import { applyAddress, setUpFilters } from "./filters.js";
import { joinFacts } from "./format.js";
import { closeDetailOnEscape } from "./grid_focus.js";
import { drawHeading } from "./heading.js";
import { nodeView } from "./node_view.js";
import { nodesById } from "./nodes.js";
import { drawOverview } from "./overview.js";
import { setUpPrinting } from "./paging.js";
import { keepPositions, restorePosition } from "./position.js";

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
