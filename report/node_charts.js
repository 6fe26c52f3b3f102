// One node's measurements and durations by day.
import { dayNumbers } from "./calendar.js";
import { dayBar, dayChart, dayDots, dayLine } from "./chart.js";
import { quietParagraph } from "./dom.js";
import { durationUnit, formatDuration, formatNumber, joinFacts } from "./format.js";
import { messagesOn, outcomeOn, outcomeWord, readingOf, secondsOf } from "./outcomes.js";

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });
// `tickUnit` gives the size and the name of the unit in which an axis of this length has round labels.
const NUMBER = { format: formatNumber, tickUnit: () => ({ size: 1, suffix: "" }) };
const SHARE = { format: PERCENT.format, tickUnit: () => ({ size: 0.01, suffix: "%" }) };
const DURATION = {
  format: formatDuration,
  tickUnit: (seconds) => ({ size: durationUnit(seconds).seconds, suffix: ` ${durationUnit(seconds).name}` }),
};
// Packed durations are exact to about 1%.
const ROUGH_DURATION = { ...DURATION, format: (seconds) => `about ${formatDuration(seconds)}` };
// An axis reaches at most this many times as far as most days do.
const LONGEST_REACH = 5;

// The next number up whose half is round too.
function roundUp(number) {
  const power = 10 ** Math.floor(Math.log10(number));
  return power * [1, 2, 4, 6, 8, 10].find((step) => step * power >= number * (1 - 1e-9));
}

// A spike that would flatten all other days is left beyond the axis.
function axisOf(points, unit) {
  const valuesOf = (point) => [point.value, point.low ?? 0, point.high ?? 0];
  const sizes = points.map((point) => Math.max(...valuesOf(point).map(Math.abs))).filter(Boolean);
  const usualSize = sizes.sort((first, second) => first - second)[Math.floor(0.75 * (sizes.length - 1))] ?? 0;
  const values = points.flatMap(valuesOf).filter((value) => Math.abs(value) <= LONGEST_REACH * usualSize);
  const [lowest, highest] = [Math.min(0, ...values), Math.max(0, ...values)];
  const { size, suffix } = unit.tickUnit(Math.max(highest, -lowest));
  const end = size * roundUp(Math.max(highest, -lowest) / size || 1);
  return {
    bottom: lowest < 0 ? -end : 0,
    top: lowest < 0 && highest === 0 ? 0 : end,
    formatTick: (value) => COMPACT.format(value / size) + suffix,
  };
}

function describePoint(node, point, unit) {
  if (!point) {
    return "nothing measured";
  }
  const { letter } = outcomeOn(node, point.dayNumber);
  const band = point.high !== undefined && `expected ${unit.format(point.low)} to ${unit.format(point.high)}`;
  return joinFacts(
    point.sentence ?? joinFacts(unit.format(point.value), band, point.isLearning && "no usual range yet"),
    outcomeWord(node, point.letter),
    letter !== point.letter && `another run ${outcomeWord(node, letter)}`,
  );
}

const mixesGroups = (node, points) => node.groups && "sentence" in points[0];

function pointMarks(node, points, heightOf) {
  const banded = points.filter((point) => point.high !== undefined);
  const bands = banded.map((point) => dayBar(point.dayNumber, heightOf(point.low), heightOf(point.high), "band", 1));
  const styleOf = (point) => (point.letter === "p" ? point.isLearning && "partial" : point.letter) || null;
  const marks = points.map((point) => ({ ...point, height: heightOf(point.value), style: styleOf(point) }));
  return [bands, mixesGroups(node, points) ? dayDots(marks) : dayLine(marks)];
}

function chartNote(node, points, axis, unit) {
  const beyond = points.filter(({ value }) => value > axis.top || value < axis.bottom);
  const furthest = beyond.map((point) => point.value).sort((first, second) => Math.abs(second) - Math.abs(first))[0];
  const notes = [
    mixesGroups(node, points) && `Each dot is the ${node.groups} that was furthest off in that run. `,
    points.some((point) => point.isLearning) && "At a hollow dot, it was still learning or did not judge. ",
    beyond.length > 0 && `A value beyond the axis, such as ${unit.format(furthest)}, is drawn at its edge.`,
  ];
  return notes.some(Boolean) && quietParagraph(notes);
}

// Null if the node has no such value on any day.
function valueChart(node, label, unit, readValue) {
  const byDay = dayNumbers.map((dayNumber) => {
    const outcome = outcomeOn(node, dayNumber);
    const point = { dayNumber, letter: outcome.letter, ...readValue(outcome, dayNumber) };
    return point.value == null ? null : point;
  });
  const points = byDay.filter(Boolean);
  if (!points.length) {
    return null;
  }
  const axis = axisOf(points, unit);
  const chart = dayChart({
    label,
    ...axis,
    drawMarks: (heightOf) => pointMarks(node, points, heightOf),
    describeDay: (dayNumber) => describePoint(node, byDay[dayNumber], unit),
    firstDay: points.at(-1).dayNumber,
  });
  return { label, chart: [chart, chartNote(node, points, axis, unit)] };
}

function failingRows(outcome) {
  return outcome.letter === "p" && !outcome.reading ? { value: 0 } : readingOf(outcome);
}

// A run is about an earlier day or hour, and perhaps one group. The monitor's own sentence says which.
function monitorChart(node) {
  const [label, unit] = {
    freshness_anomalies: ["Age of the newest row", DURATION],
    null_anomalies: [`Share of nulls in ${node.measure ?? "the column"}`, SHARE],
    metric_anomalies: [node.measure ?? "The metric", NUMBER],
  }[node.monitor] ?? ["Rows", NUMBER];
  return valueChart(node, `${label}, by day of the run`, unit, (outcome, dayNumber) => {
    const reading = readingOf(outcome);
    const [said, ...others] = messagesOn(node, dayNumber);
    const sentence = reading.letter === outcome.letter && !others.length ? said?.message : null;
    return { ...reading, sentence, isLearning: reading.high === undefined };
  });
}

function measurementChart(node) {
  if (node.monitor === "schema_changes") {
    return valueChart(node, "Changed columns", NUMBER, failingRows);
  }
  if (node.monitor) {
    return monitorChart(node);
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
