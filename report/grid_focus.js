// Choosing a cell of a grid, by mouse, finger or keyboard, shows its details. They go below its row, and cover nothing.
import { dayAfterKey } from "./chart.js";
import { button, element } from "./dom.js";
import { formatDuration, formatFullDay, joinFacts } from "./format.js";
import { messageBlock } from "./labels.js";
import { nodesById } from "./nodes.js";
import { messagesOn, outcomeOn, outcomeWord, prunedWord, readingOf } from "./outcomes.js";

const dayOfCell = (cell) => [...cell.parentNode.children].indexOf(cell);

function closeDetail() {
  document.querySelector(".detail")?.remove();
  document.querySelector(".chosen")?.classList.remove("chosen");
}

function neighbourOf(cell, key) {
  const row = cell.closest(".row");
  const rows = { ArrowUp: row.previousSibling, ArrowDown: row.nextSibling };
  if (key in rows) {
    return rows[key]?.querySelector(".days").children[dayOfCell(cell)];
  }
  return cell.parentNode.children[dayAfterKey(dayOfCell(cell), key)];
}

// A cell can be too narrow for a finger.
function detailButtons(cell) {
  const step = (symbol, key, label) => button(symbol, () => neighbourOf(cell, key).focus(), { "aria-label": label });
  return element(
    "span",
    { class: "steps" },
    step("\u2039", "ArrowLeft", "Day before"),
    step("\u203a", "ArrowRight", "Day after"),
    button("\u2715", closeDetail, { "aria-label": "Close" }),
  );
}

function showDetail(cell) {
  const row = cell.closest(".row");
  const node = nodesById.get(row.dataset.id);
  const dayNumber = dayOfCell(cell);
  const { letter, passed, evaluated, skipped } = outcomeOn(node, dayNumber);
  const runs = evaluated > 1 && `${passed} of ${evaluated} runs passed`;
  const skips = skipped > 0 && evaluated > 0 && `${skipped} skipped`;
  const word = prunedWord(letter, dayNumber) ?? outcomeWord(node, letter);
  const age = node.kind === "source" ? readingOf(outcomeOn(node, dayNumber)).value : null;
  const lateness = age != null && `the newest row was ${formatDuration(age)} old`;
  const facts = element("p", {}, joinFacts(formatFullDay(dayNumber), word, runs, skips, lateness));
  const said = messagesOn(node, dayNumber).map((entry) => messageBlock(entry.message));

  closeDetail();
  cell.classList.add("chosen");
  row.append(element("div", { class: "detail", role: "status" }, detailButtons(cell), facts, said));
}

export function makeCellsChoosable(grid) {
  // The whole grid's cells are one tab stop, at first the newest day of the worst row.
  let tabStop = grid.querySelector(".days > :last-child");
  tabStop?.setAttribute("tabindex", 0);

  function onChoice({ target }) {
    if (target.matches(".cell")) {
      tabStop.tabIndex = -1;
      tabStop = target;
      tabStop.tabIndex = 0;
      showDetail(target);
      target.closest(".row").scrollIntoView({ block: "nearest" });
      target.scrollIntoView({ block: "nearest" });
    }
  }

  grid.addEventListener("focusin", onChoice);
  grid.addEventListener("click", onChoice);
  grid.addEventListener("keydown", (event) => {
    const neighbour = event.target.matches(".cell") && neighbourOf(event.target, event.key);
    if (neighbour) {
      event.preventDefault();
      neighbour.focus();
    }
  });
}

export function closeDetailOnEscape() {
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      document.activeElement.closest(".row:has(.detail)")?.querySelector(".chosen").focus();
      closeDetail();
    }
  });
}
