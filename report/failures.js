// A failure with its message, its impact and its next step: of a node, of a job, or found by the type guard.
import { parseTime, periodStart } from "./calendar.js";
import { groupBy, readRecords, splitList } from "./data.js";
import { element, quietParagraph } from "./dom.js";
import { formatAge, formatCount, formatDuration, formatFullDay, formatTime } from "./format.js";
import { badge, blockerLinks, copyable, factLine, messageBlock, nameLink, shortList, subjectLink } from "./labels.js";
import { lineagePicture } from "./lineage.js";
import {
  causeOf,
  causes,
  isBlocked,
  nodeNamed,
  nodeOf,
  nodeOfUniqueId,
  nodesById,
  skippedBecauseOf,
  subjectOf,
} from "./nodes.js";
import { daysOf, lastRunDayOf } from "./outcomes.js";
import { pagedList } from "./paging.js";

// A step ends with its command, whose dots may be paths. Version 0.1.0 stored one step with a sentence after it.
const DBT_COMMAND = /(?<=: )(dbt .*?)(?=\. To step through it, add |$)/s;

// For a failure that has no category, as one imported from another tool.
const FAILURE_WORDS = { fail: "failed", error: "errored" };

export const failedRuns = readRecords("failed_runs");

// For each job that has not recovered, its latest failed run, with the time of its first.
const openRuns = failedRuns.filter((run) => run.is_open);
export const deadJobs = [...groupBy(openRuns, (run) => [run.id]).values()].map((runs) => ({
  ...runs[0],
  broken_since: runs.at(-1).executed_at,
}));

// A model's stops are one finding: the latest, with the backups of all.
const findings = causes.filter(
  (cause) => (cause.category === "type_drift" || cause.type_warnings) && parseTime(cause.executed_at) >= periodStart,
);
const repeatsOf = groupBy(findings, (cause) => [`${cause.id} ${cause.category === "type_drift"}`]);
export const typeFindings = [...repeatsOf.values()].map((repeats) => ({
  ...repeats[0],
  repeats,
  backup_relation: repeats.map((cause) => cause.backup_relation).join(","),
}));

export function factList(facts) {
  const given = Object.entries(facts).filter(([, content]) => content);
  const rows = given.map(([label, content]) => [element("dt", {}, label), element("dd", {}, content)]);
  return element("dl", { class: "facts" }, rows);
}

export function ownerText(node) {
  return node.owner ? `owner ${node.owner}` : "no owner";
}

export function muteText(node) {
  return (
    node.muted_until && `until ${formatTime(parseTime(node.muted_until))}: ${node.mute_reason || "no reason given"}`
  );
}

function nextStep(cause) {
  // split() puts what the pattern captured at the odd positions.
  return cause.next_step?.split(DBT_COMMAND).map((part, index) => (index % 2 ? copyable(part) : part));
}

function blockedText(cause) {
  const skipped = skippedBecauseOf(cause).toSorted((first, second) => Boolean(first.is_test) - Boolean(second.is_test));
  const total = Math.max(cause.blocked_count ?? 0, skipped.length);
  const names = skipped.length > 0 && [": ", shortList(skipped.map(nameLink), 4, total)];
  return total > 0 && [formatCount(total, "node"), names];
}

function exposuresText(cause) {
  const exposures = splitList(cause.affected_exposures).map((name) => {
    const exposure = nodeNamed(name, ["exposure"]);
    return element("span", {}, exposure ? nameLink(exposure) : name, exposure?.owner && ` (${exposure.owner})`);
  });
  return exposures.length > 0 && shortList(exposures, 10);
}

function changesText(cause) {
  const changed = splitList(cause.changed_upstream).map((name) => {
    const node = nodeNamed(name, ["model", "seed", "snapshot", "test"]);
    return node ? nameLink(node) : name;
  });
  const commits = [cause.passed_git_sha, cause.git_sha].map((sha) => sha?.slice(0, 10));
  const hasRange = commits.every(Boolean) && commits[0] !== commits[1];
  return changed.length > 0 && [shortList(changed, 10), hasRange && [" ", copyable(commits.join(".."))]];
}

function latenessText(cause) {
  const age = `${formatDuration(cause.age_seconds)} old when checked`;
  return cause.max_loaded_at && `${formatTime(parseTime(cause.max_loaded_at))}, ${age}`;
}

function backupText(cause) {
  const backups = splitList(cause.backup_relation);
  return backups.length > 0 && shortList(backups.map(copyable), 2);
}

function sinceText(node) {
  const since = parseTime(node.broken_since);
  return `Since ${formatTime(since)} (${formatAge(since)})`;
}

function failureItem(parts, picture) {
  return element("div", { class: picture ? "item pictured" : "item" }, element("div", {}, parts), picture);
}

export function brokenItem(node) {
  const cause = causeOf(node) ?? {};
  const upstreamCause = nodesById.get(cause.symptom_of);
  const facts = factList({
    Muted: muteText(node),
    "Newest row": latenessText(cause),
    "Likely cause": upstreamCause && nameLink(upstreamCause),
    Blocks: blockedText(cause),
    Affects: exposuresText(cause),
    Changed: changesText(cause),
    Production: cause.production_note,
    Backup: backupText(cause),
    Next: nextStep(cause),
  });
  const label = cause.category ?? FAILURE_WORDS[cause.outcome] ?? "broken";
  const heading = element("p", {}, nameLink(node), badge(label, "f"), node.muted_until && badge("muted"));
  const isUnexplained = cause.id && !cause.message && !cause.next_step;
  const message = isUnexplained ? quietParagraph("No message was stored.") : messageBlock(cause.message);
  const summary = factLine(sinceText(node), subjectLink(node), ownerText(node));
  return failureItem([heading, summary, message, facts], lineagePicture(subjectOf(node)));
}

// The first of the days on which it has been skipped since it last ran.
function blockedSince(node) {
  const lastRunDay = lastRunDayOf(node);
  const since = formatFullDay(daysOf(node).findIndex((day, dayNumber) => day?.skipped && dayNumber >= lastRunDay));
  return lastRunDay < 0 ? `${since} or earlier` : since;
}

function blockedItem(node) {
  const blockers = splitList(node.blocked_by).map(nodeOfUniqueId);
  const isOver = !blockers.some((blocker) => blocker.broken_since);
  const heading = element("p", {}, nameLink(node), badge("blocked", "w"));
  const summary = factLine(`Skipped since ${blockedSince(node)}`, subjectLink(node), ownerText(node));
  const blockedBy = [blockerLinks(node.blocked_by), isOver && ", no longer broken. This has not run since."];
  return failureItem([heading, summary, factList({ "Blocked by": blockedBy })]);
}

// Those of the nodes that are blocked, unless the reader sees that from the failure or from a test's model.
export function blockedAmong(nodes) {
  const shown = new Set(nodes);
  const showsIt = (other) => shown.has(other) && other.broken_since;
  return nodes.filter(
    (node) =>
      isBlocked(node) &&
      !splitList(node.blocked_by).map(nodeOfUniqueId).some(showsIt) &&
      (subjectOf(node) === node || !shown.has(subjectOf(node))),
  );
}

export function failedRunItem(run) {
  const heading = element("p", {}, element("b", {}, run.name), " could not run", badge(run.category ?? "error", "f"));
  const when = run.broken_since ? sinceText(run) : formatTime(parseTime(run.executed_at));
  const summary = factLine(when, !run.is_open && "has run since");
  return failureItem([heading, summary, messageBlock(run.message), factList({ Next: run.is_open && nextStep(run) })]);
}

function findingBadge(cause) {
  if (cause.category === "type_drift") {
    return badge("stopped", "f");
  }
  return cause.outcome === "pass" ? badge("written anyway", "w") : badge("warned, then the build failed", "f");
}

export function typeFindingItem(cause) {
  const node = nodeOf(cause);
  const isStop = cause.category === "type_drift";
  const heading = element("p", {}, nameLink(node), findingBadge(cause));
  const isOver = isStop && !(node.broken_since && cause.next_step);
  const [latest, first] = [cause, cause.repeats.at(-1)].map((stop) => formatTime(parseTime(stop.executed_at)));
  const repeated = isStop && cause.repeats.length > 1 && `stopped ${cause.repeats.length} times since ${first}`;
  const summary = factLine(latest, repeated, ownerText(node), isOver && "no longer current");
  const facts = isStop && factList({ Backup: backupText(cause), Next: !isOver && nextStep(cause) });
  return failureItem([heading, summary, messageBlock(isStop ? cause.message : cause.type_warnings), facts]);
}

export function itemList(items, drawItem, whenEmpty, printSize) {
  return pagedList({ items, drawItem, whenEmpty, printSize, firstPageSize: 5, container: element("div") });
}

// Muted failures last. Before them, what blocks the most, then what has been broken longest.
export function brokenList({ broken, jobs = [], blocked = [] }, whenEmpty) {
  const blockedCount = (node) => causeOf(node)?.blocked_count ?? 0;
  const ordered = broken.toSorted(
    (first, second) =>
      Boolean(first.muted_until) - Boolean(second.muted_until) ||
      blockedCount(second) - blockedCount(first) ||
      parseTime(first.broken_since) - parseTime(second.broken_since),
  );
  const drawNode = (node) => (node.broken_since ? brokenItem(node) : blockedItem(node));
  const drawItem = (item) => (jobs.includes(item) ? failedRunItem(item) : drawNode(item));
  return itemList([...jobs, ...ordered, ...blocked], drawItem, whenEmpty, Infinity);
}
