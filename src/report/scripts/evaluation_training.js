import { addShape, explain } from "./dom.js";
import { penOf } from "./evaluation_data.js";
import { Figure, INK, MUTED, nthPen, PERCENT, roundScale, shortened } from "./figure.js";

/** @import { Canvas, FeatureMap, Predictor, TrainingCurve } from "./evaluation_data.js" */
/** @import { Scale } from "./figure.js" */

// With more folds than colours, all get one.
const MAX_KEYED_FOLDS = 7;
const LEAST_PANEL_PX = 170;

/**
 * @param {Canvas} canvas
 * @param {Predictor} predictor
 * @param {{ title: string, axis: string, y: Scale, of: (curve: TrainingCurve) => number[] }} what
 */
function drawCurves(canvas, predictor, { title, axis, y, of }) {
  const curves = predictor.training_curves;
  const x = roundScale([0, 4, ...curves.map(({ epochs }) => epochs[epochs.length - 1])]);
  const figure = new Figure(canvas, `${title}: ${predictor.name}`, { height: 200, x, y });
  figure.axisTitles("Epoch", axis);
  const keyed = curves.length <= MAX_KEYED_FOLDS;
  curves.forEach((curve, fold) => {
    const pen = keyed ? nthPen(fold) : penOf(canvas.data, predictor);
    const values = of(curve);
    const last = values[values.length - 1];
    figure.line(
      curve.epochs.map((epoch, i) => [epoch, values[i]]),
      pen,
      keyed ? 1.4 : 0.6,
    );
    figure.dot(figure.x(curve.epochs[values.length - 1]), figure.y(last), pen.colour, 3);
    if (keyed) figure.key(pen, `Fold ${curve.fold}`, `ends at ${y.label(Number(last.toFixed(2)))}`);
  });
  if (!keyed) figure.key(penOf(canvas.data, predictor), "One fold", `of ${curves.length}`, 1);
}

/**
 * @param {Canvas} canvas
 * @param {Predictor} predictor
 */
export function drawLoss(canvas, predictor) {
  const y = roundScale([0, ...predictor.training_curves.flatMap(({ loss }) => loss)]);
  drawCurves(canvas, predictor, { title: "Training loss", axis: "Loss", y, of: (c) => c.loss });
}

/**
 * @param {Canvas} canvas
 * @param {Predictor} predictor
 */
export function drawTrainingAccuracy(canvas, predictor) {
  drawCurves(canvas, predictor, {
    title: "Training accuracy",
    axis: "Balanced accuracy",
    y: PERCENT,
    of: (curve) => curve.accuracy,
  });
}

/**
 * One fold's map in a square, with one scale along both axes.
 * @param {Figure} figure
 * @param {FeatureMap} map
 * @param {string[]} classes
 * @param {{ left: number, top: number, side: number }} panel
 */
function drawMap(figure, { fold, infants, variance_share }, classes, { left, top, side }) {
  const [xs, ys] = [infants.map(({ x }) => x), infants.map(({ y }) => y)];
  const middle = (/** @type {number[]} */ v) => (Math.min(...v) + Math.max(...v)) / 2;
  const span = (/** @type {number[]} */ v) => Math.max(...v) - Math.min(...v);
  const [middleX, middleY] = [middle(xs), middle(ys)];
  const scale = (side - 20) / (Math.max(span(xs), span(ys)) || 1);
  figure.text(shortened(`Fold ${fold}`, side - 100), left, top - 5, { fill: INK });
  const spread = `${Math.round(100 * variance_share)}% of variance`;
  figure.text(spread, left + side, top - 5, { "text-anchor": "end" });
  figure.stroke(`M${left},${top}h${side}v${side}h${-side}z`, { colour: "#b9c4cb" });
  for (const { name, label, held_out, x, y } of infants) {
    const { colour } = nthPen(label);
    const mark = addShape(figure.svg, "circle", {
      class: held_out ? "held-out" : "learned-from",
      cx: (left + side / 2 + scale * (x - middleX)).toFixed(1),
      cy: (top + side / 2 - scale * (y - middleY)).toFixed(1),
      ...markLooks(colour, held_out),
    });
    explain(mark, `${name}: ${classes[label]}, ${held_out ? "held out" : "learned from"}`);
  }
}

/**
 * @param {string} colour
 * @param {boolean} heldOut
 */
function markLooks(colour, heldOut) {
  return heldOut
    ? { r: 5, fill: colour, stroke: INK, opacity: 1 }
    : { r: 2.5, fill: "none", stroke: colour, opacity: 0.8 };
}

/**
 * @param {Canvas} canvas
 * @param {Predictor} predictor
 */
export function drawFeatureMaps(canvas, predictor) {
  const [gap, heading, largest] = [14, 26, 320];
  const maps = predictor.feature_maps;
  const fitting = Math.max(Math.floor((canvas.width + gap) / (LEAST_PANEL_PX + gap)), 1);
  const rows = Math.ceil(maps.length / fitting);
  const columns = Math.ceil(maps.length / rows);
  const side = Math.min((canvas.width - 2 - gap * (columns - 1)) / columns, largest);
  const area = { height: rows * (side + heading), left: 1 };
  const figure = new Figure(canvas, `Learned features: ${predictor.name}`, area);
  maps.forEach((map, i) => {
    const left = figure.left + (i % columns) * (side + gap);
    const top = figure.top + Math.floor(i / columns) * (side + heading) + heading - 6;
    drawMap(figure, map, canvas.data.classes, { left, top, side });
  });
  canvas.data.classes.forEach((name, label) => {
    figure.markKey(markLooks(nthPen(label).colour, true), `${name}, held out`);
  });
  figure.markKey(markLooks(MUTED, false), "Learned from, in the same colours");
}

/**
 * @param {Canvas} canvas
 * @param {Predictor} predictor
 */
export function drawNoise(canvas, predictor) {
  const { noise } = predictor;
  const label = (/** @type {number} */ step) => `${Math.round(100 * noise[step].level)}%`;
  const x = { low: -0.4, high: noise.length - 0.6, ticks: [...noise.keys()], label };
  const area = { height: 190, x, y: PERCENT };
  const figure = new Figure(canvas, `With joint noise: ${predictor.name}`, area);
  figure.axisTitles(
    "Noise, as a share of each joint's standard deviation",
    "Share of infants, 95% interval",
  );
  const unscored = { colour: "#d3dadf" };
  noise.forEach(({ infants, infants_scored }, step) => {
    const top = figure.y(1 - infants_scored / infants);
    figure.stroke(`M${figure.x(step)},${figure.bottom}V${top}`, unscored, 34);
  });
  const series = /** @type {const} */ ([
    ["accuracy", "Accuracy", -0.06],
    ["balanced_accuracy", "Balanced accuracy", 0.06],
  ]);
  series.forEach(([key, name, shift], i) => {
    const pen = nthPen(i);
    const points = noise.flatMap((own, step) =>
      own[key] ? [{ at: step + shift, ...own[key] }] : [],
    );
    if (points.length > 1) {
      figure.line(
        points.map(({ at, value }) => [at, value]),
        pen,
        2,
      );
    }
    for (const { at, value, low, high } of points) {
      figure.stroke(`M${figure.x(at)},${figure.y(low)}V${figure.y(high)}`, pen);
      figure.dot(figure.x(at), figure.y(value), pen.colour);
    }
    figure.key(pen, name, "of those scored");
  });
  figure.key(unscored, "Left without a score", "", 10);
}
