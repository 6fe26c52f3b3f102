// The top of every view: the title, and what a reader must know before trusting the rest.
import { lastPrunedDay, madeAt, parseTime, SECONDS_PER_DAY, secondsBetween } from "./calendar.js";
import { data, omittedFrom } from "./data.js";
import { byId, draw, element } from "./dom.js";
import {
  formatAge,
  formatCount,
  formatDuration,
  formatFullDay,
  formatPeriod,
  formatTime,
  joinFacts,
} from "./format.js";

const NOUNS_BY_LIST = {
  tests: "test",
  models: "model",
  only_compared: "earlier node",
  incidents: "incident list",
  messages: "message",
  causes: "failure",
  failed_runs: "failed run",
  deadlines: "deadline",
  graph: "lineage node",
};

const rhythm = data.trend ?? {};
const newestRunAt = data.last_run_at && parseTime(rhythm.newest_at ?? data.last_run_at);

// With too few days to tell the rhythm, a daily job is assumed.
const silenceLimit = Math.max(1.5 * (rhythm.usual_pause_seconds ?? SECONDS_PER_DAY), 2 * 60 * 60);
const isStale = newestRunAt && secondsBetween(newestRunAt, madeAt) > silenceLimit;

export function nothingBrokenText() {
  return isStale ? `Nothing was broken ${formatAge(newestRunAt)} ago. Nothing is known since.` : "Nothing is broken.";
}

function staleNotice() {
  const usual =
    rhythm.usual_pause_seconds >= 60 &&
    `Runs are usually at most ${formatDuration(rhythm.usual_pause_seconds)} apart. `;
  const age = element("b", {}, `The newest run is ${formatAge(newestRunAt)} old. `);
  return isStale && [age, usual, "This page shows how things stood then."];
}

function oldPageNotice() {
  const seconds = secondsBetween(madeAt, new Date());
  return seconds > 2 * SECONDS_PER_DAY && `This report was made ${formatDuration(seconds)} ago.`;
}

function prunedNotice() {
  return (
    Number.isFinite(lastPrunedDay) && [
      `The history is pruned up to and including ${formatFullDay(lastPrunedDay)}.`,
      " Those days count in no rate, and an empty one may have had runs.",
    ]
  );
}

function omissionsNotice() {
  const shortened = Object.entries(NOUNS_BY_LIST).filter(([list]) => omittedFrom(list) > 0);
  const omissions = shortened.map(([list, noun]) => formatCount(omittedFrom(list), noun));
  const lacksNodes = omittedFrom("tests") + omittedFrom("models") + omittedFrom("only_compared") > 0;
  return (
    omissions.length > 0 && [
      `To stay small, this page leaves out the healthiest or oldest: ${omissions.join(", ")}.`,
      lacksNodes && " Figures by owner, and filtered figures, count only what is on the page.",
    ]
  );
}

export function drawHeading() {
  const lastRun = newestRunAt && `last run ${formatTime(newestRunAt)} UTC`;
  byId("title").textContent = data.project;
  byId("subtitle").textContent = joinFacts(data.environment, formatPeriod(), lastRun);
  if (newestRunAt) {
    const notices = [staleNotice(), oldPageNotice(), prunedNotice(), omissionsNotice()].filter(Boolean);
    const paragraphs = notices.map((notice) => element("p", { class: "notice w" }, notice));
    draw(byId("notices"), paragraphs);
  }
}
