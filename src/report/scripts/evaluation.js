import { add, pageData } from "./dom.js";
import { drawAucs, drawCalibration, drawPrecisionRecall, drawRoc } from "./evaluation_curves.js";
import { drawGroups, drawInfants } from "./evaluation_scores.js";
import {
  drawFeatureMaps,
  drawLoss,
  drawNoise,
  drawTrainingAccuracy,
} from "./evaluation_training.js";

/** @import { EvaluationData, Predictor } from "./evaluation_data.js" */
/** @import { Canvas } from "./evaluation_figure.js" */

/** @type {Record<string, (canvas: Canvas, predictor: Predictor, item: number) => void>} */
const CHARTS = {
  auc: drawAucs,
  roc: drawRoc,
  "precision-recall": drawPrecisionRecall,
  calibration: drawCalibration,
  infants: drawInfants,
  groups: drawGroups,
  loss: drawLoss,
  "training-accuracy": drawTrainingAccuracy,
  "feature-maps": drawFeatureMaps,
  noise: drawNoise,
};

// Plots are drawn at this width for an A4 sheet, and shrink a little to fit it.
const PRINT_WIDTH_PX = 800;

/** @param {SVGSVGElement} svg */
function saveSvg(svg) {
  const link = document.createElement("a");
  const content = new XMLSerializer().serializeToString(svg);
  link.href = URL.createObjectURL(new Blob([content], { type: "image/svg+xml" }));
  link.download = `${svg.ariaLabel?.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.svg`;
  link.click();
  URL.revokeObjectURL(link.href);
}

/**
 * Draws a plot, and again whenever its width changes, so that its type stays the same size.
 * @param {HTMLElement} parent
 * @param {EvaluationData} data
 */
function showChart(parent, data) {
  const { chart = "", predictor, item } = parent.dataset;
  const button = add(parent, "button", "screen-only", "Save SVG");
  button.addEventListener("click", () => saveSvg(/** @type {SVGSVGElement} */ (parent.lastChild)));

  let drawnWidth = 0;
  /** @param {number} width */
  const draw = (width) => {
    if (width === 0 || width === drawnWidth) return;
    drawnWidth = width;
    parent.replaceChildren(button);
    CHARTS[chart]({ parent, width, data }, data.predictors[Number(predictor)], Number(item));
  };
  const fit = () => draw(parent.clientWidth);
  fit();
  window.addEventListener("resize", fit);
  window.addEventListener("afterprint", fit);
  parent.closest("details")?.addEventListener("toggle", fit);
  window.addEventListener("beforeprint", () =>
    draw(parent.closest(".paired") ? PRINT_WIDTH_PX / 2 - 20 : PRINT_WIDTH_PX),
  );
}

const evaluationData = pageData();
for (const figure of document.querySelectorAll("figure")) showChart(figure, evaluationData);
