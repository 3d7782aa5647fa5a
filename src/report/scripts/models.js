import { holding, leftOut } from "./data.js";
import { add, byId } from "./dom.js";
import { Plot } from "./plot.js";
import { timeAxis } from "./time.js";

/** @import { Curve, ReportData, Stretch } from "./data.js" */
/** @import { Playhead } from "./playhead.js" */
/** @typedef {Stretch & { score: number }} ScoreStep */

/**
 * Windows as steps that do not overlap: two that do are parted midway between their centres.
 * @param {[number, number, number][]} windows
 * @returns {ScoreStep[]}
 */
function scoreSteps(windows) {
  /** @type {(before: number, after: number) => number | undefined} */
  const border = (before, after) => {
    const [a, b] = [windows[before], windows[after]];
    return a && b && a[1] > b[0] ? (a[0] + a[1] + b[0] + b[1]) / 4 : undefined;
  };
  return windows.map(([startS, endS, score], i) => ({
    startS: border(i - 1, i) ?? startS,
    endS: border(i, i + 1) ?? endS,
    score,
  }));
}

/**
 * @param {ScoreStep[]} steps
 * @returns {Curve}
 */
function stepCurve(steps) {
  const points = steps.flatMap(({ startS, endS, score }, i) => [
    [startS, score],
    [endS, score],
    [endS, steps[i + 1]?.startS === endS ? score : Number.NaN],
  ]);
  return { xs: points.map(([x]) => x), ys: points.map(([, y]) => y) };
}

/**
 * Time that no step covers is grey, since it would otherwise pass for a value of 0.
 * @param {Plot} plot
 * @param {ReportData} data
 * @param {ScoreStep[]} steps
 * @param {string} className
 */
export function drawSteps(plot, data, steps, className) {
  const gaps = leftOut({ ...data, usable: steps });
  plot.area(stepCurve(gaps.map((gap) => ({ ...gap, score: plot.y.high }))), "unscored");
  plot.area(stepCurve(steps), className);
}

/**
 * Draws a model's window scores on a plot whose y axis runs from 0 to 1.
 * @param {Plot} plot
 * @param {ReportData} data
 * @param {[number, number, number][]} windows
 */
export function drawScores(plot, data, windows) {
  drawSteps(plot, data, scoreSteps(windows), "scores");
  plot.line({ xs: [0, data.durationS], ys: [0.5, 0.5] }, "middle");
  plot.hatch(leftOut(data));
}

/**
 * Makes a plot over time move the player, and its cursor and its figure's readout follow that.
 * @param {Plot} plot
 * @param {ReportData} data
 * @param {ScoreStep[]} steps
 * @param {Playhead} playhead
 * @param {(score: number) => string} format
 */
export function followPlayhead(plot, data, steps, playhead, format) {
  const readout = plot.element.closest("figure")?.querySelector(".readout");
  const cursor = add(plot.element, "div", "cursor");
  plot.onPoint((timeS) => playhead.seek(timeS));
  playhead.watch(() => {
    const isNow = holding(playhead.timeS);
    const step = data.usable.some(isNow) ? steps.find(isNow) : undefined;
    if (readout) readout.textContent = step ? format(step.score) : "–";
    cursor.style.left = plot.position(playhead.timeS);
  });
}

/**
 * @param {ReportData} data
 * @param {Playhead} playhead
 */
export function showModels(data, playhead) {
  const ticks = [0, 0.5, 1].map((value) => ({ value, label: String(value) }));
  data.models.forEach(({ windows }, i) => {
    const figure = byId(`model-${i + 1}`, HTMLElement).querySelector(".window-scores");
    if (!figure) return;
    const x = timeAxis(0, data.durationS);
    const plot = new Plot(figure, "The windows' scores over time", x, { low: 0, high: 1, ticks });
    drawScores(plot, data, windows);
    followPlayhead(plot, data, scoreSteps(windows), playhead, (score) => score.toFixed(2));
  });
}
