import { extent, SIDES, unpack } from "./data.js";
import { add, addTitledFigure, byId } from "./dom.js";
import { Plot } from "./plot.js";

/** @import { ReportData } from "./data.js" */
/** @import { Axis } from "./plot.js" */

const SPECTRUM_PLOTS = { wrist: "Wrists", elbow: "Elbows", ankle: "Ankles", knee: "Knees" };

/** @param {number} exponent */
function powerOfTen(exponent) {
  const raised = [...String(exponent)].map((c) => (c === "-" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)]));
  return exponent === 0 ? "1" : `10${raised.join("")}`;
}

/**
 * @param {number[]} logPowers
 * @returns {Axis}
 */
function powerAxis(logPowers) {
  const maxDecades = 10;
  const [least, most] = extent(logPowers);
  const high = Math.ceil(most);
  const low = Math.max(Math.floor(least - 0.3), high - maxDecades);
  const ticks = [];
  for (let value = 2 * Math.ceil(low / 2); value <= high; value += 2) {
    ticks.push({ value, label: powerOfTen(value) });
  }
  return { low, high, ticks };
}

/**
 * @param {number[]} logFrequencies
 * @returns {Axis}
 */
function frequencyAxis(logFrequencies) {
  const [low, last] = extent(logFrequencies.filter(Number.isFinite));
  const high = Math.ceil(10 * last) / 10;
  const ticks = [0.1, 0.3, 1, 3, 10]
    .map((hz) => ({ value: Math.log10(hz), label: `${hz} Hz` }))
    .filter(({ value }) => value >= low && value <= high);
  return { low, high, ticks };
}

/** @param {ReportData["spectra"]} spectra */
export function showSpectra({ frequenciesHz, logNoise, logPower }) {
  const parent = byId("spectrum-plots", HTMLElement);
  const powers = Object.values(logPower).flatMap(unpack);
  if (!powers.some(Number.isFinite)) {
    add(parent, "p", "note", "No stretch of movement was long enough for a spectrum.");
    return;
  }
  const xs = frequenciesHz.map(Math.log10);
  const noise = unpack(logNoise);
  const y = powerAxis([...powers, ...noise]);
  for (const [joint, label] of Object.entries(SPECTRUM_PLOTS)) {
    const { figure } = addTitledFigure(parent, label);
    const plot = new Plot(figure, `${label}: power against frequency`, frequencyAxis(xs), y);
    plot.area({ xs, ys: noise }, "noise");
    for (const side of SIDES) plot.line({ xs, ys: unpack(logPower[`${side}_${joint}`]) }, side);
  }
}
