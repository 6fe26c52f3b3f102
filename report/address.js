// The view and the filters live after the # of the address, so that a link, a reload and Back all work.

export const FILTER_NAMES = ["search", "model", "owner", "tag"];

export function readAddress() {
  const parameters = new URLSearchParams(window.location.hash.slice(1));
  return Object.fromEntries(["node", "section", ...FILTER_NAMES].map((name) => [name, parameters.get(name) ?? ""]));
}

// A section is only where a link lands, so the next address leaves it out.
export function addressWith(changes) {
  const entries = Object.entries({ ...readAddress(), section: "", ...changes });
  return `#${new URLSearchParams(entries.filter(([, value]) => value))}`;
}
