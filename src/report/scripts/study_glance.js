import { extent } from "./data.js";
import { add, byId } from "./dom.js";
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
export function dotsOf(recordings, measure) {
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
 */
function plotDots(figure, label, dots) {
  const tickCount = 3;
  const x = axisAround(dots.xs, 2 * tickCount, 2 * tickCount);
  const plot = new Plot(figure, `${label} against age`, x, axisAround(dots.ys, tickCount, 0));
  plot.dots(dots, dots.xs.length > CROWD ? "crowded" : "");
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
      if (dots.xs.length > 0) plotDots(figure, label, dots);
      else add(figure, "p", "note", "No values with an age.");
    });
    observer.observe(figure);
  });
}
