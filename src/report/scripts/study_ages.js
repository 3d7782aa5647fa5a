import { extent } from "./data.js";
import { add, addTitledFigure, byId } from "./dom.js";
import { Plot } from "./plot.js";

/** @import { Axis } from "./plot.js" */
/** @import { Recording, Study } from "./study_data.js" */

const DAYS_PER_WEEK = 7;
/** More dots than this are drawn smaller. */
const CROWD = 500;

/**
 * An axis around the values, with about `count` round ticks.
 * @param {number[]} values
 * @param {number} count
 * @param {number} leastSpan
 * @returns {Axis}
 */
function axisAround(values, count, leastSpan) {
  const [least, most] = extent(values);
  const span = Math.max(most - least, leastSpan, 0.01 * Math.abs(most)) || 1;
  const decade = 10 ** Math.floor(Math.log10(span / count));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade * count >= span) ?? 10);
  const [low, high] = [-1, 1].map((side) => (least + most) / 2 + side * 0.55 * span);
  const ticks = [];
  for (let i = Math.ceil(low / step); i * step <= high; i++) {
    ticks.push({ value: i * step, label: String(Number((i * step).toPrecision(6))) });
  }
  return { low, high, ticks };
}

/**
 * The recordings that have an age and the measure, youngest first.
 * @param {Recording[]} recordings
 * @param {number} measure
 */
function dotsOf(recordings, measure) {
  const known = recordings
    .filter((r) => r.ageDays !== null && typeof r.measures[measure] === "number")
    .sort((a, b) => Number(a.ageDays) - Number(b.ageDays));
  return {
    recordings: known,
    xs: known.map((r) => Number(r.ageDays) / DAYS_PER_WEEK),
    ys: known.map((r) => Number(r.measures[measure])),
  };
}

/**
 * @param {Element} figure
 * @param {string} label
 * @param {ReturnType<typeof dotsOf>} dots
 * @param {number} tickCount
 */
function plotDots(figure, label, dots, tickCount) {
  const x = axisAround(dots.xs, 2 * tickCount, 2 * tickCount);
  const plot = new Plot(figure, `${label} against age`, x, axisAround(dots.ys, tickCount, 0));
  plot.dots(dots, dots.xs.length > CROWD ? "crowded" : "");
  return plot;
}

/**
 * The dot under the pointer.
 * @param {Plot} plot
 * @param {ReturnType<typeof dotsOf>} dots
 * @param {MouseEvent} event
 */
function pointedAt({ element, x, y }, { recordings, xs, ys }, event) {
  const box = element.getBoundingClientRect();
  let reachPx = 14;
  let nearest;
  for (const [i, recording] of recordings.entries()) {
    const distancePx = Math.hypot(
      box.left + (box.width * (xs[i] - x.low)) / (x.high - x.low) - event.clientX,
      box.bottom - (box.height * (ys[i] - y.low)) / (y.high - y.low) - event.clientY,
    );
    if (distancePx < reachPx) [reachPx, nearest] = [distancePx, recording];
  }
  return nearest;
}

/**
 * @param {Study} study
 * @param {number} measure
 * @param {string} infant Its recordings stand out.
 * @param {(infant: string) => void} chooseInfant
 */
export function showAgePlot({ measures, recordings }, measure, infant, chooseInfant) {
  const { label, unit, definition } = measures[measure];
  const parent = byId("age-plot", HTMLElement);
  parent.replaceChildren();
  const dots = dotsOf(recordings, measure);
  if (dots.xs.length === 0) {
    add(parent, "p", "note", "No recording has both an age and this measure.");
    return;
  }
  const axes = `${unit === "" ? "" : `${unit}, `}against weeks after term`;
  const { figure } = addTitledFigure(parent, label, axes);
  const plot = plotDots(figure, label, dots, 5);
  const own = dotsOf(
    dots.recordings.filter((r) => r.infant === infant),
    measure,
  );
  plot.line(own, "chosen");
  plot.dots(own, "chosen");
  plot.element.onmousemove = (event) => {
    plot.element.title = pointedAt(plot, dots, event)?.id ?? "";
    plot.element.classList.toggle("pointable", plot.element.title !== "");
  };
  plot.element.onclick = (event) => chooseInfant(pointedAt(plot, dots, event)?.infant ?? infant);
  const legend = add(parent, "p", "legend");
  if (own.xs.length > 0) {
    const key = add(legend, "span", "");
    add(key, "i", "stroke chosen");
    key.append(`Infant ${infant}`);
  }
  add(legend, "span", "", `${dots.xs.length} of ${recordings.length} recordings. ${definition}`);
}

/**
 * A small plot of each measure, drawn as it comes into view.
 * @param {Study} study
 * @param {(measure: number) => void} chooseMeasure
 */
export function showSmallPlots({ measures, recordings }, chooseMeasure) {
  const parent = byId("small-plots", HTMLElement);
  measures.forEach(({ label }, measure) => {
    const figure = add(parent, "figure", "");
    add(add(figure, "figcaption", ""), "button", "", label).onclick = () => chooseMeasure(measure);
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      const dots = dotsOf(recordings, measure);
      if (dots.xs.length > 0) plotDots(figure, label, dots, 3);
      else add(figure, "p", "note", "No values with an age.");
    });
    observer.observe(figure);
  });
}
