import { formatMeasure } from "../../../../src/report/scripts/study_data.js";
import { address } from "../api.js";
import { card, el, refill, table } from "../element.js";
import { linkButton } from "../links.js";
import { LIMBS, labelOf, percent, scoreTitle } from "../words.js";

/** @import { Evidence, Model, ModelAnswer } from "../types.js" */
/** @import { OpenRecording } from "./open_recording.js" */

/** @param {Record<string, number>} weights */
function limbBars(weights) {
  const cells = LIMBS.flatMap((limb) => {
    const bar = el("i");
    bar.style.width = percent(weights[limb]);
    return [
      el("span", "", labelOf(limb)),
      el("span", `bar ${limb.split("_")[0]}`, bar),
      el("span", "", percent(weights[limb])),
    ];
  });
  return el("div", "bars", ...cells);
}

/** @param {ModelAnswer} answer */
function answerView(answer) {
  const { score, threshold, chosenClass, calibrated, limbWeights } = answer;
  return el(
    "div",
    "answer",
    el(
      "div",
      "",
      el("h3", "", scoreTitle(answer)),
      el("p", "score", score),
      el(
        "p",
        "",
        `The model's class is '${chosenClass}'${threshold ? `, at a threshold of ${threshold}` : ""}.`,
      ),
      el(
        "p",
        "note",
        calibrated
          ? "It holds only where the classes are as common as in training."
          : "The score is not calibrated. It is no measure of how likely a class is.",
      ),
    ),
    el(
      "div",
      "",
      el("h3", "", "Which limbs weigh most"),
      limbWeights && limbBars(limbWeights),
      el(
        "p",
        "note",
        limbWeights
          ? "This describes the model. It does not say that anything is wrong with a limb."
          : "This score cannot be traced to single limbs.",
      ),
    ),
  );
}

/**
 * @param {Model} model
 * @param {number} index
 */
export function modelCard({ name, method, target, cautions, answer }, index) {
  const element = card(
    `Model ${index + 1}: ${name}`,
    el("p", "note", `The method ${method}, trained on '${target}'. For research only.`),
    ...cautions.map((caution, i) =>
      el("p", "caution", !answer && i === 0 && el("strong", "", "No score. "), caution),
    ),
    answer && answerView(answer),
  );
  element.classList.add("model");
  return element;
}

/** @param {number | null | undefined} value */
function signed(value) {
  if (typeof value !== "number") return "–";
  return Number(value.toFixed(2)).toFixed(2).replace("-", "−");
}

/** @param {Evidence["measures"]} measures */
export function measureTables(measures) {
  const limbs = LIMBS.map((limb) => [
    labelOf(limb),
    formatMeasure(measures[`${limb}_speed_mean`]),
    percent(measures[`${limb}_moving_share`]),
  ]);
  const pairs = ["arms", "legs"].map((pair) => [
    labelOf(pair),
    ...["asymmetry", "synchrony"].map((name) => signed(measures[`${pair}_${name}`])),
  ]);
  return el(
    "div",
    "measure-tables numbers",
    table(["Limb", "Speed, trunk lengths/s", "Time moving"], limbs),
    el(
      "div",
      "",
      table(["Pair", "Asymmetry", "Synchrony"], pairs),
      el(
        "p",
        "note",
        "Asymmetry is 1 if only the left moves, −1 if only the right. Synchrony is 1 together, −1 in turn.",
      ),
    ),
  );
}

/** @param {OpenRecording} open */
export function evidenceCards(open) {
  const cards = el("div", "evidence");
  open.watch(
    () => open.stamp,
    () => {
      const { evidence } = open;
      if (!evidence?.charts) return refill(cards);
      const report = Object.assign(
        linkButton("Open the full report", address("report", open.query)),
        { target: "_blank" },
      );
      const unscored =
        evidence.models.length === 0 &&
        el("span", "note", "This study has no model, so there are no scores.");
      refill(
        cards,
        ...evidence.models.map(modelCard),
        card(
          "Measures",
          el("p", "note", "Over the usable time. Left and right are the infant's."),
          measureTables(evidence.measures),
          el("div", "actions", report, unscored),
        ),
      );
    },
  );
  open.watch(
    () => open.recording.status,
    () => cards.classList.toggle("outdated", open.recording.status === "waiting"),
  );
  return cards;
}
