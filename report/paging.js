// Draws a long list a page at a time, under a "Show more" button. On paper it says what it leaves out.
import { button, element, quietParagraph } from "./dom.js";
import { formatNumber } from "./format.js";

const LATER_PAGE_SIZE = 100;

// Each item's element goes into `container`. `wrap` puts the container into a larger element, such as a table.
// The first `printSize` items are always printed.
export function pagedList({ items, whenEmpty, firstPageSize, printSize = 0, drawItem, container, wrap }) {
  if (!items.length) {
    return quietParagraph(whenEmpty);
  }

  const more = button("", () => showUpTo(shown + LATER_PAGE_SIZE), { class: "more" });
  const leftOut = element("p", { class: "quiet print-only" });
  let shown = 0;

  function showUpTo(count) {
    const added = items.slice(shown, count);
    container.append(...added.map(drawItem));
    shown += added.length;
    const remaining = formatNumber(items.length - shown);
    more.textContent = `Show more (${remaining} left)`;
    leftOut.textContent = `Not printed: ${remaining} more of ${formatNumber(items.length)}.`;
    more.hidden = shown === items.length;
    leftOut.hidden = more.hidden;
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
