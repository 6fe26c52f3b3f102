// The lists for a weekly review: what costs most, which tests are noise, and what has no test.
import { sumOf } from "./data.js";
import { element } from "./dom.js";
import { formatBytes, formatDuration, formatPercent, joinFacts } from "./format.js";
import { shortList, wrappable } from "./labels.js";
import { NAME_COLUMN, OWNER_COLUMN, pagedTable } from "./tables.js";

// Of a test's last ten runs.
const NOISY_WARNINGS = 5;

// The bytes decide where the warehouse reports them, since they are then what is billed.
export function costTable(someModels, whenEmpty) {
  const built = someModels.filter((model) => model.total_seconds > 0);
  const hasBytes = built.some((model) => model.total_bytes > 0);
  const costOf = (model) => (hasBytes ? model.total_bytes : model.total_seconds) ?? 0;
  const allCost = sumOf(built, costOf);
  const bytesOf = (model) => (model.total_bytes == null ? null : formatBytes(model.total_bytes));
  const columns = [
    NAME_COLUMN,
    { label: "Build time", contentOf: (model) => formatDuration(model.total_seconds) },
    hasBytes && { label: "Processed", contentOf: bytesOf },
    { label: "Share", contentOf: (model) => formatPercent(costOf(model) / allCost) },
  ];
  const ordered = built.toSorted(
    (first, second) => costOf(second) - costOf(first) || second.total_seconds - first.total_seconds,
  );
  return pagedTable(ordered, whenEmpty, columns.filter(Boolean));
}

export function noiseTable(someTests, whenEmpty) {
  const keepsWarning = (test) => test.recent_warnings >= NOISY_WARNINGS;
  const noiseOf = (test) =>
    joinFacts(test.is_flaky && "Flaky", keepsWarning(test) && `Warned ${test.recent_warnings} times`);
  return pagedTable(someTests.filter(noiseOf), whenEmpty, [
    NAME_COLUMN,
    OWNER_COLUMN,
    { label: "Noise", contentOf: noiseOf },
    { label: "Success rate", contentOf: (test) => formatPercent(test.rate) },
  ]);
}

export function untestedTable(untestedModels, whenEmpty) {
  return pagedTable(untestedModels, whenEmpty, [NAME_COLUMN, OWNER_COLUMN]);
}

// With `quote: true`, a test's column is stored in the warehouse's quotes.
const plainColumns = (text) => text.toLowerCase().replace(/["`]/g, "");

export function untestedColumnsOf(model) {
  const tested = `,${plainColumns(model.tested_columns ?? "")},`;
  return (model.declared_columns ?? []).filter((column) => !tested.includes(`,${plainColumns(column)},`));
}

export function columnList(columns, limit) {
  const names = columns.map((column) => element("code", {}, wrappable(column)));
  return shortList(names, limit);
}

export function columnTable(someModels, whenEmpty) {
  const rows = someModels.map((model) => ({ model, columns: untestedColumnsOf(model) }));
  rows.sort((first, second) => second.columns.length - first.columns.length);
  const withUntested = rows.filter((row) => row.columns.length > 0);
  return pagedTable(withUntested, whenEmpty, [
    { ...NAME_COLUMN, contentOf: (row) => NAME_COLUMN.contentOf(row.model) },
    { label: "Columns", contentOf: (row) => columnList(row.columns, 4), wraps: true },
  ]);
}
