// The incidents of tests and models: open ones first, then the newest.
import { afterStart } from "./calendar.js";
import { readRecords, sumOf } from "./data.js";
import { nodeOf } from "./nodes.js";
import { messagesOf } from "./outcomes.js";

// The SQL packs a node's incidents into one string. Its times are seconds from the start of the period.
function unpackIncidents(record) {
  return record.packed.split(";").map((packed) => {
    const fields = packed.split(",").map((field) => (field ? Number(field) : null));
    const [opened, resolved, brokenRuns, secondsToResolve, codeChanged] = fields;
    return {
      node: nodeOf(record),
      owner: record.owner,
      message: messagesOf(record).find((entry) => entry.opened.includes(opened))?.message,
      openedAt: afterStart(opened),
      isOpen: resolved === null,
      brokenRuns,
      secondsToResolve,
      codeChanged,
    };
  });
}

export const incidents = readRecords("incidents").flatMap(unpackIncidents);
incidents.sort((first, second) => second.isOpen - first.isOpen || second.openedAt - first.openedAt);

// A downgrade is no fix, so it has no time to resolve.
export function resolutionOf(someIncidents) {
  const resolved = someIncidents.filter((incident) => incident.secondsToResolve !== null);
  const seconds = sumOf(resolved, (incident) => incident.secondsToResolve);
  return { count: resolved.length, meanSeconds: resolved.length ? seconds / resolved.length : null };
}
