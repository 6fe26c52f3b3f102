// Counts of test runs and builds, for the nodes that the filters let through.
import { dayNumbers } from "./calendar.js";
import { data, readRecords, sumOf } from "./data.js";
import { isFiltered } from "./filters.js";
import { daysOf } from "./outcomes.js";

const COUNTS = ["passed", "evaluated", "skipped", "builds", "failed_builds"];
const storedDays = readRecords("trend").filter((day) => day.day_number < data.days && !day.is_pruned);
const storedDaysByNumber = new Map(storedDays.map((day) => [day.day_number, day]));

function addUp(parts) {
  const totals = Object.fromEntries(COUNTS.map((name) => [name, sumOf(parts, (part) => part[name])]));
  return { ...totals, rate: totals.evaluated ? totals.passed / totals.evaluated : null };
}

function addCounts(totals, node, { passed, evaluated, skipped }) {
  if (node.is_test) {
    totals.passed += passed;
    totals.evaluated += evaluated;
    totals.skipped += skipped;
  } else {
    totals.builds += evaluated;
    totals.failed_builds += evaluated - passed;
  }
}

// The few results that are left of a pruned day would give a false rate, so they do not count.
export function totalsOf(nodes) {
  const days = dayNumbers.map(() => addUp([]));
  const before = addUp([]);
  for (const node of nodes) {
    daysOf(node).forEach((outcome, dayNumber) => {
      if (storedDaysByNumber.has(dayNumber)) {
        addCounts(days[dayNumber], node, outcome);
      }
    });
    addCounts(before, node, { passed: node.passed_before ?? 0, evaluated: node.evaluated_before ?? 0, skipped: 0 });
  }
  return { days: days.map((day) => addUp([day])), period: addUp(days), before: addUp([before]) };
}

const earlierDays = storedDays.filter((day) => day.day_number < 0);
const daysWithResults = { before: earlierDays.length, period: storedDays.length - earlierDays.length };

// Without a filter, the warehouse's totals are better: they also count nodes that the page leaves out.
export function shownTotals(shownNodes) {
  if (isFiltered()) {
    return { ...totalsOf(shownNodes), daysWithResults };
  }
  const days = dayNumbers.map((dayNumber) => addUp([storedDaysByNumber.get(dayNumber) ?? {}]));
  return { days, period: addUp(days), before: addUp(earlierDays), daysWithResults };
}
