import { nthPen } from "./figure.js";

/** @import { Pen } from "./figure.js" */

// What evaluation_report.cpp puts in the page.

/**
 * @typedef {{ value: number, low: number, high: number }} Estimate
 *
 * @typedef {object} ClassCurves One class against the rest.
 * @property {number} label
 * @property {string} auc
 * @property {string} average_precision
 * @property {number | null} brier
 * @property {number} sensitivity
 * @property {number} specificity
 * @property {number | null} ppv
 * @property {[number, number][]} roc
 * @property {[number, number][]} precision_recall
 * @property {{ infants: number, mean_score: number, observed: Estimate }[]} calibration
 *
 * @typedef {object} ScoredInfant
 * @property {string} name
 * @property {number} label
 * @property {number} predicted
 * @property {number} score For the positive class, or of more than two for its own.
 * @property {number} threshold
 *
 * @typedef {object} ScoreGroup
 * @property {string} name
 * @property {number[]} scores
 * @property {number} median
 * @property {number} lower_quartile
 * @property {number} upper_quartile
 *
 * @typedef {{ fold: string, epochs: number[], loss: number[], accuracy: number[] }} TrainingCurve
 *
 * @typedef {object} FeatureMap One fold's. Those that were learned from come first.
 * @property {string} fold
 * @property {number} variance_share
 * @property {{ name: string, label: number, held_out: boolean, x: number, y: number }[]} infants
 *
 * @typedef {object} NoiseResult
 * @property {number} level
 * @property {number} infants
 * @property {number} infants_scored
 * @property {Estimate | null} accuracy
 * @property {Estimate | null} balanced_accuracy
 *
 * @typedef {object} Predictor
 * @property {string} name
 * @property {boolean} control
 * @property {Estimate | null} auc
 * @property {string} auc_text
 * @property {ClassCurves[]} curves
 * @property {ScoredInfant[]} infants
 * @property {{ column: string, within: number | null, groups: ScoreGroup[] }[]} groupings
 * @property {TrainingCurve[]} training_curves
 * @property {FeatureMap[]} feature_maps
 * @property {NoiseResult[]} noise
 *
 * @typedef {{ simulated: boolean, classes: string[], predictors: Predictor[] }} EvaluationData
 * @typedef {{ parent: Element, width: number, data: EvaluationData }} Canvas
 */

const CONTROL_DASHES = ["7 3", "2 3", "9 3 2 3", "14 4"];

/**
 * @param {EvaluationData} data
 * @param {Predictor} predictor
 * @returns {Pen}
 */
export function penOf(data, predictor) {
  const index = data.predictors.filter((p) => p.control === predictor.control).indexOf(predictor);
  if (!predictor.control) return nthPen(index);
  return { colour: "#74838d", dash: CONTROL_DASHES[index % CONTROL_DASHES.length] };
}
