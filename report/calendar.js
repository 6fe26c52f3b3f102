// Times are UTC. Days are numbered from 0, the first day of the report.
import { data, readRecords } from "./data.js";

export const SECONDS_PER_DAY = 24 * 60 * 60;

export const dayNumbers = [...Array(data.days).keys()];

// Prune marks the results that it leaves on a day. -Infinity if neither the period nor the one before has any.
function findLastPrunedDay() {
  const days = readRecords("trend");
  const lastMarked = Math.max(...days.filter((day) => day.is_pruned).map((day) => day.day_number));
  const laterDays = days.map((day) => day.day_number).filter((dayNumber) => dayNumber > lastMarked);
  // It may have left nothing of the days that follow.
  return Number.isFinite(lastMarked) && laterDays.length ? Math.min(...laterDays) - 1 : lastMarked;
}

export const lastPrunedDay = findLastPrunedDay();

export function parseTime(text) {
  return new Date(`${text.slice(0, 19).replace(" ", "T")}Z`);
}

export const periodStart = parseTime(`${data.first_day} 00:00:00`);
export const madeAt = parseTime(data.generated_at);

export function afterStart(seconds) {
  return new Date(periodStart.getTime() + seconds * 1000);
}

export function startOfDay(dayNumber) {
  return afterStart(dayNumber * SECONDS_PER_DAY);
}

export function secondsBetween(earlier, later) {
  return Math.max(0, later - earlier) / 1000;
}
