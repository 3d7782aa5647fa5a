import { explain } from "./dom.js";
import { penOf } from "./evaluation_data.js";
import { Figure, INK, MUTED, nthPen, PERCENT, scoreScale, shortened, textWidth } from "./figure.js";

/** @import { Canvas, EvaluationData, Predictor } from "./evaluation_data.js" */

const CHANCE = { colour: "#b9c4cb" };

/**
 * One predictor's curve for each class, or without one, every predictor's for the positive class.
 * @param {EvaluationData} data
 * @param {Predictor | undefined} only
 */
function seriesOf(data, only) {
  const several = data.classes.length > 2;
  return (only ? [only] : data.predictors).flatMap((predictor) =>
    predictor.curves.map((curves) => ({
      predictor,
      curves,
      name: several ? data.classes[curves.label] : predictor.name,
      pen: several ? nthPen(curves.label) : penOf(data, predictor),
      thickness: predictor.control && !only ? 1.3 : 2,
    })),
  );
}

/**
 * @param {Canvas} canvas
 * @param {string} title
 * @param {Predictor | undefined} only
 */
function squareFigure(canvas, title, only, x = PERCENT, maxHeight = 420) {
  const area = { height: Math.min(canvas.width - 72, maxHeight), x, y: PERCENT };
  return new Figure(canvas, only ? `${title}: ${only.name}` : title, area);
}

/** @param {Figure} figure */
function drawDiagonal(figure) {
  figure.stroke(`M${figure.left},${figure.bottom}L${figure.right},${figure.top}`, CHANCE);
}

/** @param {Canvas} canvas */
export function drawAucs(canvas) {
  const rowPx = 28;
  const { predictors } = canvas.data;
  const longest = Math.max(...predictors.map(({ name }) => textWidth(name)));
  const left = Math.min(longest + 20, 0.45 * canvas.width);
  const area = { height: rowPx * predictors.length, x: scoreScale([0]), left, right: 44 };
  const figure = new Figure(canvas, "AUC and its 95% interval", area);
  figure.stroke(`M${figure.x(0.5)},${figure.top}V${figure.bottom}`, { colour: MUTED, dash: "3 3" });
  figure.text("chance", figure.x(0.5), figure.top - 5, { "text-anchor": "middle" });
  predictors.forEach((predictor, row) => {
    const y = figure.top + rowPx * (row + 0.5);
    const style = { fill: predictor.control ? MUTED : INK };
    figure.text(shortened(predictor.name, left - 8), 0, y + 4, style);
    figure.text(predictor.auc_text, canvas.width, y + 4, { ...style, "text-anchor": "end" });
    if (!predictor.auc) return;
    const { colour } = penOf(canvas.data, predictor);
    figure.stroke(
      `M${figure.x(predictor.auc.low)},${y}H${figure.x(predictor.auc.high)}`,
      { colour },
      3,
    );
    figure.dot(figure.x(predictor.auc.value), y, colour, 6);
  });
}

/**
 * @param {Canvas} canvas
 * @param {Predictor | undefined} only
 */
export function drawRoc(canvas, only) {
  const figure = squareFigure(canvas, "ROC", only);
  const series = seriesOf(canvas.data, only);
  figure.axisTitles("1 − specificity", "Sensitivity");
  drawDiagonal(figure);
  for (const { curves, name, pen } of series) figure.key(pen, name, `AUC ${curves.auc}`);
  for (const { curves, pen, thickness } of series.reverse()) {
    figure.line(curves.roc, pen, thickness);
    figure.dot(figure.x(1 - curves.specificity), figure.y(curves.sensitivity), pen.colour);
  }
}

/**
 * @param {Canvas} canvas
 * @param {Predictor | undefined} only
 */
export function drawPrecisionRecall(canvas, only) {
  const figure = squareFigure(canvas, "Precision-recall", only);
  const series = seriesOf(canvas.data, only);
  figure.axisTitles("Recall (sensitivity)", "Precision (PPV)");
  if (!only) {
    // With every infant called positive, precision is the share of positives.
    const [, share] = series[0].curves.precision_recall.at(-1) ?? [1, 0];
    figure.stroke(`M${figure.left},${figure.y(share)}H${figure.right}`, CHANCE);
  }
  for (const { curves, name, pen } of series) {
    figure.key(pen, name, `AP ${curves.average_precision}`);
  }
  for (const { curves, pen, thickness } of series.reverse()) {
    // In steps, since a slanting line would promise precisions that no threshold gives.
    const steps = curves.precision_recall.map(([x, y]) => `V${figure.y(y)}H${figure.x(x)}`);
    const start = `M${figure.left},${figure.y(curves.precision_recall[0][1])}`;
    figure.stroke(start + steps.join(""), pen, thickness);
    if (curves.ppv !== null)
      figure.dot(figure.x(curves.sensitivity), figure.y(curves.ppv), pen.colour);
  }
}

/**
 * @param {Canvas} canvas
 * @param {Predictor} only
 */
export function drawCalibration(canvas, only) {
  const figure = squareFigure(canvas, "Calibration", only, scoreScale([0]), 260);
  figure.axisTitles("Mean prediction in a bin", "Share in the class, 95% interval");
  drawDiagonal(figure);
  for (const { curves, name, pen } of seriesOf(canvas.data, only)) {
    if (curves.brier === null) continue;
    figure.key(pen, name, `Brier score ${curves.brier.toFixed(3)}`);
    figure.line(
      curves.calibration.map((bin) => [bin.mean_score, bin.observed.value]),
      pen,
      2,
    );
    for (const { infants, mean_score, observed } of curves.calibration) {
      const x = figure.x(mean_score);
      figure.stroke(`M${x},${figure.y(observed.low)}V${figure.y(observed.high)}`, {
        colour: pen.colour,
      });
      explain(figure.dot(x, figure.y(observed.value), pen.colour), `${infants} infants`);
    }
  }
}
