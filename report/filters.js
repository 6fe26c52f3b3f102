// The search box, and the menus of models, owners and tags.
import { addressWith, FILTER_NAMES, readAddress } from "./address.js";
import { readRecords, splitList } from "./data.js";
import { byId } from "./dom.js";
import { joinFacts } from "./format.js";
import { incidents } from "./incidents.js";
import { models, subjectOf, tests } from "./nodes.js";

export const NO_OWNER = "(no owner)";

let chosen = readAddress();

// As in alerts, "@Finance" and "finance" are one owner, and each of several owners counts.
const ownerKey = (owner) => owner.toLowerCase().replace(/^@+/, "");
const ownerSpellings = new Map();

function spelledOnce(owner) {
  if (!ownerSpellings.has(ownerKey(owner))) {
    ownerSpellings.set(ownerKey(owner), owner);
  }
  return ownerSpellings.get(ownerKey(owner));
}

export function ownersOf(item) {
  const owners = new Set(splitList(item.owner).map(spelledOnce));
  return owners.size ? [...owners] : [NO_OWNER];
}

const MENUS = {
  model: (node) => (node.model ? [node.subject_kind ? `source:${node.model}` : node.model] : []),
  owner: ownersOf,
  // As in dbt's own selection, a test also has its model's tags.
  tag: (node) => splitList([node.tags, node.tested_tags ?? subjectOf(node).tags].join(",")),
};

export function isFiltered() {
  return FILTER_NAMES.some((name) => chosen[name].trim());
}

export function describeFilters() {
  return joinFacts(...FILTER_NAMES.map((name) => chosen[name].trim() && `${name} "${chosen[name].trim()}"`));
}

export const isSearching = () => Boolean(chosen.search.trim());

export function isChosenOwner(owner) {
  return !chosen.owner || owner === chosen.owner;
}

export function matchesSearch(node) {
  const text = [node.name, node.model, node.owner].join(" ").toLowerCase();
  const words = chosen.search.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word));
}

export function matchesFilters(node) {
  const matchesMenu = ([name, valuesOf]) => !chosen[name] || valuesOf(node).includes(chosen[name]);
  return (!chosen.search || matchesSearch(node)) && Object.entries(MENUS).every(matchesMenu);
}

// A resolved incident stays with whoever owned the node then.
export function matchesIncident({ node, owner }) {
  return matchesFilters(owner === node.owner ? node : { ...node, owner });
}

// The address decides. A value that no menu has, as from an old link, is added, so that the box shows what is in force.
export function applyAddress() {
  chosen = readAddress();
  chosen.owner &&= spelledOnce(chosen.owner);
  for (const name of FILTER_NAMES) {
    const box = byId(name);
    if (box.value !== chosen[name]) {
      box.value = chosen[name];
    }
    if (name in MENUS && box.selectedIndex < 0) {
      box.add(new Option(chosen[name], chosen[name], false, true));
    }
  }
  byId("clear").disabled = !isFiltered();
}

function fillMenu([name, valuesOf]) {
  const items = [...tests, ...models, ...readRecords("deadlines"), ...(name === "owner" ? incidents : [])];
  const values = [...new Set(items.flatMap(valuesOf))].sort(new Intl.Collator("en").compare);
  byId(name).append(new Option("All", ""), ...values.map((value) => new Option(value, value)));
}

export function setUpFilters(onChange) {
  function change(changes, isNewStep) {
    window.history[isNewStep ? "pushState" : "replaceState"](null, "", addressWith(changes));
    onChange();
  }

  Object.entries(MENUS).forEach(fillMenu);
  // One search is one step for Back, however many letters it has.
  byId("filters").addEventListener("input", ({ target }) => {
    change({ [target.id]: target.value }, target.id !== "search" || !chosen.search);
  });
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => {
    change(Object.fromEntries(FILTER_NAMES.map((name) => [name, ""])), true);
  });
}
