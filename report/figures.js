// The headline figures, and whether they are better or worse than in the period before.
import { data, sumOf } from "./data.js";
import { element } from "./dom.js";
import { isFiltered } from "./filters.js";
import { formatCount, formatDuration, formatNumber, formatPercent } from "./format.js";
import { resolutionOf } from "./incidents.js";

// A share that moved by less than a tenth of a point has not changed.
const SMALLEST_CHANGE = 0.001;
const TRENDS = {
  better: { title: "Better than", style: "p" },
  worse: { title: "Worse than", style: "f" },
  same: { title: "About the same as", style: "s" },
  mixed: { title: "Partly better and partly worse than", style: "w" },
};

const buildRate = (totals) => (totals.builds ? 1 - totals.failed_builds / totals.builds : null);

function changeOf(noun, now, before) {
  if (now === null || before === null) {
    return null;
  }
  const text = `${formatPercent(now)} of ${noun} passed, against ${formatPercent(before)}.`;
  if (Math.abs(now - before) < SMALLEST_CHANGE) {
    return { trend: "same", text };
  }
  return { trend: now > before ? "better" : "worse", text };
}

export function comparison({ period, before, daysWithResults }) {
  const earlier = data.days === 1 ? "the day before" : `the ${data.days} days before`;
  if (daysWithResults.before > 0 && 2 * daysWithResults.before < daysWithResults.period) {
    const few = formatCount(daysWithResults.before, "day");
    return element("p", { class: "quiet" }, `There are too few results to compare with ${earlier}: ${few}.`);
  }
  const changes = [
    changeOf("test runs", period.rate, before.rate),
    changeOf("builds", buildRate(period), buildRate(before)),
  ].filter(Boolean);
  if (!changes.length) {
    return element("p", { class: "quiet" }, `There are no results to compare with ${earlier}.`);
  }
  const moves = [...new Set(changes.map((change) => change.trend))].filter((trend) => trend !== "same");
  const { title, style } = TRENDS[moves.length > 1 ? "mixed" : (moves[0] ?? "same")];
  const details = changes.map((change) => ` ${change.text}`);
  return element("p", { class: `verdict ${style}` }, element("b", {}, `${title} ${earlier}.`), details);
}

function figureCard(label, value, note, isAlarming = false) {
  return element(
    "div",
    {},
    element("dt", {}, label),
    element("dd", { class: isAlarming ? "figure alarm" : "figure" }, value),
    element("dd", { class: "quiet" }, note),
  );
}

function brokenFigure({ broken, jobs, blocked }) {
  const kindOf = (node) => (node.is_test ? node.kind.replace("unit_", "") : "model");
  const counts = { test: 0, model: 0, source: 0, job: jobs.length };
  for (const node of broken) {
    counts[kindOf(node)] += 1;
  }
  const inferred = broken.filter((node) => node.is_inferred).length;
  const inProject = (data.tests.total_broken ?? 0) + (data.models.total_broken ?? 0) + inferred;
  const listed = isFiltered() ? broken.length : inProject;
  const total = listed + jobs.length + blocked.length;
  const kinds = Object.entries(counts).filter(([, count]) => count > 0);
  const muted = broken.filter((node) => node.muted_until).length;
  const parts = [
    ...kinds.map(([noun, count]) => formatCount(count, noun)),
    blocked.length && `${blocked.length} blocked`,
  ];
  const note = parts.filter(Boolean).join(", ") || "as last recorded";
  return figureCard("Broken now", formatNumber(total), [note, muted > 0 && ` (${muted} muted)`], total > 0);
}

function deadlineFigure(deadlines) {
  const met = sumOf(deadlines, (deadline) => deadline.metCount);
  const due = sumOf(deadlines, (deadline) => deadline.days.length);
  const missed = deadlines.filter((deadline) => !deadline.days.at(-1).isMet).length;
  const note = [
    `${formatNumber(met)} of ${formatNumber(due)}`,
    missed > 0 && element("div", {}, `${formatNumber(missed)} missed last time`),
  ];
  return figureCard("Deadlines met", formatPercent(met / due), note, missed > 0);
}

export function figureCards({ trouble, period, shownIncidents, shownDeadlines, flakyCount, testCount }) {
  const resolution = resolutionOf(shownIncidents);
  const runs = [
    `of ${formatCount(period.evaluated, "test run")}`,
    period.skipped > 0 && element("div", {}, `${formatNumber(period.skipped)} skipped`),
  ];
  return [
    brokenFigure(trouble),
    shownDeadlines.length > 0 && deadlineFigure(shownDeadlines),
    figureCard("Success rate", formatPercent(period.rate), runs),
    figureCard("Failed builds", formatNumber(period.failed_builds), `of ${formatCount(period.builds, "model build")}`),
    figureCard(
      "Mean time to resolve",
      formatDuration(resolution.meanSeconds),
      `${formatCount(resolution.count, "incident")} resolved`,
    ),
    figureCard("Flaky tests", formatNumber(flakyCount), `of ${formatCount(testCount, "test")}`),
  ];
}
