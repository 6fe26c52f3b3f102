// The chart of the daily success rate, with the skips and failed builds that the rate does not show.
import { lastPrunedDay } from "./calendar.js";
import { dayBar, dayChart, dayLine } from "./chart.js";
import { quietParagraph } from "./dom.js";
import { formatCount, formatNumber, formatPercent, joinFacts } from "./format.js";

// How far below 100% the axis may reach. Each gives round labels.
const AXIS_SPANS = [0.02, 0.04, 0.1, 0.2, 0.4, 1];

const hasResults = (day) => day.evaluated + day.skipped + day.builds > 0;

function describeTotals(day, dayNumber) {
  if (!hasResults(day)) {
    return dayNumber <= lastPrunedDay ? "pruned" : "no results";
  }
  return joinFacts(
    day.evaluated ? `${formatPercent(day.rate)} of ${formatCount(day.evaluated, "test run")} passed` : "no test ran",
    day.skipped && `${formatNumber(day.skipped)} skipped`,
    day.failed_builds && formatCount(day.failed_builds, "failed build"),
  );
}

// The smallest count still gets a bar that can be seen.
function countStrip(label, counts, style) {
  const largest = Math.max(...counts);
  const barOf = (count, dayNumber) => count > 0 && dayBar(dayNumber, 100, 70 - (70 * count) / largest, style);
  return { label, bars: counts.map(barOf) };
}

// A day with skips or a failed build is marked, so that its 100% does not pass for a clean day.
function dotStyle(day) {
  if (day.failed_builds) {
    return "f";
  }
  return day.skipped ? "partial" : null;
}

export function trendChart(days) {
  if (!days.some(hasResults)) {
    return quietParagraph("No results in this period.");
  }
  const rated = days.map((day, dayNumber) => ({ ...day, dayNumber })).filter((day) => day.evaluated);
  const lowestRate = Math.min(1, ...rated.map((day) => day.rate));
  const skips = days.map((day) => day.skipped);
  const outages = days.map((day) => day.failed_builds);
  return dayChart({
    label: `Daily success rate, lowest ${formatPercent(rated.length ? lowestRate : null)}`,
    bottom: 1 - AXIS_SPANS.find((span) => 1 - span <= lowestRate),
    top: 1,
    formatTick: formatPercent,
    drawMarks: (heightOf) =>
      dayLine(rated.map((day) => ({ ...day, height: heightOf(day.rate), style: dotStyle(day) }))),
    describeDay: (dayNumber) => describeTotals(days[dayNumber], dayNumber),
    firstDay: days.findLastIndex(hasResults),
    strips: [countStrip("Skips", skips, "s"), countStrip("Outages", outages, "f")],
  });
}
