// Draws a grid of nodes by day. Its cells share the width that there is, so every day shows, on paper too.
import { dayNumbers } from "./calendar.js";
import { dayAxis } from "./chart.js";
import { data } from "./data.js";
import { element } from "./dom.js";
import { formatFullDay, formatPercent } from "./format.js";
import { makeCellsChoosable } from "./grid_focus.js";
import { nameLink, subjectLink } from "./labels.js";
import { isBlocked } from "./nodes.js";
import { OUTCOMES, outcomeOn, prunedWord } from "./outcomes.js";
import { pagedList } from "./paging.js";

const dayNames = dayNumbers.map(formatFullDay);

function gridCell(node, dayNumber) {
  const { letter } = outcomeOn(node, dayNumber);
  const { symbol, word } = OUTCOMES[letter];
  const label = `${dayNames[dayNumber]} ${prunedWord(letter, dayNumber) ?? word}`;
  return element("span", { class: `cell ${letter}`, role: "gridcell", tabindex: -1, "aria-label": label }, symbol);
}

// Tests of different models can share a name, so the model is added unless the name holds it.
function rowHeading(node) {
  const namesSubject = node.name.includes(node.model?.replaceAll(".", "_"));
  const subject = !namesSubject && subjectLink(node);
  const note = subject && element("span", { class: "quiet" }, " ", subject);
  return element("div", { role: "rowheader" }, nameLink(node), note);
}

function gridRow(node) {
  const cells = dayNumbers.map((dayNumber) => gridCell(node, dayNumber));
  const days = element("div", { class: "days" }, cells);
  const blocked = isBlocked(node) && element("div", { class: "quiet" }, "blocked");
  const rate = element("div", { class: "rate", role: "gridcell" }, formatPercent(node.rate), blocked);
  return element("div", { class: "row", role: "row", "data-id": node.id }, rowHeading(node), days, rate);
}

function legend() {
  const entries = Object.entries(OUTCOMES).map(([letter, { symbol, word }]) =>
    element("span", {}, element("span", { class: `key ${letter}` }, symbol), word),
  );
  return element("p", { class: "legend" }, entries);
}

export function dayGrid(label, nodes, whenEmpty, firstPageSize) {
  const body = element("div", { class: "grid", role: "grid", "aria-label": label, style: `--days: ${data.days}` });
  const head = element("div", { class: "row head" }, element("div"), dayAxis(), element("div", {}, "Passed"));
  const grid = pagedList({
    items: nodes,
    whenEmpty,
    firstPageSize,
    printSize: nodes.findLastIndex((node) => node.broken_since) + 1,
    drawItem: gridRow,
    container: body,
    wrap: () => [legend(), element("div", { class: "sheet" }, element("div", { class: "dates" }, head), body)],
  });
  makeCellsChoosable(body);
  return grid;
}
