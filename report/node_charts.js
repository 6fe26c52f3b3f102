// One node's measurements and durations by day.
import { dayNumbers } from "./calendar.js";
import { dayBar, dayChart, dayLine } from "./chart.js";
import { formatDuration, formatNumber, formatPercent, joinFacts } from "./format.js";
import { outcomeOn, outcomeWord, readingOf, secondsOf } from "./outcomes.js";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const NUMBER = { format: formatNumber, formatTick: COMPACT.format };
const DURATION = { format: formatDuration, formatTick: formatDuration };
// Packed durations are exact to about 1%.
const ROUGH_DURATION = { ...DURATION, format: (seconds) => `about ${formatDuration(seconds)}` };
const SHARE = { format: formatPercent, formatTick: formatPercent };
const MONITOR_UNITS = { freshness_anomalies: DURATION, null_anomalies: SHARE };

// The next number up whose half is round too.
function roundUp(number) {
  const power = 10 ** Math.floor(Math.log10(number));
  return power * [1, 2, 4, 6, 8, 10].find((step) => step * power >= number * (1 - 1e-9));
}

function axisEnds(points) {
  const values = points.flatMap((point) => [point.value, point.low ?? 0, point.high ?? 0]);
  const lowest = Math.min(...values);
  const highest = Math.max(...values);
  return { bottom: lowest < 0 ? -roundUp(-lowest) : 0, top: highest > 0 ? roundUp(highest) : 1 };
}

function describePoint(node, point, unit) {
  if (!point) {
    return "nothing measured";
  }
  const band = point.high !== undefined && `expected ${unit.format(point.low)} to ${unit.format(point.high)}`;
  return joinFacts(unit.format(point.value), band, outcomeWord(node, point.letter));
}

function pointMarks(points, heightOf) {
  const banded = points.filter((point) => point.high !== undefined);
  const bands = banded.map((point) => dayBar(point.dayNumber, heightOf(point.low), heightOf(point.high), "band", 1));
  const styleOf = (point) => (point.letter === "p" ? null : point.letter);
  return [bands, dayLine(points.map((point) => ({ ...point, height: heightOf(point.value), style: styleOf(point) })))];
}

// Null if the node has no such value on any day.
function valueChart(node, label, unit, readValue) {
  const byDay = dayNumbers.map((dayNumber) => {
    const outcome = outcomeOn(node, dayNumber);
    const point = { dayNumber, letter: outcome.letter, ...readValue(outcome) };
    return point.value == null ? null : point;
  });
  const points = byDay.filter(Boolean);
  if (!points.length) {
    return null;
  }
  const chart = dayChart({
    label,
    ...axisEnds(points),
    formatTick: unit.formatTick,
    drawMarks: (heightOf) => pointMarks(points, heightOf),
    describeDay: (dayNumber) => describePoint(node, byDay[dayNumber], unit),
    firstDay: points.at(-1).dayNumber,
  });
  return { label, chart };
}

function failingRows(outcome) {
  return outcome.letter === "p" ? { value: 0, ...(outcome.reading && readingOf(outcome)) } : readingOf(outcome);
}

function measurementChart(node) {
  if (node.monitor) {
    return valueChart(node, "Observed, against the expected band", MONITOR_UNITS[node.monitor] ?? NUMBER, readingOf);
  }
  if (node.kind === "source") {
    return valueChart(node, "Age of the newest row", DURATION, readingOf);
  }
  if (node.is_test) {
    return node.kind === "test" && valueChart(node, "Failing rows", NUMBER, failingRows);
  }
  // An incremental run reports the rows that it wrote, which are not the table's size.
  const label = ["table", "seed"].includes(node.materialization) ? "Rows" : "Rows written";
  return (node.has_row_counts || node.kind === "seed") && valueChart(node, label, NUMBER, readingOf);
}

// Each has a `label` and a `chart`.
export function chartsOf(node) {
  const durations = valueChart(node, "Duration of the longest run", ROUGH_DURATION, (day) => ({
    value: secondsOf(day),
  }));
  return [measurementChart(node), durations].filter(Boolean);
}
