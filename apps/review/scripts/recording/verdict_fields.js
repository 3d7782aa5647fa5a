import { openDialog } from "../dialog.js";
import { button, el, field } from "../element.js";
import { categoryLabel, labelOf, scoresText } from "../words.js";

/** @import { Limits, Rating, Study, Verdict } from "../types.js" */

const FIDGETY_FROM_DAYS = 9 * 7;

/** @type {(a: Verdict, b: Verdict) => boolean} */
export const sameVerdict = (a, b) =>
  a.category === b.category && a.mosR === b.mosR && a.gmosR === b.gmosR && a.note === b.note;

/** @param {Limits} limits */
function scoreInput({ min, max }) {
  const placeholder = `${min}–${max}`;
  return el("input", { type: "number", min: String(min), max: String(max), placeholder });
}

/**
 * The fields of a rating, without its marks. The age only decides which period is shown first.
 * @param {Study} study
 * @param {number | null} ageDays
 */
export function verdictFields(study, ageDays) {
  const options = study.categories.map(({ name, label, period }) => {
    const input = el("input", { type: "radio", name: "category", value: name });
    return { period, input, element: el("label", "option", input, label) };
  });
  const tabs = ["writhing", "fidgety"].map((period) => ({
    period,
    element: button(labelOf(period), () => showPeriod(period)),
  }));
  /** @param {string} shown */
  function showPeriod(shown) {
    for (const { period, element } of tabs) element.ariaPressed = String(period === shown);
    for (const { period, input, element } of options) {
      element.hidden = period !== "" && period !== shown;
      if (element.hidden) input.checked = false;
    }
  }
  const [mosR, gmosR] = [study.mosR, study.gmosR].map(scoreInput);
  const note = el("textarea", { rows: 2 });
  const element = el(
    "div",
    "fields",
    el(
      "div",
      { className: "tabs even", role: "group", ariaLabel: "Period" },
      ...tabs.map((tab) => tab.element),
    ),
    el(
      "div",
      { className: "options", role: "radiogroup", ariaLabel: "Prechtl category" },
      ...options.map((option) => option.element),
    ),
    el("div", "pair", field("MOS-R, optional", mosR), field("GMOS-R, optional", gmosR)),
    field("Note", note),
  );
  return {
    element,
    /** @returns {Verdict} */
    read: () => ({
      category: options.find(({ input }) => input.checked)?.input.value ?? "",
      mosR: mosR.value === "" ? null : mosR.valueAsNumber,
      gmosR: gmosR.value === "" ? null : gmosR.valueAsNumber,
      note: note.value,
    }),
    /** @param {Verdict} verdict */
    write(verdict) {
      for (const { input } of options) input.checked = input.value === verdict.category;
      const byAge = ageDays !== null && ageDays < FIDGETY_FROM_DAYS ? "writhing" : "fidgety";
      showPeriod(options.find(({ input }) => input.checked)?.period || byAge);
      mosR.value = String(verdict.mosR ?? "");
      gmosR.value = String(verdict.gmosR ?? "");
      note.value = verdict.note;
    },
  };
}

/**
 * The change for `OpenRecording.save`. It asks before it replaces what the user has not seen.
 * @param {Study} study
 * @param {Verdict} seen What the form started from.
 * @param {Verdict} entered
 * @returns {(latest: Rating) => Promise<Rating | null>}
 */
export function replaceVerdict(study, seen, entered) {
  return async (latest) => {
    const rating = { ...latest, ...entered };
    if (sameVerdict(latest, seen) || sameVerdict(latest, entered)) return rating;
    const saved = [categoryLabel(study, latest.category), scoresText(latest), latest.note];
    const content = [
      el("p", "lead", "Since you began, this was saved in another tab or window:"),
      el("blockquote", "", saved.filter(Boolean).join("\n")),
      el("p", "note", "If you replace it, it stays in the history."),
    ];
    const labels = { confirm: "Replace it with mine", dismiss: "Do not save" };
    return (await openDialog("The rating has changed", content, labels)) ? rating : null;
  };
}
