// Each step of the browser's history keeps the reader's place: what was opened, the focus, and how far down.
// The browser cannot restore that itself, because the view is drawn only after it has tried.

const SCROLL_PAUSE_MS = 150;

const shownView = () => document.querySelector("main:not([hidden])");
let pendingSave = null;

function savePosition() {
  const links = [...shownView().getElementsByTagName("a")];
  const position = {
    presses: [...shownView().getElementsByClassName("more")].map((opener) => Number(opener.dataset.presses ?? 0)),
    focused: links.indexOf(document.activeElement),
    scroll: window.scrollY,
  };
  window.history.replaceState(position, "");
}

// False if this step has no place yet.
export function restorePosition(position) {
  if (!position) {
    return false;
  }
  // A live list, since what a button opens can hold more of them.
  const openers = shownView().getElementsByClassName("more");
  position.presses.forEach((presses, index) => {
    for (let done = Number(openers[index]?.dataset.presses ?? 0); done < presses; done += 1) {
      openers[index]?.dispatchEvent(new Event("click"));
    }
  });
  shownView().getElementsByTagName("a")[position.focused]?.focus({ preventScroll: true });
  window.scrollTo(0, position.scroll);
  return true;
}

export function keepPositions() {
  window.history.scrollRestoration = "manual";
  document.addEventListener("click", savePosition);
  window.addEventListener("beforeunload", savePosition);
  window.addEventListener("scroll", () => {
    clearTimeout(pendingSave);
    pendingSave = setTimeout(savePosition, SCROLL_PAUSE_MS);
  });
  // By now the step is another one, whose place must not be overwritten.
  window.addEventListener("popstate", () => clearTimeout(pendingSave));
}
