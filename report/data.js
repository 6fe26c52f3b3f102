// Reads the JSON that the report macro puts in the page.
import { byId } from "./dom.js";

export const data = JSON.parse(byId("data").textContent);

// To keep the page small, each list comes as column names and rows of values. An empty history has no lists.
export function readRecords(name) {
  const { columns, rows } = data[name] ?? { columns: [], rows: [] };
  return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
}

export function omittedFrom(name) {
  return (data[name].total ?? 0) - data[name].rows.length;
}

export function splitList(text) {
  const items = (text ?? "").split(",").map((item) => item.trim());
  return items.filter(Boolean);
}

export function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (!groups.has(key)) {
        groups.set(key, []);
      }
      groups.get(key).push(item);
    }
  }
  return groups;
}

export function sumOf(items, amountOf) {
  return items.reduce((sum, item) => sum + (amountOf(item) ?? 0), 0);
}
