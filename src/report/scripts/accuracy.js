import { addTitledFigure, byId, pageData } from "./dom.js";
import { Plot } from "./plot.js";
import { timeAxis } from "./time.js";

/** @import { Axis } from "./plot.js" */

/**
 * What accuracy_report.cpp writes into the page.
 *
 * @typedef {{ label: string, summary: string, trueDeg: (number | null)[],
 *   estimatedDeg: (number | null)[] }} AnglePair
 * @typedef {object} AccuracyData
 * @property {number[] | null} timesS Null for images.
 * @property {{ limit: number, poses: number, joints: number }[]} curve
 * @property {AnglePair[]} angles
 */

/**
 * @param {number[]} values In rising order.
 * @param {(value: number) => string} label
 * @returns {Axis}
 */
function axisOver(values, label) {
  const ticks = values.map((value) => ({ value, label: label(value) }));
  return { low: values[0], high: values[values.length - 1], ticks };
}

const DEGREES = axisOver([0, 90, 180], (value) => `${value}°`);

/** @param {(number | null)[]} values */
function withGaps(values) {
  return values.map((value) => value ?? Number.NaN);
}

/** @param {AccuracyData["curve"]} curve */
function drawWorstCase(curve) {
  const xs = curve.map(({ limit }) => limit);
  const limits = axisOver(
    xs.filter((_, i) => i % 10 === 0),
    String,
  );
  const shares = axisOver([0, 0.25, 0.5, 0.75, 1], (share) => `${100 * share}%`);
  const plot = new Plot(byId("curve", HTMLElement), "Share within each limit", limits, shares);
  plot.line({ xs, ys: curve.map(({ joints }) => joints) }, "single");
  plot.line({ xs, ys: curve.map(({ poses }) => poses) }, "estimated");
}

/** @param {AnglePair} angle */
function drawScatter(angle) {
  const description = `${angle.label}: estimated against labelled`;
  const { figure } = addTitledFigure(byId("scatters", HTMLElement), angle.label, angle.summary);
  const plot = new Plot(figure, description, DEGREES, DEGREES);
  const xs = withGaps(angle.trueDeg);
  const ys = withGaps(angle.estimatedDeg);
  /** @type {(value: number, i: number) => boolean} */
  const inBoth = (_, i) => Number.isFinite(xs[i] + ys[i]);
  plot.line({ xs: [0, 180], ys: [0, 180] }, "diagonal");
  plot.dots({ xs: xs.filter(inBoth), ys: ys.filter(inBoth) }, "estimated");
}

/**
 * @param {AnglePair} angle
 * @param {number[]} xs
 */
function drawCourse(angle, xs) {
  const time = timeAxis(xs[0], Math.max(xs[xs.length - 1], xs[0] + 1));
  const { figure } = addTitledFigure(byId("courses", HTMLElement), angle.label, angle.summary);
  const plot = new Plot(figure, `${angle.label} over time`, time, DEGREES);
  plot.line({ xs, ys: withGaps(angle.trueDeg) }, "true");
  plot.line({ xs, ys: withGaps(angle.estimatedDeg) }, "estimated");
}

/** @type {AccuracyData} */
const accuracy = pageData();
drawWorstCase(accuracy.curve);
for (const angle of accuracy.angles) {
  drawScatter(angle);
  if (accuracy.timesS) drawCourse(angle, accuracy.timesS);
}
