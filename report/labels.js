// Names that open their view, badges, and text that can be copied.
import { addressWith } from "./address.js";
import { splitList } from "./data.js";
import { button, element, joined, opener } from "./dom.js";
import { DOT, formatNumber } from "./format.js";
import { nodeOfUniqueId, subjectOf } from "./nodes.js";

// dbt's heading and macro trace.
const MESSAGE_CLUTTER = /^\w+ Error in .*\n|\n\s*(> in macro|compiled code at)[\s\S]*/g;
const MESSAGE_INDENT = /^ {2}/gm;
const BLOCKED_BY = /^Blocked by (\w+\.\w+\..*?)( and more)?$/;

// A long name wraps after an underscore or a dot, and is never cut.
export function wrappable(name) {
  const parts = (name ?? "").match(/[^_.]*[_.]+|[^_.]+/g) ?? [];
  return parts.map((part, index) => [index > 0 && element("wbr"), part]);
}

export function badge(text, style = "") {
  return element("span", { class: `badge ${style}` }, text.replaceAll("_", " "));
}

export function plainLink(node) {
  if (!node.id) {
    return element("span", { class: "name" }, node.name);
  }
  return element("a", { class: "name", href: addressWith({ node: node.id }) }, wrappable(node.name));
}

export function nameLink(node) {
  const kind = node.kind === "source" && badge("source");
  return element("span", {}, plainLink(node), kind, node.is_active === false && badge("removed"));
}

export function subjectLink(node) {
  const subject = subjectOf(node);
  return subject !== node && element("span", {}, "on ", nameLink(subject));
}

export function factLine(...facts) {
  return element("p", { class: "quiet" }, joined(facts, DOT));
}

// A button that gives way to the list of these items.
export function foldedList(label, items, before = "") {
  const unfold = (pressed) => {
    const list = element("span", {}, before, joined(items, ", "));
    pressed.after(list);
    pressed.hidden = true;
    return list;
  };
  return opener(label, unfold, { class: "more inline" });
}

// Up to `limit` of the items, and the others on request. Of `total`, some may not be on the page.
export function shortList(items, limit, total = items.length) {
  const rest = items.slice(limit);
  return [
    joined(items.slice(0, limit), ", "),
    rest.length > 0 && foldedList(`and ${formatNumber(rest.length)} more`, rest, ", "),
    total > items.length && ` and ${formatNumber(total - items.length)} that this page does not list`,
  ];
}

// `uniqueIds` are dbt's, separated by commas.
export function blockerLinks(uniqueIds) {
  return joined(splitList(uniqueIds).map(nodeOfUniqueId).map(nameLink), ", ");
}

// Without the clipboard, as on a plain http site, the text is selected instead.
async function copy(code, copyButton) {
  try {
    await navigator.clipboard.writeText(code.textContent);
    copyButton.textContent = "Copied";
  } catch {
    window.getSelection().selectAllChildren(code);
    copyButton.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => copyButton.replaceChildren("Copy"), 2000);
}

export function copyable(text) {
  const code = element("code", {}, text);
  const attributes = { class: "copy", "aria-label": `Copy ${text}` };
  const copyButton = button("Copy", (pressed) => copy(code, pressed), attributes);
  return element("span", {}, code, copyButton);
}

export function messageBlock(message) {
  const [, blockers, cut] = message?.match(BLOCKED_BY) ?? [];
  if (blockers) {
    return element("p", {}, "Blocked by ", blockerLinks(blockers), cut);
  }
  return message && element("pre", {}, message.replace(MESSAGE_CLUTTER, "").replace(MESSAGE_INDENT, "").trim());
}
