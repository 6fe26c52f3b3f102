// Draws a long list a page at a time, under a "Show more" button. On paper it says what it leaves out.
import { element, opener, quietParagraph } from "./dom.js";
import { formatNumber } from "./format.js";

const LATER_PAGE_SIZE = 100;

// Each item's element goes into `container`. `wrap` puts the container into a larger element, such as a table.
// The first `printSize` items are always printed.
export function pagedList({ items, whenEmpty, firstPageSize, printSize = 0, drawItem, container, wrap }) {
  if (!items.length) {
    return quietParagraph(whenEmpty);
  }

  const more = opener("", () => showUpTo(shown + LATER_PAGE_SIZE));
  const leftOut = element("p", { class: "quiet print-only" });
  let shown = 0;

  function showUpTo(count) {
    const added = items.slice(shown, count).map(drawItem);
    container.append(...added);
    shown += added.length;
    const remaining = formatNumber(items.length - shown);
    more.textContent = `Show more (${remaining} left)`;
    leftOut.textContent = `Not printed: ${remaining} more of ${formatNumber(items.length)}.`;
    more.hidden = shown === items.length;
    leftOut.hidden = more.hidden;
    return added[0];
  }

  const list = element("div", { class: "paged" }, wrap ? wrap(container) : container, more, leftOut);
  list.addEventListener("expand", () => showUpTo(printSize));
  showUpTo(firstPageSize);
  return list;
}

export function setUpPrinting() {
  window.addEventListener("beforeprint", () => {
    for (const list of document.querySelectorAll(".paged")) {
      list.dispatchEvent(new Event("expand"));
    }
  });
}
