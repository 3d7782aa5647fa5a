import { add, byId, pageData } from "./dom.js";
import { Figure, INK, nthPen, roundScale, showFigure } from "./figure.js";

/**
 * What reliability_report.cpp writes into the page.
 *
 * @typedef {object} Agreement
 * @property {number} bias
 * @property {[number, number]} limits
 * @property {string} whyNone
 * @property {[number, number][]} dots The mean and the difference of each pair.
 * @typedef {{ name: string, label: string, unit: string, kinds: Agreement[] }} PairedMeasure
 */

const PAIRINGS = [
  { title: "halves", difference: "Second half − first" },
  { title: "retest", difference: "Later visit − earlier" },
];

/** @param {number} value */
const threeDigits = (value) => String(Number(value.toPrecision(3))).replace("-", "−");

/**
 * @param {import("./figure.js").Sheet} sheet
 * @param {PairedMeasure} measure
 * @param {number} kind
 */
function drawBlandAltman(sheet, { label, unit, kinds }, kind) {
  const { bias, limits, whyNone, dots } = kinds[kind];
  const { title, difference } = PAIRINGS[kind];
  if (whyNone !== "" || dots.length === 0) {
    add(sheet.parent, "p", "note", `No plot of the ${title}. ${whyNone}`);
    return;
  }
  const x = roundScale(dots.map(([mean]) => mean));
  const y = roundScale([...dots.map(([, change]) => change), ...limits]);
  const figure = new Figure(sheet, `${label}, ${title}`, { height: 260, x, y });
  for (const [mean, change] of dots)
    figure.dot(figure.x(mean), figure.y(change), nthPen(0).colour, 3.5);
  const [solid, dashed] = [{ colour: INK }, { colour: INK, dash: "5 3" }];
  for (const value of [bias, ...limits]) {
    figure.line(
      [
        [x.low, value],
        [x.high, value],
      ],
      value === bias ? solid : dashed,
    );
  }
  figure.axisTitles(`Mean of the two${unit === "" ? "" : `, ${unit}`}`, difference);
  figure.key(solid, "Mean difference", threeDigits(bias), 1);
  figure.key(dashed, "Limits of agreement", limits.map(threeDigits).join(" to "), 1);
}

/** @type {{ simulated: boolean, measures: PairedMeasure[] }} */
const reliability = pageData();
const pairedChoice = byId("measure", HTMLSelectElement);
pairedChoice.append(...reliability.measures.map(({ name, label }) => new Option(label, name)));
document.querySelectorAll("figure").forEach((parent, kind) => {
  const redraw = showFigure(parent, (width) => {
    const measure = reliability.measures[pairedChoice.selectedIndex];
    drawBlandAltman({ parent, width, data: reliability }, measure, kind);
  });
  pairedChoice.addEventListener("change", redraw);
});
