// A failure with its message, its impact and its next step: of a node, of a job, or found by the type guard.
import { parseTime, periodStart } from "./calendar.js";
import { groupBy, readRecords, splitList } from "./data.js";
import { element, joined, quietParagraph } from "./dom.js";
import { formatAge, formatCount, formatDuration, formatTime } from "./format.js";
import { badge, copyable, factLine, messageBlock, nameLink, shortList, subjectLink } from "./labels.js";
import { lineagePicture } from "./lineage.js";
import { causeOf, causes, nodeNamed, nodeOf, nodesById, skippedBecauseOf, subjectOf } from "./nodes.js";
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

export const typeFindings = causes.filter(
  (cause) => (cause.category === "type_drift" || cause.type_warnings) && parseTime(cause.executed_at) >= periodStart,
);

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
  const names = skipped.length > 0 && [": ", shortList(skipped.slice(0, 4).map(nameLink), 4, total)];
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
  return cause.backup_relation && joined(splitList(cause.backup_relation).map(copyable), " ");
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
  const summary = factLine(formatTime(parseTime(cause.executed_at)), ownerText(node), isOver && "no longer current");
  const facts = isStop && factList({ Backup: backupText(cause), Next: !isOver && nextStep(cause) });
  return failureItem([heading, summary, messageBlock(isStop ? cause.message : cause.type_warnings), facts]);
}

export function itemList(items, drawItem, whenEmpty, printSize) {
  return pagedList({ items, drawItem, whenEmpty, printSize, firstPageSize: 5, container: element("div") });
}

// Muted failures last. Before them, what blocks the most, then what has been broken longest.
export function brokenList(brokenNodes, jobs, whenEmpty) {
  const blockedCount = (node) => causeOf(node)?.blocked_count ?? 0;
  const ordered = brokenNodes.toSorted(
    (first, second) =>
      Boolean(first.muted_until) - Boolean(second.muted_until) ||
      blockedCount(second) - blockedCount(first) ||
      parseTime(first.broken_since) - parseTime(second.broken_since),
  );
  const drawItem = (item) => (jobs.includes(item) ? failedRunItem(item) : brokenItem(item));
  return itemList([...jobs, ...ordered], drawItem, whenEmpty, Infinity);
}
