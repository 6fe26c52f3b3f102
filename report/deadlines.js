// Was the data ready on time? Each deadline's days, and for a missed one, why.
import { afterStart, parseTime, SECONDS_PER_DAY } from "./calendar.js";
import { dayBar, dayChart, dayDots } from "./chart.js";
import { data, readRecords } from "./data.js";
import { element, joined } from "./dom.js";
import { failedRuns, itemList, ownerText } from "./failures.js";
import { formatClock, formatCount, formatDuration, formatFullDay, formatPercent, joinFacts } from "./format.js";
import { badge, factLine, nameLink } from "./labels.js";
import { nodeOf, nodesById, parentsOf } from "./nodes.js";
import { outcomeOn, secondsOf } from "./outcomes.js";
import { pagedList } from "./paging.js";

const TWO_HOURS = 2 * 60 * 60;

// A day is numbered by its date in the deadline's zone. `dueBy` is a time of that day, `due` is in seconds from the
// start of the period, and `delay` is from then until the data was ready, if it ever was.
function unpackDeadline(record) {
  const days = record.packed.split(";").map((packed) => {
    const fields = packed.split(",");
    const [dayNumber, dueBy, due, delay] = fields.slice(0, 4).map((field) => (field ? Number(field) : null));
    const [failedId, lastId] = fields.slice(4);
    return { dayNumber, dueBy, due, delay, failedId, lastId, isMet: delay !== null && delay <= 0 };
  });
  days.sort((first, second) => first.dayNumber - second.dayNumber);
  const node = nodesById.get(record.id) ?? { name: record.name };
  return { ...record, node, model: node.model, days, metCount: days.filter((day) => day.isMet).length };
}

export const deadlines = readRecords("deadlines").map(unpackDeadline);

// The models up to `node` that took longest, one after the other. `known` spares working one out twice.
function slowestChain(node, dayNumber, known = new Map()) {
  if (!known.has(node)) {
    const above = parentsOf(node).map((parent) => slowestChain(parent, dayNumber, known));
    const [slowest = { steps: [], seconds: 0 }] = above.sort((first, second) => second.seconds - first.seconds);
    const seconds = node.is_test ? null : secondsOf(outcomeOn(node, dayNumber));
    const steps = seconds === null ? slowest.steps : [...slowest.steps, { node, seconds }];
    known.set(node, { steps, seconds: slowest.seconds + (seconds ?? 0) });
  }
  return known.get(node);
}

// The chain ends at the table that was ready last. Each model counts with its longest run of that day.
function chainText(day) {
  const { steps, seconds } = slowestChain(
    nodeOf({ id: day.lastId }),
    Math.floor((day.due + day.delay) / SECONDS_PER_DAY),
  );
  const chain = steps.map((step) => element("span", {}, nameLink(step.node), ` (${formatDuration(step.seconds)})`));
  return [
    steps.length > 0 && [`The slowest chain took about ${formatDuration(seconds)}: `, joined(chain, " \u2192 "), ". "],
    seconds < day.delay && "That is less than the delay, so the run started late or had to wait.",
  ];
}

function diedOn(day) {
  const start = afterStart(day.due - day.dueBy);
  const end = afterStart(day.due + (day.delay ?? SECONDS_PER_DAY - day.dueBy));
  return failedRuns.find((run) => parseTime(run.executed_at) >= start && parseTime(run.executed_at) < end);
}

function reasonFor(deadline, day) {
  if (day.failedId) {
    return [nameLink(nodeOf({ id: day.failedId })), " failed."];
  }
  const deadRun = diedOn(day);
  if (deadRun) {
    return `${deadRun.name} could not run.`;
  }
  if (day.delay === null) {
    return deadline.node.kind === "exposure" ? "Not all that it reads was built." : "No run built it.";
  }
  return chainText(day);
}

function dayText(day) {
  if (day.delay === null) {
    return "not ready";
  }
  const margin = `${formatDuration(Math.abs(day.delay))} ${day.isMet ? "early" : "late"}`;
  return joinFacts(`ready at ${formatClock(Math.max(day.dueBy + day.delay, 0))}`, margin);
}

// A day that was never ready is a bar. In a zone that is ahead of UTC, the chart can end a day later.
function readinessChart({ name, days }) {
  const shift = Math.max(0, days.at(-1).dayNumber - (data.days - 1));
  const points = days.map((day) => ({ ...day, dayNumber: day.dayNumber - shift })).filter((day) => day.dayNumber >= 0);
  const ready = points.filter((day) => day.delay !== null);
  const times = [...days.map((day) => day.dueBy), ...ready.map((day) => day.dueBy + day.delay)];
  const bottom = Math.max(0, TWO_HOURS * Math.floor((Math.min(...times) - 1) / TWO_HOURS));
  const drawMarks = (heightOf) => [
    points.map((day) => dayBar(day.dayNumber, heightOf(day.dueBy), 100, "band", 1)),
    points.map((day) => day.delay === null && dayBar(day.dayNumber, 0, heightOf(day.dueBy), "f", 0.3)),
    dayDots(ready.map((day) => ({ ...day, height: heightOf(day.dueBy + day.delay), style: day.isMet ? null : "f" }))),
  ];
  const describeDay = (dayNumber) => {
    const day = points.find((point) => point.dayNumber === dayNumber);
    return day ? dayText(day) : "no deadline has passed";
  };
  return dayChart({
    label: `When ${name} was ready`,
    bottom,
    top: TWO_HOURS * Math.ceil((Math.max(...times) + 1) / TWO_HOURS),
    formatTick: formatClock,
    drawMarks,
    describeDay,
    firstDay: points.at(-1)?.dayNumber ?? 0,
    shift,
  });
}

function missedDays(deadline) {
  const drawItem = (day) =>
    element("p", {}, element("b", {}, formatFullDay(day.dayNumber)), `: ${dayText(day)}. `, reasonFor(deadline, day));
  return pagedList({
    items: deadline.days.filter((day) => !day.isMet).reverse(),
    whenEmpty: "No day was missed.",
    firstPageSize: 5,
    drawItem,
    container: element("div", { class: "missed" }),
  });
}

function deadlineItem(deadline) {
  const { days, metCount } = deadline;
  const share = `${formatPercent(metCount / days.length)} met`;
  const heading = element("p", {}, nameLink(deadline.node), badge(share, metCount === days.length ? "p" : "w"));
  const summary = factLine(
    `Due by ${formatClock(deadline.due_by)} ${deadline.time_zone}`,
    `met on ${metCount} of ${formatCount(days.length, "day")}`,
    ownerText(deadline),
  );
  const details = element("div", { class: "pictured" }, readinessChart(deadline), missedDays(deadline));
  return element("div", { class: "item" }, heading, summary, details);
}

export function deadlineList(someDeadlines) {
  return itemList(someDeadlines, deadlineItem, "");
}
