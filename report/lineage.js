// A small picture of what lies downstream of a node, by the shortest paths, with those to exposures first.
import { element, svgElement } from "./dom.js";
import { formatNumber } from "./format.js";
import { foldedList, nameLink, plainLink } from "./labels.js";
import { childrenOf, parentsOf, stateOf } from "./nodes.js";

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
export function lineagePicture(root) {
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
