// What each test and model did on each day.
import { lastPrunedDay } from "./calendar.js";
import { groupBy, readRecords, splitList } from "./data.js";

// The letters are also the class names that colour a cell.
export const OUTCOMES = {
  p: { symbol: "\u2713", word: "passed" },
  w: { symbol: "\u25b2", word: "warned" },
  f: { symbol: "\u2715", word: "failed" },
  e: { symbol: "!", word: "errored" },
  s: { symbol: "\u2013", word: "skipped" },
  n: { symbol: "", word: "not run" },
};

export function outcomeWord(node, letter) {
  return letter === "p" && !node.is_test ? "built" : OUTCOMES[letter].word;
}

// Null unless the day may be empty because its results were deleted.
export function prunedWord(letter, dayNumber) {
  return letter === "n" && dayNumber <= lastPrunedDay ? "pruned" : null;
}

const NOT_RUN = { letter: "n", evaluated: 0, passed: 0, skipped: 0 };

// The report's SQL packs a node's days into one string. "4f3.1.1[12]GK" is day 4, whose worst outcome was a failure.
// Of its 3 results, 1 passed and 1 was skipped. It measured 12, and GK is the duration of its longest run.
// Left out are: the day if it is the next one, the counts if there was one result, the last two if all passed.
// A monitor's measurement is followed by the ends of its band: [412,790,1010].
// If the worst result measured nothing, a letter gives the outcome of the one that did: e[f12].
const PACKED_DAY = /(\d*)([a-z])(\d*)(?:\.(\d+)\.(\d+))?(?:\[(.*?)\])?([A-Z]{2})/g;

// See _duration_step.
function unpackSeconds(letters) {
  const step = (letters.charCodeAt(0) - 65) * 26 + letters.charCodeAt(1) - 65;
  return letters === "ZZ" ? null : (Math.exp(step / 40) - 1) / 100;
}

function unpackDays(cells) {
  const days = [];
  // matchAll() is slower, and a large project has half a million days.
  for (let match = PACKED_DAY.exec(cells); match; match = PACKED_DAY.exec(cells)) {
    const [, day, letter, results, passes, skips, reading, duration] = match;
    const count = Number(results || 1);
    const skipped = Number(skips ?? (letter === "s" ? count : 0));
    const passed = Number(passes ?? (letter === "p" ? count : 0));
    days[day ? Number(day) : days.length] = { letter, evaluated: count - skipped, passed, skipped, reading, duration };
  }
  return days;
}

export function daysOf(node) {
  node.days ??= unpackDays(node.cells ?? "");
  return node.days;
}

export function outcomeOn(node, dayNumber) {
  return daysOf(node)[dayNumber] ?? NOT_RUN;
}

export function latestOutcome(node) {
  return daysOf(node).at(-1);
}

// The last day on which it was not only skipped, or -1.
export function lastRunDayOf(node) {
  return daysOf(node).findLastIndex((day) => day?.evaluated);
}

export function secondsOf(outcome) {
  return outcome.duration ? unpackSeconds(outcome.duration) : null;
}

export function readingOf(outcome) {
  const [, letter, numbers] = outcome.reading?.match(/^([pwfe]?)(.*)/) ?? [];
  const [value, low, high] = (numbers?.split(",") ?? []).map(Number).filter(Number.isFinite);
  return { value, low, high, letter: letter || outcome.letter };
}

const numbersIn = (list) => [...new Set(splitList(list).map(Number))];
const allMessages = readRecords("messages").map((entry) => ({
  ...entry,
  days: numbersIn(entry.days),
  opened: numbersIn(entry.opened),
}));
const messagesById = groupBy(allMessages, (entry) => [entry.id]);

export const messagesOf = (node) => messagesById.get(node.id) ?? [];
export const messagesOn = (node, dayNumber) => messagesOf(node).filter((entry) => entry.days.includes(dayNumber));
export const lastWarnings = new Map(
  allMessages.filter((entry) => entry.has_last_warning).map((entry) => [entry.id, entry.message]),
);
