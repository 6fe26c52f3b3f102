// Turns values into the text that the page shows.
import { madeAt, periodStart, secondsBetween, startOfDay } from "./calendar.js";
import { data } from "./data.js";

export const DOT = " \u00b7 ";
export const DASH = "\u2013";

// A unit is used from two of it upwards: 90 minutes reads better than 1.5 hours.
const DURATION_UNITS = [
  { name: "days", seconds: 86400 },
  { name: "h", seconds: 3600 },
  { name: "min", seconds: 60 },
];
const DAY_AND_MONTH = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
const SMALL_NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 5 });
const BYTES = new Intl.NumberFormat("en", { notation: "engineering", maximumSignificantDigits: 3 });
const LARGE_NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const crossesNewYear = periodStart.getUTCFullYear() !== madeAt.getUTCFullYear();

export function joinFacts(...facts) {
  return facts.filter(Boolean).join(DOT);
}

export function formatNumber(number) {
  return (Math.abs(number) < 10 ? SMALL_NUMBER : LARGE_NUMBER).format(number);
}

export function formatCount(number, noun) {
  return `${formatNumber(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function formatPercent(share) {
  if (share == null) {
    return DASH;
  }
  // Rounded down, so that only a clean record reads 100%. The small addition undoes floating-point error.
  return `${Math.floor(share * 1000 + 1e-6) / 10}%`;
}

export function formatBytes(bytes) {
  const [amount, exponent] = BYTES.format(bytes).split("E");
  return `${amount} ${["B", "kB", "MB", "GB", "TB", "PB", "EB"][exponent / 3]}`;
}

export function durationUnit(seconds) {
  return DURATION_UNITS.find((candidate) => seconds >= 2 * candidate.seconds) ?? { name: "s", seconds: 1 };
}

export function formatDuration(seconds) {
  if (seconds == null) {
    return DASH;
  }
  const unit = durationUnit(seconds);
  const amount = Number((seconds / unit.seconds).toFixed(seconds < 1 ? 2 : 1));
  return `${amount} ${unit.name}`;
}

// `seconds` since midnight. The end of the day is 24:00.
export function formatClock(seconds) {
  const minutes = Math.ceil(seconds / 60);
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

export function formatAge(time) {
  return formatDuration(secondsBetween(time, madeAt));
}

function formatDate(date, withYear) {
  const text = DAY_AND_MONTH.format(date);
  return withYear ? `${text} ${date.getUTCFullYear()}` : text;
}

export function formatDay(dayNumber) {
  return formatDate(startOfDay(dayNumber), false);
}

export function formatFullDay(dayNumber) {
  return formatDate(startOfDay(dayNumber), crossesNewYear);
}

export function formatPeriod() {
  return `${formatFullDay(0)} to ${formatDate(startOfDay(data.days - 1), true)}`;
}

export function formatTime(time) {
  const withYear = crossesNewYear || time.getUTCFullYear() !== madeAt.getUTCFullYear();
  return `${formatDate(time, withYear)} ${time.toISOString().slice(11, 16)}`;
}
