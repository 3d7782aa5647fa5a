import { pageData } from "./dom.js";
import { drawAucs, drawCalibration, drawPrecisionRecall, drawRoc } from "./evaluation_curves.js";
import { drawGroups, drawInfants } from "./evaluation_scores.js";
import {
  drawFeatureMaps,
  drawLoss,
  drawNoise,
  drawTrainingAccuracy,
} from "./evaluation_training.js";
import { showFigure } from "./figure.js";

/** @import { Canvas, EvaluationData, Predictor } from "./evaluation_data.js" */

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

/** @type {EvaluationData} */
const evaluationData = pageData();
for (const parent of document.querySelectorAll("figure")) {
  const { chart = "", predictor, item } = parent.dataset;
  const shown = evaluationData.predictors[Number(predictor)];
  showFigure(parent, (width) =>
    CHARTS[chart]({ parent, width, data: evaluationData }, shown, Number(item)),
  );
}
