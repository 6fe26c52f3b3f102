// A chart by day. Positions are percentages, so it fits any screen or paper without being drawn again.
import { dayNumbers } from "./calendar.js";
import { data } from "./data.js";
import { element, svgElement } from "./dom.js";
import { formatDay, formatFullDay } from "./format.js";

const DAY_WIDTH = 100 / data.days;
const percent = (number) => `${number.toFixed(3)}%`;
const middleOf = (dayNumber) => percent((dayNumber + 0.5) * DAY_WIDTH);

// Up to five labels, counted back from the newest day. Those at the edges turn inwards, so none is cut.
export function dayAxis(shift = 0) {
  const step = Math.ceil((data.days - 1) / 4) || 1;
  const labels = dayNumbers.filter((dayNumber) => (data.days - 1 - dayNumber) % step === 0);
  const labelOf = (dayNumber) => {
    const middle = middleOf(dayNumber);
    const isAtEdge = dayNumber < step / 2 || dayNumber === data.days - 1;
    return element(
      "span",
      { style: `left: ${middle}; translate: -${isAtEdge ? middle : "50%"}` },
      formatDay(dayNumber + shift),
    );
  };
  return element("div", { class: "axis", "aria-hidden": true }, labels.map(labelOf));
}

// A value beyond the axis is drawn at its edge.
function heightScale(bottom, top) {
  return (value) => Math.min(Math.max((100 * (top - value)) / (top - bottom), 0), 100);
}

// A rectangle over `share` of the day's width, between two heights.
export function dayBar(dayNumber, from, to, style, share = 0.7) {
  return svgElement("rect", {
    class: style,
    x: percent((dayNumber + (1 - share) / 2) * DAY_WIDTH),
    width: percent(share * DAY_WIDTH),
    y: percent(Math.min(from, to)),
    height: percent(Math.abs(to - from)),
  });
}

// `points` have a dayNumber, a height and perhaps a style. A day without a point breaks the line.
export function dayLine(points) {
  return [daySegments(points), dayDots(points)];
}

function daySegments(points) {
  return points.slice(1).map((point, index) => {
    const previous = points[index];
    const from = { x1: middleOf(previous.dayNumber), y1: percent(previous.height) };
    const to = { x2: middleOf(point.dayNumber), y2: percent(point.height) };
    return svgElement("line", { class: point.dayNumber - previous.dayNumber > 1 ? "gap" : "series", ...from, ...to });
  });
}

export function dayDots(points) {
  return points.map(({ dayNumber, height, style }) => {
    const radius = (data.days > 60 ? 1.5 : 3) + (style ? 1.5 : 0);
    return svgElement("circle", { class: style ?? "", cx: middleOf(dayNumber), cy: percent(height), r: radius });
  });
}

export function dayAfterKey(dayNumber, key) {
  const targets = { ArrowLeft: dayNumber - 1, ArrowRight: dayNumber + 1, Home: 0, End: data.days - 1 };
  return key in targets ? Math.min(Math.max(targets[key], 0), data.days - 1) : null;
}

// The chart is a slider over the days. A pointer, a finger or the arrow keys choose one, and its values are shown.
function makeReadable(plot, readout, describeDay, firstDay, shift) {
  const cursor = dayBar(0, 0, 100, "cursor", 1);
  let chosenDay = null;

  function choose(dayNumber) {
    chosenDay = dayNumber;
    readout.textContent = `${formatFullDay(dayNumber + shift)}: ${describeDay(dayNumber)}`;
    cursor.setAttribute("x", percent(dayNumber * DAY_WIDTH));
    plot.setAttribute("aria-valuenow", dayNumber);
    plot.setAttribute("aria-valuetext", readout.textContent);
  }

  function onPointer(event) {
    const { left, width } = plot.getBoundingClientRect();
    choose(Math.min(Math.max(Math.floor(((event.clientX - left) / width) * data.days), 0), data.days - 1));
  }

  plot.addEventListener("pointerdown", onPointer);
  plot.addEventListener("pointermove", onPointer);
  plot.addEventListener("keydown", (event) => {
    const dayNumber = dayAfterKey(chosenDay, event.key);
    if (dayNumber !== null) {
      event.preventDefault();
      choose(dayNumber);
    }
  });
  plot.firstChild.prepend(cursor);
  choose(firstDay);
}

// `drawMarks` gets the function that turns a value into a height. `strips` are rows of bars below the plot.
// With a `shift`, each day of the chart has the date that many days later.
export function dayChart({ label, bottom, top, formatTick, drawMarks, describeDay, firstDay, strips = [], shift = 0 }) {
  const heightOf = heightScale(bottom, top);
  const ticks = [top, (top + bottom) / 2, bottom].map((value) => {
    const y = percent(heightOf(value));
    return [
      svgElement("line", { x1: 0, x2: "100%", y1: y, y2: y }),
      svgElement("text", { x: -8, y, dy: 4 }, formatTick(value)),
    ];
  });
  const stripRows = strips.map((strip) =>
    svgElement("svg", { class: "strip" }, svgElement("text", { x: -8, y: "100%", dy: -3 }, strip.label), strip.bars),
  );
  const slider = { role: "slider", "aria-label": label, "aria-valuemin": 0, "aria-valuemax": data.days - 1 };
  const picture = svgElement("svg", {}, ticks, drawMarks(heightOf));
  const plot = element("div", { class: "plot", tabindex: 0, ...slider }, picture, stripRows, dayAxis(shift));
  const readout = element("p", { class: "readout" });
  makeReadable(plot, readout, describeDay, firstDay, shift);
  return element("div", { class: "chart" }, plot, readout);
}
