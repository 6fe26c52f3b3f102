// The tests, models, sources and exposures: what history says of each, joined with the project's graph.
import { groupBy, readRecords, splitList } from "./data.js";
import { latestOutcome } from "./outcomes.js";

const WORST_FLAGS = ["broken_since", "is_active", "is_warning", "is_flaky"];

function worstFirst(first, second) {
  const flag = WORST_FLAGS.find((name) => Boolean(first[name]) !== Boolean(second[name]));
  if (flag) {
    return first[flag] ? -1 : 1;
  }
  return (first.rate ?? 1) - (second.rate ?? 1);
}

export const tests = readRecords("tests").sort(worstFirst);
export const models = readRecords("models").sort(worstFirst);
export const causes = readRecords("causes");
export const nodesById = new Map([...tests, ...models].map((node) => [node.id, node]));

// They ran in the period before, and count only in the comparison with it.
export const onlyCompared = readRecords("only_compared");

// An ephemeral model has no results of its own, unless it was once built.
function addBrokenEphemeral({ id, model_name, owner, tags, muted_until, mute_reason, blocking_since }) {
  if (!nodesById.has(id)) {
    nodesById.set(id, { id, name: model_name, kind: "model", is_active: true });
    models.push(nodesById.get(id));
  }
  const model = nodesById.get(id);
  if (!model.broken_since) {
    Object.assign(model, { owner, tags, muted_until, mute_reason, broken_since: blocking_since, is_inferred: true });
  }
}

causes.filter((cause) => cause.is_latest && cause.blocking_since).forEach(addBrokenEphemeral);
for (const model of models) {
  model.model = model.name;
}
for (const test of [...tests, ...onlyCompared.filter((node) => node.is_test)]) {
  test.kind ??= "test";
  test.is_test = true;
  if (test.kind === "source") {
    test.name = test.model ?? test.name;
    test.subject_kind = "source";
  }
}
for (const inGraph of readRecords("graph").filter((node) => node.kind !== "test" || nodesById.has(node.id))) {
  const node = nodesById.get(inGraph.id) ?? inGraph;
  node.parent_ids = inGraph.parent_ids;
  node.declared_columns = inGraph.declared_columns;
  nodesById.set(node.id, node);
}
// What a test is on may have left the project, or have no results of its own.
for (const test of tests.filter((candidate) => candidate.subject_id && !nodesById.has(candidate.subject_id))) {
  nodesById.set(test.subject_id, { id: test.subject_id, name: test.model, kind: test.subject_kind ?? "model" });
}

const monitorsById = new Map(readRecords("monitors").map((monitor) => [monitor.monitor_id, monitor]));
for (const test of tests.filter((candidate) => candidate.monitor_id)) {
  Object.assign(test, monitorsById.get(test.monitor_id));
}

export const allNodes = [...nodesById.values()];
const childrenById = groupBy(allNodes, (node) => (node.is_test ? [] : (node.parent_ids ?? [])));
const testsBySubjectId = groupBy(tests, (test) => (test.subject_id === test.id ? [] : [test.subject_id]));
const skipsByCause = groupBy(allNodes, (node) => splitList(node.blocked_by));
const latestCauses = new Map(causes.filter((cause) => cause.is_latest).map((cause) => [cause.id, cause]));
const causeIds = new Map(causes.map((cause) => [cause.unique_id, cause.id]));

export const parentsOf = (node) => (node.parent_ids ?? []).map((id) => nodesById.get(id)).filter(Boolean);
export const childrenOf = (node) => childrenById.get(node.id) ?? [];
export const testsOf = (node) => testsBySubjectId.get(node.id) ?? [];
export const subjectOf = (node) => nodesById.get(node.subject_id) ?? node;
export const causeOf = (node) => latestCauses.get(node.id);
export const skippedBecauseOf = (cause) => skipsByCause.get(cause.unique_id) ?? [];
export const isBlocked = (node) => Boolean(node.blocked_by && node.is_active && !node.broken_since);
export const nodeOf = (record) => nodesById.get(record.id) ?? { name: "A node that this page leaves out" };

const nodesByName = groupBy(allNodes, (node) => [node.name]);

// Null unless the name is that of exactly one node of these kinds.
export function nodeNamed(name, kinds) {
  const candidates = (nodesByName.get(name) ?? []).filter((node) => kinds.includes(node.kind));
  return candidates.length === 1 ? candidates[0] : null;
}

// One that is not on the page still has its name.
export function nodeOfUniqueId(uniqueId) {
  const [kind, , ...parts] = uniqueId.replace(/\.[0-9a-f]{10}$/, "").split(".");
  const name = parts.join(".");
  return nodesById.get(causeIds.get(uniqueId)) ?? nodeNamed(name, [kind]) ?? { name };
}

// Nearest first. A set's loop also reaches what is added to it.
function upstreamOf(node) {
  const reached = new Set(parentsOf(node));
  for (const parent of reached) {
    for (const grandparent of parentsOf(parent)) {
      reached.add(grandparent);
    }
  }
  return [...reached];
}

// What is broken above an exposure, with its tests, and what a failure has left unbuilt.
export function troubleAbove(exposure) {
  const upstream = new Set(upstreamOf(exposure));
  const testsUpstream = tests.filter((test) => [subjectOf(test), ...parentsOf(test)].some((on) => upstream.has(on)));
  return {
    broken: [...new Set([...upstream, ...testsUpstream])].filter((node) => node.broken_since),
    blocked: [...upstream].filter(isBlocked),
  };
}

function exposureState(exposure) {
  const { broken, blocked } = troubleAbove(exposure);
  return broken.length + blocked.length > 0 ? { word: "affected", style: "w" } : { word: "exposure", style: "n" };
}

// `style` is the class that colours it, as for a day's outcome.
export function stateOf(node) {
  if (node.kind === "exposure") {
    return exposureState(node);
  }
  if (node.is_active === false) {
    return { word: "removed", style: "n" };
  }
  if (node.broken_since) {
    return { word: causeOf(node)?.category === "stale_source" ? "stale" : "broken", style: "f" };
  }
  if (testsOf(node).some((test) => test.broken_since)) {
    return { word: "test failing", style: "f" };
  }
  if (node.blocked_by || latestOutcome(node)?.letter === "s") {
    return { word: "skipped", style: "s" };
  }
  if (node.is_warning || node.has_unusual_rows || testsOf(node).some((test) => test.is_warning)) {
    return { word: "warning", style: "w" };
  }
  if (node.is_slower_than_usual) {
    return { word: "slower than usual", style: "w" };
  }
  if (latestOutcome(node)) {
    return { word: node.is_test ? "passing" : "built", style: "p" };
  }
  return { word: node.cells === undefined ? node.kind.replaceAll("_", " ") : "no results", style: "n" };
}
